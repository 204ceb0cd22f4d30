"""Both checkers pass true certificates, and fail all others. tools/plant_faults.py tests these tests."""

import random
import re
from functools import cache
from itertools import islice

import pytest

import freecell
from certificates import PLAIN, built_in, file_of, plain, records_of, strata_of, with_strata
from freecell import Board
from positions import GAMES, tight_positions
from searches import decide

CHECKERS = pytest.mark.parametrize("checker", [built_in, plain])


@cache
def lost_boards(game, how_many=60, max_states=1500):
    boards = (position.to_board() for position in tight_positions(game, seed=14))
    lost = (board for board in boards if decide("exact", board, 500)[0] == "unsolvable")
    proved = ((board, records_of(board, max_states)) for board in lost)
    return list(islice((each for each in proved if each[1]), how_many))


@cache
def deal_with_twins():
    """A loss of some hundreds of entries, many of which hold several positions."""
    for number in range(1, 1000):
        board = Board.deal(number, cells=1)
        if freecell.solve(board, max_states=1000).verdict == "unsolvable":
            strata = strata_of(board, records := records_of(board))
            wide = [n for _, loose, entries in strata for n in entries if n & n >> loose & (1 << loose) - 1]
            if len(wide) > 30 and sum(len(entries) for *_, entries in strata) < 400:
                return board, records, strata
    pytest.fail("no deal fits")


@pytest.mark.parametrize("game", GAMES)
def test_every_loss_has_a_certificate_that_passes(game):
    for i, (board, records) in enumerate(lost_boards(game)):
        assert built_in(board, file_of(board, records)) == 0, board
        if i % 6 == 0:
            assert plain(board, file_of(board, records)) == 0, board


@pytest.mark.parametrize("game", GAMES)
def test_the_checker_needs_the_entries_that_the_search_needed(game):
    """A checker that lacked a kind of move would miss no entry that only such a move leads to."""
    rng, removed = random.Random(1), 0
    for board, records in lost_boards(game):
        strata = [] if any(board.spares) else strata_of(board, records)
        spots = [(i, j) for i, (*_, entries) in enumerate(strata) for j in range(len(entries))]
        for i, j in rng.sample(spots, min(len(spots), 25)):
            head, loose, entries = strata[i]
            # A cube that holds several positions may have been merged, and be reached only in parts.
            if not any(n & n >> loose & (1 << loose) - 1 for n in entries):
                fewer = [*strata[:i], (head, loose, entries[:j] + entries[j + 1 :]), *strata[i + 1 :]]
                assert built_in(board, with_strata(board, records, fewer)) == 1, board
                removed += 1
    assert removed > 200


