"""Plays K+Q and K+R against a lone king that Stockfish defends, from seeded random starts.

    python benches/mates.py ENGINE [--model M] [--stockfish PATH] [--starts N] [--nodes N]
"""

import argparse
import random
import sys

import chess
import chess.engine


def start(lots: random.Random, kind: chess.PieceType) -> chess.Board:
    """A legal position with the stronger side to move, which is always a win."""
    while True:
        board, side = chess.Board(None), lots.choice(chess.COLORS)
        men = [(chess.KING, side), (kind, side), (chess.KING, not side)]
        for square, (role, colour) in zip(lots.sample(chess.SQUARES, 3), men):
            board.set_piece_at(square, chess.Piece(role, colour))
        board.turn = side
        if board.is_valid():
            return board


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("engine")
    parser.add_argument("--model")
    parser.add_argument("--stockfish", default="/usr/games/stockfish")
    parser.add_argument("--starts", type=int, default=100)
    parser.add_argument("--nodes", type=int, default=30_000)
    arguments = parser.parse_args()
    limit, lots, failures = chess.engine.Limit(nodes=arguments.nodes), random.Random(1), 0
    with (
        chess.engine.SimpleEngine.popen_uci(arguments.engine) as attacker,
        chess.engine.SimpleEngine.popen_uci(arguments.stockfish) as defender,
    ):
        attacker.configure({"Model": arguments.model} if arguments.model else {})
        for kind in (chess.QUEEN, chess.ROOK):
            lengths: list[int] = []
            for number in range(arguments.starts):
                board = start(lots, kind)
                while not (board.is_game_over() or board.is_fifty_moves() or board.is_repetition()):
                    player = defender if len(board.move_stack) % 2 else attacker
                    board.push(player.play(board, limit, game=(kind, number)).move or chess.Move.null())
                if board.is_checkmate():
                    lengths.append((len(board.move_stack) + 1) // 2)
                else:
                    failures += 1
                    print(f"no mate from {board.root().fen()}")
            print(
                f"{chess.piece_name(kind)}: {len(lengths)} of {arguments.starts} mated, in "
                f"{sum(lengths) / max(len(lengths), 1):.1f} moves on average, "
                f"{max(lengths, default=0)} at most"
            )
    return int(failures > 0)


if __name__ == "__main__":
    sys.exit(main())
