"""Plays whole games through python-chess, set up as lichess-bot sets up an engine.

Usage: python3 python_chess_games.py ENGINE SYZYGY_FOLDER

Prints a line for each game. Fails on an illegal move or on any output that python-chess
cannot read.
"""

import logging
import sys
import time

import chess
import chess.engine

CLOCK_SECONDS = 4.0
INCREMENT_SECONDS = 0.02
# python-chess gives up on an engine that is silent for this long.
PATIENCE_SECONDS = 60.0


class Complaints(logging.Handler):
    """Collects the warnings that python-chess logs, and does not raise, for bad output."""

    def __init__(self) -> None:
        super().__init__(logging.WARNING)
        self.messages: list[str] = []

    def emit(self, record: logging.LogRecord) -> None:
        self.messages.append(record.getMessage())


def start(program: str, syzygy: str) -> chess.engine.SimpleEngine:
    engine = chess.engine.SimpleEngine.popen_uci(program, timeout=PATIENCE_SECONDS)
    engine.configure(
        {"Move Overhead": 100, "Threads": 4, "Hash": 512, "SyzygyPath": syzygy, "UCI_ShowWDL": True}
    )
    return engine


def play(engines: dict[chess.Color, chess.engine.SimpleEngine], board: chess.Board) -> int:
    """Plays the game out, and returns how many moves the waiting side had pondered on."""
    game = object()
    clocks = dict.fromkeys(chess.COLORS, CLOCK_SECONDS)
    expected: chess.Move | None = None
    hit = False
    ponder_hits = 0
    while not board.is_game_over(claim_draw=True):
        limit = chess.engine.Limit(
            white_clock=clocks[chess.WHITE],
            black_clock=clocks[chess.BLACK],
            white_inc=INCREMENT_SECONDS,
            black_inc=INCREMENT_SECONDS,
        )
        # lichess-bot narrows the root to the moves that an online tablebase suggests. After a
        # ponder hit python-chess sends no new `go`, and so could not pass them on.
        narrowed = board.ply() % 15 == 14 and not hit
        root_moves = list(board.legal_moves)[::2] if narrowed else None
        started = time.monotonic()
        result = engines[board.turn].play(
            board, limit, game=game, info=chess.engine.INFO_ALL, ponder=True, root_moves=root_moves
        )
        # No flag falls: a busy machine is not the engine's fault.
        spent = time.monotonic() - started
        clocks[board.turn] = max(clocks[board.turn] - spent, 0.0) + INCREMENT_SECONDS

        assert result.move is not None and result.move in board.legal_moves, board.fen()
        assert root_moves is None or result.move in root_moves, board.fen()
        assert "score" in result.info and "wdl" in result.info, board.fen()
        assert result.info["pv"][0] == result.move, board.fen()
        hit = result.move == expected
        ponder_hits += hit
        expected = result.ponder
        board.push(result.move)
    return ponder_hits


def main(program: str, syzygy: str) -> None:
    complaints = Complaints()
    logging.getLogger("chess.engine").addHandler(complaints)
    boards = [
        chess.Board(),
        chess.Board.from_chess960_pos(226),
        chess.Board("8/5pk1/6p1/8/3R4/6P1/r4PKP/8 b - - 0 40"),
    ]
    with start(program, syzygy) as white, start(program, syzygy) as black:
        for board in boards:
            hits = play({chess.WHITE: white, chess.BLACK: black}, board)
            result = board.result(claim_draw=True)
            print(f"{result} after {len(board.move_stack)} plies, {hits} ponder hits")
        for player in ["minimax", "max-average", "random"]:
            white.configure({"Player": player})
            assert white.play(chess.Board(), chess.engine.Limit(depth=1)).move is not None
    assert not complaints.messages, complaints.messages


if __name__ == "__main__":
    main(*sys.argv[1:])
