# Routine jobs. `just --list` shows them.

elbowroom := "target/release/elbowroom"
engine := "target/release/elbowroom-uci"

# Build both programs
build:
    cargo build --locked --release

# Run the tests that need only Rust
test:
    cargo test --locked

# Run everything that CI runs
ci:
    .ci/run

# Refit `reach`, and build it in, also as the linear part of `adaptive`. Needs Stockfish 15.1 and Python
reach: build && signature
    {{elbowroom}} sample datasets/selfplay-*.pgn.zst --per-game 10 -o target/drawn.csv --force
    {{elbowroom}} annotate target/drawn.csv --static -o target/static.csv --force
    {{elbowroom}} datagen --positions 300000 --seed 22 -o target/quick.bin --force
    # The dropped terms would pay a piece for the number of other men, and not for its own freedom.
    {{elbowroom}} fit datasets/selfplay-0[1-4].pgn.zst target/static.csv target/quick.bin --features reach --scale 0.0055 --ridge 10 --holdout 0.02 --fix own=13 --drop '*.later.opponent.*,*.later.with-pawns,knight.later.teammate.piece' -o target/reach.json --force
    python3 models/install_reach.py target/reach.json

# Label 300 million positions, train `adaptive` on them, and build it in. Needs Stockfish 15.1 and 25 GB of disk. A stopped run resumes
adaptive: build && signature
    mkdir -p target/positions
    for seed in $(seq 15); do test -f target/positions/$seed.bin || {{elbowroom}} datagen --positions 20000000 --seed $seed -o target/positions/$seed.bin || exit; done
    {{elbowroom}} fit target/positions/*.bin datasets/*.pgn.zst --gates 256 --epochs 3 --max-cp 2000 --holdout 0.01 -o models/adaptive.json --force

# Refit the other fitted models on datasets/, and build them in
models: build && signature
    for set in six blind full; do {{elbowroom}} fit datasets/*.pgn.zst --features $set -o models/$set.json --force || exit; done

# Record the node count that CI expects of `elbowroom-uci bench`
signature: build
    {{engine}} bench | tail -n 1 | cut -d ' ' -f 1 | tee engine/bench.txt

# Measure speed and memory on scored games, by default datasets/. Run it on an idle machine
bench *games:
    cargo bench --locked --bench scoring
    cargo bench --locked --bench reading -- {{games}}
    cargo bench --locked --bench fitting -- {{games}}
    cargo bench --locked --bench finding -- {{games}}
    cargo bench --locked --bench annotating

# Trace the engine in examples/engine, tune it, build the weights in, and play it against its old self
example games="200" tc="1+0.01": build
    mkdir -p target/example
    cargo rustc --locked --release --no-default-features --example engine -- -C opt-level=3
    cp target/release/examples/engine target/example/untuned
    target/example/untuned weights > target/example/start.csv
    {{elbowroom}} extract datasets/selfplay-0[1-4].pgn.zst -o target/example/rows.csv --force
    target/example/untuned trace < target/example/rows.csv > target/example/games.trace
    {{elbowroom}} fit target/example/games.trace --start target/example/start.csv -o target/example/tuned.json --report target/example/report.html --force
    {{elbowroom}} export target/example/tuned.json --to rust > target/example/tuned.rs
    cargo rustc --locked --release --no-default-features --example engine -- -C opt-level=3 --cfg tuned
    cp target/release/examples/engine target/example/tuned
    {{elbowroom}} match target/example/tuned target/example/untuned --games {{games}} --tc {{tc}}

# Time the tuner beside full-batch Adam, on the trace of `just example`
bench-tuning:
    cargo bench --locked --bench tuning -- target/example/games.trace target/example/start.csv

# Play two sides on the clock, with adjudication. Further arguments go to `elbowroom match`
duel a b games="200" tc="2+0.02" *arguments="": build
    {{elbowroom}} match {{a}} {{b}} --games {{games}} --tc {{tc}} --option Hash=16 --resign 700 --draw 8 {{arguments}}

# Play the built-in models against each other, and against Debian's toga2, ethereal-chess and stockfish
gauntlet book games="200" tc="2+0.02": build
    #!/usr/bin/env bash
    set -euo pipefail
    if [[ $(echo uci | /usr/games/stockfish) != *'name Use NNUE'* ]]; then
        echo "The gauntlet plays Stockfish's classical evaluation, so it needs a version from 12 to 16, such as Debian 12's 15.1" >&2
        exit 1
    fi
    play() { {{elbowroom}} match "$@" --games {{games}} --tc {{tc}} --book {{quote(book)}} --option Hash=16 --resign 700 --draw 8; }
    models=(adaptive reach full blind six hand)
    for index in "${!models[@]}"; do
        model=${models[index]}
        for weaker in "${models[@]:index+1}"; do play "$model" "$weaker"; done
        play "$model" /usr/games/toga2 --option-b OwnBook=false
        play "$model" /usr/games/ethereal-chess --option-b MoveOverhead=10
        play "$model" /usr/games/stockfish --option-b 'Use NNUE=false'
    done

# Run EPD suites of perft counts or best moves. Needs python-chess
suites +files: build
    python3 benches/suites.py {{engine}} {{files}}

# Play each level against the one 400 below it
levels games="200": build
    for elo in 1200 1600 2000 2400 2800; do {{elbowroom}} match {{engine}} {{engine}} --option UCI_LimitStrength=true --option-a UCI_Elo=$elo --option-b UCI_Elo=$((elo - 400)) --nodes 1000000 --games {{games}} || exit; done

# Mate against Stockfish: with K+Q and K+R, or as in `just mates KBNvK --syzygy FOLDER`. Needs python-chess
mates *arguments: build
    python3 benches/mates.py {{engine}} {{arguments}}

# Check `solve` against a folder of Syzygy tables
check-solver folder:
    cargo run --locked --release --example check_solver {{quote(folder)}}

# Rewrite the manual's page of the terms of `find`
terms: build
    {{elbowroom}} find --terms > docs/terms.md

# Run the Spark example in local mode, and check its weights against `fit`. Needs Java 17
spark program=elbowroom:
    test -x {{quote(program)}} || cargo build --locked --release
    python3 -m venv target/spark
    target/spark/bin/pip install --quiet pyspark numpy scipy statsmodels
    target/spark/bin/python tests/fitting/against_python.py {{quote(program)}} -k spark

# Fuzz the parsers
fuzz *arguments:
    fuzz/run {{arguments}}

# Redraw the pictures of the README and the findings. Needs Chromium
pictures: build
    {{elbowroom}} fit datasets/sample.pgn.zst -o target/six.json --force --report target/six.html
    chromium --headless --disable-gpu $([ "$(id -u)" = 0 ] && echo --no-sandbox) --hide-scrollbars --window-size=1040,1190 --screenshot=docs/images/report.png "file://$PWD/target/six.html"
    {{elbowroom}} explain "r1bq1rk1/ppp2ppp/2np1n2/2b1p1B1/2B1P3/2NP1N2/PPP2PPP/R2Q1RK1 b - - 0 7" --piece c4 --svg docs/images/explain.svg --force
    python3 docs/piece_ranges.py {{elbowroom}}

# Redraw the README's picture of the board. Needs Chromium and Node
board-picture: build
    cd board && npm ci && ELBOWROOM=../{{elbowroom}} node tests/picture.js

# Time the board's answer to a pick and to a slider. Needs Chromium and Node, and an idle machine
bench-board: build
    cd board && npm ci && ELBOWROOM=../{{elbowroom}} node benches/latency.js
