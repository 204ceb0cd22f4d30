"""`freecell-fc-solve`, as PySolFC uses it, and beside the real fc-solve."""

import io
import itertools
import random
import re
import shutil
import subprocess
import sys

import pytest

import board_forms as forms
import reference
from freecell import Board, solve
from freecell.cli import fc_solve
from freecell.cli._fc_solve_options import read_request
from freecell.formats.fc_solve_output import solution_lines
from freecell.formats.solutions.conventions import replay
from freecell.formats.solutions.moves import parse_moves

PYSOLFC = (
    "-m -p -opt -sel -hoi --iter-output --iter-output-step 100 --load-config video-editing "
    "--max-iters 100000 --decks-num 1"
)
MIXES = [
    f"--sequences-are-built-by {build} --sequence-move {runs} --empty-stacks-filled-by {empty}"
    for build, runs, empty in itertools.product(
        ["alternate_color", "suit"], ["limited", "unlimited"], ["all", "kings"]
    )
]
needs_peer = pytest.mark.skipif(not shutil.which("fc-solve"), reason="fc-solve is not installed")


@pytest.fixture
def ours(capsys, monkeypatch):
    def run(options, text=""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(text.encode())))
        return (fc_solve.main(options.split()), *capsys.readouterr())

    return run


def theirs(options, text):
    done = subprocess.run(["fc-solve", *options.split()], input=text, capture_output=True, text=True)
    return done.returncode, done.stdout, ""


def ask(program, board, options=""):
    """Ask as PySolFC does, and read the answer by the words that it looks for. A win is played out."""
    counts = f"--stacks-num {len(board.columns)} --freecells-num {len(board.cells)}"
    text = forms.pysolfc(board, random.Random(0)).replace("\r", "")
    status, output, _ = program(f"{PYSOLFC} {counts} {options}", re.sub("FC:\n", "", text))
    assert status == 0
    assert re.search(
        r"^Total number of states checked is \d+\.\nThis scan generated \d+ states\.", output, re.M
    )
    if ending := re.search("^(I could not solve this game|Iterations count exceeded)", output, re.M):
        return "unsolvable" if ending[1].startswith("I could") else "unknown"
    position = reference.Position.from_board(board)
    names = {"stack": reference.COLUMN_NAMES, "freecell": reference.CELL_NAMES}
    steps = r"^Move (?:a card|(\d+) cards) from (\w+) (\d+) to (?:the foundations|(\w+) (\d+))$"
    for count, source, i, target, j in re.findall(steps, output[output.index("-=-=") :], re.M):
        move = names[source][int(i)] + (names[target][int(j)] if target else "h")
        to_empty = target == "stack" and not position.columns[int(j)]
        position = position.apply(move + f"v{int(count):x}" if to_empty and int(count or 1) > 1 else move)
    assert position.is_won()
    return "solved"


def test_pysolfc_finds_it(ours):
    assert ours("--help")[1].startswith("fc-solve")
    assert tuple(map(int, re.search(r"version (\d+)\.(\d+)\.(\d+)", ours("--version")[1]).groups())) >= (
        4,
        20,
        0,
    )


def test_the_three_answers(ours):
    assert ask(ours, Board.deal(617)) == "solved"
    assert ask(ours, Board.deal(11982)) == "unsolvable"
    assert ask(ours, Board.deal(11982), "--max-iters 3") == "unknown"
    assert ask(ours, Board.deal(164, cells=0)) == "solved"


@pytest.mark.parametrize("mix", MIXES)
def test_every_mix_of_rules_against_a_plain_search(ours, mix):
    game, verdicts = read_request(mix.split()).game, []
    rules = (reference.RULES | reference.UNLISTED_RULES)[game]
    assert (rules.by_suit, rules.whole_runs, rules.kings_only) == (
        "suit" in mix,
        "unl" in mix,
        "kings" in mix,
    )
    for seed in range(60):
        position = reference.endgame(seed, game, cards=14, cells=seed % 2, columns=4, order=0.4)
        seen, stack = set(), [position]
        while stack and not stack[-1].is_won():
            fresh = {after.canonical(): after for _, after in stack.pop().successors()}
            stack += sorted((fresh[key] for key in fresh.keys() - seen), key=lambda after: after.home)
            seen |= fresh.keys()
        verdicts.append(ask(ours, position.to_board(), mix))
        assert verdicts[-1] == ("solved" if stack else "unsolvable"), position
    assert {"solved", "unsolvable"} == set(verdicts)


@needs_peer
@pytest.mark.parametrize(
    ("game", "options"),
    [
        ("freecell", ""),
        ("bakers", "--sequences-are-built-by suit"),
        ("relaxed-freecell", "--sequence-move unlimited"),
        ("kings-only-bakers", "--preset ko_bakers_game"),
        ("relaxed-seahaven", "--preset relaxed_seahaven"),
        ("eight-off", "--preset eight_off"),
    ],
)
def test_one_parser_reads_both_programs(ours, game, options):
    for board in list(forms.played(game, 1, 1))[::3]:
        assert ask(ours, board, options) == solve(board).verdict
        # Its preset is not a complete search, so only a win of its binds us.
        assert ask(theirs, board, options) != "solved" or solve(board).verdict == "solved"


@needs_peer
@pytest.mark.parametrize("style", ["", "-p", "-p -t", "-m", "-m -sn", "-m -snx", "-sam -t", "-sam -p -snx"])
@pytest.mark.parametrize(
    ("game", "rules"), [("freecell", ""), ("eight-off", "-g eight_off"), ("seahaven", "-g seahaven")]
)
def test_each_style_is_fc_solves_to_the_letter(style, game, rules):
    board = Board.deal(2, game)
    moves = replay(board, parse_moves(theirs(f"{rules} -m", f"{board}\n")[1]), "standard").board.history
    expected = theirs(f"{rules} {style}", f"{board}\n")[1].partition("This game is solveable.")[0]
    assert "\n".join([*solution_lines(board, moves, read_request(style.split()).style), ""]) == expected


@pytest.mark.parametrize(
    ("options", "text", "cause"),
    [
        ("--sequences-are-built-by rank", "", "no rules for --sequences-are-built-by 'rank'"),
        ("--empty-stacks-filled-by none", "", "no rules for --empty-stacks-filled-by 'none'"),
        ("--preset simple_simon", "", "no rules for --preset 'simple_simon'"),
        ("--decks-num 2", "", "--decks-num 2"),
        ("--stacks-num 13", "", "from 4 to 10"),
        ("--canonized-order-output", "", "'--canonized-order-output' is not supported"),
        ("--max-iters", "", "needs a value"),
        ("--max-iters many", "", "whole number"),
        ("", str(Board.deal(1)).replace("JD", "<JD>"), "face-down"),
        ("", str(Board.deal(1)).partition("\n")[2].replace(" AD", ""), "AD is missing"),
    ],
    ids=lambda text: text[:30],
)
def test_a_refusal_claims_no_loss(ours, options, text, cause):
    status, out, err = ours(options, text)
    assert (status, out, err.count("\n")) == (2, "", 1) and cause in err
