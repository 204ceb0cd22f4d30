"""`freecell-fc-solve`, as PySolFC uses it, and beside the real fc-solve."""

import io
import itertools
import os
import random
import re
import shutil
import subprocess
import sys

import pytest

import board_forms as forms
import reference
from freecell import Board, solve, verify
from freecell.cli import fc_solve
from freecell.cli._fc_solve_options import _STEERING_FLAGS, _STEERING_OPTIONS, read_request
from freecell.formats.fc_solve_output import solution_lines
from freecell.formats.solutions.conventions import replay
from freecell.formats.solutions.moves import parse_moves
from systems import needs_posix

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
    version = re.search(r"version (\d+)\.(\d+)\.(\d+)", ours("--version")[1]).groups()
    assert tuple(map(int, version)) >= (4, 20, 0)


def test_the_three_answers(ours):
    assert ask(ours, Board.deal(617)) == "solved"
    assert ask(ours, Board.deal(11982)) == "unsolvable"
    assert ask(ours, Board.deal(11982), "--max-iters 3") == "unknown"
    assert ask(ours, Board.deal(164, cells=0)) == "solved"


@pytest.mark.parametrize("mix", MIXES)
def test_every_mix_of_rules_against_a_plain_search(ours, mix):
    game, verdicts = read_request(mix.split()).game, []
    rules = reference.RULES[game]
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
        verdict = ask(ours, board, options)
        assert verdict == solve(board).verdict
        # Its preset is not a complete search, so only a win of its binds us.
        assert (ask(theirs, board, options), verdict) != ("solved", "unsolvable")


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


DEAL_24 = f"{Board.deal(24)}\n"
FACE_DOWN = str(Board.deal(1)).replace("JD", "<JD>")
UNSUPPORTED = [
    ("--sequences-are-built-by rank", DEAL_24, "no rules for --sequences-are-built-by 'rank'"),
    ("--empty-stacks-filled-by none", DEAL_24, "no rules for --empty-stacks-filled-by 'none'"),
    ("--preset simple_simon", DEAL_24, "no rules for --preset 'simple_simon'"),
    ("-l the-last-mohican", DEAL_24, "may set rules"),
    ("-l my-own", DEAL_24, "may set rules"),
    ("--decks-num 2", DEAL_24, "--decks-num 2"),
    ("--stacks-num 13", DEAL_24, "from 4 to 10"),
    ("--canonized-order-output", DEAL_24, "'--canonized-order-output' is not supported"),
    ("-m", FACE_DOWN, "face-down"),
]


def verdict_in(output):
    return output.splitlines()[-3]


@pytest.mark.parametrize(
    "before", ["--freecells-num 0", "-g bakers_game", "-mi 1", "-mss 1", "-m -sn -t", "-s"]
)
def test_reset_drops_every_option_before_it(ours, before):
    assert ours(f"{before} --reset", DEAL_24) == ours("", DEAL_24) != ours(f"--reset {before}", DEAL_24)


@needs_peer
@pytest.mark.parametrize("options", ["-mi 0", "-mi -1", "-mi 1", "-mss 0", "-mss -1", "-mi 1 --reset"])
def test_limits_mean_what_they_do_to_fc_solve(ours, options):
    answers = [program(f"{options} -sel", DEAL_24)[1] for program in (ours, theirs)]
    assert verdict_in(answers[0]) == verdict_in(answers[1])


def test_a_hint_on_intractable_is_legal_and_claims_no_win(ours):
    plain, hinted = (ours(f"-m -mi 1 {flag}", DEAL_24)[1] for flag in ("", "-hoi"))
    assert "Move" not in plain and hinted.startswith("-=-=") and hinted.endswith(plain)
    assert verdict_in(hinted) == "Iterations count exceeded."
    played = verify(24, "\n".join(re.findall("^Move.*", hinted, re.M)), convention="standard")
    assert played.outcome == "unfinished" and played.board.foundations["S"] == 1
    assert "Move" not in ours("-m -hoi", f"{Board.deal(11982)}\n")[1]


