"""Finds the cards in one line of text, however they are spelt."""

import re

from freecell.formats.boards.sheet import Line, Span
from freecell.formats.cards import DECK, RANKS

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
_TOKEN = re.compile(
    rf"(?P<card>(?:(?P<rank>{_RANK}){_JOINT}(?P<suit>{_SUIT})|(?P<suit2>{_SUIT}){_JOINT}(?P<rank2>{_RANK}))"
    rf"{_END})"
    r"|(?P<gap>(?<![^\s,;|/:\"'(\[])(?:-+|\.+|_+|\*+|\[ *\]|\( *\)|xx?|empty|none|null|[cdhs]-0)"
    r"(?![^\s,;|/\"')\]]))"
    rf"|(?P<word>[^{_SEPARATORS}]+)"
    r"|(?P<delimiter>[,;|\t])"
)
_TIGHT_RANK, _TIGHT_SUIT = "1[0-3]|[1-9atjqk]", "[cdhs♣♧♦♢♥♡❤♠♤]"
_TIGHT_CARD = re.compile(
    rf"(?P<rank>{_TIGHT_RANK})(?P<suit>{_TIGHT_SUIT})|(?P<suit2>{_TIGHT_SUIT})(?P<rank2>{_TIGHT_RANK})"
    "|[\U0001f0a1-\U0001f0de]"
)
_SUIT_COUNT = (
    rf"(?<![^{_SEPARATORS}])(?:({_SUIT})(?: ?[-:=] ?| )?({_RANK}|0)|({_RANK}|0){_JOINT}({_SUIT})){_END}"
)
_NEAR_CARD = r"(?:10|[0-9])[^0-9]|[AJQKT][^a-z]|.[CDHS♣♦♥♠]"
_PLAIN = {
    spelt: card
    for card in DECK
    for written in (card, card.replace("T", "10"))
    for spelt in (written, written.lower())
}
_WORD = re.compile(r"\S+")


def plain_line(where: str, text: str) -> Line | None:
    """The usual line, of nothing but cards such as 7H between spaces, needs no scan."""
    line = Line(where, list(map(_PLAIN.get, text.split())))
    if not line.cards or None in line.slots or "\t" in text:
        return None
    line.spans = list(map(re.Match.span, _WORD.finditer(text)))
    return line


class Scan:
    """The slots of a line, and the words in it that are neither cards nor gaps."""

    def __init__(self, text: str) -> None:
        self.slots: list[str | None] = []
        self.spans: list[Span] = []
        self.words: list[str] = []
        self.delimiters = 0
        written = 0  # The slots up to the last that is more than an empty field.
        field_is_empty = True
        for token in _TOKEN.finditer(fold(text)):
            if token["delimiter"]:
                if field_is_empty:
                    self._add(None, token.span())
                self.delimiters += 1
                field_is_empty = True
                continue
            field_is_empty = False
            if token["word"]:
                self._add_word(token, text)
            else:
                self._add(_card_of(token) if token["card"] else None, token.span())
            written = len(self.slots)
        del self.slots[written:], self.spans[written:]

    def _add(self, card: str | None, span: Span) -> None:
        self.slots.append(card)
        self.spans.append(span)

    def _add_word(self, token: re.Match[str], text: str) -> None:
        """A word is either cards with nothing between them, or no card at all."""
        found = list(_TIGHT_CARD.finditer(token.string, *token.span()))
        cards = [_card_of(match) for match in found]
        one_way_round = len({bool(match["suit2"]) for match in found}) == 1
        if sum(len(match[0]) for match in found) == len(token[0]) and all(cards) and one_way_round:
            for card, match in zip(cards, found, strict=True):
                self._add(card, match.span())
        else:
            self.words.append(text[token.start() : token.end()])

    @property
    def cards(self) -> list[str]:
        return [card for card in self.slots if card]

    def is_prose(self) -> bool:
        """Whether it reads as a title or a remark, and not as cards with a slip among them."""
        slips = sum(map(_is_slip, self.words))
        return len(self.words) - slips > max(len(self.cards) + slips - 1, 0)


def fold(text: str) -> str:
    return text.translate(_FOLD)


def _card_of(match: re.Match[str]) -> str | None:
    rank, suit = match["rank"] or match["rank2"], match["suit"] or match["suit2"]
    return _RANK_OF[rank] + _SUIT_OF[suit] if rank else _GLYPHS.get(match[0])


def _is_slip(word: str) -> bool:
    """Whether a word is nearly a card, or nearly a string of them."""
    if len(word) <= 3:
        return re.fullmatch(_NEAR_CARD, word) is not None
    found = _TIGHT_CARD.findall(fold(word))
    return len(found) >= 3 and 2 * len(found) >= len(word) - 4 and not word.isalpha()


def starts_with_card(text: str) -> bool:
    token = _TOKEN.match(fold(text).lstrip())
    return bool(token and token["card"])


def scan_foundations(text: str) -> Scan:
    """Scan the foundations, which may also be counts: "H-2", "hearts: 2" or "D-0"."""

    def as_card(match: re.Match[str]) -> str:
        rank, suit = match[2] or match[3], match[1] or match[4]
        return "-" if rank == "0" else _RANK_OF[rank] + _SUIT_OF[suit]

    scan = Scan(re.sub(_SUIT_COUNT, as_card, re.sub("[\"']", "", fold(text))))
    # A suit or a zero by itself stands for an empty foundation.
    scan.words = [word for word in scan.words if word != "0" and word not in _SUIT_OF]
    return scan
