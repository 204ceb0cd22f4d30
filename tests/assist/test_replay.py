"""The page that `solve --html` writes, in a real browser."""

import re
from pathlib import Path
from xml.etree import ElementTree

import pytest

from browsers import BOXES, PILES, chromium, piles_of
from freecell import GAMES, Board, Move, solve
from freecell.assist.replay import replay_page
from freecell.assist.wording import steps_of


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def page(browser):
    page, faults = browser.new_page(reduced_motion="reduce"), []
    page.on("pageerror", lambda error: faults.append(error))
    page.on("request", lambda request: request.is_navigation_request() or faults.append(request.url))
    yield page
    page.close()
    assert not faults


def test_buttons_and_keys(cli, page):
    steps = re.findall(r"(\d+)\. (.*?) +\((.*)\)", cli("solve", 1, "--html", "replay.html").out)
    page.goto(Path("replay.html").resolve().as_uri())
    board = Board.deal(1)
    assert page.title().startswith("Deal 1") and page.evaluate(PILES) == piles_of(board)
    listed = page.eval_on_selector_all("#moves li", "items => items.map((item) => item.textContent)")
    assert list(enumerate(listed, 1)) == [(int(number), moves + words) for number, words, moves in steps]
    page.click("#next")
    page.keyboard.press("ArrowRight")
    page.click("#back")
    for move in steps[0][2].split():
        board.push(move)
    page.wait_for_function("counter.textContent.startsWith('Step 1 ')")
    assert page.evaluate(PILES) == piles_of(board)
    page.keyboard.press("End")
    assert sorted(page.evaluate(PILES)) == list("CDHS") and "won" in page.inner_text("#words")
    page.keyboard.press("ArrowLeft")
    page.wait_for_function(f"counter.textContent == 'Step {len(steps) - 1} of {len(steps)}'")
    page.click("#first")
    page.click("#play")
    page.wait_for_function("parseInt(counter.textContent.slice(5)) >= 2")
    page.keyboard.press("Home")
    assert page.evaluate(PILES) == piles_of(Board.deal(1)) and page.inner_text("#play") == "Play"


def test_a_supermove_goes_card_by_card(page):
    board = Board(["KC QH JC", "KS", "KH QS JD", "KD QC JH", "QD JS"], [None] * 2, dict.fromkeys("CDHS", 10))
    page.set_content(replay_page(board, [Move("12")]))
    page.check("#single")
    for move in ("1a", "12", "a2"):
        page.click("#next")
        board.push(move)
        assert page.evaluate(PILES) == piles_of(board)
    page.uncheck("#single")
    page.click("#back")
    page.wait_for_function("counter.textContent.startsWith('Step 0 ')")
    assert page.evaluate(PILES)["1"] == ["KC", "QH", "JC"]


@pytest.mark.parametrize("game", ["freecell", "eight-off", "seahaven", "relaxed-seven"])
def test_the_tallest_position_fits_any_screen(page, game):
    board = next(Board.deal(n, game) for n in range(1, 50) if solve(n, game=game, max_states=2000).moves)
    moves, heights = solve(board).moves, []
    html = replay_page(board, moves)
    for step in list(steps_of(board, moves)):
        for move in step.moves:
            board.push(move)
        heights.append((max(map(len, board.columns)), len(heights) + 1, piles_of(board)))
    _, count, piles = max(heights)
    for width, height in [(320, 568), (740, 360), (1280, 800)]:
        page.set_viewport_size({"width": width, "height": height})
        page.goto("about:blank")
        page.set_content(html)
        page.fill("#slider", str(count))
        assert page.evaluate(PILES) == piles
        [table] = page.evaluate(BOXES, "#table")
        for box in page.evaluate(BOXES, ".card"):
            assert box["width"] >= 24 and table["top"] <= box["top"] and box["bottom"] <= table["bottom"]
        for box in page.evaluate(BOXES, ".card, button"):
            assert box["left"] >= 0 and box["right"] <= width and box["bottom"] <= height


def test_only_a_replay_is_overwritten(cli):
    assert cli("solve", 1, "--html", "a.html").status == cli("solve", 2, "--html", "a.html").status == 0
    assert cli("solve", 11982, "--html", "a.html").status == 1
    assert "Deal 2" in Path("a.html").read_text(encoding="utf-8")


@pytest.mark.parametrize("game", GAMES)
def test_the_picture_for_notebooks_shows_every_card(game):
    picture = ElementTree.fromstring(Board.deal(1, game)._repr_svg_())
    assert len({card[1].text for card in picture.findall("{*}g")}) == 52