@needs_peer
@pytest.mark.parametrize("options", ["-i", "-i -pi", "-s -p -t", "-s -pi", "-pi"])
def test_the_first_iteration_is_reported_as_fc_solve_does(ours, options):
    # fc-solve shows the columns of an iteration in its own order, which is this one.
    columns = sorted(Board.deal(24).columns, key=lambda column: "A23456789TJQK".index(column[0][0]))
    columns[3:5], columns[5:7] = sorted(columns[3:5], reverse=True), sorted(columns[5:7])
    reports = [program(f"{options} -sel -mi 1", f"{Board(columns)}\n")[1] for program in (ours, theirs)]
    assert reports[0].splitlines()[:-2] == reports[1].splitlines()[:-2]


@needs_peer
def test_the_options_that_we_ignore_do_not_change_fc_solves_answer():
    """Each is followed by -m, which would be lost if we had mistaken whether it takes a value."""
    values = {"to": "0123456789", "order": "0123456789", "me": "dfs", "method": "dfs", "sp": "r:tf"}
    values |= {"pruning": "r:tf", "synergy": "none", "choice": "fcpro", "plan": "RunIndef:1"}
    values |= {"prelude": "9@1", "dto": "9,0123456789", "dto2": "9,0123456789", "order2": "9,0123456789"}
    lines = [*_STEERING_FLAGS, *(f"-l {name}" for name in ("lg", "cool-jives", "video-editing"))]
    # Two of them need the patsolve scan, and one is in its manual but not in the program.
    options = _STEERING_OPTIONS - {"--patsolve-x-param", "--patsolve-y-param", "--a-star-weight"}
    lines += [f"{option} {values.get(option.split('-')[-1], 1000)}" for option in options]
    lines = [line.replace("--depth-tests-order ", "--depth-tests-order 9,") for line in lines]
    for line in lines:
        output = theirs(f"--st-name 1 --flare-name 1 {line} -m", DEAL_24)[1]
        assert read_request([*line.split(), "-m"]) == read_request(["-m"]), line
        assert verify(24, output), line


@pytest.fixture
def path(tmp_path, monkeypatch):
    """Put scripts named fc-solve on the PATH, and nothing else."""

    def install(*scripts):
        folders = [tmp_path / str(index) for index in range(len(scripts))]
        for folder, script in zip(folders, scripts, strict=True):
            folder.mkdir()
            (folder / "fc-solve").write_text(f"#!{sys.executable}\nimport sys\n{script}")
            (folder / "fc-solve").chmod(0o755)
        monkeypatch.setenv("PATH", os.pathsep.join(map(str, [tmp_path, *folders])))

    return install


@pytest.mark.parametrize(("options", "text", "cause"), UNSUPPORTED, ids=lambda text: text[:30])
def test_with_no_other_solver_pysolfc_is_told_that_none_was_found(ours, path, options, text, cause):
    path()
    status, out, err = ours(options, text)
    assert (status, out, err.count("\n")) == (127, "", 1) and cause in err


@needs_posix("scripts")
@pytest.mark.parametrize(("options", "text"), [("-m --decks-num 2", DEAL_24), ("-m", FACE_DOWN)], ids="ab")
def test_what_we_do_not_play_goes_past_our_own_copies_to_the_next_solver(path, options, text):
    us = "from freecell.cli.fc_solve import main; sys.exit(main())"
    path(us, us, "print(*sys.argv[1:]); print(sys.stdin.read(), end=''); sys.exit(7)")
    assert theirs(options, text)[:2] == (7, f"{options}\n{text}")


@pytest.mark.parametrize(
    ("options", "text", "cause"),
    [
        ("--max-iters", "", "needs a value"),
        ("--max-iters many", "", "whole number"),
        ("", str(Board.deal(1)).partition("\n")[2].replace(" AD", ""), "AD is missing"),
    ],
    ids=lambda text: text[:30],
)
def test_a_refusal_claims_no_loss(ours, options, text, cause):
    status, out, err = ours(options, text)
    assert (status, out, err.count("\n")) == (2, "", 1) and cause in err
