"""Fits the curve behind UCI_ShowWDL to fast games between evenly matched builds of the engine.

    elbowroom extract GAMES.pgn --keep-all -o rows.csv && python benches/wdl.py rows.csv

Prints the constants of engine/src/uci/info.rs, which maximise the likelihood of the results.
"""

import csv
import math
import sys
from collections import Counter

import chess

# A bin of positions: the score for White, the phase, and the result in half points.
Bin = tuple[int, float, int]


def phase(board: chess.Board) -> float:
    """As the features crate has it: from the total empty-board reach."""
    reach = 0
    for square, piece in board.piece_map().items():
        alone = chess.BaseBoard(None)
        alone.set_piece_at(square, piece)
        reach += len(alone.attacks(square))
    return min(max(reach - 24, 0), 176) / 176


def surprise(constants: list[float], bins: Counter[Bin]) -> float:
    """The mean negative log likelihood."""
    total = 0.0
    for (score, share, result), count in bins.items():
        midpoint = constants[0] + share * (constants[1] - constants[0])
        spread = max(constants[2] + share * (constants[3] - constants[2]), 5)
        loss, win = (1 / (1 + math.exp((midpoint - lead) / spread)) for lead in (-score, score))
        total -= count * math.log(max([loss, 1 - loss - win, win][result], 1e-9))
    return total / bins.total()


def main() -> None:
    bins: Counter[Bin] = Counter()
    with open(sys.argv[1], newline="") as file:
        for row in csv.DictReader(file):
            if row["cp"] and row["result"] and abs(int(row["cp"])) <= 1000:
                share = round(phase(chess.Board(row["fen"], chess960=True)), 1)
                bins[round(int(row["cp"]), -1), share, round(2 * float(row["result"]))] += 1
    best = [150.0, 150.0, 80.0, 80.0]
    for step in (32, 16, 8, 4, 2, 1):
        while True:
            trials = [[*best[:i], best[i] + by, *best[i + 1 :]] for i in range(4) for by in (step, -step)]
            winner = min([best, *trials], key=lambda trial: surprise(trial, bins))
            if winner is best:
                break
            best = winner
    print(f"{bins.total():,} positions\nWIN_MIDPOINT = {best[:2]}\nWIN_SPREAD = {best[2:]}")


if __name__ == "__main__":
    main()
