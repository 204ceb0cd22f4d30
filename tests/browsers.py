"""Chromium for the tests of pages, and what their card tables show."""

import shutil
from contextlib import contextmanager

import pytest

from reference import CELL_NAMES, COLUMN_NAMES, RANKS, SPARE_NAMES

# Each place's cards as they are drawn, from the bottom of the pile to the top.
PILES = """() => {
  const piles = {};
  const cards = [...document.querySelectorAll(".card")];
  const depth = (card) => card.style.zIndex % 100 + (card.style.zIndex >= 100);
  for (const card of cards.sort((a, b) => depth(a) - depth(b)))
    (piles[card.dataset.place] ??= []).push(card.dataset.card);
  return piles;
}"""
BOXES = "(query) => [...document.querySelectorAll(query)].map((e) => e.getBoundingClientRect().toJSON())"


@contextmanager
def chromium():
    playwright = pytest.importorskip("playwright.sync_api")
    if not (program := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("chromium is not installed")
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=program)


def piles_of(board):
    piles = dict(zip(COLUMN_NAMES, map(list, board.columns), strict=False))
    for names, cards in ((CELL_NAMES, board.cells), (SPARE_NAMES, board.spares)):
        piles |= {name: [card] for name, card in zip(names, cards, strict=False) if card}
    piles |= {suit: [rank + suit for rank in RANKS[:count]] for suit, count in board.foundations.items()}
    return {place: pile for place, pile in piles.items() if pile}
