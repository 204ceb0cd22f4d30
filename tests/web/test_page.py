"""The site's page, in a real browser at a phone's size."""

import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import quote

import pytest

from browsers import BOXES, PILES, chromium, piles_of
from builds import make_site
from freecell import Board, rate_moves, solve

pytestmark = pytest.mark.slow

ENDGAME = Board(
    ["KC QH JC", "KS", "KH QS JD", "KD QC JH", "QD JS TS", ""],
    [None] * 2,
    {"C": 10, "D": 10, "H": 10, "S": 9},
)
# Takes the place of worker.js, as a search that never ends.
ENDLESS_WORKER = "onmessage = () => { for (;;); };"


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *arguments):
        pass


@pytest.fixture(scope="module")
def address():
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(QuietHandler, directory=make_site())) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def page(browser, address):
    size = {"width": 360, "height": 640}
    page = browser.new_page(base_url=address, viewport=size, has_touch=True, reduced_motion="reduce")
    faults = []
    page.on("pageerror", lambda error: faults.append(error))
    page.on("console", lambda message: faults.append(message.text))
    page.on("request", lambda request: request.url.startswith(address) or faults.append(request.url))
    yield page
    page.close()
    assert not faults


def wait_for(page, name, text):
    page.locator(f"#{name}", has_text=text).wait_for()


def visit(page, link, verdict="Can be won"):
    page.goto("about:blank")
    page.goto(link)
    wait_for(page, "verdict", verdict)


def link_to(board):
    return (
        f"#board={quote(str(board))}&cells={len(board.cells)}&columns={len(board.columns)}&game={board.game}"
    )


def tap(page, *selectors):
    """Tap the top of each element, which shows even where it lies under a card."""
    for selector in selectors:
        [box] = page.evaluate(BOXES, selector)
        page.touchscreen.tap(box["left"] + box["width"] / 2, box["top"] + 8)


def card(name):
    return f".card[data-card='{name}']"


def slot(place):
    return f".slot[data-place='{place}']"


def deck(name):
    return f"#deck [data-card='{name}']"


def marked(page, mark):
    names = "(all) => all.map((each) => each.dataset.card ?? each.dataset.place)"
    return set(page.eval_on_selector_all(f"[data-marks~={mark}]", names))


def turn_autoplay_off(page):
    tap(page, "#new", "#autoplay", "#new-dialog [data-dismiss]")


def test_from_entry_to_the_won_game(page):
    board = Board.deal(617)
    for move in solve(board).moves[:45]:
        board.push(move)
    visit(page, "#deal=1")
    tap(page, "#new", "#enter")
    for place, pile in piles_of(board).items():
        if place not in "CDHS":
            tap(page, slot(place), *map(deck, pile))
    home = sum(board.foundations.values())
    tap(page, "#start")
    assert page.inner_text("#verdict") == f"{home} missing"
    assert page.locator("#deck [aria-disabled=false]").count() == home
    tap(page, "#rest", "#start")
    wait_for(page, "verdict", "Can be won")
    assert page.evaluate(PILES) == piles_of(board)

    tap(page, "#solve")
    wait_for(page, "counter", "0 of")
    for move in solve(board, short=True).moves:
        assert marked(page, "moving") == set(board.moved_cards(move))
        tap(page, "#next")
        board.push(move)
        assert page.evaluate(PILES) == piles_of(board)
    assert page.inner_text("#verdict") == "Won!"
    tap(page, "#back")
    board.pop()
    assert page.evaluate(PILES) == piles_of(board)
    tap(page, "#run")
    wait_for(page, "verdict", "Won!")


def test_entry_uses_each_card_once_and_can_be_mended(page):
    visit(page, "#deal=1")
    tap(page, "#new", "#enter", deck("7H"), deck("2S"), deck("9C"), "#advance", deck("7H"))
    assert page.evaluate(PILES) == {"1": ["7H", "2S", "9C"]}
    assert "on the table already" in page.inner_text("#words")
    tap(page, card("2S"), card("2S"), deck("3S"), deck("4D"), "#remove")
    assert page.evaluate(PILES) == {"1": ["7H", "3S", "9C"]}
    tap(page, slot("S"), deck("4S"), "#rest")
    assert page.inner_text("#verdict") == "49 missing"
    tap(page, deck("2S"), slot("a"), deck("KD"), deck("KH"))
    assert page.evaluate(PILES) == {"1": ["7H", "3S", "9C"], "S": ["AS", "2S"], "a": ["KD"], "b": ["KH"]}


def test_taps_move_cards_and_undo_takes_them_back(page):
    board = ENDGAME.copy()
    visit(page, link_to(board))
    turn_autoplay_off(page)
    tap(page, card("JC"), card("JH"))
    assert "does not go" in page.inner_text("#words")
    page.keyboard.press("Escape")
    for move, *taps in [
        ("16v2", card("QH"), slot("6")),
        ("62", card("QH"), card("KS")),
        ("5b", card("TS"), slot("b")),
        ("bh", card("TS"), slot("C")),
        ("5h", card("JS"), card("JS")),
    ]:
        tap(page, *taps)
        board.push(move)
        assert page.evaluate(PILES) == piles_of(board)
    tap(page, *["#undo"] * 6)
    assert page.evaluate(PILES) == piles_of(ENDGAME)


