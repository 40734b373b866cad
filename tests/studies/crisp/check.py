"""Checks each crisp term of `elbowroom find` against a definition written with python-chess.

Usage: check.py ELBOWROOM GAMES.pgn [POSITIONS]

The positions are drawn from the games, and a fifth from random play, which has the rarer sights.
For each term, position and side, the squares that `find` marks must be those of the definition.
"""

import json
import random
import subprocess
import sys
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

import chess
import chess.pgn
import setting
import structure
import tactics
from chess import Board, Color
from vocabulary import (
    Squares,
)

RARE = [
    ("6rk/6pp/8/6N1/8/8/8/6K1 w - - 0 40", "Nf7#"),
    ("6k1/5ppp/8/8/8/8/8/R5K1 w - - 0 40", "Ra8#"),
    ("4k3/8/8/8/4N3/8/8/4R1K1 w - - 0 40", "Nf6+"),
    ("6k1/5ppp/8/2P5/2P5/2P5/8/6K1 w - - 0 40", "Kf1"),
    ("3q2k1/5ppp/8/8/8/8/5PPP/2Q3K1 w - - 0 40", "h3"),
    ("6k1/p4ppp/4p3/8/2PP4/8/P4PPP/6K1 w - - 0 40", "Kf1"),
]


TERMS = structure.TERMS | tactics.TERMS | setting.TERMS
MOVE_TERMS = tactics.MOVE_TERMS


def played(path: str, rng: random.Random) -> Iterator[Board]:
    with open(path, encoding="utf-8") as games:
        while game := chess.pgn.read_game(games):
            board = game.board()
            for move in game.mainline_moves():
                board.push(move)
                if rng.random() < 0.2:
                    yield board.copy(stack=1)


def wandered(rng: random.Random) -> Iterator[Board]:
    for fen, san in RARE:
        board = Board(fen)
        board.push_san(san)
        yield board
    while True:
        board = Board()
        while board.ply() < 160 and (moves := list(board.legal_moves)):
            board.push(rng.choice(moves))
            if rng.random() < 0.2 or board.is_checkmate():
                yield board.copy(stack=1)


def marked(program: str, query: str, pgn: str) -> dict[tuple[int, Color], Squares]:
    command = [program, "find", query, "-", "--all", "--json", "--strict"]
    output = subprocess.run(command, input=pgn, capture_output=True, text=True, check=True).stdout
    hits: list[dict[str, Any]] = json.loads(output)["hits"]
    found: dict[tuple[int, Color], Squares] = defaultdict(set)
    for hit in hits:
        assert hit["square"] in hit["squares"], hit
        found[hit["game"] - 1, hit["side"] == "white"] |= set(
            map(chess.parse_square, hit["squares"])
        )
    return found


def main() -> int:
    program, path = sys.argv[1:3]
    count, rng = int(sys.argv[3]) if len(sys.argv) > 3 else 10_000, random.Random(2016)
    boards = [board for _, board in zip(range(count * 4 // 5), played(path, rng), strict=False)]
    boards += [board for _, board in zip(range(count - len(boards)), wandered(rng), strict=False)]
    # Each has its own player, or a repeated position would be a repeated game.
    game = '[White "{}"]\n[FEN "{}"]\n\n{} *\n\n'
    still = "".join(game.format(i, b.fen(), "") for i, b in enumerate(boards))
    moved = "".join(game.format(i, b.root().fen(), b.root().san(b.peek())) for i, b in enumerate(boards))
    faults = 0
    for terms, pgn in ((TERMS, still), (MOVE_TERMS, moved)):
        for query, definition in terms.items():
            found = marked(program, query, pgn)
            cases = [
                (b, s, found.get((i, s), set())) for i, b in enumerate(boards) for s in chess.COLORS
            ]
            wrong = [
                (b.fen(), s, squares) for b, s, squares in cases if definition(b, s) != squares
            ]
            print(f"{query:36}{len(found):6} found, {len(wrong)} disagree", *wrong[:1])
            faults += len(wrong) + (not found)
    print(f"{len(TERMS) + len(MOVE_TERMS)} terms on {len(boards)} positions: {faults} faults")
    return int(faults > 0)


if __name__ == "__main__":
    sys.exit(main())
