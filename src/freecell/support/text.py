"""Text as people save and type it: its encoding, and how messages show it."""

import codecs

# UTF-32 comes first, because its little-endian mark begins with UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
# What a terminal would obey instead of showing: control characters, and marks that reverse the text. The
# escapes from DEL up are those of JSON, whose strings may hold these characters as they are.
_ESCAPES = {code: f"\\x{code:02x}" for code in range(32) if chr(code) not in "\n\t"} | {
    code: f"\\u{code:04x}" for code in (*range(0x7F, 0xA0), *range(0x2028, 0x202F), *range(0x2066, 0x206A))
}


def encoding_of(start: bytes) -> str:
    """The encoding of a file that begins with these bytes."""
    for mark, encoding in _MARKS:
        if start.startswith(mark):
            return encoding
    # With no mark, UTF-16 shows in the zero half of each ASCII character.
    even, odd = start[:400:2].count(0), start[1:400:2].count(0)
    if max(even, odd) > len(start[:400]) // 8:
        return "utf-16-be" if even > odd else "utf-16-le"
    return "utf-8"


def decode(data: bytes) -> str:
    """The text of a file. What is not valid in the encoding that it seems to have is read as Windows'."""
    encoding = encoding_of(data)
    try:
        return data.decode(encoding)
    except UnicodeDecodeError:
        return data.decode("cp1252" if encoding == "utf-8" else encoding, "replace")


def quoted(text: str, width: int = 40) -> str:
    """A user's text, fit for a message of one line."""
    return repr(text if len(text) <= width else text[: width - 3] + "...")


def inert(text: str) -> str:
    """Text that a terminal will only show. Line ends and tabs stay."""
    return text.translate(_ESCAPES)


def one_line(text: str) -> str:
    return inert(text).replace("\n", "\\n")


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"
