"""Finds the moves in a solution: ours in any format, fc-solve's, or one as people publish them."""

import io
import re
from collections.abc import Iterable, Sequence
from itertools import chain, islice, pairwise
from typing import BinaryIO

from freecell._core import Board, Move, identify
from freecell.errors import InputError
from freecell.formats.cards import CELL_NAMES, COLUMN_NAMES, HOME
from freecell.formats.planning import Task
from freecell.formats.solutions.catalogues import Entry, entries_of, lines_of
from freecell.formats.solutions.loose_moves import ANY_CELL, LooseMove, by_card
from freecell.formats.solutions.plans import Action, is_plan, read_plan
from freecell.formats.source import MAX_SIZE, TOO_LARGE, numbered_lines, parse_json
from freecell.support.text import quoted

Written = Move | LooseMove | Action
MOST_LOOSE_MOVES = 10_000  # Moves that leave something unsaid take time that grows faster than their number.

# fc-solve calls the tenth column 10 and the eighth cell k.
_ALIASES = {"10": COLUMN_NAMES[9], "k": CELL_NAMES[7]}
_PLACE = "(10|[0-9a-ikxyz])"
_MOVE = re.compile(rf"{_PLACE}(?:-?>|[-–→])?{_PLACE}(v[1-9a-d])?")
_TIGHT_MOVE = "[0-9a-ixyz]{2}(?:v[1-9a-d])?"
_MACROXUE = re.compile(r"(?:[1-8a-d][1-8hr] ?)+")
_NUMBERING = re.compile(r"(?<!\S)(?:(?:move |step )#?|\()?[0-9]{1,4}[.):](?= {1,8}\S|\t\S)")
_WORD = re.compile(r"[^\s,;|/.\"'`*\[\]()]+")
# Lines that carry their moves amid other output: `solve`'s numbered steps, and two of fc-solve's styles.
_OUR_STEP = re.compile(r" *[0-9]+\. (?:move|lay) [^()]*\(([^()]*)\)\s*")
_FC_SOLVE_STEP = re.compile(r"move: (.*)")
_FC_SOLVE_SENTENCE = re.compile(
    r"move (?:a card|([0-9]{1,2}) cards) from (stack|freecell) ([0-9]) "
    r"to (?:(stack|freecell) ([0-9])|the foundations)"
)


def parse_moves(
    source: str | bytes | BinaryIO,
    board: Board | None = None,
    first_line: int = 1,
    task: Task | None = None,
) -> Sequence[Written]:
    """The board picks its solution out of a catalogue, and settles whether f is a cell or the foundations.

    A plan names the objects of `task`.
    """
    if isinstance(source, str):
        source = source.encode(errors="replace")
    lines, head, size = lines_of(io.BytesIO(source) if isinstance(source, bytes) else source), [], 0
    while size <= MAX_SIZE and (line := next(lines, None)) is not None:
        head.append(line)
        size += len(line) + 1
    text = "\n".join(head)
    if board and size <= MAX_SIZE and is_plan(text):
        return read_plan(text, board, task, first_line)
    try:
        entry = _entry_for(chain(head, lines), board, text if size <= MAX_SIZE else None)
        moves = _moves_in_text(entry.text, first_line + entry.line - 1)
    except InputError as error:
        raise InputError(_what_it_seems(text) or str(error)) from None
    if board is None or len(board.cells) > CELL_NAMES.index("f"):
        return moves
    return [Move(m.source + HOME) if isinstance(m, Move) and m.target == "f" else m for m in moves]


def _entry_for(lines: Iterable[str], board: Board | None, whole: str | None) -> Entry:
    """`whole` is the text of the lines, unless they are too many for one solution."""
    named = (entry for entry in entries_of(lines) if entry.name and re.search("[0-9]", entry.text))
    first = list(islice(named, 2))
    if len(first) < 2:
        if whole is None:
            raise InputError(TOO_LARGE)
        # Its name is a title, unless the moves follow on the same line.
        return first[0] if first and not first[0].text.startswith("\n") else Entry(None, 1, whole)
    name = board and (board._name or str(board.deal_number or identify(board) or ""))
    if entry := next((entry for entry in chain(first, named) if entry.name == name), None):
        return entry
    lack = f"none for deal {name}" if name else "the board is not a numbered deal"
    raise InputError(f"this is a catalogue of solutions, and {lack}; see verify --all")


def _what_it_seems(text: str) -> str | None:
    start = text[:4000].lower()
    if re.match(r"par1|(?=.*\bverdict\b).*\n.*\b(?:solved|unsolvable|unknown)\b", start):
        return "this is a results file; check its solutions with verify --all"
    if "<kpat-game" in start:
        return "this is KPatience's saved game, which freecell reads as a board, not as a solution"
    cards = set(re.findall(r"\b(?:10|[2-9atjqk])[cdhs]\b", start))
    if len(cards) > 45 and "-=-=" not in start and not any(map(by_card, start.split("\n"))):
        if re.search(r"\b(?:to|onto|on)\b|->", start):
            return "these moves name their cards in words that we do not read; write '4D to 5C' or '3a'"
        if len(re.findall(r"\w+", start)) < 3 * len(cards):
            return "this seems to be a board, not a solution; the solution comes second"
    return None


