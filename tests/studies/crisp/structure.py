"""Pawns, pieces and kings."""

from itertools import combinations

import chess
from chess import BISHOP, KING, KNIGHT, PAWN, QUEEN, ROOK, Board, Color, Square
from chess import square_file as file
from vocabulary import (
    OFFICERS,
    Definition,
    Squares,
    ahead,
    king_if,
    light,
    men,
    neighbours,
    on_file,
    once,
    pawn_guards,
    rank,
)


def isolated(b: Board, s: Color) -> Squares:
    return {p for p in men(b, s, PAWN) if not neighbours(b, s, p)}


def stacked(b: Board, s: Color, least: int) -> Squares:
    return {p for p in men(b, s, PAWN) if len(on_file(b, s, file(p))) >= least}


def backward(b: Board, s: Color) -> Squares:
    return {
        p
        for p in men(b, s, PAWN) - isolated(b, s)
        if all(rank(n, s) > rank(p, s) for n in neighbours(b, s, p))
        and pawn_guards(b, not s, ahead(p, s))
    }


def passed(b: Board, s: Color) -> Squares:
    def hinder(p: Square) -> Squares:
        return on_file(b, s, file(p)) | on_file(b, not s, file(p)) | neighbours(b, not s, p)

    return {p for p in men(b, s, PAWN) if all(rank(o, s) <= rank(p, s) for o in hinder(p))}


def outside(b: Board, s: Color) -> Squares:
    theirs = [file(p) for p in men(b, not s, PAWN)]
    return {
        p
        for p in passed(b, s)
        if theirs and (file(p) <= min(2, min(theirs) - 2) or file(p) >= max(5, max(theirs) + 2))
    }


def hanging_pawns(b: Board, s: Color) -> Squares:
    found: Squares = set()
    for left in (2, 3, 4):
        ours = [on_file(b, s, number) for number in range(left - 1, left + 3)]
        pair = ours[1] | ours[2]
        faced = on_file(b, not s, left) | on_file(b, not s, left + 1)
        abreast = len({rank(p, s) for p in pair}) == 1
        if [len(pawns) for pawns in ours] == [0, 1, 1, 0] and abreast and not faced:
            found |= pair
    return found


def majority(b: Board, s: Color, files: range) -> Squares:
    ours, theirs = ({p for p in men(b, c, PAWN) if file(p) in files} for c in (s, not s))
    return ours if len(ours) > len(theirs) else set()


def chain(b: Board, s: Color) -> Squares:
    triples = combinations(sorted(men(b, s, PAWN)), 3)
    return {
        p
        for x, y, z in triples
        if y - x == z - y and y - x in (7, 9) and abs(file(x) - file(z)) == 2
        for p in (x, y, z)
    }


def islands(b: Board, s: Color) -> int:
    return len("".join("p" if on_file(b, s, number) else " " for number in range(8)).split())


def has_pair(b: Board, s: Color) -> bool:
    return len({light(bishop) for bishop in men(b, s, BISHOP)}) == 2


def lone_bishops(b: Board, s: Color, colours: int) -> Squares:
    ours, theirs = men(b, s, BISHOP), men(b, not s, BISHOP)
    holds = len(ours) == len(theirs) == 1 and len({light(x) for x in ours | theirs}) == colours
    return ours if holds else set()


def outpost(b: Board, s: Color) -> Squares:
    return {
        x
        for x in men(b, s, KNIGHT, BISHOP, ROOK)
        if 4 <= rank(x, s) <= 6
        and pawn_guards(b, s, x)
        and all(rank(p, s) <= rank(x, s) for p in neighbours(b, not s, x))
    }


def rooks_on(b: Board, s: Color, faced: bool) -> Squares:
    free = (r for r in men(b, s, ROOK) if not on_file(b, s, file(r)))
    return {r for r in free if bool(on_file(b, not s, file(r))) == faced}


def battery(b: Board, s: Color, *kinds: int) -> Squares:
    return {
        piece
        for x, y in combinations(men(b, s, *kinds), 2)
        if x in b.attacks(y) and y in b.attacks(x) and max(rank(x, s), rank(y, s)) > 1
        for piece in (x, y)
    }


def fianchetto(b: Board, s: Color) -> Squares:
    posted = (x for x in men(b, s, BISHOP) if rank(x, s) == 2 and file(x) in (1, 6))
    return {x for x in posted if ahead(x, s) in men(b, s, PAWN)}


