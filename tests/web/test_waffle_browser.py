"""The Waffle page in real Chromium."""

import base64
import json
import random
import time

import pytest
from playwright.sync_api import expect

from tests.plain_waffle import COLORS, LETTERS, SOLUTION, daily_file
from wordlesim import waffle
from wordlesim.waffle import _delivery

LINK_1 = "#1.ZmJvdWVnaXVsc29vbWdlbG9lbW5hIGZ1Z3Vlb2xubG9vc2VpYm1vbWVnYSAx"
PATH = waffle.swaps(LETTERS, SOLUTION)


@pytest.fixture
def page(blank_page):
    """On the first daily."""
    blank_page.goto(LINK_1)
    expect(blank_page.locator("#name")).to_have_text("5×5 #1")
    blank_page.click("#understood")
    return blank_page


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
            expect(page.locator("#message")).to_contain_text("Undo or Restart can still save")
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


def type_in(page, letters, colors, allowed="", button="Solve it"):
    if not page.is_visible("#typed"):
        page.click("text=Type in a board")
    for name, value in {"letters": letters, "colors": colors, "allowed": allowed}.items():
        page.fill(f"[name={name}]", value)
    page.click(f"text={button}")


def test_a_board_is_typed_on_tiles_shows_its_way_and_always_opens_afresh(page):
    page.click("text=Type in a board")
    page.locator("#entry input").first.click()
    page.keyboard.type(LETTERS)
    for index, color in enumerate(COLORS):
        for _ in range(1 + "BYG".index(color)):
            page.locator("#entry input").nth(index).click()
    page.click("text=Solve it")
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
    link = link_of(f"{LETTERS} {SOLUTION}")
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
    expect(page.locator("#message")).to_contain_text("cannot be won: it needs 10 swaps, and has 4")
    expect(page.locator("#answer")).to_have_text(SOLUTION)


def test_a_typo_is_pointed_out_beside_its_form(page):
    type_in(page, "siatno", "G")
    expect(page.locator("#typed-error")).to_contain_text("There are 6 letters")
    type_in(page, "siatnoyodldverhetrmoe", "GYYYGYYBBBGBYBBBGBYBG")
    expect(page.locator("text=11 swaps away")).to_be_in_viewport()
    expect(page.locator("#found > *").first).to_have_text("As typed:")
    page.locator("#found button").nth(1).click()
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
    link = link_of(f"{LETTERS} {SOLUTION}  99")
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


def link_of(text):
    return "#1." + base64.urlsafe_b64encode(text.encode()).decode().strip("=")


def figures(page):
    return page.locator("#statistics dd")


def test_wasted_swaps_are_told_at_once_and_a_hint_then_gives_nothing_away(page):
    play(page, [(1, 5)] * 2)
    letters, count = list(LETTERS), 2
    while len(waffle.swaps("".join(letters), SOLUTION)) <= 15 - count:
        expect(page.locator("#message")).to_be_empty()
        play(page, [(1, 5)])
        letters[1], letters[5], count = letters[5], letters[1], count + 1
    expect(page.locator("#message")).to_contain_text("Too few swaps")
    with page.expect_response("**/position"):
        page.click("#hint")
    expect(page.locator("#solution")).to_be_hidden()
    page.click("#restart")
    expect(page.locator("#message")).to_be_empty()
    play(page, PATH)
    expect(page.locator("#verdict")).to_have_text("Solved with 5 stars")


def test_no_stray_click_costs_a_streak(page):
    play(page, PATH)
    steps, box = page.evaluate("history.length"), page.locator("#again").bounding_box()
    page.mouse.click(box["x"] + 20, box["y"] + 20)
    expect_moves(page, 0)
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    for button in "#hint", "#show", "#reveal":
        expect(page.locator("#asking")).to_be_hidden()
        page.click(button)
        expect(page.locator("#asking")).to_contain_text("ends your streak of 1")
        expect(page.locator("#asking")).to_be_visible()
        page.keyboard.press("Enter")
    expect(page.locator(".hinted, #solution:visible")).to_have_count(0)
    assert page.evaluate("history.length") == steps + 1
    assert '"helped":true' not in page.evaluate("localStorage['wordlesim-waffle']")
    page.click("#hint")
    page.click("text=Use help")
    expect(figures(page).nth(3)).to_have_text("0")
    expect(page.locator(".hinted")).to_have_count(2)


