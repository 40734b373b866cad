"""Adds two ideas to a table from `elbowroom extract`, each as White's count less Black's.

python3 examples/add_columns.py < rows.csv > ideas.csv
"""

import csv
import sys

import chess


def bishop_pair(board: chess.Board, side: chess.Color) -> int:
    return int(len(board.pieces(chess.BISHOP, side)) >= 2)


def pinned(board: chess.Board, side: chess.Color) -> int:
    return sum(board.is_pinned(side, square) for square in chess.SquareSet(board.occupied_co[side]))


IDEAS = [bishop_pair, pinned]

rows, table = csv.DictReader(sys.stdin), csv.writer(sys.stdout)
table.writerow(["game", "fen", "cp", *(idea.__name__ for idea in IDEAS)])
for row in rows:
    position = chess.Board(row["fen"])
    counts = [idea(position, chess.WHITE) - idea(position, chess.BLACK) for idea in IDEAS]
    table.writerow([row["game"], row["fen"], row["cp"], *counts])
