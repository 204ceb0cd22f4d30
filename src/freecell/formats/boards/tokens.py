"""Finds the cards in one line of text, however they are spelt."""

import re

from freecell.formats.boards.sheet import Line
from freecell.formats.cards import DECK, RANKS, SUITS

_RANK_WORDS = "ace two three four five six seven eight nine ten jack queen king"
_RANK_OF = {
    spelling: rank
    for number, (rank, word) in enumerate(zip(RANKS, _RANK_WORDS.split(), strict=True), 1)
    for spelling in (word, str(number), rank.lower())
} | {"deuce": "2"}
_SUIT_OF = {
    spelling: suit
    for suit, word, symbols in (
        ("C", "club", "♣♧"),
        ("D", "diamond", "♦♢"),
        ("H", "heart", "♥♡❤"),
        ("S", "spade", "♠♤"),
    )
    for spelling in (word + "s", word, suit.lower(), *symbols)
}
# Unicode's playing cards come in rows of 16, with a knight between the jack and the queen.
_GLYPHS = {
    chr(0x1F0A1 + 16 * row + i): rank + suit
    for row, suit in enumerate("SHDC")
    for i, rank in enumerate("A23456789TJ?QK")
    if rank in RANKS
}
# One letter for each letter, so that a position in the folded text is the same in the original.
_FOLD = str.maketrans("ABCDEFGHIJKLMNOPQRSTUVWXYZ–—−‒·•", "abcdefghijklmnopqrstuvwxyz----..")

_RANK = "|".join(sorted(_RANK_OF, key=len, reverse=True))
_SUIT = "|".join(sorted(_SUIT_OF, key=len, reverse=True))
_SEPARATORS = r"\s,;|/:=\"'`‘’“”()\[\]{}<>*._\-"
_END = rf"(?![^{_SEPARATORS}])"
_JOINT = r"(?: ?of ?| |-|_(?:of_)?)?"
# The long patterns are compiled when first used, which for most boards is never.
_TOKEN = (
    rf"(?P<card>(?:(?P<rank>{_RANK}){_JOINT}(?P<suit>{_SUIT})|(?P<suit2>{_SUIT}){_JOINT}(?P<rank2>{_RANK}))"
    rf"{_END})"
    r"|(?P<gap>(?<![^\s,;|/:\"'(\[])(?:-+|\.+|_+|\*+|\[ *\]|\( *\)|xx?|empty|none|null|[cdhs]-0)"
    r"(?![^\s,;|/\"')\]]))"
    rf"|(?P<word>[^{_SEPARATORS}]+)"
    r"|(?P<delimiter>[,;|\t])"
)
_TIGHT_RANK, _TIGHT_SUIT = "1[0-3]|[1-9atjqk]", "[cdhs♣♧♦♢♥♡❤♠♤]"
_TIGHT_CARD = (
    rf"(?P<rank>{_TIGHT_RANK})(?P<suit>{_TIGHT_SUIT})|(?P<suit2>{_TIGHT_SUIT})(?P<rank2>{_TIGHT_RANK})"
    "|[\U0001f0a1-\U0001f0de]"
)
_SUIT_COUNT = (
    rf"(?<![^{_SEPARATORS}])(?:({_SUIT})(?: ?[-:=] ?| )?({_RANK}|0)|({_RANK}|0){_JOINT}({_SUIT})){_END}"
)
_NEAR_CARD = r"(?:10|[0-9])[^0-9]|[AJQKT][^a-z]|.[CDHS♣♦♥♠]"
_PLAIN: dict[str, str | None] = {
    spelt: card
    for card in DECK
    for written in (card, card.replace("T", "10"))
    for spelt in (written, written.lower(), f"{card[1]}-{written[:-1]}")
} | dict.fromkeys(["-", "--", *(f"{suit}-0" for suit in SUITS)])


def fold(text: str) -> str:
    return text.lower() if text.isascii() else text.translate(_FOLD)


def plain_line(where: str, text: str) -> Line | None:
    """The usual line, of nothing but words such as 7H, H-7 and a dash, is read by looking them up."""
    try:
        return Line(where, [_PLAIN[word] for word in text.replace(":", " ").split(" ") if word])
    except KeyError:
        return None


def scan(where: str, text: str) -> Line:
    """The cards and the gaps of any text, and the words that are neither."""
    if line := plain_line(where, text):
        return line
    found: list[tuple[str | None, re.Match[str]]] = []
    words, delimiters, field_is_empty = [], 0, True
    for token in re.finditer(_TOKEN, fold(text)):
        if token["card"]:
            found.append((_card_of(token), token))
        elif token["gap"] or (token["delimiter"] and field_is_empty):
            found.append((None, token))
        elif token["word"] and (cards := _tight_cards(token)):
            found += cards
        elif token["word"]:
            words.append(text[token.start() : token.end()])
        field_is_empty = bool(token["delimiter"])
        delimiters += field_is_empty
    while found and found[-1][1].lastgroup == "delimiter":
        found.pop()
    line = Line(where, [card for card, _ in found])
    line.words, line.delimiters = words, delimiters
    line.spans = [] if delimiters else [token.span() for _, token in found]
    return line


def _tight_cards(word: re.Match[str]) -> list[tuple[str | None, re.Match[str]]]:
    """A word is either cards with nothing between them, all the same way round, or no card at all."""
    found = list(re.compile(_TIGHT_CARD).finditer(word.string, *word.span()))
    is_whole = "".join(match[0] for match in found) == word[0] and all(map(_card_of, found))
    is_one_way_round = len({match["suit2"] is None for match in found}) == 1
    return [(_card_of(match), match) for match in found] if is_whole and is_one_way_round else []


def _card_of(match: re.Match[str]) -> str | None:
    rank, suit = match["rank"] or match["rank2"], match["suit"] or match["suit2"]
    return _RANK_OF[rank] + _SUIT_OF[suit] if rank else _GLYPHS.get(match[0])


def scan_foundations(where: str, text: str) -> Line:
    """Scan the foundations, which may also be counts: "hearts: 2" or "D 0"."""

    def as_card(match: re.Match[str]) -> str:
        rank, suit = match[2] or match[3], match[1] or match[4]
        return "-" if rank == "0" else _RANK_OF[rank] + _SUIT_OF[suit]

    line = plain_line(where, text)
    line = line or scan(where, re.sub(_SUIT_COUNT, as_card, re.sub("[\"']", "", fold(text))))
    # A suit or a zero by itself stands for an empty foundation.
    line.words = [word for word in line.words if word != "0" and word not in _SUIT_OF]
    return line


def is_prose(line: Line) -> bool:
    """Whether it reads as a title or a remark, and not as cards with a slip among them."""
    slips = sum(map(_is_slip, line.words))
    return len(line.words) - slips > max(len(line.cards) + slips - 1, 0)


def _is_slip(word: str) -> bool:
    """Whether a word is nearly a card, or nearly a string of them."""
    if len(word) <= 3:
        return re.fullmatch(_NEAR_CARD, word) is not None
    found = re.findall(_TIGHT_CARD, fold(word))
    return len(found) >= 3 and 2 * len(found) >= len(word) - 4 and not word.isalpha()


def starts_with_card(text: str) -> bool:
    token = re.match(_TOKEN, fold(text).lstrip())
    return bool(token and token["card"])
