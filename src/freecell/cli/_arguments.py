"""The options that several commands share."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace, _ArgumentGroup

from freecell._core import DEFAULT_EFFORT, GAMES, MAX_EFFORT
from freecell.errors import InputError
from freecell.solver.options import Goal, Limits, Rules
from freecell.support.numbers import parse_integer
from freecell.support.text import quoted


def add_rules(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("rules")
    group.add_argument(
        "--game", choices=GAMES, metavar="GAME", help=f"{', '.join(GAMES)} (default: freecell)"
    )
    group.add_argument("--cells", type=int, metavar="N", help="free cells, 0 to 8 (default: the game's)")
    group.add_argument("--columns", type=int, metavar="N", help="columns, 4 to 10 (default: the game's)")
    group.add_argument("--ranks", type=int, metavar="K", help="play with ace to K only (default: 13)")


def add_grid(parser: ArgumentParser) -> None:
    """The rules, for a command that takes lists of them."""
    group = parser.add_argument_group("rules", "With lists, each deal is tried under every combination.")
    group.add_argument(
        "--game",
        metavar="GAMES",
        help=f"one or more of {', '.join(GAMES)}, with commas between (default: freecell)",
    )
    group.add_argument(
        "--cells", metavar="N", help="free cells, 0 to 8, or a list such as 0-4 (default: the game's)"
    )
    group.add_argument(
        "--columns", metavar="N", help="columns, 4 to 10, or a list such as 6,8 (default: the game's)"
    )
    group.add_argument(
        "--ranks", metavar="K", help="play with ace to K only, or a list such as 5-8 (default: 13)"
    )


def whole_number(text: str) -> int:
    try:
        count = parse_integer(text)
    except InputError as error:
        raise ArgumentTypeError(error) from None
    if count is None:
        raise ArgumentTypeError(f"{quoted(text)} is not a number such as 5000000 or 5e6")
    return count


def add_limits(parser: ArgumentParser, states: str = "100 million") -> None:
    group = parser.add_argument_group(
        "limits", "A search that reaches one gives the verdict 'unknown', or the best solution so far."
    )
    group.add_argument(
        "--max-states",
        type=whole_number,
        metavar="N",
        help=f"positions a search may store (default: {states}, unless --max-memory is given)",
    )
    group.add_argument(
        "--max-memory",
        metavar="SIZE",
        help="memory for each process that searches, such as 500MB (default: a share of the machine's)",
    )
    group.add_argument("--timeout", type=float, metavar="SECONDS", help="time for each deal (default: none)")


def add_goals(parser: ArgumentParser) -> _ArgumentGroup:
    group = parser.add_argument_group("what to look for")
    group.add_argument("--min-cells", action="store_true", help="the fewest free cells that win")
    group.add_argument("--short", action="store_true", help="a short solution")
    group.add_argument(
        "--effort",
        type=int,
        metavar="N",
        help=f"how hard --short tries, 1 to {MAX_EFFORT}; each step takes about 4 times as long "
        f"(default: {DEFAULT_EFFORT})",
    )
    group.add_argument(
        "--optimal",
        action="store_true",
        help="the fewest single-card moves, with proof; with --short, a supermove counts as one",
    )
    return group


def rules_of(args: Namespace) -> Rules:
    return Rules.checked(args.game, args.columns, args.cells, args.ranks)


def goal_of(args: Namespace) -> Goal:
    return Goal.checked(*(getattr(args, name) for name in Goal._fields))


def limits_of(args: Namespace, default_states: int | None = None) -> Limits:
    """`default_states` is for a command that would sooner pass over a position than keep a person waiting."""
    unset = args.max_states is None and args.max_memory is None
    return Limits.checked(default_states if unset else args.max_states, args.max_memory, args.timeout)
