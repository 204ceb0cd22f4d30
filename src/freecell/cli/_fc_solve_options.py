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
_PRESET_OPTIONS = ("-g", "--game", "--preset")
_CONFIG_OPTIONS = ("-l", "--load-config")
# A game for each mix of by_suit, unlimited_runs and kings_only. How it is dealt does not matter here.
_GAMES = {
    (0, 0, 0): "freecell",
    (0, 0, 1): "forecell",
    (0, 1, 0): "relaxed-freecell",
    (0, 1, 1): "relaxed-forecell",
    (1, 0, 0): "bakers",
    (1, 0, 1): "kings-only-bakers",
    (1, 1, 0): "relaxed-bakers",
    (1, 1, 1): "relaxed-seahaven",
}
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
        "-i --iter-output": {"trace": True},
        "-s --state-output": {"trace": True, "trace_positions": True},
        "-pi --display-parent-iter": {"trace_parents": True},
        "-hoi --hint-on-intractable": {"hint": True},
        "-sel --show-exceeded-limits": {},  # Always so: a limit is never reported as a loss.
    }
)
# Those that only steer its search. Ours is complete, and always short, whatever they say.
_STEERING_FLAGS = frozenset(
    """-opt --optimize-solution --reparent-states --calc-real-depth -nst --next-soft-thread -nht
    --next-hard-thread -ni --next-instance -nf --next-flare""".split()  # noqa: SIM905
)
_STEERING_OPTIONS = frozenset(
    """-md --max-depth -tmss --trim-max-stored-states -to --tests-order -dto -dto2 --depth-tests-order
    --depth-tests-order2 -me --method -asw --a-star-weight --a-star-weights -seed -sp --set-pruning -opt-to
    --optimization-tests-order --patsolve-x-param --patsolve-y-param -step --soft-thread-step --st-name
    --prelude --scans-synergy --flare-name --flares-plan --flares-choice -fif --flares-iters-factor
    --cache-limit""".split()  # noqa: SIM905
)
# Its configurations that hold nothing but such options. the-last-mohican sets rules, and a user's own may.
_STEERING_CONFIGS = """abra-kadabra amateur-star blue-yonder children-playing-ball conspiracy-theory
    cookie-monster cool-jives crooked-nose enlightened-ostrich fools-gold foss-nessy good-intentions
    gooey-unknown-thing hello-world john-galt-line looking-glass maliciously-obscure micro-finance
    micro-finance-improved one-big-family qualified-seed qualified-seed-improved rin-tin-tin sand-stone
    sentient-pearls slick-rock tea-for-two the-iglu-cabal three-eighty toons-for-twenty-somethings
    video-editing yellow-brick-road""".split()  # noqa: SIM905


class UnsupportedError(InputError):
    """Rules or an option that fc-solve may have, and we do not."""


class Request(NamedTuple):
    file: str
    game: str
    cells: int
    columns: int
    max_states: int | None
    style: Style


def read_request(argv: Sequence[str]) -> Request:
    options, files = _split(argv)
    if len(files) > 1:
        raise InputError(f"give one board, not both {quoted(files[0])} and {quoted(files[1])}")
    rules, style = _preset("freecell"), Style()
    limits: dict[str, int] = {}
    for option, value in options:
        if option in _STYLES:
            style = style._replace(**_STYLES[option])
        elif option in _PRESET_OPTIONS:
            rules = _preset(_chosen(option, value, _PRESETS))
        elif option in _SWITCHES:
            switch, values = _SWITCHES[option]
            rules[switch] = _chosen(option, value, values)
        elif option in _COUNTS:
            rules[_COUNTS[option]] = _number(option, value)
        elif option in _LIMITS:
            limits[_LIMITS[option]] = _number(option, value)
        elif option in _CONFIG_OPTIONS and not _only_steers(value):
            raise UnsupportedError(f"the configuration {quoted(value)} may set rules that freecell lacks")
    file = files[0] if files else "-"
    return Request(file, _game_of(rules), rules["cells"], rules["columns"], _max_states(limits), style)


def _split(argv: Sequence[str]) -> tuple[list[tuple[str, str]], list[str]]:
    """The options since the last --reset, each with its value; and the files."""
    with_value = {*_PRESET_OPTIONS, *_CONFIG_OPTIONS, *_SWITCHES, *_COUNTS, *_LIMITS, *_STEERING_OPTIONS}
    with_value.add("--iter-output-step")  # Only the first iteration is reported, which every step includes.
    options: list[tuple[str, str]] = []
    files = []
    words = iter(argv)
    for word in words:
        if word == "--reset":
            options.clear()
        elif word in with_value:
            value = next(words, None)
            if value is None:
                raise InputError(f"{word} needs a value")
            options.append((word, value))
        elif word in _STYLES or word in _STEERING_FLAGS:
            options.append((word, ""))
        elif word == "-" or not word.startswith("-"):
            files.append(word)
        else:
            raise UnsupportedError(f"the option {quoted(word)} is not supported (see --help)")
    return options, files


def _preset(game: str) -> dict[str, int]:
    return describe_rules(game) | {"decks": 1}


def _game_of(rules: dict[str, int]) -> str:
    if rules["decks"] != 1:
        raise UnsupportedError(f"freecell has no rules for --decks-num {rules['decks']}, only for 1")
    game = _GAMES[rules["by_suit"], rules["unlimited_runs"], rules["kings_only"]]
    try:
        describe_rules(game, rules["cells"], rules["columns"])
    except InputError as error:
        raise UnsupportedError(str(error)) from None
    return game


def _max_states(limits: dict[str, int]) -> int | None:
    """To fc-solve a negative limit is none, and so are 0 iterations."""
    binding = []
    if limits.get("iterations", 0) > 0:
        binding.append(limits["iterations"])
    if limits.get("stored", -1) >= 0:
        binding.append(max(limits["stored"], 1))
    return min(binding, default=None)


def _only_steers(config: str) -> bool:
    """A configuration is also known by its initials."""
    initials = ["".join(word[0] for word in name.split("-")) for name in _STEERING_CONFIGS]
    return config in _STEERING_CONFIGS or config in initials


def _chosen(option: str, value: str, known: dict[str, Any]) -> Any:
    if value not in known:
        choices = ", ".join(known)
        raise UnsupportedError(f"freecell has no rules for {option} {quoted(value)}, only for {choices}")
    return known[value]


def _number(option: str, value: str) -> int:
    try:
        return int(value)
    except ValueError:
        raise InputError(f"{option} needs a whole number, not {quoted(value)}") from None
