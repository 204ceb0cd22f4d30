"""Text past the limit is refused before it is all read."""

import io

import pytest

from freecell import Board, InputError
from freecell.formats.solutions.answers import judge_answer
from freecell.formats.solutions.catalogues import entries_of, lines_of
from freecell.formats.solutions.moves import parse_moves
from freecell.formats.source import MAX_SIZE


@pytest.mark.parametrize("piece", [b"7H ", b"7H 8C 9D\n", b"3a 32\r", b"."])
@pytest.mark.parametrize("read", [parse_moves, lambda file: list(entries_of(lines_of(file)))])
def test_a_large_file_is_refused_at_its_start(read, piece):
    file = io.BytesIO(piece * (3 * MAX_SIZE // len(piece)))
    with pytest.raises(InputError, match="over 1 MB"):
        read(file)
    assert file.tell() < 1.2 * MAX_SIZE


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_a_catalogue_may_be_of_any_size(end):
    text = "".join(f"#{deal}{end}{'3a 32 ' * 50}{end}" for deal in range(1, 4001))
    assert len(text) > MAX_SIZE
    assert len(parse_moves(text, Board.deal(4000))) == 100
    assert [entry.line for entry in entries_of(lines_of(io.BytesIO(text.encode())))] == [*range(1, 8000, 2)]


@pytest.mark.parametrize("piece", [".", ".\n", " "])
def test_punctuation_claims_nothing(piece):
    assert judge_answer(Board.deal(1), piece * 80_000).kind == "wrong"