def test_a_losing_move_shows_and_can_be_undone(page):
    boards = (Board.deal(number, cells=2) for number in range(1, 50))
    board = next(each for each in boards if {"solved", "unsolvable"} <= set(rate_moves(each).values()))
    move = next(move for move, verdict in rate_moves(board).items() if verdict == "unsolvable")
    visit(page, link_to(board))
    page.keyboard.type(str(move))
    wait_for(page, "verdict", "Cannot be won")
    tap(page, "#rescue")
    wait_for(page, "verdict", "Can be won")
    assert page.evaluate(PILES) == piles_of(board)


def test_hints_win_the_game(page):
    visit(page, "#deal=3&game=relaxed-seven")
    while page.inner_text("#verdict") != "Won!":
        tap(page, "#hint")
        wait_for(page, "hint", "Do it")
        assert marked(page, "moving") and len(marked(page, "target")) == 1
        tap(page, "#hint")


def test_the_keyboard_alone_enters_and_plays(page):
    visit(page, "#deal=1")
    page.press("#new", "Enter")
    page.select_option("[name=cells]", "2")
    page.select_option("[name=columns]", "6")
    page.press("#enter", "Enter")
    for column in ENDGAME.columns:
        page.keyboard.type(" ".join(column).lower().replace("t", "10"))
        page.keyboard.press("ArrowRight")
    page.press("#rest", "Space")
    page.press("#start", "Enter")
    wait_for(page, "verdict", "Can be won")
    assert page.evaluate(PILES) == piles_of(ENDGAME)
    assert page.get_attribute(slot("2"), "aria-label") == "Column 2: king of spades"
    page.press(slot("1"), "Enter")
    assert marked(page, "moving") == {"KC", "QH", "JC"}
    page.keyboard.press("ArrowDown")
    assert marked(page, "moving") == {"QH", "JC"}
    page.keyboard.type("6")
    assert page.inner_text("#verdict") == "Won!"
    page.keyboard.type("u")
    assert page.evaluate(PILES) == piles_of(ENDGAME)


def test_a_chosen_deal_is_shared_as_a_link(page):
    board = Board.deal(12345, "eight-off")
    page.goto("")
    wait_for(page, "title", "Deal")
    tap(page, "#new", "#autoplay")
    page.select_option("[name=game]", "eight-off")
    page.fill("[name=deal]", "12.5")
    tap(page, "#go")
    assert "must be a whole number" in page.inner_text("#problem")
    page.fill("[name=deal]", "12,345")
    page.press("[name=deal]", "Enter")
    assert page.evaluate(PILES) == piles_of(board)
    page.keyboard.type("1i")
    board.push("1i")
    tap(page, "#share")
    visit(page, page.input_value("#link"), "won")
    assert page.evaluate(PILES) == piles_of(board) and "Eight Off" in page.inner_text("#rules")


@pytest.mark.parametrize(
    ("link", "cause"),
    [
        ("#deal=0x10", "whole number"),
        ("#deal=1&deal=2", "does not belong"),
        ("#deal=1&cell=2", "does not belong"),
        ("#deal=1&game=<img src=x>", "no game of that name"),
        ("#game=freecell&board=<b>bold", "not '<b>bold'"),
        ("#deal=" + "1" * 2000, "too long"),
        (link_to(ENDGAME).replace("KS", "KC"), "KC appears twice"),
        (link_to(ENDGAME).split("&")[0], "its end is missing"),
    ],
    ids=range(8),
)
def test_a_bad_link_shows_its_cause_as_text_and_no_game(page, link, cause):
    page.goto(link)
    wait_for(page, "problem", cause)
    assert page.locator("#problem *, .card").count() == 0


def test_a_search_can_be_stopped_and_never_freezes_the_page(page):
    page.route(
        "**/worker.js", lambda route: route.fulfill(body=ENDLESS_WORKER, content_type="text/javascript")
    )
    visit(page, "#deal=617", "Thinking")
    page.keyboard.type("1a")
    assert page.evaluate(PILES)["a"] == ["JD"]
    page.click("#stop")
    assert page.inner_text("#verdict") == "Undecided"
    page.unroute("**/worker.js")
    tap(page, "#hint")
    wait_for(page, "hint", "Do it")


@pytest.mark.parametrize("game", ["freecell", "eight-off", "seahaven", "relaxed-seven"])
def test_it_fits_any_screen(page, game):
    visit(page, f"#deal=2&game={game}")
    for clicks in ([], ["#new", "#edit"]):
        for button in clicks:
            page.click(button)
        for width, height in [(320, 568), (740, 360), (1280, 800)]:
            page.set_viewport_size({"width": width, "height": height})
            page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
            for box in page.evaluate(BOXES, ".card, button"):
                assert box["left"] >= 0 and box["right"] <= width and box["bottom"] <= height
            assert page.evaluate("document.documentElement.scrollHeight") == height
