"""Freecell Solver's command line, after its USAGE file. A later option overrides an earlier one."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from freecell._core import describe_rules
from freecell.errors import InputError
from freecell.formats.fc_solve_output import Style
from freecell.support.text import quoted


def _spellings(table: dict[str, Any]) -> dict[str, Any]:
    return {name: value for names, value in table.items() for name in names.split()}


_PRESETS = _spellings(
    {
        "freecell": "freecell",
        "bakers_game": "bakers",
        "eight_off": "eight-off",
        "forecell": "forecell",
        "ko_bakers_game kings_only_bakers_game": "kings-only-bakers",
        "relaxed_freecell": "relaxed-freecell",
        "relaxed_seahaven relaxed_seahaven_towers": "relaxed-seahaven",
        "seahaven seahaven_towers": "seahaven",
    }
)
# A game for each mix of the switches. How it is dealt does not matter, since the board is given.
_GAMES = (
    *("freecell", "forecell", "relaxed-freecell", "_relaxed-kings-only"),
    *("bakers", "kings-only-bakers", "_relaxed-bakers", "relaxed-seahaven"),
)
_SWITCHES = {
    "--sequences-are-built-by": ("by_suit", {"alternate_color": 0, "suit": 1}),
    "--sequence-move": ("unlimited_runs", {"limited": 0, "unlimited": 1}),
    "--empty-stacks-filled-by": ("kings_only", {"all": 0, "kings": 1}),
}
_COUNTS = {"--freecells-num": "cells", "--stacks-num": "columns", "--decks-num": "decks"}
_LIMITS = _spellings({"-mi --max-iters": "iterations", "-mss --max-stored-states": "stored"})
_STYLES = _spellings(
    {
        "-p --parseable-output": {"parseable": True},
        "-t --display-10-as-t": {"ten": "T"},
        "-m --display-moves": {"moves": True, "positions": False},
        "-sam --display-states-and-moves": {"moves": True, "positions": True},
        "-sn --standard-notation": {"notation": True, "lengths": False},
        "-snx --standard-notation-extended": {"notation": True, "lengths": True},
    }
)
# Those that steer its search or report on it, each with whether it takes a value.
_IGNORED = _spellings(
    {
        """-opt --optimize-solution --reparent-states --calc-real-depth -nst --next-soft-thread
        -nht --next-hard-thread -ni --next-instance -nf --next-flare --reset -sel --show-exceeded-limits
        -hoi --hint-on-intractable -i --iter-output -s --state-output -pi --display-parent-iter""": False,
        """-l --load-config -md --max-depth -tmss --trim-max-stored-states -to --tests-order -dto -dto2
        --depth-tests-order --depth-tests-order2 -me --method -asw --a-star-weight --a-star-weights -seed
        -sp --set-pruning -opt-to --optimization-tests-order --patsolve-x-param --patsolve-y-param -step
        --soft-thread-step --st-name --prelude --scans-synergy --flare-name --flares-plan --flares-choice
        -fif --flares-iters-factor --cache-limit --iter-output-step""": True,
    }
)


class Request(NamedTuple):
    file: str
    game: str
    cells: int
    columns: int
    max_states: int | None
    style: Style


def read_request(argv: Sequence[str]) -> Request:
    rules, style, files = describe_rules("freecell") | {"decks": 1}, Style(), []
    limits: dict[str, int] = {}
    words = iter(argv)

    def value_of(option: str) -> str:
        if (value := next(words, None)) is None:
            raise InputError(f"{option} needs a value")
        return value

    for word in words:
        if word in _STYLES:
            style = style._replace(**_STYLES[word])
        elif word in ("-g", "--game", "--preset"):
            rules = describe_rules(_chosen(word, value_of(word), _PRESETS)) | {"decks": 1}
        elif word in _SWITCHES:
            switch, values = _SWITCHES[word]
            rules[switch] = _chosen(word, value_of(word), values)
        elif word in _COUNTS:
            rules[_COUNTS[word]] = _number(word, value_of(word))
        elif word in _LIMITS:
            limits[_LIMITS[word]] = _number(word, value_of(word))
        elif word in _IGNORED:
            if _IGNORED[word]:
                value_of(word)
        elif word == "-" or not word.startswith("-"):
            files.append(word)
        else:
            raise InputError(f"the option {quoted(word)} is not supported (see --help)")
    if len(files) > 1:
        raise InputError(f"give one board, not both {quoted(files[0])} and {quoted(files[1])}")
    if rules["decks"] != 1:
        raise InputError(f"freecell has no rules for --decks-num {rules['decks']}, only for 1")
    game = _GAMES[4 * rules["by_suit"] + 2 * rules["unlimited_runs"] + rules["kings_only"]]
    describe_rules(game, rules["cells"], rules["columns"])
    # A negative limit is none.
    max_states = min((max(limit, 1) for limit in limits.values() if limit >= 0), default=None)
    return Request(files[0] if files else "-", game, rules["cells"], rules["columns"], max_states, style)


def _chosen(option: str, value: str, known: dict[str, Any]) -> Any:
    if value not in known:
        raise InputError(f"freecell has no rules for {option} {quoted(value)}, only for {', '.join(known)}")
    return known[value]


def _number(option: str, value: str) -> int:
    try:
        return int(value)
    except ValueError:
        raise InputError(f"{option} needs a whole number, not {quoted(value)}") from None