@CHECKERS
def test_removing_or_narrowing_an_entry_is_noticed(checker):
    board, records, strata = deal_with_twins()
    assert checker(board, with_strata(board, records, strata)) == 0
    spots = [(i, j) for i, (*_, entries) in enumerate(strata) for j in range(len(entries))]
    narrowed = []
    for i, j in spots if checker is built_in else spots[:: len(spots) // 12]:
        head, loose, entries = strata[i]
        either = entries[j] & entries[j] >> loose & (1 << loose) - 1

        def status(*changed, i=i, j=j, head=head, loose=loose, entries=entries):
            stratum = head, loose, [*entries[:j], *changed, *entries[j + 1 :]]
            return checker(board, with_strata(board, records, [*strata[:i], stratum, *strata[i + 1 :]]))

        assert status() == 1
        if either:
            narrowed.append(status(entries[j] ^ either) == status(entries[j] ^ either << loose) == 1)
    assert narrowed and all(narrowed)


@CHECKERS
def test_strata_in_a_wrong_order_or_missing_prove_nothing(checker):
    board, records, strata = deal_with_twins()
    for wrong in (strata[::-1], strata[1:], strata[:-1], []):
        assert checker(board, with_strata(board, records, wrong)) == 1
    assert checker(board, file_of(board, [])) == 1


@pytest.mark.parametrize("game", GAMES)
def test_a_certificate_forged_from_a_loss_with_less_room_fails(game):
    forged = 0
    for board, records in lost_boards(game):
        if len(board.cells) < 8 and not any(board.spares):
            roomier = Board(board.columns, [*board.cells, None], board.foundations, game=game)
            if freecell.solve(roomier, max_states=2000).verdict == "solved":
                data = with_strata(roomier, records, strata_of(board, records))
                assert built_in(roomier, data) == 1 == plain(roomier, data), roomier
                forged += 1
    assert forged >= 3


@CHECKERS
def test_a_closed_set_that_holds_a_win_fails(checker):
    """The forger adds whatever the checker asks for, and so ends with every position short of the win."""
    board = Board(["5C 3C 4C", "KC QC JC TC 9C 8C 6C 7C", "", ""], [], {"C": 2, "D": 13, "H": 13, "S": 13})
    columns = tuple(bytes(4 * "A23456789TJQK".index(card[0]) for card in column) for column in board.columns)
    game = PLAIN["Game"]((4, 0, 0, 0, 0), columns)
    todo, strata = [PLAIN["Entry"](tuple(map(len, columns)), (2, 13, 13, 13), {})], {}
    while todo:
        entry = game.settled(todo.pop())
        if sum(entry.home) < 52 and entry.stratum() not in strata:
            assert set(entry.places.values()) <= {"table"}
            strata[entry.stratum()] = (bytes(entry.dealt + entry.home), len(entry.places), [0])
            todo += game.successors(entry)
    start = b"B", b"".join(bytes([len(column)]) + column for column in columns)
    in_order = sorted(strata.values(), key=lambda stratum: sum(stratum[0][4:]) - sum(stratum[0][:4]))
    assert len(in_order) > 1
    assert checker(board, with_strata(board, [start], in_order)) == 1


@CHECKERS
def test_every_way_to_lay_the_spares_needs_its_proof(checker):
    board, records = next(each for each in lost_boards("relaxed-seven") if any(each[0].spares))
    last = max(i for i, (tag, _) in enumerate(records) if tag == b"B")
    assert (checker(board, file_of(board, records)), checker(board, file_of(board, records[:last]))) == (0, 1)


@CHECKERS
@pytest.mark.parametrize("game", ["freecell", "forecell"])
def test_a_deck_of_fewer_ranks_has_certificates(checker, game):
    boards = (Board.deal(number, game, cells=1, columns=4, ranks=6) for number in range(1, 100))
    board, records = next((board, records) for board in boards if (records := records_of(board)))
    assert checker(board, file_of(board, records)) == 0
    assert (
        checker(Board.deal(board.deal_number, game, cells=1, columns=4, ranks=7), file_of(board, records))
        == 1
    )


@pytest.mark.parametrize("number", [1, 2**31 - 1, 2**31, 2**32 - 1, 2**32, 2**33 - 1])
def test_the_page_on_certificates_deals_as_we_do(checkout, number):
    page, names = (checkout / "docs/certificates.md").read_text("utf-8"), {}
    exec(re.search(r"```python\n(.*?)```", page, re.DOTALL)[1], names)
    cards = ["A23456789TJQK"[card // 4] + "CDHS"[card % 4] for card in names["dealt_cards"](number)]
    assert [cards[column::8] for column in range(8)] == list(map(list, Board.deal(number).columns))


def test_a_board_that_can_be_won_has_no_certificate():
    assert records_of(Board(["KC JC QC", "", "", ""], [None], {"C": 10, "D": 13, "H": 13, "S": 13})) is None


def test_damage_never_crashes_the_checker_and_never_proves_a_win_lost():
    board, records, _ = deal_with_twins()
    data, rng, statuses = file_of(board, records), random.Random(2), set()
    winnable = Board.deal(board.deal_number, cells=4)
    forged = with_strata(winnable, records, strata_of(board, records))
    for _ in range(1500):
        for target, whole in ((board, data), (winnable, forged)):
            damaged = bytearray(whole)
            for _ in range(rng.randint(1, 3)):
                damaged[rng.randrange(rng.choice([140, len(whole)]))] = rng.randrange(256)
            statuses.add((target is board, built_in(target, bytes(damaged))))
    assert statuses - {(True, 0)} == {(True, 1), (True, 2), (False, 1), (False, 2)}
    assert {built_in(board, data[:size]) for size in range(0, len(data), 7)} == {2}


def test_an_entry_takes_at_most_sixteen_bytes_with_its_share_of_the_rest():
    board = Board.deal(798194, cells=0)
    records = records_of(board)
    assert len(file_of(board, records)) <= 16 * sum(len(entries) for *_, entries in strata_of(board, records))


def test_the_checkers_share_no_code_with_the_searches(checkout):
    def imported(path):
        return set(re.findall(r"^\s*(?:from|c?import) ([\w.]+)", (checkout / path).read_text("utf-8"), re.M))

    ours = imported("freecell/certificate/checker.pxd") | imported("freecell/certificate/entries.pxd")
    assert {name for name in ours if not name.startswith("libc.")} == {"platform.bits", "certificate.entries"}
    assert not any(name.startswith("freecell") for name in imported("examples/check_certificate.py"))