def blockade(b: Board, s: Color) -> Squares:
    return men(b, s, *OFFICERS) & {ahead(p, not s) for p in passed(b, not s) | isolated(b, not s)}


def behind_passer(b: Board, s: Color) -> Squares:
    return {
        r
        for r in men(b, s, ROOK)
        for owner in chess.COLORS
        for p in passed(b, owner)
        if p in b.attacks(r) and rank(r, owner) < rank(p, owner)
    }


def wing(b: Board, s: Color) -> str:
    (king,) = men(b, s, KING)
    return "qqq  kkk"[file(king)].strip() if rank(king, s) <= 2 else ""


def castled(b: Board, s: Color) -> str:
    return "" if b.has_castling_rights(s) else wing(b, s)


def uncastled(b: Board, s: Color) -> bool:
    (king,) = men(b, s, KING)
    late = b.fullmove_number >= 15 or not b.has_castling_rights(s)
    return file(king) in (3, 4) and rank(king, s) <= 2 and late and bool(men(b, not s, QUEEN))


def active_king(b: Board, s: Color) -> bool:
    (ours,), (theirs,) = men(b, s, KING), men(b, not s, KING)
    return rank(ours, s) > max(3, rank(theirs, not s)) and not men(b, not s, QUEEN)


TERMS: dict[str, Definition] = {
    "isolated pawn": isolated,
    "isolated queen's pawn": lambda b, s: isolated(b, s) & on_file(b, s, 3),
    "doubled pawns": lambda b, s: stacked(b, s, 2),
    "tripled pawns": lambda b, s: stacked(b, s, 3),
    "backward pawn": backward,
    "hanging pawns": hanging_pawns,
    "passed pawn": passed,
    "protected passed pawn": lambda b, s: {p for p in passed(b, s) if pawn_guards(b, s, p)},
    "outside passed pawn": outside,
    "connected passed pawns": lambda b, s: {
        p for p in passed(b, s) if neighbours(b, s, p) & passed(b, s)
    },
    "pawn majority": lambda b, s: majority(b, s, range(4)) | majority(b, s, range(4, 8)),
    "queenside majority": lambda b, s: majority(b, s, range(4)),
    "central majority": lambda b, s: majority(b, s, range(3, 5)),
    "pawn chain": chain,
    "pawn islands": lambda b, s: (
        men(b, s, PAWN) if islands(b, s) > max(2, islands(b, not s)) else set()
    ),
    "backward pawn on a half-open file": lambda b, s: {
        p for p in backward(b, s) if not on_file(b, not s, file(p))
    },
    "blockaded pawn": lambda b, s: {
        p for p in men(b, s, PAWN) if b.color_at(ahead(p, s)) == (not s)
    },
    "protected knight": lambda b, s: {n for n in men(b, s, KNIGHT) if b.is_attacked_by(s, n)},
    "connected rooks": lambda b, s: {
        r for r in men(b, s, ROOK) if b.attacks(r) & b.pieces(ROOK, s)
    },
    "bishop pair": lambda b, s: (
        men(b, s, BISHOP) if has_pair(b, s) and not has_pair(b, not s) else set()
    ),
    "opposite bishops": once(lambda b, s: lone_bishops(b, s, 2)),
    "same-coloured bishops": once(lambda b, s: lone_bishops(b, s, 1)),
    "occupied outpost": outpost,
    "rook on an open file": lambda b, s: rooks_on(b, s, False),
    "rook on a half-open file": lambda b, s: rooks_on(b, s, True),
    "rook on the seventh": lambda b, s: {r for r in men(b, s, ROOK) if rank(r, s) == 7},
    "battery": lambda b, s: battery(b, s, BISHOP, ROOK, QUEEN),
    "doubled rooks": lambda b, s: battery(b, s, ROOK),
    "fianchetto": fianchetto,
    "blockade": blockade,
    "rook behind a passed pawn": behind_passer,
    "uncastled king": king_if(uncastled),
    "active king": king_if(active_king),
    "opposite castling": once(
        king_if(lambda b, s: {castled(b, s), castled(b, not s)} == {"k", "q"})
    ),
    "same-side castling": once(king_if(lambda b, s: castled(b, s) == castled(b, not s) != "")),
    "long castling": king_if(lambda b, s: castled(b, s) == "q"),
    "short castling": king_if(lambda b, s: castled(b, s) == "k"),
    "castled king": king_if(lambda b, s: castled(b, s) != ""),
}
