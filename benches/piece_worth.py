#!/usr/bin/env python3
"""Measures how far the figures of `explain` can be believed, on quiet positions of scored games.

Within each kind, it ranks the pieces of level positions by their worth, and by the fall in
Stockfish's static score when they are lifted off the board. It also counts the squares that are
worth less than nothing, and how often a free square beats a dominated or a later one of the same
piece. Needs python-chess, SciPy and Stockfish.
"""

import argparse
import csv
import json
import random
import subprocess
import tempfile
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import chess
from scipy.stats import spearmanr

KINDS = ["pawn", "knight", "bishop", "rook", "queen"]
LEVEL_CENTIPAWNS = 100


def run(*command: str | Path) -> str:
    return subprocess.run(command, check=True, text=True, capture_output=True).stdout


def rows(path: Path) -> list[dict[str, str]]:
    return list(csv.DictReader(path.read_text().splitlines()))


def lifted(fen: str) -> dict[str, str]:
    """By square, the position without each piece, where that leaves neither king in check."""
    found = {}
    for square in chess.SquareSet(chess.Board(fen).occupied):
        board = chess.Board(fen)
        board.remove_piece_at(square)
        board.castling_rights = board.clean_castling_rights()
        board.ep_square = None
        if board.is_valid() and not board.is_check():
            found[chess.square_name(square)] = board.fen()
    return found


def static_scores(elbowroom: str, fens: list[str], folder: Path) -> dict[str, float]:
    (folder / "asked.csv").write_text("\n".join(["fen", *fens]) + "\n")
    run(elbowroom, "annotate", folder / "asked.csv", "--static", "-o", folder / "scored.csv")
    scored = zip(fens, rows(folder / "scored.csv"), strict=True)
    return {fen: float(row["cp"]) for fen, row in scored if row["cp"]}


def report(model: str, explained: dict[str, list[dict[str, Any]]], scores: dict[str, float]) -> None:
    pairs: dict[str, list[tuple[float, float]]] = defaultdict(list)
    worths: list[float] = []
    ordered: list[bool] = []
    for fen, pieces in explained.items():
        without = lifted(fen)
        for piece in pieces:
            squares = piece["squares"]
            worths += [square["worth"] for square in squares]
            if piece["piece"] in KINDS[1:]:
                free = [square["worth"] for square in squares if square["category"] == "empty"]
                lesser = [square["worth"] for square in squares if square["category"] in ("dominated", "xray")]
                ordered += [one > other for one in free for other in lesser]
            if without.get(piece["square"]) in scores:
                fall = scores[fen] - scores[without[piece["square"]]]
                pairs[piece["piece"]].append((piece["worth"], fall if piece["side"] == "white" else -fall))
    ranks = [spearmanr(*zip(*pairs[kind], strict=True)).statistic for kind in KINDS]
    print(f"{model}, on {len(explained)} positions")
    by_kind = ", ".join(f"{kind} {rank:.2f}" for kind, rank in zip(KINDS, ranks, strict=True))
    print(f"  rank correlation: {sum(ranks) / len(ranks):.3f}, {by_kind}")
    print(f"  squares worth less than nothing: {sum(worth < 0 for worth in worths) / len(worths):.1%}")
    print(f"  a free square beats a dominated or later one: {sum(ordered) / len(ordered):.1%}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("elbowroom")
    parser.add_argument("games", help="scored games")
    parser.add_argument("models", nargs="*", default=["reach"])
    parser.add_argument("--positions", type=int, default=1000)
    arguments = parser.parse_args()
    elbowroom = arguments.elbowroom
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        run(elbowroom, "extract", arguments.games, "-o", folder / "quiet.csv")
        level = [row["fen"] for row in rows(folder / "quiet.csv") if abs(int(row["cp"])) <= LEVEL_CENTIPAWNS]
        fens = random.Random(0).sample(level, min(arguments.positions, len(level)))
        scores = static_scores(elbowroom, fens + [it for fen in fens for it in lifted(fen).values()], folder)
    for model in arguments.models:
        commands = [(elbowroom, "explain", fen, "--model", model, "--json") for fen in fens]
        with ThreadPoolExecutor() as pool:
            outputs = pool.map(lambda command: run(*command), commands)
        report(model, {fen: json.loads(text)["pieces"] for fen, text in zip(fens, outputs, strict=True)}, scores)


if __name__ == "__main__":
    main()
