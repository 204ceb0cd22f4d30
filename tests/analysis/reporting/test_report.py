import json
import re
import shutil
import sys
from base64 import b64decode
from pathlib import Path

import pytest

import freecell
from freecell.analysis.reporting.totals import winnable_interval


def test_the_interval_is_wilsons():
    # Each bound p solves (share - p)^2 = z^2 p (1 - p) / n.
    for bound in winnable_interval(81, 0, 263):
        assert (81 / 263 - bound) ** 2 == pytest.approx(1.959964**2 * bound * (1 - bound) / 263)
    assert (winnable_interval(0, 0, 9)[0], winnable_interval(9, 0, 9)[1]) == (0, 1)
    assert winnable_interval(5, 3, 20) == (winnable_interval(5, 0, 20)[0], winnable_interval(8, 0, 20)[1])


def test_with_no_out_it_prints_the_runs_summary(command):
    printed = command("analyze 1-30 -j 1 --cells 1 --max-states 1500 --out out.jsonl")
    assert printed.startswith(command("report out.jsonl"))
    assert json.loads(command("report out.jsonl --json"))["deals"] == 30


def test_only_a_report_is_overwritten(command):
    command("analyze 1 --max-states 1 --out out.csv")
    Path("page.html").write_text("mine")
    assert "--force" in command("report out.csv --out page.html", 2)
    assert "end its name in .html" in command("report out.csv --out out.txt", 2)
    assert "both the input and the output" in command("report out.csv --out ./out.csv --force", 2)
    assert "folder does not exist" in command("report out.csv --out no/page.html", 2)
    command("report out.csv --out page.html --force")
    command("report out.csv --out page.html")
    command("report out.csv --out charts.png")
    assert Path("charts.png").read_bytes().startswith(b"\x89PNG")


def test_the_page_in_a_browser(command, tmp_path):
    playwright = pytest.importorskip("playwright.sync_api")
    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("chromium is not installed")
    name = "<i>mine&amp;.csv"
    summary = json.loads(command(f"analyze 1-12 -j 1 --min-cells --max-states 3000 --out {name} --json"))
    command(f"report {name} --out report.html")
    with playwright.sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=chromium)
        page = browser.new_page(viewport={"width": 375, "height": 700})
        requests = []
        page.on("request", lambda request: requests.append(request.url))
        page.goto((tmp_path / "report.html").as_uri())
        assert [url for url in requests if not url.startswith("data:")] == [page.url]
        assert page.inner_text("header p") == name
        assert page.locator("h2").all_inner_texts()[:6] == [
            *("Verdicts", "Fewest cells", "Solution lengths", "Search effort"),
            *("Hardest deals", "Unsolvable deals"),
        ]
        assert page.evaluate("[...document.images].map(image => image.naturalWidth > 0)") == [True] * 4
        assert page.evaluate("document.documentElement.scrollWidth") <= 375
        assert "95% confidence interval" in page.inner_text("main")
        assert f"Settled exactly for {summary['min_cells_settled']} of 12" in page.inner_text("main")
        browser.close()


def test_the_page_of_a_grid(command):
    boards = [("<script>alert(1)</script>", freecell.Board.deal(1))]
    freecell.analyze_to_file(boards, "boards.csv", cells=[0, 4], max_states=5000, jobs=1)
    command("analyze 1-9 --columns 7 --cells 0,4 --max-states 99 -j 1 --out grid.csv")
    command("report grid.csv boards.csv grid.csv --out grid.html")
    page = Path("grid.html").read_text("utf-8")
    assert "Winnable share of freecell" in page and "18 rows left out" in page
    assert "<script>" not in page and "&lt;script&gt;" in page
    drawing = b64decode(re.search(r"heat map[^>]*base64,([^\"]*)", page)[1]).decode()
    assert "<!-- 100% -->" in drawing and "<!-- 0% -->" in drawing


def test_the_page_of_a_selection_gives_no_share(command):
    command("analyze 11982 1 --only unsolvable -j 1 --out census.csv")
    Path("census.csv.totals.json").unlink()
    command("report census.csv --out census.html")
    page = Path("census.html").read_text("utf-8")
    assert "not a sample" in page and "interval" not in page


def test_no_control_character_reaches_the_page(cli):
    name = "a\u202eb.csv" if sys.platform == "win32" else "a\x1b[31m\u202eb.csv"
    cli("analyze", 1, "--out", name)
    assert cli("report", name, "--out", "page.html").status == 0
    page = Path("page.html").read_text("utf-8")
    assert "\\u202eb.csv" in page and not {"\x1b", "\u202e"} & set(page)
