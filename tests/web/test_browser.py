"""The site in real Chromium."""

import base64
import json
import os
import random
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
        page.click("#understood")
        yield page
    server.shutdown()
    assert faults == []


def tile(page, index):
    return page.locator("#board .tile").nth(index)


def play(page, pairs):
    for pair in pairs:
        for index in pair:
            tile(page, index).click()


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
    expect(page.locator("#stars")).to_have_text("★★★★★")
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.click("#brag")
    assert "5/5\n\n🟩🟩🟩🟩🟩\n🟩⭐🟩⭐🟩\n🟩🟩⭐🟩🟩" in page.evaluate(
        "navigator.clipboard.readText()"
    )
    expect(page.locator("#statistics dd")).to_have_text(["1", "1", "5", "1", "1"])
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
    page.click("#reveal")
    expect(page.locator("#answer")).to_have_text(SOLUTION)
    page.click("#undo")
    expect(page.locator("#score")).to_have_text("1 swap left")
    page.click("#restart")
    expect(page.locator("#board")).to_have_text(LETTERS)
    play(page, PATH)
    expect(page.locator("#verdict")).to_have_text("Your first result stands: Out of swaps")


def test_the_way_is_hinted_and_played(page):
    page.click("#hint")
    expect(page.locator(".hinted")).to_have_count(2)
    page.click("#show")
    expect(page.locator("#verdict")).to_have_text("Solved with help", timeout=60_000)
    expect(page.locator("#stars")).to_have_text("☆☆☆☆☆")


def test_boards_come_from_the_site_a_file_or_the_generator(page, site):
    site.files["/daily1.txt"] = daily_file(number=77)
    page.click("text=Today’s daily")
    expect(page.locator("#name")).to_have_text("5×5 #77")
    page.click("text=Open a file")
    for data, where, text in [
        (daily_file(letters="<img src=x>"), "#upload-error", "<IMG SRC=X>"),
        (daily_file(number=78), "#name", "5×5 #78"),
    ]:
        page.set_input_files("[name=file]", {"name": "a", "mimeType": "text/plain", "buffer": data})
        page.click("#upload button")
        expect(page.locator(where)).to_contain_text(text)
    page.click("text=New Deluxe")
    expect(page.locator("#board .tile")).to_have_count(40)


def type_in(page, letters, colors, allowed=""):
    if not page.is_visible("#typed"):
        page.click("text=Type in a board")
    for name, value in {"letters": letters, "colors": colors, "allowed": allowed}.items():
        page.fill(f"[name={name}]", value)
    page.click("text=Play it")


def test_a_board_is_typed_on_tiles_shows_its_way_and_always_opens_afresh(page):
    page.click("text=Type in a board")
    page.locator("#entry input").first.click()
    page.keyboard.type(LETTERS)
    for index, color in enumerate(COLORS):
        for _ in range("BYG".index(color)):
            page.locator("#entry input").nth(index).click()
    page.click("text=Play it")
    expect(page.locator("#way li")).to_have_count(10)
    expect(page.locator("[name=letters]")).to_have_value("")
    play(page, PATH)
    type_in(page, LETTERS, COLORS)
    expect_moves(page, 0)


def test_the_solution_stays_open_as_its_steps_are_followed(page):
    page.click("#reveal")
    expect(page.locator("#way li")).to_have_count(10)
    play(page, PATH[:2])
    expect(page.locator("#way li")).to_have_count(8)
    expect(page.locator("#way")).to_be_visible()


def test_typing_a_board_leaves_its_first_result_alone(page):
    link = "#1." + base64.urlsafe_b64encode(f"{LETTERS} {SOLUTION}".encode()).decode().strip("=")
    page.goto(page.url.partition("#")[0] + link)
    expect(page.locator("#name")).to_have_text("5×5, 15 swaps")
    play(page, PATH)
    expect(page.locator("#brag")).to_be_in_viewport()
    type_in(page, LETTERS, COLORS)
    expect_moves(page, 0)
    page.go_back()
    expect(page.locator("#verdict")).to_have_text("Solved with 5 stars")


def test_an_emptied_tile_keeps_its_place(page):
    type_in(page, "abcde", "")
    page.locator("#entry input").nth(1).press("1")
    page.fill("[name=colors]", "g")
    expect(page.locator("#entry input").nth(2)).to_have_value("c")


