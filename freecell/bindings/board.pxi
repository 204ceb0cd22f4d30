# Board: one game in progress.
#
# A board is valid from the moment it exists. Every method checks its arguments first, which may run any
# Python code, and then changes the board without running any. Where Python has no GIL, a critical section
# does its work for one board; elsewhere that compiles to nothing. Other code reads a `snapshot`, or
# takes the critical section too.

cimport cython
from cpython.mem cimport PyMem_Free, PyMem_Realloc
from libc.stdint cimport INT64_MAX, uint8_t, uint64_t
from libc.string cimport memcpy, memset
from platform.bits cimport popcount
from game.cards cimport CLUBS, DECK, DECK_SIZE, NO_CARD, Cards
from game.dealing cimport deal, deal_shuffle, distribute, shuffle
from game.moves cimport LEGAL, MAX_MOVES, NO_MOVE, Fault, fault_of, legal_moves, perft, safe_move, spell_move
from game.notation cimport MoveCode, move_code, source_of, stated_count, target_of
from game.position cimport is_won
from game.rules cimport MAX_CELLS, MAX_SPARES, Rules
from game.setup cimport Setup
from game.short_deck cimport rank_count, to_inner_cards
from game.state cimport GameState, Undo, load_setup, moved_cards, play, state_key, take_back, to_setup
from game.games cimport game_rules
from game.supermoves cimport MAX_SINGLE_MOVES, single_moves
from engine.problem cimport Problem, set_cells, set_problem


cdef enum:
    PICKLE_FORMAT = 1
    MAX_PERFT_DEPTH = 64


