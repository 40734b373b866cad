#!/usr/bin/env python3
"""Measures whether `review` names the tactics of Lichess's puzzles.

The first move of each puzzle is a mistake, and its themes say how it is punished. Further
arguments go to `review`. Needs python-chess.
"""

import argparse
import csv
import json
import subprocess
from pathlib import Path

import chess
import chess.pgn

# The words of a reason, and the theme that they name.
THEMES = {
    "a fork": "fork",
    "a pin": "pin",
    "a skewer": "skewer",
    "a discovered attack": "discoveredAttack",
    "a back-rank mate": "backRankMate",
    "a hanging piece": "hangingPiece",
    "a double check": "doubleCheck",
    "a smothered mate": "smotheredMate",
    "a deflection": "deflection",
    "the removal of a defender": "capturingDefender",
    "a trapped piece": "trappedPiece",
    " promote": "promotion",
}
COMMON = list(THEMES.values())[:6]


def first_move(fen: str, moves: str, name: str) -> str:
    game = chess.pgn.Game.from_board(chess.Board(fen))
    game.headers["Event"] = name
    game.add_main_variation(chess.Move.from_uci(moves.split()[0]))
    return str(game)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("elbowroom")
    parser.add_argument("puzzles", type=Path, help="Lichess's CSV")
    parser.add_argument("--skip", type=int, default=0)
    parser.add_argument("--count", type=int, default=1000)
    parser.add_argument("--show", action="store_true", help="print each disagreement")
    arguments, further = parser.parse_known_args()
    rows = [row for row in csv.reader(arguments.puzzles.read_text().splitlines()) if "/" in row[1]]
    rows = rows[arguments.skip :][: arguments.count]
    pgn = "\n\n".join(first_move(row[1], row[2], row[0]) for row in rows)
    command = [arguments.elbowroom, "review", "-", "--json", *further]
    run = subprocess.run(command, input=pgn, text=True, stdout=subprocess.PIPE, check=True)

    found: dict[str, list[bool]] = {theme: [] for theme in COMMON}
    right: dict[str, list[bool]] = {theme: [] for theme in THEMES.values()}
    puzzles: list[bool] = []
    for row, game in zip(rows, json.loads(run.stdout)["games"], strict=True):
        reason = game["moves"][0]["reason"] or ""
        named = {theme for words, theme in THEMES.items() if words in reason}
        themes = set(row[7].split())
        for theme in themes.intersection(COMMON):
            found[theme].append(theme in named)
        for theme in named:
            right[theme].append(theme in themes)
        if themes.intersection(COMMON):
            puzzles.append(bool(named & themes.intersection(COMMON)))
        if arguments.show and (named - themes or themes.intersection(COMMON) - named):
            print(row[1], row[2], sorted(themes & set(THEMES.values())), reason, sep=" | ")

    def share(flags: list[bool]) -> str:
        return f"{sum(flags)} of {len(flags)} ({sum(flags) / max(len(flags), 1):.0%})"

    for theme, flags in right.items():
        print(f"{theme:18} named in {share(found.get(theme, [])):18} right in {share(flags)}")
    print(f"puzzles whose reason names one of their six common themes: {share(puzzles)}")
    print(f"those themes named: {share([flag for flags in found.values() for flag in flags])}")
    print(f"named tactics that are among the themes: {share([flag for flags in right.values() for flag in flags])}")


if __name__ == "__main__":
    main()
