"""From a file's bytes to plain text, or to JSON."""

import re
import unicodedata
from collections.abc import Iterator

from freecell.errors import InputError
from freecell.support.text import decode

MAX_SIZE = 1_000_000
MAX_JSON_DEPTH = 8
TOO_LARGE = "the text is over 1 MB, which is too large for a board or its moves"

# A terminal's colours, and marks that take no room: emoji selectors, joiners, direction marks, a stray BOM.
_INVISIBLE = re.compile("\x1b\\[[0-9;]*m|[\ufe0e\ufe0f\u200b-\u200f\u202a-\u202e\u2060\ufeff\xad\x1a]")
_LINE_END = re.compile("\r\r?\n|[\r\u2028\u2029]")
_FENCE = re.compile(r"^ {0,8}(?:```|~~~)[\w `~]*$", re.MULTILINE)
_COMMENT_LINE = re.compile(r"^[ \t]*(?://|#).*", re.MULTILINE)
_COMMENT = re.compile(r"(?<!\S)(?://|#(?![0-9]))")
_DEPTH_CHANGES = {"[": 1, "{": 1, "]": -1, "}": -1}


def clean_text(text: str | bytes, error: type[InputError]) -> str:
    """Decode text, and take out what a reader of it would not see. Every line keeps its number."""
    if not isinstance(text, str | bytes | bytearray):
        raise TypeError(f"expected text or bytes, not {type(text).__name__}")
    if len(text) > MAX_SIZE:
        raise error(TOO_LARGE)
    if not isinstance(text, str):
        try:
            text = decode(bytes(text))
        except InputError as fault:
            raise error(str(fault)) from None
    return visible_text(text, error)


def visible_text(text: str, error: type[InputError]) -> str:
    if "\0" in text.rstrip("\0"):
        raise error("this is not text; save it as plain text, CSV or JSON")
    text = text.rstrip("\0")
    # Most text needs none of this, and to look for a few characters is far quicker than to match.
    if text.isascii() and not any(character in text for character in "\x1b\x1a\r`~"):
        return text
    text = unicodedata.normalize("NFKC", _INVISIBLE.sub("", text))
    return _FENCE.sub("#", _LINE_END.sub("\n", text))


def numbered_lines(text: str, first: int = 1) -> Iterator[tuple[int, str]]:
    """Each line with its number, less its comment. A line that is only a comment is left out."""
    for number, line in enumerate(text.split("\n"), first):
        comment = _COMMENT.search(line) if "#" in line or "//" in line else None
        kept = line[: comment.start()] if comment else line
        if not comment or kept.strip():
            yield number, kept


def parse_json(text: str, error: type[InputError]) -> object:
    """The value of a JSON text, or None if the text is not meant as JSON."""
    if "{" not in text and "[" not in text:
        return None
    text = _COMMENT_LINE.sub("", text)
    opening = text.lstrip()[:1]
    if opening not in ("{", "["):
        return None
    import json

    depth = 0
    for token in re.finditer(r'"(?:[^"\\]|\\.)*"?|[\[\]{}]', text):
        depth += _DEPTH_CHANGES.get(token[0], 0)
        if depth > MAX_JSON_DEPTH:
            raise error(f"the JSON is nested too deeply: more than {MAX_JSON_DEPTH} levels")
    try:
        return json.loads(text, object_pairs_hook=lambda pairs: _without_repeats(pairs, error))
    except InputError:
        raise
    except json.JSONDecodeError as fault:
        # People also put plain cards in brackets.
        if opening == "[":
            return None
        raise error(f"line {fault.lineno}: this is not valid JSON ({fault.msg.lower()})") from None
    except ValueError:
        raise error("the JSON holds a number that is too long") from None


def _without_repeats(pairs: list[tuple[str, object]], error: type[InputError]) -> dict[str, object]:
    fields = dict(pairs)
    if len(fields) < len(pairs):
        raise error("the JSON gives the same key twice")
    return fields
