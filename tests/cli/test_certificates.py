"""--certificate and --certify, as a user meets them."""

import json
from pathlib import Path

import pytest

import freecell
from freecell.errors import InputError

LOST = (1, "--cells", 1)


@pytest.fixture
def proof(cli):
    assert cli("solve", *LOST, "--certificate", "proof")[::2] == (1, "Wrote the certificate to proof.\n")
    return Path("proof")


@pytest.fixture
def too_few_states():
    """Options under which a deal is found lost, but its larger certificate is not finished."""
    rows = freecell.analyze(range(1, 100), game="bakers", jobs=1, max_states=10_000, certify=True)
    lost = next(row for row in rows if row.certified is False)
    return lost.deal, "--game", "bakers", "--max-states", 10_000


def test_a_certificate_proves_its_own_board_under_its_own_rules(cli, proof):
    assert "the certificate proves it" in cli("verify", *LOST, "--certificate", proof).out
    assert json.loads(cli("verify", *LOST, "--certificate", proof, "--json").out)["certified"] is True
    for board, cause in [
        ((3, "--cells", 1), "another board"),
        ((1,), "other rules"),
        ((*LOST, "--game", "bakers"), "other rules"),
    ]:
        outcome = cli("verify", *board, "--certificate", proof)
        assert outcome.status == 1 and cause in outcome.out


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda data: b"", "not a certificate"),
        (lambda data: b"\x89PNG" + data, "not a certificate"),
        (lambda data: data.replace(b"certificate 1", b"certificate 2"), "format"),
        (lambda data: data[:-9], "cut short"),
        (lambda data: data + b"\n", "after its end"),
        (lambda data: data[:-5] + b"X\0\0\0\0", "no known kind"),
        (lambda data: data[:-5] + b"S\xff\xff\xff\xff", "--max-memory"),
    ],
)
def test_a_file_that_cannot_be_read_gets_its_cause(cli, proof, change, cause):
    proof.write_bytes(change(proof.read_bytes()))
    outcome = cli("verify", *LOST, "--certificate", proof, "--max-memory", "1GB")
    assert outcome.status == 2 and cause in outcome.err


def test_the_checker_keeps_to_its_memory(cli):
    cli("solve", 798194, "--cells", 0, "--certificate", "proof")
    outcome = cli("verify", 798194, "--cells", 0, "--certificate", "proof", "--max-memory", "3MB")
    assert outcome.status == 2 and "--max-memory" in outcome.err


def test_nothing_is_written_without_a_whole_proof(cli, proof, too_few_states):
    before = proof.read_bytes()
    assert "No loss was found" in cli("solve", 1, "--certificate", proof).err
    outcome = cli("solve", *too_few_states, "--certificate", proof)
    assert outcome.status == 3 and "is unsolvable" in outcome.out and "--max-states" in outcome.err
    assert proof.read_bytes() == before and [path.name for path in Path().iterdir()] == ["proof"]


def test_bad_requests_are_refused_before_the_search(cli):
    Path("notes").write_text("mine")
    for words in (["notes"], ["no/folder"], ["."], [""], ["proof", "--min-cells"]):
        assert cli("solve", *LOST, "--certificate", *words).status == 2
    with pytest.raises(InputError, match="not a certificate"):
        freecell.solve(1, cells=1, certificate=Path("notes"))
    assert Path("notes").read_text() == "mine"
    assert cli("solve", *LOST, "--certificate", "notes", "--force").status == 1
    assert cli("verify", *LOST, "3a", "--certificate", "notes").status == 2
    assert cli("verify", *LOST, "--certificate", "missing").status == 2


@pytest.mark.parametrize("goal", [{}, {"short": True}, {"moves": True, "timing": True}])
def test_each_loss_is_certified_and_the_rest_of_a_row_is_the_same(goal):
    rows, plain = (
        list(freecell.analyze(range(1, 9), cells=2, jobs=1, certify=asked, **goal)) for asked in (True, False)
    )
    assert {(row.verdict, row.certified) for row in rows} == {("solved", None), ("unsolvable", True)}
    assert [(row.deal, row.states, row.moves) for row in rows] == [
        (row.deal, row.states, row.moves) for row in plain
    ]


def test_the_fewest_cells_rest_on_certified_losses():
    assert freecell.min_cells(1, certify=True).certified is True
    assert freecell.min_cells(164, certify=True).certified is None  # It is won with no cells.


@pytest.mark.parametrize("name", ["rows.csv", "rows.jsonl", "rows.parquet"])
def test_a_retry_certifies_what_a_limit_left(cli, name, too_few_states):
    first = cli("analyze", 164, *too_few_states, "--certify", "--jobs", 1, "--out", name)
    assert "Certified   0 of 1" in first.out
    assert [(row.certified, row.limit) for row in freecell.read_results(name)] == [
        (None, None),
        (False, "states"),
    ]
    assert "Certified   1 of 1" in cli("analyze", "--retry", name, "--jobs", 1).out
    assert [(row.certified, row.limit) for row in freecell.read_results(name)] == [(None, None), (True, None)]


def test_a_run_with_no_file_certifies_too(cli):
    summary = json.loads(cli("analyze", "1-5", "--cells", 1, "--certify", "--jobs", 1, "--json").out)
    assert summary["certified"] == summary["unsolvable"] > 0
