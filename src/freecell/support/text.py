"""Text as people save and type it: its encoding, and how messages show it."""

from freecell.errors import InputError

NOT_UNICODE = "the text is not in UTF-8 or UTF-16; save it as UTF-8"

# What a terminal would obey instead of showing: control characters, and marks that reverse the text. The
# escapes from DEL up are those of JSON, whose strings may hold these characters as they are.
_ESCAPES = {code: f"\\x{code:02x}" for code in range(32) if chr(code) not in "\n\t"} | {
    code: f"\\u{code:04x}" for code in (*range(0x7F, 0xA0), *range(0x2028, 0x202F), *range(0x2066, 0x206A))
}


def encoding_of(start: bytes) -> str:
    """Which of Unicode's encodings a file that begins with these bytes has. Windows' shell writes UTF-16."""
    from json import detect_encoding

    return detect_encoding(start)


def decode(data: bytes) -> str:
    try:
        return data.decode(encoding_of(data))
    except UnicodeDecodeError:
        raise InputError(NOT_UNICODE) from None


def quoted(text: str, width: int = 40) -> str:
    """A user's text, fit for a message of one line."""
    return repr(text if len(text) <= width else text[: width - 3] + "...")


def inert(text: str) -> str:
    """Text that a terminal will only show. Line ends and tabs stay."""
    return text.translate(_ESCAPES)


def one_line(text: str) -> str:
    return inert(text).replace("\n", "\\n")


def counted(count: int, noun: str) -> str:
    return f"1 {noun}" if count == 1 else f"{count:,} {noun}s"