def _moves_in_text(text: str, first_line: int) -> list[Written]:
    data = parse_json(text, InputError)
    if data is not None:
        text = _moves_in_json(data)
    lines = [(number, line.lower()) for number, line in numbered_lines(text, first_line) if line.strip()]
    if steps := [(number, step.split()) for number, line in lines if (step := _step_in(line)) is not None]:
        return _moves_in(steps)
    if loose := _by_card(lines) or _macroxues(lines):
        return loose
    _check_fc_solve_gave_moves([line.strip() for _, line in lines])
    rows = _without_counting([(number, words) for number, line in lines if (words := _words_of(line))])
    found = [i for i, (_, words) in enumerate(rows) if words and _is_moves(words)]
    # Titles and closing remarks may stand around the moves, but not among them nor in their place.
    return _moves_in(rows[found[0] : found[-1] + 1] if found else rows)


def _by_card(lines: list[tuple[int, str]]) -> list[Written]:
    lines = [(number, part) for number, line in lines for part in re.split("[,;]", line) if part.strip()]
    found = {i: move for i, (_, line) in enumerate(lines) if (move := by_card(line))}
    # "2h to 3c" is no remark to pass over, but a single such line may be.
    if len(found) < min(2, len(lines)) or not found:
        return []
    for i in range(min(found), max(found)):
        if i not in found:
            raise InputError(f"line {lines[i][0]}: {quoted(lines[i][1])} is not a move such as '4D to 5C'")
    return [*found.values()]


def _macroxues(lines: list[tuple[int, str]]) -> list[Written]:
    """Its solutions are known by their r, for the next cell, or by having no spaces and no move home."""
    text = " ".join(line.strip() for _, line in lines)
    if not _MACROXUE.fullmatch(text) or not ("r" in text or (text.isdigit() and len(text) >= 8)):
        return []
    if len(text) > 3 * MOST_LOOSE_MOVES:
        raise InputError(f"a solution in macroxue's notation may have at most {MOST_LOOSE_MOVES:,} moves")
    pairs = re.findall(r"\S\S", text)
    return [LooseMove(pair, pair[0], ANY_CELL if pair[1] == "r" else pair[1]) for pair in pairs]


def _moves_in_json(data: object) -> str:
    moves = data.get("moves") if isinstance(data, dict) else data
    if isinstance(moves, list) and all(isinstance(move, str) for move in moves):
        return " ".join(moves)
    if not isinstance(moves, str):
        raise InputError('the JSON holds no "moves"')
    return moves


def _step_in(line: str) -> str | None:
    if match := _OUR_STEP.fullmatch(line) or _FC_SOLVE_STEP.match(line):
        return match[1]
    if match := _FC_SOLVE_SENTENCE.match(line):
        count, source, start, target, end = match.groups()
        names = {"stack": COLUMN_NAMES, "freecell": CELL_NAMES + "??"}
        length = f"v{int(count):x}" if count else ""
        return names[source][int(start)] + (names[target][int(end)] if target else HOME) + length
    return None


def _check_fc_solve_gave_moves(lines: list[str]) -> None:
    if any(line.startswith(("i could not solve this game", "iterations count exceeded")) for line in lines):
        raise InputError("this is fc-solve's report that it found no solution")
    if lines and lines[0].startswith("-=-=-=") and "=" * 20 in lines:
        raise InputError("fc-solve printed positions but no moves: run it with -m -snx")


def _words_of(line: str) -> list[str]:
    line = re.sub(r"^\s*(?:moves|solution) ?:", "", _NUMBERING.sub(" ", line))
    words: list[str] = []
    for word in _WORD.findall(re.sub(r" ?(?:->|→) ?", "-", line)):
        # Moves with no spaces between them; a number or a word such as "decade" is not that.
        moves = re.findall(_TIGHT_MOVE, word) if len(word) >= 6 else []
        if "".join(moves) == word and not (word.isalpha() or word.isdigit()):
            words += moves
        elif word.strip("-=_~>"):
            words.append(word)
    return words


def _without_counting(rows: list[tuple[int, list[str]]]) -> list[tuple[int, list[str]]]:
    """Drop a first column that counts 1, 2, 3 and so on, as in a spreadsheet."""
    counts = [words[0] for _, words in rows if words[0].isdigit()]
    if len(counts) < 2 or counts[0] != "1" or any(str(int(a) + 1) != b for a, b in pairwise(counts)):
        return rows
    return [(number, words[1:] if words[0].isdigit() else words) for number, words in rows]


def _is_moves(words: list[str]) -> bool:
    """Whether a line is moves, perhaps with a slip among them, and not prose such as "Game 12"."""
    others = [word for word in words if not _MOVE.fullmatch(word)]
    are_slips = all(re.fullmatch("..(?:v.?)?", word) for word in others)
    begins_with_move = words[0] not in others and not (words[0].isalpha() or words[0].isdigit())
    return begins_with_move or are_slips or 2 * len(others) < len(words)


def _moves_in(rows: list[tuple[int, list[str]]]) -> list[Written]:
    moves: list[Written] = []
    for number, words in rows:
        try:
            moves += map(parse_move, words)
        except InputError as error:
            raise InputError(f"line {number}: {error}") from None
    return moves


def parse_move(word: str) -> Move:
    """One move, in standard notation or with fc-solve's names and an arrow allowed."""
    match = _MOVE.fullmatch(word.lower())
    if not match:
        return Move(word)  # Which says what is wrong with it.
    source, target = (_ALIASES.get(place, place) for place in match.group(1, 2))
    return Move(source + target + (match[3] or ""))
