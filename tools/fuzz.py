"""Fuzz the parsers with atheris (pip install atheris), each under a cap on time and memory.

    python tools/fuzz.py [--seconds 120] [PARSER ...]

A parser must give a result or one of our own errors, in one line. An input that makes it do anything else,
or take too long or too much memory, is left in build/fuzz/, and the exit status is 1.
"""

import argparse
import contextlib
import io
import subprocess
import sys
from collections.abc import Callable, Iterator
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parent.parent
WORK = CHECKOUT / "build/fuzz"
INPUT = "input"  # The file that a parser of files is given, in its own folder.
CAPS = ["-timeout=5", "-rss_limit_mb=1024", "-max_len=8192"]
LOST = ["1", "--cells", "0"]  # A board with a small certificate.


def command(*words: str) -> str:
    """What a command prints. It turns our errors into an exit status, and lets any other escape."""
    from freecell.cli import main

    with contextlib.redirect_stdout(io.StringIO()) as out, contextlib.redirect_stderr(io.StringIO()):
        main(words)
    return out.getvalue()


def samples(pattern: str) -> Iterator[bytes]:
    return (path.read_bytes() for path in (CHECKOUT / "tests").glob(pattern) if path.is_file())


def read_board(data: bytes) -> None:
    from freecell import GAMES, Board

    # The length chooses the options, so that every sample is an input as it stands.
    game = [*[None] * len(GAMES), *GAMES][len(data) % (2 * len(GAMES))]
    layout = [None, None, None, "rows", "columns"][len(data) % 5]
    board = Board.parse(data, game, layout=layout)
    game, columns, cells, ranks = board._rules
    assert Board.parse(str(board), game, cells=cells, columns=columns, ranks=ranks) == board


def board_seeds() -> Iterator[bytes]:
    yield from samples("formats/boards/samples/*/*")
    yield from samples("promises/*/game.json")
    yield command("show", "1", "--pddl", "--ranks", "3").encode()


def read_solution(data: bytes) -> None:
    from freecell import Board, verify
    from freecell.formats.solutions.answers import judge_answer

    judge_answer(Board.deal(1), data)
    verify(1, data)


def solution_seeds() -> Iterator[bytes]:
    yield from samples("formats/solutions/samples/*")
    for option in ("--json", "--format=words", "--format=notation"):
        yield command("solve", "1", "--plan", INPUT, "--force", option).encode()
    yield Path(INPUT).read_bytes()


def read_deal_list(data: bytes) -> None:
    from freecell.analysis.inputs.sources import deals_from

    Path(INPUT).write_bytes(data)
    next(deals_from(f"@{INPUT}").boards(), None)


def deal_list_seeds() -> Iterator[bytes]:
    yield from (
        b"1-32000\n#617, #1941 and #11,982.\n",
        b"shuffle:1-5 ms7\n",
        b"seed;note\n1.0;a\n6.17E+2;b\n",
    )
    yield from samples("promises/*/plain.csv")


def read_results(data: bytes) -> None:
    import freecell

    Path(INPUT).write_bytes(data)
    str(freecell.read_results(INPUT))


def results_seeds() -> Iterator[bytes]:
    for suffix in ("csv", "jsonl", "partial"):
        yield from samples(f"promises/*/*.{suffix}")


def read_certificate(data: bytes) -> None:
    Path(INPUT).write_bytes(data)
    command("verify", *LOST, "--certificate", INPUT, "--max-memory", "200MB")


def certificate_seeds() -> Iterator[bytes]:
    command("solve", *LOST, "--certificate", INPUT, "--force")
    yield Path(INPUT).read_bytes()


PARSERS: dict[str, tuple[Callable[[bytes], None], Callable[[], Iterator[bytes]]]] = {
    "boards": (read_board, board_seeds),
    "solutions": (read_solution, solution_seeds),
    "deal-lists": (read_deal_list, deal_list_seeds),
    "results": (read_results, results_seeds),
    "certificates": (read_certificate, certificate_seeds),
}


def fuzz(name: str, seconds: int) -> None:
    """Runs in the parser's own folder, and ends the process."""
    import atheris

    read, seeds = PARSERS[name]

    def try_input(data: bytes) -> None:
        try:
            read(data)
        except FreeCellError as error:
            assert "\n" not in str(error)

    Path("corpus").mkdir(exist_ok=True)
    # The package imports its parts on first use, so they are instrumented only if that is in here.
    with atheris.instrument_imports(include=["freecell"]):
        from freecell.errors import FreeCellError

        for i, seed in enumerate(list(seeds())):
            Path(f"corpus/seed-{i}").write_bytes(seed)
            try_input(seed)
    atheris.Setup([name, "corpus", f"-max_total_time={seconds}", *CAPS], try_input)
    atheris.Fuzz()


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("names", nargs="*", metavar="PARSER", help=f"{', '.join(PARSERS)} (default: all)")
    parser.add_argument("--seconds", type=int, default=120, help="for each parser")
    parser.add_argument("--here", action="store_true", help=argparse.SUPPRESS)
    args = parser.parse_args()
    if unknown := set(args.names) - PARSERS.keys():
        parser.error(f"there is no parser {unknown.pop()}")
    if args.here:
        fuzz(args.names[0], args.seconds)
    failed = []
    for name in args.names or PARSERS:
        (WORK / name).mkdir(parents=True, exist_ok=True)
        words = [sys.executable, str(Path(__file__).resolve()), name, "--here", f"--seconds={args.seconds}"]
        if subprocess.run(words, cwd=WORK / name).returncode:
            failed.append(name)
    print(f"Failed: {', '.join(failed)}. See {WORK}." if failed else "No parser failed.")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
