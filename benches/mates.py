"""Plays won endings without pawns against Stockfish's defence, from seeded random starts.

    python benches/mates.py ENGINE [ENDING...] [--syzygy FOLDER] [--starts N] [--nodes N]

An ending is named as its table is, such as KBNvK. With more than three men, Syzygy tables choose the
starts that are won within the fifty-move rule. Neither engine is given them.
"""

import argparse
import random

import chess
import chess.engine
import chess.syzygy


def start(lots: random.Random, ending: str, tables: chess.syzygy.Tablebase) -> chess.Board:
    """A won position with the stronger side to move, and nothing for it to take at once."""
    stronger, weaker = ending.lower().split("v")
    while True:
        board, side = chess.Board(None), lots.choice(chess.COLORS)
        men = [(letter, side) for letter in stronger] + [(letter, not side) for letter in weaker]
        for square, (letter, colour) in zip(lots.sample(chess.SQUARES, len(men)), men):
            board.set_piece_at(square, chess.Piece(chess.PIECE_SYMBOLS.index(letter), colour))
        board.turn = side
        quiet = board.is_valid() and not any(board.generate_legal_captures())
        if quiet and (len(men) == 3 or tables.probe_wdl(board) == 2):
            return board


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("engine")
    parser.add_argument("endings", nargs="*", default=["KQvK", "KRvK"])
    parser.add_argument("--model")
    parser.add_argument("--option", action="append", default=[], metavar="NAME=VALUE")
    parser.add_argument("--stockfish", default="/usr/games/stockfish")
    parser.add_argument("--syzygy", metavar="FOLDER")
    parser.add_argument("--starts", type=int, default=100)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--nodes", type=int, default=30_000, help="for each side's move")
    arguments = parser.parse_args()
    if not arguments.syzygy and any(len(ending) > len("KQvK") for ending in arguments.endings):
        parser.error("endings of more than three men need --syzygy")
    tables = chess.syzygy.Tablebase()
    if arguments.syzygy:
        tables.add_directory(arguments.syzygy)
    limit, failures = chess.engine.Limit(nodes=arguments.nodes), 0
    with (
        chess.engine.SimpleEngine.popen_uci(arguments.engine) as attacker,
        chess.engine.SimpleEngine.popen_uci(arguments.stockfish) as defender,
    ):
        attacker.configure({"Model": arguments.model} if arguments.model else {})
        attacker.configure(dict(option.split("=", 1) for option in arguments.option))
        for ending in arguments.endings:
            lots = random.Random(arguments.seed)
            lengths: list[int] = []
            for number in range(arguments.starts):
                board = start(lots, ending, tables)
                stronger = board.turn
                while not (board.is_game_over() or board.is_fifty_moves() or board.is_repetition()):
                    player = attacker if board.turn == stronger else defender
                    board.push(player.play(board, limit, game=(ending, number)).move or chess.Move.null())
                if board.is_checkmate() and board.turn != stronger:
                    lengths.append((len(board.move_stack) + 1) // 2)
                else:
                    failures += 1
                    print(f"no mate from {board.root().fen()}")
            print(
                f"{ending}: {len(lengths)} of {arguments.starts} mated, in "
                f"{sum(lengths) / max(len(lengths), 1):.1f} moves on average, "
                f"{max(lengths, default=0)} at most"
            )
    raise SystemExit(failures > 0)


if __name__ == "__main__":
    main()
