"""No sequence of calls corrupts a board, threads work side by side, and nothing leaks."""

import contextlib
import gc
import os
import pickle
import signal
import subprocess
import sys
import sysconfig
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

import reference
from freecell import Board, BoardBatch, IllegalMoveError, InputError, Move, solve
from freecell.batch import action_of, move_of
from positions import GAMES, PLACES, positions
from reference import Position

notations = st.builds(
    "{}{}{}".format, st.sampled_from(PLACES), st.sampled_from(PLACES), st.sampled_from(["", "", "v2", "vd"])
)
scalars = (
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats()
    | st.text(max_size=4)
    | st.binary(max_size=4)
    | st.sampled_from([*reference.DECK, *GAMES, 2**64, -(2**63)])
)
junk = (
    scalars
    | st.lists(scalars | st.lists(scalars, max_size=3), max_size=11)
    | st.dictionaries(st.sampled_from("CDHSx"), scalars, max_size=4)
)


class BoardMachine(RuleBasedStateMachine):
    """Drives a board with good calls and bad ones, beside the line of positions that it should hold."""

    @initialize(position=positions)
    def start(self, position):
        self.board, self.line, self.left_behind = position.to_board(), [position], []

    @rule(number=st.integers(1, 2**33 - 1), game=st.sampled_from(GAMES))
    def deal(self, number, game):
        self.board, self.line = Board.deal(number, game), [reference.deal(number, game)]

    @rule(picks=st.lists(st.integers(0, 999), min_size=1, max_size=20), distinct=st.booleans())
    def push_legal_moves(self, picks, distinct):
        for pick in picks:
            if moves := self.board.legal_moves(distinct):
                self.board.push(moves[pick % len(moves)])
                self.line.append(self.line[-1].apply(moves[pick % len(moves)]))

    @rule(move=notations | notations.map(Move) | junk)
    def push_anything(self, move):
        with contextlib.suppress(IllegalMoveError, TypeError):
            self.board.push(move)
            self.line.append(self.line[-1].apply(self.board.history[-1]))

    @rule(count=st.integers(1, 12))
    def pop(self, count):
        for _ in range(count):
            with contextlib.suppress(IndexError):
                self.board.pop()
                self.line.pop()

    @rule()
    def autoplay(self):
        for move in self.board.autoplay():
            self.line.append(self.line[-1].apply(move))

    @rule(how=st.sampled_from(["copy", "pickle", "bare copy", "repr"]))
    def carry_on_with_a_copy(self, how):
        self.left_behind.append((self.board, self.line[-1]))
        if how in ("copy", "pickle"):
            self.board = self.board.copy() if how == "copy" else pickle.loads(pickle.dumps(self.board))
        else:
            self.board = eval(repr(self.board)) if how == "repr" else self.board.copy(history=False)
            self.line = self.line[-1:]

    @rule(
        position=positions,
        part=st.sampled_from(["columns", "cells", "foundations", "spares", "game"]),
        value=junk,
    )
    def initialize_again(self, position, part, value):
        parts = position.to_board().to_dict() | {"game": position.game}
        try:
            self.board.__init__(**parts | {part: value})
        except InputError:
            return
        self.line = [Position.from_board(self.board)]

    @rule(position=positions)
    def initialize_from_parts_that_meddle(self, position):
        def columns():
            for column in position.columns:
                self.board.autoplay()
                self.board.__init__(**Board.deal(1, "seahaven").to_dict(), game="seahaven")
                yield column

        self.board.__init__(
            columns(), position.cells, position.foundations, position.spares, game=position.game
        )
        self.line = [position]

    @rule(value=notations | junk)
    def ask_about_anything(self, value):
        board = self.board
        for call in (board.is_legal, board.moved_cards, board.single_moves, board.legal_moves, board.__eq__):
            with contextlib.suppress(InputError, TypeError):
                call(value)
        for call in (action_of, move_of, lambda _, number: Board.deal(number), lambda _, text: Move(text)):
            with contextlib.suppress(InputError, TypeError):
                call(board, value)
        with contextlib.suppress(InputError, TypeError):
            board.perft(2 if value in range(3, 65) else value)

    @rule()
    def solve(self):
        moves = solve(self.board, max_states=300).moves
        if moves is not None:
            assert self.line[-1].replay(moves).is_won()

    @invariant()
    def holds_the_right_position(self):
        assert Position.from_board(self.board) == self.line[-1]
        assert len(self.board.history) == len(self.line) - 1
        assert sorted(map(str, self.board.legal_moves())) == sorted(self.line[-1].legal_moves())
        assert self.board.key() == self.line[-1].to_board().key()

    def teardown(self):
        for board, position in getattr(self, "left_behind", []):
            assert Position.from_board(board) == position


