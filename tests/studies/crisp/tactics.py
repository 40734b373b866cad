"""Tactics."""

import chess
from chess import BISHOP, KING, PAWN, QUEEN, ROOK, Board, Color, Square
from chess import square_file as file
from vocabulary import OFFICERS, Definition, Squares, men, rank, value


def safe(b: Board, s: Color, x: Square) -> bool:
    enemies = b.attackers(not s, x)
    return not enemies or (
        b.is_attacked_by(s, x) and all(value(b, e) > value(b, x) for e in enemies)
    )


def is_target(b: Board, s: Color, x: Square, t: Square) -> bool:
    is_piece = t in men(b, not s, KING, *OFFICERS)
    return is_piece and (value(b, t) > value(b, x) or not b.is_attacked_by(not s, t))


def fork(b: Board, s: Color) -> Squares:
    return {
        x
        for x in men(b, s, *chess.PIECE_TYPES)
        if sum(is_target(b, s, x, t) for t in b.attacks(x) & b.occupied_co[not s]) >= 2
        and safe(b, s, x)
    }


def skewer(b: Board, s: Color) -> Squares:
    found: Squares = set()
    for x in men(b, s, BISHOP, ROOK, QUEEN):
        for front in b.attacks(x) & b.occupied_co[not s]:
            if value(b, front) > value(b, x) and safe(b, s, x):
                gone = b.copy(stack=False)
                gone.remove_piece_at(front)
                hidden = gone.attacks(x) - b.attacks(x)
                if any(is_target(gone, s, x, t) and value(b, t) < value(b, front) for t in hidden):
                    found.add(x)
    return found


def discovered(b: Board, s: Color, *kinds: int) -> Squares:
    before = b.copy()
    move = before.pop()
    if before.turn != s or before.is_castling(move):
        return set()
    return {
        piece
        for x in men(b, s, BISHOP, ROOK, QUEEN) - {move.to_square}
        for t in men(b, not s, *kinds) & set(b.attacks(x) - before.attacks(x))
        if is_target(b, s, x, t) and move.from_square in chess.SquareSet.between(x, t)
        for piece in (x, move.to_square)
    }


def checkers(b: Board, s: Color, holds: bool = True) -> Squares:
    return set(b.checkers()) if holds and b.turn != s else set()


def around_king(b: Board) -> Squares:
    (king,) = men(b, b.turn, KING)
    return set(b.attacks(king))


def back_rank_mate(b: Board) -> bool:
    along = all(rank(x, b.turn) == 1 for x in men(b, b.turn, KING))
    walls = [x for x in around_king(b) if rank(x, b.turn) == 2 and b.color_at(x) == b.turn]
    return (
        b.is_checkmate()
        and along
        and len(walls) >= 2
        and any(rank(x, b.turn) == 1 for x in b.checkers())
    )


def undefended(b: Board, s: Color, *kinds: int) -> Squares:
    return {x for x in men(b, s, *kinds) if not b.is_attacked_by(s, x)}


def loose(b: Board, s: Color) -> Squares:
    at_home = {r for r in men(b, s, ROOK) if rank(r, s) == 1 and file(r) in (0, 7)}
    return undefended(b, s, *OFFICERS) - at_home


def overloaded(b: Board, s: Color) -> Squares:
    attacked = (x for x in men(b, s, PAWN, *OFFICERS) if b.is_attacked_by(not s, x))
    guards = [list(b.attackers(s, x)) for x in attacked]
    return {x for x in men(b, s, *OFFICERS) if guards.count([x]) >= 2}


TERMS: dict[str, Definition] = {
    "fork": fork,
    "skewer": skewer,
    "check": checkers,
    "double check": lambda b, s: checkers(b, s, len(b.checkers()) > 1),
    "checkmate": lambda b, s: checkers(b, s, b.is_checkmate()),
    "back-rank mate": lambda b, s: checkers(b, s, back_rank_mate(b)),
    "smothered mate": lambda b, s: checkers(
        b, s, b.is_checkmate() and all(b.color_at(x) == b.turn for x in around_king(b))
    ),
    "loose piece": loose,
    "loose pawn": lambda b, s: undefended(b, s, PAWN),
    "hanging piece": lambda b, s: {
        x for x in undefended(b, s, *OFFICERS) if b.is_attacked_by(not s, x)
    },
    "overloaded piece": overloaded,
}

# These are about the move that led to the position.
MOVE_TERMS: dict[str, Definition] = {
    "discovered attack": lambda b, s: discovered(b, s, KING, *OFFICERS),
    "discovered check": lambda b, s: discovered(b, s, KING),
    "promotion": lambda b, s: {b.peek().to_square} if b.peek().promotion and b.turn != s else set(),
}
