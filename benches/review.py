#!/usr/bin/env python3
"""Measures `elbowroom review` against Stockfish's scores in games from Lichess.

It draws whole scored games at random, the same number from each PGN file, and reviews them with
their scores stripped. Further arguments go to `review`. Needs python-chess.
"""

import argparse
import json
import random
import subprocess
import time
from itertools import pairwise
from pathlib import Path

import chess.pgn
from classical import best_scale, win_probability


def chances(game: chess.pgn.Game) -> list[float]:
    """White's win probability after each move, as far as the game has scores."""
    found = []
    for node in game.mainline():
        score = node.eval()
        if score is None:
            break
        found.append(win_probability(score.white().score(mate_score=100_000)))
    return found


def draw(path: Path, count: int, lots: random.Random) -> list[chess.pgn.Game]:
    """So many games that are scored to their end, where a mate has no score."""
    with path.open() as file:
        offsets = [file.tell()]
        while chess.pgn.skip_game(file):
            offsets.append(file.tell())
        games: list[chess.pgn.Game] = []
        for offset in lots.sample(offsets, len(offsets)):
            file.seek(offset)
            game = chess.pgn.read_game(file)
            if not game or game.board().uci_variant != "chess":
                continue
            if len(chances(game)) >= max(game.end().ply() - 1, 2):
                games.append(game)
            if len(games) == count:
                return games
    raise SystemExit(f"{path} has only {len(games)} scored games")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("elbowroom")
    parser.add_argument("files", nargs="+", type=Path, help="plain PGN")
    parser.add_argument("--games", type=int, default=25, help="from each file")
    parser.add_argument("--seed", type=int, default=0)
    arguments, further = parser.parse_known_args()
    lots = random.Random(arguments.seed)
    games = [game for path in arguments.files for game in draw(path, arguments.games, lots)]
    bare = [game.accept(chess.pgn.StringExporter(comments=False, variations=False)) for game in games]

    started = time.monotonic()
    command = [arguments.elbowroom, "review", "-", "--json", *further]
    run = subprocess.run(command, input="\n\n".join(bare), text=True, stdout=subprocess.PIPE, check=True)
    seconds = time.monotonic() - started

    marks: list[tuple[float, str | None]] = []
    targets, scores = [], []
    for game, review in zip(games, json.loads(run.stdout)["games"], strict=True):
        for (before, after), move in zip(pairwise(chances(game)), review["moves"][1:], strict=False):
            marks.append((before - after if move["ply"] % 2 else after - before, move["judgement"]))
            if "cp" in move["score"]:
                targets.append(after)
                scores.append(move["score"]["cp"])
    found = [mark in ("mistake", "blunder") for loss, mark in marks if loss >= 0.2]
    sound = [loss >= 0.05 for loss, mark in marks if mark == "blunder"]
    plies = sum(game.end().ply() for game in games)
    print(f"{len(games)} games, {plies:,} moves, {80 * seconds / plies:.1f} s for 40 moves a side")
    print(f"lose 0.2 or more, and are marked as a mistake or a blunder: {sum(found)} of {len(found)}")
    print(f"are marked as blunders, and lose 0.05 or more: {sum(sound)} of {len(sound)}")
    print(f"the factor that brings the engine's scores nearest to Lichess's: {best_scale(targets, scores):.2f}")


if __name__ == "__main__":
    main()
