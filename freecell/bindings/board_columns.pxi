# BoardColumns: gathers boards as columns of freecell.solver.rows, once under each set of rules asked for.

cimport cython
from cpython.bytearray cimport PyByteArray_Resize
from libc.stdint cimport int8_t, int32_t, int64_t
from libc.string cimport memcpy, memset
from game.cards cimport KING, NO_CARD
from game.games cimport game_rules
from game.rules cimport MAX_CELLS, MAX_SPARES, Rules
from game.setup cimport Setup
from game.short_deck cimport rank_count
from game.state cimport to_setup


cdef inline int extend(bytearray column, const void* data, Py_ssize_t size) except -1:
    cdef Py_ssize_t before = len(column)
    PyByteArray_Resize(column, before + size)
    memcpy(<char*>column + before, data, size)
    return 0


cdef bint is_plain_name(Text value) noexcept nogil:
    """Whether a JSON value is a short string that needs no decoding, escaping or trimming."""
    cdef Py_ssize_t i
    if not 2 < value.size < 200 or value.data[0] != c'"':
        return False
    if value.data[1] == c" " or value.data[value.size - 2] == c" ":
        return False
    for i in range(value.size):
        if <unsigned char>value.data[i] > c"~" or value.data[i] == c"\\":
            return False
    return True


cdef refit(Setup* setup, Rules own, Rules rules):
    """Give a position other rules. Its cards stay in their cells, or else close up."""
    cdef int i, held = 0, last = 0
    if rules.columns != own.columns:
        raise BoardError(f"the board has {own.columns} columns, not {rules.columns}")
    if rules.missing_ranks != own.missing_ranks:
        raise BoardError(f"the board has {rank_count(own)} ranks, not {rank_count(rules)}")
    for i in range(rules.spares, MAX_SPARES):
        if setup.spares[i] != NO_CARD:
            raise BoardError("the board has spares, and only relaxed-seven does")
    for i in range(own.cells):
        if setup.cells[i] != NO_CARD:
            held, last = held + 1, i + 1
    if held > rules.cells:
        raise BoardError(f"the board has {held} cards in cells, which is too many for {rules.cells} cells")
    if last > rules.cells:
        cards = bytes([card for card in setup.cells[:MAX_CELLS] if card != NO_CARD])
        memset(setup.cells, NO_CARD, MAX_CELLS)
        memcpy(setup.cells, <char*>cards, held)


@cython.final
cdef class BoardColumns:
    """Each of `grid` is (game, columns, cells, ranks), with None for the board's own."""

    cdef list grid
    cdef bytearray deals, names, games, columns, cells, ranks, boards
    cdef dict games_in_json

    def __cinit__(self, grid):
        self.grid = []
        for game, columns, cells, ranks in grid:
            sized_rules(0, cells, columns, ranks)
            self.grid.append((None if game is None else game_index(game), columns, cells, ranks))
        self.games_in_json = {f'"{name}"'.encode(): index for name, index in GAME_INDEX.items()}
        self.take()

    def __len__(self):
        return len(self.games)

    def take(self):
        """The columns so far, by field, which then start afresh."""
        taken = dict(
            deal=self.deals, name=self.names, game=self.games, columns=self.columns, cells=self.cells,
            ranks=self.ranks, board=self.boards,
        )
        self.deals, self.names, self.games = bytearray(), bytearray(), bytearray()
        self.columns, self.cells, self.ranks, self.boards = bytearray(), bytearray(), bytearray(), bytearray()
        return taken

    def add(self, Board board not None, str name):
        """Add a board under a name. With None, it is a deal that its own number or name stands for."""
        cdef Setup setup
        board = board.copy()  # Another thread may play on the caller's.
        cdef bytes text = (name or board._name or "").encode()
        to_setup(&board.state, &setup)
        self.add_rows(
            game_index(board.game_name), board.state.rules, NULL if name is None else &setup, text_of(text),
            (board.deal_number or -1) if name is None else -1,
        )

    def add_json(self, bytes text not None, Py_ssize_t at, int64_t line, bytes label not None, read_name):
        """Add lines from byte `at`, which begins that line. Stop at one that needs a fuller reader.

        Return its byte and its number. A board with no name gets `label` and its line's number. `read_name`
        turns the JSON of an unusual name into bytes, or None if it is no name.
        """
        cdef JsonBoard board
        cdef Rules rules
        cdef Text name
        cdef const char* rest = <const char*>text + min(max(at, 0), len(text))
        cdef bytearray numbered = bytearray(label + bytes(LONGEST_NUMBER))
        while take_json_board(&rest, &board):
            game = GAME_INDEX["relaxed-seven"] if board.spares > 0 else 0
            if board.game.size:
                game = self.games_in_json.get(board.game.data[:board.game.size])
            elif (board.cells == 8 or board.columns == 10) and self.grid[0][0] is None:
                break  # It has the shape of Eight Off or Seahaven, so the fuller reader asks for its game.
            if not board.name.size or is_word(board.name, "null"):
                name.data = numbered
                name.size = put_number(<char*>numbered + len(label), line) - name.data
            elif is_plain_name(board.name):
                name = Text(board.name.data + 1, board.name.size - 2)
            elif spelt := read_name(board.name.data[:board.name.size]):
                name = text_of(spelt)
            else:
                break
            if game is None:
                break
            rules = game_rules(game)
            rules.columns, rules.cells = board.columns, board.cells
            try:
                self.add_rows(game, rules, &board.setup, name, -1)
            except BoardError:
                break
            at, line = rest - <const char*>text, line + 1
        return at, line

    cdef add_rows(self, int own_game, Rules own, const Setup* setup, Text name, int64_t deal):
        cdef char[LONGEST_BOARD_LINE + 1] line
        cdef Py_ssize_t size = 1
        cdef Setup fitted
        cdef Rules rules
        cdef int8_t game
        cdef int32_t[3] counts
        line[0] = 0
        for asked, columns, cells, ranks in self.grid:
            game = own_game if asked is None else asked
            rules = game_rules(game)
            rules.columns = own.columns if columns is None else columns
            rules.cells = own.cells if cells is None else cells
            rules.missing_ranks = own.missing_ranks if ranks is None else KING + 1 - ranks
            if setup:
                fitted = setup[0]
                refit(&fitted, own, rules)
                size = put_board_line(line, rules, &fitted) - &line[0]
            counts[0], counts[1], counts[2] = rules.columns, rules.cells, rank_count(rules)
            extend(self.deals, &deal, 8)
            extend(self.names, name.data, name.size)
            self.names.append(0)
            extend(self.games, &game, 1)
            extend(self.columns, &counts[0], 4)
            extend(self.cells, &counts[1], 4)
            extend(self.ranks, &counts[2], 4)
            extend(self.boards, line, size)