@cython.final
@cython.no_gc
@cython.freelist(16)
cdef class Board:
    """A game in progress: Board(columns, cells=None, foundations=None, spares=(), *, game, ranks).

    Each column lists its cards, such as "7H" or "TD", with the exposed one last. `cells` has a card or None
    for each cell, and `foundations` maps a suit's letter to the number of its cards that are home. With
    `ranks`, the deck runs from the ace to that rank.
    """

    cdef GameState state
    cdef str game_name
    cdef uint64_t number  # Of the deal that it began as, or 0.
    cdef str name  # Such as "shuffle:5", if it began as a deal of another numbering; or None.
    cdef Undo* stack
    cdef Py_ssize_t played, capacity

    def __cinit__(self):
        # Until it is given cards, it is a won game of FreeCell.
        self.game_name = GAME_NAMES[0]
        self.state.rules = game_rules(0)
        self.state.position.home = DECK
        memset(self.state.cells, NO_CARD, MAX_CELLS)
        memset(self.state.spares, NO_CARD, MAX_SPARES)

    def __dealloc__(self):
        PyMem_Free(self.stack)

    @cython.critical_section
    def __init__(self, columns, cells=None, foundations=None, spares=(), *, game="freecell", ranks=None):
        cdef Setup setup
        game = GAME_NAMES[game_index(game)]
        cdef Rules rules = read_parts(columns, cells, foundations, spares, game, ranks, &setup)
        self.game_name, self.number, self.name, self.played = game, 0, None, 0
        load_setup(&self.state, rules, &setup)

    @staticmethod
    def deal(number, game="freecell", *, cells=None, columns=None, ranks=None):
        """A numbered deal, before its first move. The keywords override the game's counts."""
        cdef Board board = Board.__new__(Board)
        cdef Setup setup
        cdef int index = game_index(game)
        cdef Rules rules = sized_rules(index, cells, columns, ranks)
        board.game_name = GAME_NAMES[index]
        board.number = deal_number(number)
        deal(rules, board.number, &setup)
        load_setup(&board.state, rules, &setup)
        return board

    @staticmethod
    def shuffle(number, game="freecell", *, cells=None, columns=None, ranks=None):
        """The deal `shuffle:N`: a uniformly random order of the deck, the same for ever for each number."""
        cdef Setup setup
        cdef Rules rules = make_rules(game, cells, columns, ranks)
        cdef uint64_t checked = checked_int(number, "a shuffle's number", 1, INT64_MAX)
        deal_shuffle(rules, checked, &setup)
        return board_of(game_index(game), rules, &setup, f"shuffle:{checked}")

    @staticmethod
    def _from_deck(bytes deck not None, str name, game, columns, cells, ranks=None):
        """Deal the cards of a deck in order. A card is 4 * rank + suit."""
        cdef Setup setup
        cdef Rules rules = make_rules(game, cells, columns, ranks)
        if bytes(sorted(deck)) != bytes(range(DECK_SIZE)):
            raise BoardError("a deck holds each card once")
        distribute(rules, <const uint8_t*>deck, &setup)
        to_inner_cards(rules, &setup)
        return board_of(game_index(game), rules, &setup, name)

    @staticmethod
    def parse(text, game=None, *, cells=None, columns=None, ranks=None, layout=None):
        """Read a board as people type or save it. `layout` is "rows" or "columns", where both could be."""
        from freecell.formats.boards import parse_board
        return parse_board(text, game, cells=cells, columns=columns, ranks=ranks, layout=layout)

    @property
    def game(self):
        """The name of the game."""
        return self.game_name

    @property
    @cython.critical_section
    def _rules(self):
        cdef Rules rules = self.state.rules
        return self.game_name, rules.columns, rules.cells, rank_count(rules)

    @property
    @cython.critical_section
    def ranks(self):
        """The ranks in the deck, counted from the ace: 13 for a whole one."""
        return rank_count(self.state.rules)

    @property
    @cython.critical_section
    def deal_number(self):
        """The number of the deal, if the board was dealt and no move stands played; otherwise None."""
        return self.number if self.number and not self.played else None

    @property
    @cython.critical_section
    def _name(self):
        """What `deal_number` is to a numbered deal, for the other numberings."""
        return None if self.played else self.name

    @property
    @cython.critical_section
    def columns(self):
        """The cards of each column, with the exposed one last."""
        cdef Setup setup
        cdef Rules rules = self.state.rules
        cdef int i, j
        to_setup(&self.state, &setup)
        return tuple([
            tuple([card_name(rules, setup.columns[i][j]) for j in range(setup.heights[i])])
            for i in range(rules.columns)
        ])

    @property
    @cython.critical_section
    def cells(self):
        """The card in each cell, or None."""
        cdef Rules rules = self.state.rules
        return tuple([card_name(rules, self.state.cells[i]) for i in range(rules.cells)])

    @property
    @cython.critical_section
    def spares(self):
        """The three spares of relaxed-seven, each None once laid. The other games have none."""
        cdef Rules rules = self.state.rules
        return tuple([card_name(rules, self.state.spares[i]) for i in range(rules.spares)])

    @property
    @cython.critical_section
    def foundations(self):
        """How many cards of each suit are home, as a new dict."""
        cdef Cards home = self.state.position.home
        cdef int i, missing = self.state.rules.missing_ranks
        return {SUIT_LETTERS[i]: popcount(home & (CLUBS << i)) - missing for i in range(4)}

    @property
    @cython.critical_section
    def history(self):
        """The moves that stand played, as a new list."""
        cdef Py_ssize_t i
        return [move_object(self.stack[i].move) for i in range(self.played)]

    @cython.critical_section
    def legal_moves(self, bint distinct=False):
        """Every legal move, or with `distinct` one for each different position that can follow."""
        cdef MoveCode[MAX_MOVES] moves
        return move_list(moves, legal_moves(&self.state, distinct, moves))

    @cython.critical_section
    def is_legal(self, move, /):
        """Whether `push` would accept the move."""
        cdef MoveCode code
        try:
            code = parse_move(move)
        except IllegalMoveError:
            return False
        return fault_of(&self.state, code) == LEGAL

    @cython.critical_section
    def push(self, move, /):
        """Play a Move, or its notation. An illegal one raises IllegalMoveError and changes nothing."""
        self.record(self.checked(move))

    @cython.critical_section
    def pop(self):
        """Take back the last move, and return it."""
        if not self.played:
            raise IndexError("there is no move to take back")
        self.played -= 1
        take_back(&self.state, &self.stack[self.played])
        return move_object(self.stack[self.played].move)

    @cython.critical_section
    def autoplay(self):
        """Push every move home that cannot lose the game, and return those moves."""
        cdef MoveCode[DECK_SIZE] moves
        cdef MoveCode move = safe_move(&self.state)
        cdef int count = 0
        while move != NO_MOVE:
            self.record(move)
            moves[count] = move
            count += 1
            move = safe_move(&self.state)
        return move_list(moves, count)

    @cython.critical_section
    def moved_cards(self, move, /):
        """The cards that a legal move would take, with the exposed one last."""
        cdef MoveCode code = self.checked(move)
        return run_names(self.state.rules, moved_cards(&self.state, code))

    @cython.critical_section
    def single_moves(self, move, /):
        """A legal move spelt out card by card, through the free cells and the empty columns.

        In the relaxed games a run moves whole, so it stays one move.
        """
        cdef MoveCode[MAX_SINGLE_MOVES] moves
        cdef MoveCode code = self.checked(move)
        return move_list(moves, spell_move(&self.state, code, moves))

    @cython.critical_section
    def is_won(self):
        """Whether all the cards are home."""
        return is_won(&self.state.position)

    @cython.critical_section
    def key(self):
        """A 64-bit hash of the position, the same whatever the order of columns and cells."""
        return state_key(&self.state)

    def perft(self, depth, bint distinct=False):
        """Count the sequences of `depth` legal moves."""
        cdef int plies = checked_int(depth, "the depth", 0, MAX_PERFT_DEPTH)
        cdef GameState state = self.snapshot()
        return interruptible_perft(&state, plies, distinct)

    @cython.critical_section
    def copy(self, *, bint history=True):
        """An independent board. Without `history` it has no moves to take back, and costs less."""
        cdef Board board = Board.__new__(Board)
        board.state, board.game_name = self.state, self.game_name
        if history or not self.played:
            board.number, board.name = self.number, self.name
        if history and self.played:
            board.reserve(self.played + 8)
            memcpy(board.stack, self.stack, self.played * sizeof(Undo))
            board.played = self.played
        return board

    def _with_cells(self, cells):
        """The game that a solution for the fewest cells plays, with that many."""
        cdef Problem problem = self.problem()
        if not set_cells(&problem, checked_int(cells, "the number of cells", 0, MAX_CELLS)):
            raise BoardError(f"this board has more than {cells} cards in its cells")
        cdef Board board = board_of(game_index(self.game_name), problem.rules, &problem.setup, None)
        board.number = problem.number
        return board

    @cython.critical_section
    def to_dict(self):
        """The position as JSON holds it. `Board(**parts, game=game)` builds it again."""
        parts = {
            "columns": [list(column) for column in self.columns],
            "cells": list(self.cells),
            "foundations": self.foundations,
            "spares": list(self.spares),
        }
        if self.state.rules.missing_ranks:
            parts["ranks"] = self.ranks
        return parts

    def __eq__(self, other):
        if not isinstance(other, Board):
            return NotImplemented
        return self.game_name == (<Board>other).game_name and self.to_dict() == other.to_dict()

    def __copy__(self):
        return self.copy()

    def __deepcopy__(self, memo):
        return self.copy()

    def __reduce__(self):
        cdef Board start = self.copy()
        moves = " ".join([str(move) for move in start.history])
        while start.played:
            start.pop()
        state = (PICKLE_FORMAT, start.game_name, start.deal_number, start.to_dict(), moves)
        from copyreg import __newobj__
        return __newobj__, (Board,), (*state, start.name) if start.name else state

    @cython.critical_section
    def __setstate__(self, state):
        cdef Board start
        if state[0] != PICKLE_FORMAT:
            raise BoardError(f"this board was pickled in format {shown(state[0])}, by a newer freecell")
        _, game, number, parts, moves, *name = state
        if number is None:
            start = Board(**parts, game=game)
        else:
            cells, columns = len(parts["cells"]), len(parts["columns"])
            start = Board.deal(number, game, cells=cells, columns=columns, ranks=parts.get("ranks"))
        self.state, self.game_name, self.number, self.played = start.state, start.game_name, start.number, 0
        self.name = name[0] if name else None
        for move in moves.split():
            self.push(move)

    def __repr__(self):
        return board_expression(self.copy(history=False))

    def __str__(self):
        from freecell.formats.drawing import board_text
        return board_text(self)

    def _repr_svg_(self):
        from freecell.formats.drawing import board_svg
        return board_svg(self)

    @cython.critical_section
    cdef GameState snapshot(self) noexcept:
        return self.state

    @cython.critical_section
    cdef Problem problem(self) noexcept:
        cdef Problem problem
        set_problem(&problem, &self.state)
        problem.number = 0 if self.played else self.number
        return problem

    cdef int checked(self, move) except -1:
        """The code of a legal move, spelt as `legal_moves` spells it."""
        cdef MoveCode code = parse_move(move)
        cdef Fault fault = fault_of(&self.state, code)
        if fault != LEGAL:
            raise illegal_move(self.state, code, fault)
        if stated_count(code) and self.state.position.columns[target_of(code)]:
            return move_code(source_of(code), target_of(code))
        return code

    cdef int record(self, MoveCode move) except -1:
        if self.played == self.capacity:
            self.reserve(2 * self.capacity + 16)
        self.stack[self.played] = play(&self.state, move)
        self.played += 1
        return 0

    cdef int reserve(self, Py_ssize_t capacity) except -1:
        cdef void* stack = PyMem_Realloc(self.stack, capacity * sizeof(Undo))
        if stack == NULL:
            raise MemoryError
        self.stack, self.capacity = <Undo*>stack, capacity
        return 0
