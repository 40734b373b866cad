"""The words that the definitions are written in."""

from collections.abc import Callable

import chess
from chess import BISHOP, KING, KNIGHT, PAWN, QUEEN, ROOK, Board, Color, Square
from chess import square_file as file

Squares = set[Square]
Definition = Callable[[Board, Color], Squares]

VALUE = {PAWN: 1, KNIGHT: 3, BISHOP: 3, ROOK: 5, QUEEN: 9, KING: 100}
OFFICERS = (KNIGHT, BISHOP, ROOK, QUEEN)


def rank(square: Square, side: Color) -> int:
    """From 1 to 8, as `side` sees the board."""
    return chess.square_rank(square) + 1 if side else 8 - chess.square_rank(square)


def men(b: Board, side: Color, *kinds: int) -> Squares:
    return {square for kind in kinds for square in b.pieces(kind, side)}


def value(b: Board, square: Square) -> int:
    return VALUE[b.piece_type_at(square) or PAWN]


def total(b: Board, side: Color, *kinds: int) -> int:
    return sum(value(b, square) for square in men(b, side, *kinds))


def light(square: Square) -> bool:
    return (file(square) + chess.square_rank(square)) % 2 == 1


def on_file(b: Board, side: Color, number: int) -> Squares:
    return {pawn for pawn in men(b, side, PAWN) if file(pawn) == number}


def neighbours(b: Board, side: Color, square: Square) -> Squares:
    return on_file(b, side, file(square) - 1) | on_file(b, side, file(square) + 1)


def ahead(square: Square, side: Color) -> Square:
    return square + (8 if side else -8)


def pawn_guards(b: Board, side: Color, square: Square) -> bool:
    return bool(b.attackers(side, square) & b.pieces(PAWN, side))


def king_if(test: Callable[[Board, Color], bool]) -> Definition:
    return lambda b, s: men(b, s, KING) if test(b, s) else set()


def once(definition: Definition) -> Definition:
    """What both sides share is given to the side that moves first."""
    return lambda b, s: definition(b, s) if b.turn == s else set()
