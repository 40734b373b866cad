"""The phase and the material."""

import chess
from chess import BISHOP, KING, KNIGHT, PAWN, QUEEN, ROOK, Board, Color
from chess import square_file as file
from vocabulary import OFFICERS, Definition, Squares, king_if, men, on_file, once, total


def is_opening(b: Board) -> bool:
    return b.fullmove_number <= 10 and sum(len(men(b, c, *OFFICERS)) for c in chess.COLORS) >= 12


def is_endgame(b: Board) -> bool:
    return all(total(b, c, *OFFICERS) <= 13 for c in chess.COLORS)


def rammed_files(b: Board) -> list[int]:
    return [file(p) for p in men(b, chess.WHITE, PAWN) if p + 8 in men(b, chess.BLACK, PAWN)]


def is_open(b: Board) -> bool:
    central = sum(len(on_file(b, c, number)) for c in chess.COLORS for number in (3, 4))
    return central <= 1 and len(rammed_files(b)) <= 1


def is_closed(b: Board) -> bool:
    files = set(rammed_files(b))
    return {3, 4} <= files or len(files & {2, 3, 4, 5}) >= 3


def lead(b: Board, s: Color) -> int:
    return total(b, s, PAWN, *OFFICERS) - total(b, not s, PAWN, *OFFICERS)


def surplus(b: Board, s: Color) -> list[int]:
    classes = [(KNIGHT, BISHOP), (ROOK,), (QUEEN,), (PAWN,)]
    return [len(men(b, s, *kinds)) - len(men(b, not s, *kinds)) for kinds in classes]


def ending(b: Board, s: Color, kind: int) -> Squares:
    pure = all(men(b, c, kind) and men(b, c, kind) == men(b, c, *OFFICERS) for c in chess.COLORS)
    return men(b, s, kind) if pure else set()


def pawn_ending(b: Board, s: Color) -> Squares:
    pure = not men(b, s, *OFFICERS) and not men(b, not s, *OFFICERS)
    return (men(b, s, PAWN) or men(b, s, KING)) if pure else set()


def bishop_against_knight(b: Board, s: Color) -> Squares:
    one_more = len(men(b, s, BISHOP)) - len(men(b, not s, BISHOP)) == 1
    return men(b, s, BISHOP) if one_more and surplus(b, s)[:3] == [0, 0, 0] else set()


TERMS: dict[str, Definition] = {
    "opening": once(king_if(lambda b, _: is_opening(b))),
    "middlegame": once(king_if(lambda b, _: not is_opening(b) and not is_endgame(b))),
    "endgame": once(king_if(lambda b, _: is_endgame(b))),
    "open position": once(king_if(lambda b, _: is_open(b))),
    "closed position": once(king_if(lambda b, _: is_closed(b))),
    "level material": once(king_if(lambda b, s: lead(b, s) == 0)),
    "material up": king_if(lambda b, s: lead(b, s) > 0),
    "material down": king_if(lambda b, s: lead(b, s) < 0),
    "exchange up": king_if(lambda b, s: surplus(b, s)[:3] == [-1, 1, 0]),
    "exchange down": king_if(lambda b, s: surplus(b, s)[:3] == [1, -1, 0]),
    "piece up": king_if(lambda b, s: surplus(b, s)[:3] == [1, 0, 0]),
    "piece down": king_if(lambda b, s: surplus(b, s)[:3] == [-1, 0, 0]),
    "a pawn up": lambda b, s: men(b, s, PAWN) if surplus(b, s) == [0, 0, 0, 1] else set(),
    "bishop against knight": bishop_against_knight,
    "rook ending": once(lambda b, s: ending(b, s, ROOK)),
    "queen ending": once(lambda b, s: ending(b, s, QUEEN)),
    "pawn ending": once(pawn_ending),
}
