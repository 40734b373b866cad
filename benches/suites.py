"""Runs a UCI engine on EPD suites: perft counts, best moves, or STS points.

    python benches/suites.py ENGINE SUITE.epd... [--model M] [--seconds S] [--max-leaves N]
"""

import argparse
import re
import subprocess
import sys
from pathlib import Path

import chess
import chess.engine


def perft(program: str, lines: list[str], max_leaves: int) -> bool:
    """Checks each position at every listed depth that has at most `max_leaves` leaves."""
    cases = [
        (line.split(";")[0], int(depth), int(leaves))
        for line in lines
        for depth, leaves in re.findall(r";\s*D(\d+) (\d+)", line)
        if int(leaves) <= max_leaves
    ]
    script = "".join(f"position fen {fen}\ngo perft {depth}\n" for fen, depth, _ in cases)
    output = subprocess.run([program], input=script, capture_output=True, text=True, check=True)
    counts = [int(count) for count in re.findall(r"Nodes searched: (\d+)", output.stdout)]
    wrong = [case for case, count in zip(cases, counts, strict=True) if case[2] != count]
    for fen, depth, leaves in wrong:
        print(f"  wrong: {fen} at depth {depth} should have {leaves}")
    print(f"  {len(cases) - len(wrong)} of {len(cases)} counts agree, {sum(counts):,} leaves")
    return not wrong


def best_moves(program: str, lines: list[str], model: str | None, seconds: float) -> None:
    solved = points = 0
    with chess.engine.SimpleEngine.popen_uci(program) as engine:
        engine.configure({"Model": model} if model else {})
        for line in lines:
            board, operations = chess.Board.from_epd(line)
            move = engine.play(board, chess.engine.Limit(time=seconds), game=line).move
            best = operations.get("bm")
            solved += isinstance(best, list) and move in best
            # The Strategic Test Suite lists moves in c9 and their points, out of ten, in c8.
            awards = zip(str(operations.get("c9", "")).split(), str(operations.get("c8", "")).split())
            points += int(dict(awards).get(str(move), 0))
    extra = f", {points} of {10 * len(lines)} points" if points else ""
    print(f"  {solved} of {len(lines)} best moves{extra}, at {seconds} s each")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("engine")
    parser.add_argument("suites", nargs="+", type=Path)
    parser.add_argument("--model")
    parser.add_argument("--seconds", type=float, default=0.1)
    parser.add_argument("--max-leaves", type=int, default=20_000_000)
    arguments = parser.parse_args()
    passed = True
    for suite in arguments.suites:
        lines = [line for line in suite.read_text().splitlines() if line.strip()]
        print(suite.name)
        if re.search(r";\s*D\d+ ", lines[0]):
            passed &= perft(arguments.engine, lines, arguments.max_leaves)
        else:
            best_moves(arguments.engine, lines, arguments.model, arguments.seconds)
    return 0 if passed else 1


if __name__ == "__main__":
    sys.exit(main())
