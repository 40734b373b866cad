#!/usr/bin/env python3
"""Compares a fitted `full` model with Stockfish's classical static evaluation.

Both predict the same held-out positions. Stockfish gets the scale that suits those very positions
best. It must be version 15.1 or older: later ones have no classical evaluation.
"""

import argparse
import csv
import math
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path


def win_probability(centipawns: float) -> float:
    return 0.5 + 0.5 * math.tanh(0.00368208 * centipawns / 2)


def r_squared(targets: list[float], scores: list[float], scale: float = 1.0) -> float:
    mean = sum(targets) / len(targets)
    misses = sum((t - win_probability(scale * s)) ** 2 for t, s in zip(targets, scores, strict=True))
    return 1 - misses / sum((t - mean) ** 2 for t in targets)


def best_scale(targets: list[float], scores: list[float]) -> float:
    low, high = 0.1, 5.0
    while high - low > 1e-3:
        left, right = (2 * low + high) / 3, (low + 2 * high) / 3
        if r_squared(targets, scores, left) < r_squared(targets, scores, right):
            low = left
        else:
            high = right
    return low


def classical_scores(stockfish: str, fens: list[str]) -> list[float]:
    """Stockfish's static scores, in centipawns from White's side."""
    with tempfile.TemporaryFile("w+") as commands:
        commands.write("uci\nsetoption name Use NNUE value false\n")
        commands.write("setoption name UCI_Chess960 value true\n")
        commands.writelines(f"position fen {fen}\neval\n" for fen in fens)
        commands.seek(0)
        scores: list[float] = []
        has_classical = False
        with subprocess.Popen([stockfish], stdin=commands, stdout=subprocess.PIPE, text=True) as engine:
            for line in engine.stdout or ():
                has_classical = has_classical or line.startswith("option name Use NNUE")
                if found := re.match(r"Final evaluation\s+([-+]?\d+\.\d+)", line):
                    scores.append(100 * float(found[1]))
    if not has_classical:
        sys.exit(f"{stockfish} has no `Use NNUE` option: use Stockfish 15.1")
    if len(scores) != len(fens):
        sys.exit(f"{stockfish} scored {len(scores)} of {len(fens)} positions")
    return scores


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("inputs", nargs="+", help="scored games")
    parser.add_argument("--holdout", default="0.1", help="the share of games to compare on")
    parser.add_argument("--model", help="a model fitted with these inputs and this holdout")
    parser.add_argument("--elbowroom", default="target/release/elbowroom")
    parser.add_argument("--stockfish", default=shutil.which("stockfish") or "/usr/games/stockfish")
    arguments = parser.parse_args()

    def elbowroom(*words: str) -> None:
        command = [arguments.elbowroom, *words, *arguments.inputs, "--holdout", arguments.holdout]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)

    with tempfile.TemporaryDirectory() as folder:
        model, table = arguments.model or f"{folder}/full.json", Path(folder, "held-out.csv")
        if not arguments.model:
            elbowroom("fit", "--features", "full", "-o", model)
        elbowroom("score", "--model", model, "--predictions", str(table))
        rows = list(csv.DictReader(table.read_text().splitlines()))

    targets = [float(row["target"]) for row in rows]
    ours = r_squared(targets, [float(row["predicted"]) for row in rows])
    scores = classical_scores(arguments.stockfish, [row["fen"] for row in rows])
    scale = best_scale(targets, scores)
    theirs = r_squared(targets, scores, scale)
    print(f"R² on win probability, on {len(rows)} held-out positions")
    print(f"Elbowroom            {ours:.4f}")
    print(f"Stockfish classical  {theirs:.4f} (scores times {scale:.2f})")
    print(f"lead                {ours - theirs:+.4f}")


if __name__ == "__main__":
    main()