def test_a_tap_to_correct_a_letter_keeps_its_color(page):
    type_in(page, "abcde", "GGGGG")
    second = page.locator("#entry input").nth(1)
    second.click()
    page.keyboard.type("z")
    expect(page.locator("[name=letters]")).to_have_value("azcde")
    expect(second).to_have_attribute("data-color", "G")


def test_a_typed_board_can_be_played_and_its_link_never_counts(page):
    type_in(page, LETTERS, COLORS, button="Play it")
    expect(page.locator("#name")).to_have_text("5×5, 15 swaps")
    expect(page.locator("#solution")).to_be_hidden()
    page.evaluate("localStorage.clear()")
    page.reload()
    play(page, PATH)
    expect(page.locator("#verdict")).to_have_text("Solved with 5 stars")
    expect(figures(page)).to_have_text(["0"] * 5)


def test_trouble_shows_on_the_screen_until_a_success(page):
    page.route("**/_page/*", lambda route: route.abort())
    page.click("text=New Deluxe")
    expect(page.locator("text=cannot be reached")).to_be_in_viewport()
    page.unroute("**/_page/*")
    page.click("#reveal")
    expect(page.locator("text=cannot be reached")).to_have_count(0)


@pytest.mark.parametrize("body", [None, lambda: time.sleep(1)], ids=["refuses", "hangs"])
def test_a_daily_that_does_not_come_leaves_the_game(page, site, monkeypatch, body):
    monkeypatch.setattr(_delivery, "TIMEOUT_SECONDS", 0.2)
    site.files["/daily1.txt"] = body
    page.click("text=Today’s daily")
    expect(page.locator("text=could not be fetched")).to_be_in_viewport()
    expect(page.locator("#name")).to_have_text("5×5 #1")


def test_the_focus_is_never_lost(page):
    play(page, PATH)
    page.press("#again", "Enter")
    expect(page.locator("#board .tile:focus")).to_have_count(1)
    page.go_back()
    page.press("#restart", "Enter")
    expect(page.locator("#board .tile:focus")).to_have_count(1)


def test_a_deluxes_solution_can_be_read(page):
    page.click("text=New Deluxe")
    expect(page.locator("#board .tile")).to_have_count(40)
    page.click("#reveal")
    size = page.locator("#answer .tile").first.evaluate("x => getComputedStyle(x).fontSize")
    assert float(size.removesuffix("px")) >= 12


def test_a_finished_game_outlasts_its_stored_moves(page):
    play(page, PATH)
    page.evaluate("import('/static/storage.js').then(({ remember }) => remember({ games: {} }))")
    page.reload()
    expect(page.locator("#verdict")).to_have_text("Solved with 5 stars")
    expect(figures(page)).to_have_text(["1", "1", "5", "1", "1"])


def test_a_link_cut_anywhere_has_no_other_number(page, site):
    site.files["/daily1.txt"] = daily_file(number=1234)
    page.click("text=Today’s daily")
    expect(page.locator("#name")).to_have_text("5×5 #1234")
    script = """async (link) => {
        const { fromLink } = await import("/static/game.js");
        try { return fromLink(link).number; } catch { return null; }
    }"""
    link = page.evaluate("location.hash")
    assert {page.evaluate(script, link[:end]) for end in range(50, len(link) + 1)} == {None, 1234}
    assert page.evaluate(script, link_of(f"{LETTERS} {SOLUTION} 1234")) == 1234


@pytest.mark.parametrize("route", ["solve", "position"])
def test_a_slow_typed_board_leaves_a_newer_game_alone(page, route):
    held = []
    page.route(f"**/_page/{route}", lambda sent: held.append(sent), times=1)
    with page.expect_request(f"**/_page/{route}"):
        type_in(page, LETTERS, COLORS)
    page.click("text=New Deluxe")
    expect(page.locator("#board .tile")).to_have_count(40)
    with page.expect_response(f"**/_page/{route}"):
        held[0].continue_()
    page.wait_for_timeout(300)
    expect(page.locator("#board .tile")).to_have_count(40)
    expect(page.locator("#solution")).to_be_hidden()


def test_finishing_a_helped_game_leaves_a_later_streak(page):
    page.click("#hint")
    expect(page.locator(".hinted")).to_have_count(2)
    page.goto(link_of(f"{LETTERS} {SOLUTION} 2"))
    expect(page.locator("#name")).to_have_text("5×5 #2")
    play(page, PATH)
    page.go_back()
    expect_moves(page, 0)
    play(page, PATH)
    expect(figures(page)).to_have_text(["2", "1", "5", "1", "1"])