TestBoardMachine = BoardMachine.TestCase
TestBoardMachine.settings = settings(max_examples=50, stateful_step_count=30)


def test_threads_solve_side_by_side_as_one_would():
    def moves(number):
        return solve(number, max_states=50_000).moves

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(moves, range(1, 201))) == [moves(number) for number in range(1, 201)]


def test_a_solve_stops_when_another_thread_says_so():
    searching = threading.Event()

    class Stop(threading.Event):
        def is_set(self):
            searching.set()
            return super().is_set()

    stop = Stop()
    with ThreadPoolExecutor(1) as pool:
        # One of the hardest deals, so that the search cannot end first.
        future = pool.submit(solve, 1783627801, cells=0, stop=stop, timeout=60)
        assert searching.wait(60)
        stop.set()
        assert (future.result().verdict, future.result().limit) == ("unknown", "stopped")


def test_threads_that_share_a_board_cannot_corrupt_it():
    board = Board.deal(1)

    def meddle(seed):
        for i in range(3000):
            with contextlib.suppress(IllegalMoveError, IndexError):
                moves = board.legal_moves()
                board.pop() if (i + seed) % 3 == 0 or not moves else board.push(moves[i % len(moves)])
                board.perft(1)

    with ThreadPoolExecutor(3) as pool:
        list(pool.map(meddle, range(3)))
    assert reference.deal(1).replay(board.history) == Position.from_board(board)


def test_a_board_that_another_thread_plays_is_always_seen_whole():
    board, batch, done = Board.deal(1), BoardBatch(1, seed=0), threading.Event()
    moves, keys = solve(board).moves, {board.key()}
    for move in moves:
        board.push(move)
        keys.add(board.key())

    def play():
        while not done.is_set():
            for _ in moves:
                board.pop()
            for move in moves:
                board.push(move)

    with ThreadPoolExecutor(1) as pool:
        playing = pool.submit(play)
        try:
            for _ in range(1000):
                batch[0] = board
                views = board, board.copy(), Board(**board.to_dict()), batch[0]
                assert {view.key() for view in views * 100} <= keys
        finally:
            done.set()
        playing.result()


@pytest.mark.skipif(not sysconfig.get_config_var("Py_GIL_DISABLED"), reason="needs free-threaded Python")
def test_importing_leaves_the_gil_off():
    script = "import sys; from freecell import Board; print(sys._is_gil_enabled())"
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "False\n"


@pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="needs interval timers")
def test_long_calls_answer_signals_and_keep_other_callers_out():
    batch = BoardBatch(20_000, seed=0, cells=8)

    def interrupt(*_):
        batch.observe()
        raise KeyboardInterrupt

    previous = signal.signal(signal.SIGVTALRM, interrupt)
    try:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0.03)
        with pytest.raises(KeyboardInterrupt):
            Board.deal(1).perft(12)
        signal.setitimer(signal.ITIMER_VIRTUAL, 0.03)
        with pytest.raises(RuntimeError, match="another thread is using this batch"):
            batch.playouts(max_steps=100_000)
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, previous)
    assert batch.observe().masks.any()


@pytest.mark.skipif("ASAN_OPTIONS" in os.environ, reason="AddressSanitizer holds on to freed memory")
@pytest.mark.skipif(sys.platform != "linux", reason="needs /proc to measure memory")
def test_a_million_calls_leak_nothing():
    endgame, batch = reference.endgame(1, cards=8).to_board(), BoardBatch(2, seed=0)
    parts, move = endgame.to_dict(), Board.deal(1).legal_moves()[0]

    def twenty_five_calls():
        board = Board.deal(1)
        board.push(move), board.autoplay(), board.legal_moves(), board.key(), board.perft(1), board.history
        board.copy(), board.columns, board.pop(), board.single_moves(move), board.moved_cards(move)
        str(move), Move("84v3"), board.is_legal("?"), repr(board), Board(**parts), solve(endgame)
        batch.step(batch.random_actions()), batch[0], batch.playouts(max_steps=1)
        for bad_call in (lambda: board.push("1h"), lambda: Board([["XX"]]), lambda: batch.step([0])):
            with contextlib.suppress(InputError):
                bad_call()

    def in_use():
        gc.collect()
        resident = int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE")
        return sys.getallocatedblocks(), resident, sys.getrefcount(move)

    for _ in range(1000):
        twenty_five_calls()
    # The system may page memory in at any time, but a leak shows in every round.
    for _ in range(3):
        blocks, resident, references = in_use()
        for _ in range(40_000):
            twenty_five_calls()
        blocks_after, resident_after, references_after = in_use()
        if resident_after - resident < 1_000_000:
            break
    # The smallest leak in any one of the calls would be 40,000 blocks, or 32 bytes each from malloc.
    assert blocks_after - blocks < 1000
    assert resident_after - resident < 1_000_000
    assert references_after == references
