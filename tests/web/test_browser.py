"""The site in real Chromium."""

import os
import shutil
import threading

import pytest
from playwright.sync_api import expect, sync_playwright
from werkzeug.serving import make_server

from tests.plain_waffle import COLORS, LETTERS, SOLUTION, daily_file
from wordlesim import waffle, web

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
if not os.environ.get("WORDLESIM_REQUIRE_BROWSER"):
    pytestmark = pytest.mark.skipif(not CHROMIUM, reason="chromium is not on the PATH")

LINK_1 = "#1.ZmJvdWVnaXVsc29vbWdlbG9lbW5hIGZ1Z3Vlb2xubG9vc2VpYm1vbWVnYSAx"
PATH = waffle.swaps(LETTERS, SOLUTION)
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)


@pytest.fixture
def page(browser, site):
    """A phone-sized page on the first daily, which must raise no error and stay on its host."""
    server = make_server("127.0.0.1", 0, web.create_app(daily_url=site.url), threaded=True)
    threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
    address, faults = f"http://127.0.0.1:{server.port}/", []
    with browser.new_context(viewport={"width": 360, "height": 740}, has_touch=True) as context:
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(error))
        page.on("request", lambda sent: sent.url.startswith(address) or faults.append(sent.url))
        page.goto(address + LINK_1)
        expect(page.locator("#name")).to_have_text("5×5 #1")
        yield page
    server.shutdown()
    assert faults == []


def tile(page, index):
    return page.locator("#board .tile").nth(index)


def expect_moves(page, count):
    expect(page.locator("#history li")).to_have_count(count)


def test_a_game_is_won_by_drags_taps_and_keys(page):
    for count, (i, j) in enumerate(PATH, 1):
        if count % 3 == 0:
            tile(page, i).drag_to(tile(page, j))
        for index in (i, j) if count % 3 == 1 else ():
            tile(page, index).tap()
        for index in (i, j) if count % 3 == 2 else ():
            tile(page, index).press("Enter")
        expect_moves(page, count)
    expect(page.locator("#score")).to_have_text("★★★★★")
    expect(page.locator("#board")).to_have_text(SOLUTION)
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_arrows_step_over_holes_and_greens_stay_put(page):
    tile(page, 1).press("ArrowDown")
    expect(tile(page, 9)).to_be_focused()
    tile(page, 0).press("Enter")
    expect(tile(page, 0)).to_have_attribute("aria-pressed", "false")


def test_a_game_is_lost_kept_by_a_reload_and_undone(page):
    for count in range(1, 16):
        tile(page, 1).click()
        tile(page, 5).click()
        expect_moves(page, count)
        if count == 8:
            page.click("#hint")
            expect(page.locator("#message")).to_contain_text("Too few swaps")
    page.check("#labels")
    page.reload()
    expect(page.locator("#message")).to_contain_text("Out of swaps")
    expect(page.locator("body")).to_have_class("labels")
    page.click("#undo")
    expect(page.locator("#score")).to_have_text("1 swap left")
    page.click("#restart")
    expect(page.locator("#board")).to_have_text(LETTERS)


def test_the_way_is_hinted_and_played(page):
    page.click("#hint")
    expect(page.locator(".hinted")).to_have_count(2)
    page.click("#show")
    expect(page.locator("#score")).to_have_text("★★★★★", timeout=60_000)


def test_boards_come_from_the_site_a_file_or_the_generator(page, site):
    site.files["/daily1.txt"] = daily_file(number=77)
    page.click("text=Today’s daily")
    expect(page.locator("#name")).to_have_text("5×5 #77")
    page.click("text=Open a file")
    for data, where, text in [
        (daily_file(letters="<img src=x>"), "#message", "<IMG SRC=X>"),
        (daily_file(number=78), "#name", "5×5 #78"),
    ]:
        page.set_input_files("[name=file]", {"name": "a", "mimeType": "text/plain", "buffer": data})
        page.click("#upload button")
        expect(page.locator(where)).to_contain_text(text)
    page.click("text=New Deluxe")
    expect(page.locator("#board .tile")).to_have_count(40)


def test_a_typed_board_is_played_or_deduced(page):
    page.click("text=Type in a board")
    page.fill("[name=colors]", COLORS)
    page.fill("[name=letters]", "q" + LETTERS[1:])
    page.click("text=Play it")
    expect(page.locator("#found")).to_contain_text("This much can be told")
    page.fill("[name=letters]", LETTERS)
    page.click("text=Play it")
    expect(page.locator("#name")).to_have_text("5×5, 15 swaps")
    page.fill("[name=allowed]", "9")
    page.click("text=Play it")
    page.click("#hint")
    expect(page.locator("#message")).to_contain_text("this needs 10, and you have 9")


def test_back_returns_to_the_game_before_with_its_moves(page):
    tile(page, 1).tap()
    tile(page, 5).tap()
    expect_moves(page, 1)
    page.click("text=New Deluxe")
    expect_moves(page, 0)
    page.go_back()
    expect(page.locator("#score")).to_have_text("14 swaps left")