def test_too_few_swaps_is_no_dead_end(page):
    type_in(page, LETTERS, COLORS, "4")
    expect(page.locator("#score")).to_have_text("4 swaps left")
    page.click("#show")
    expect(page.locator("#message")).to_contain_text("this needs 10, and you have 4")
    expect(page.locator("#answer")).to_have_text(SOLUTION)


def test_a_typo_is_pointed_out_beside_its_form(page):
    type_in(page, "siatno", "G")
    expect(page.locator("#typed-error")).to_contain_text("There are 6 letters")
    type_in(page, "siatnoyodldverhetrmoe", "GYYYGYYBBBGBYBBBGBYBG")
    expect(page.locator("text=11 swaps away")).to_be_in_viewport()
    page.locator("#found button").first.click()
    expect(page.locator("#way li")).to_have_count(10)


def test_the_gaps_of_an_unlisted_word_can_be_filled(page):
    type_in(
        page, "abnserouilialmeeistfbrarryaseumysellsdam", "YYGYGBBBBYBGYGBGYGBBBYGYGBGBGBBBBYYGYGBY"
    )
    expect(page.locator("#found")).to_contain_text("Letters left over: B E S")
    page.locator("#found input:enabled").first.click()
    page.keyboard.type("zzz")
    page.click("text=Go on with")
    expect(page.locator("text=Fill each gap")).to_be_in_viewport()
    page.locator("#found input:enabled").first.click()
    page.keyboard.type("ebs")
    page.click("text=Go on with")
    expect(page.locator("#way li")).to_have_count(20)


def test_the_pages_colors_are_the_librarys(page):
    rng, solution = random.Random(1), waffle.generate(7, rng=1).solution
    boards = ["".join(rng.sample(solution, 40)) for _ in range(300)]
    script = """async ([boards, solution]) => {
        const { colorsOf } = await import("/static/game.js");
        return boards.map((letters) => colorsOf([...letters], [...solution]));
    }"""
    assert page.evaluate(script, [boards, solution]) == [waffle.colors(b, solution) for b in boards]


def test_swaps_and_stop_need_no_server_and_a_slow_daily_replaces_nothing(page, site):
    site.files["/daily1.txt"], held = daily_file(number=77), []
    page.route("**/_page/*", lambda route: held.append(route))
    page.click("text=Today’s daily")
    play(page, PATH[:3])
    page.click("#show")
    page.click("text=Stop")
    page.unroute("**/_page/*")
    page.wait_for_timeout(1200)
    expect_moves(page, 3)
    expect(page.locator("#name")).to_have_text("5×5 #1")


def test_an_older_tab_follows_a_finished_game(page):
    other = page.context.new_page()
    other.goto(page.url)
    play(other, PATH)
    expect(page.locator("#stars")).to_have_text("★★★★★")


def test_a_released_store_opens_and_stars_stop_at_five(page):
    link = "#1." + base64.urlsafe_b64encode(f"{LETTERS} {SOLUTION}  99".encode()).decode().strip(
        "="
    )
    stored = json.dumps({"version": 1, "link": link, "games": {link: PATH}, "contrast": True})
    page.evaluate("text => localStorage.setItem('wordlesim-waffle', text)", stored)
    page.goto(page.url.partition("#")[0])
    expect(page.locator("#verdict")).to_have_text("Solved with 5 stars")
    expect(page.locator("#rules")).to_contain_text("in orange")


def test_a_cut_off_link_gives_nothing_away(page):
    page.goto(page.url[:-12])
    expect(page.locator("#message")).to_have_text(
        "This link is cut off or damaged. Ask for it again."
    )


def test_the_controls_are_on_the_screen_in_landscape(page):
    page.set_viewport_size({"width": 740, "height": 360})
    page.evaluate("scrollTo(0, 0)")
    for part in "#board", "#score", "#reveal":
        expect(page.locator(part)).to_be_in_viewport(ratio=1)


def test_back_returns_to_the_game_before_with_its_moves(page):
    tile(page, 1).tap()
    tile(page, 5).tap()
    expect_moves(page, 1)
    page.click("text=New Deluxe")
    expect_moves(page, 0)
    page.go_back()
    expect(page.locator("#score")).to_have_text("14 swaps left")
