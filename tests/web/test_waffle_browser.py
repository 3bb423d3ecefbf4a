"""The Waffle page in real Chromium."""

import json
import random
import time
from pathlib import Path

import pytest
from playwright.sync_api import Page, expect

from tests.plain_waffle import COLORS, LETTERS, SOLUTION, daily_file
from tests.web.waffle_page import (
    LINK_1,
    PATH,
    expect_moves,
    link_of,
    open_first_daily,
    play,
    tile,
    type_in,
)
from wordlesim import waffle
from wordlesim.waffle import _delivery

PHONE = {"width": 390, "height": 664}
KEY_MILLISECONDS = 60


@pytest.fixture
def page(blank_page):
    """On the first daily."""
    open_first_daily(blank_page)
    blank_page.click("#understood")
    return blank_page


def tap(page, indexes):
    """As a finger does: nothing is scrolled to, and no gliding tile is waited for."""
    boxes = {index: tile(page, index).bounding_box() for index in set(indexes)}
    for box in map(boxes.get, indexes):
        page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        page.wait_for_timeout(KEY_MILLISECONDS)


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
        play(page, [(1, 5)])
        expect_moves(page, count)
        if count == 8:
            expect(page.locator("#message")).to_contain_text("Undo or Restart can still save")
    page.check("#labels")
    page.reload()
    expect(page.locator("#message")).to_contain_text("Out of swaps")
    expect(page.locator("body")).to_have_class("labels")
    expect(page.locator("#hint:disabled, #show:disabled")).to_have_count(2)
    page.click("#reveal")
    expect(page.locator("#answer")).to_have_text(SOLUTION)
    page.click("#undo")
    expect(page.locator("#score")).to_have_text("1 swap left")
    practice = "This is practice: your first result stands."
    expect(page.locator("#message")).to_have_text(f"Too few swaps are left to win. {practice}")
    page.click("#restart")
    expect(page.locator("#message")).to_have_text(practice)
    expect(page.locator("#hint:enabled, #show:enabled")).to_have_count(2)
    expect(page.locator("#board")).to_have_text(LETTERS)
    play(page, PATH)
    expect(page.locator("#verdict")).to_have_text("Your first result stands: Out of swaps")


def test_the_way_is_hinted_and_played(page):
    page.click("#hint")
    expect(page.locator(".hinted")).to_have_count(2)
    play(page, PATH[:8])
    page.click("#show")
    expect(page.locator("#verdict")).to_have_text("Solved with help", timeout=60_000)
    expect(page.locator("#stars")).to_have_text("☆☆☆☆☆")


def test_boards_come_from_the_site_a_file_or_the_generator(page, site):
    site.files["/daily1.txt"] = daily_file(number=77, date="2020-01-02")
    site.files["/daily2.txt"] = daily_file(number=76, date="2020-01-01")
    page.click("text=Today’s daily")
    expect(page.locator("#name")).to_have_text("5×5 #77")
    expect(page.locator("#message")).to_contain_text("This one is dated 2020-01-02")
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


def test_a_board_is_typed_on_tiles_shows_its_way_and_always_opens_afresh(page):
    page.click("text=Type in a board")
    page.locator("#entry input").first.click()
    keys = [
        letter + " " * "BYG".index(color) for letter, color in zip(LETTERS, COLORS, strict=True)
    ]
    page.keyboard.type(LETTERS[:2] + "".join(keys[2:]), delay=KEY_MILLISECONDS)
    for _ in range(3):
        page.locator("#entry input").first.tap()
    expect(page.locator("[name=colors]")).to_have_value(COLORS)
    page.click("text=Solve it")
    expect(page.locator("#way li")).to_have_count(10)
    expect(page.locator("[name=letters]")).to_have_value(LETTERS)
    play(page, PATH)
    type_in(page, LETTERS, COLORS)
    expect_moves(page, 0)


def test_the_solution_stays_open_as_its_steps_are_followed(page):
    page.click("#reveal")
    expect(page.locator("#way li").nth(9)).to_be_in_viewport(ratio=0.9)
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
    expect(page.locator("#show")).to_be_disabled()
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


def test_swaps_left_may_be_given_after_the_warning(page):
    type_in(page, "siatnoyodldverhetrmoe", "GYYYGYYBBBGBYBBBGBYBG", button="Play it")
    expect(page.locator("#found")).to_contain_text("Unless the game is under way")
    page.locator("[name=allowed]").press_sequentially("12", delay=KEY_MILLISECONDS)
    page.click("text=Play it as typed")
    expect(page.locator("#score")).to_have_text("12 swaps left")


def test_the_gaps_of_an_unlisted_word_are_filled_checked_and_kept(page):
    def fill(letters):
        page.locator("#found input:enabled").first.tap()
        page.keyboard.type(letters + "\n", delay=KEY_MILLISECONDS)

    letters = "vephriaroilmnyaieoece"
    type_in(page, letters, "GGGBGYBBYYGBYBGBGBYBG")
    expect(page.locator("#found")).to_contain_text("Letters left over: I O")
    if not page.is_visible("#found .board"):
        page.click("text=No typo?")
    fill("zz")
    expect(page.locator("text=Fill each gap")).to_be_in_viewport()
    fill("oi")
    expect(page.locator("#found")).to_contain_text("That is 9 swaps away")
    page.click("text=Solve it")
    expect(page.locator("#found input:enabled").first).to_have_value("o")
    fill("io")
    expect(page.locator("#way li")).to_have_count(10)
    expect(page.locator("[name=letters]")).to_have_value(letters)


def test_pasted_colors_show_as_they_are_solved_and_outlast_a_retyped_tile(page):
    tiles, squares = page.locator("#entry input"), iter(COLORS)
    square = "\n".join(
        "".join("⬜" if row % 2 and column % 2 else next(squares) for column in range(5))
        for row in range(5)
    ).translate(str.maketrans("GYB", "🟩🟨⬛"))
    type_in(page, LETTERS, "gq")
    for _ in range(2):
        tiles.first.tap()
    expect(page.locator("#typed-error")).to_contain_text("'q'")
    expect(page.locator("[name=colors]")).to_have_value("gq")
    for text in COLORS.replace("B", "x"), square:
        page.fill("[name=colors]", "")
        expect(tiles.first).to_have_attribute("data-color", "B")
        page.fill("[name=colors]", text)
        expect(tiles.first).to_have_attribute("data-color", "G")
        assert tiles.evaluate_all("all => all.map(x => x.dataset.color).join('')") == COLORS
    tiles.nth(1).tap()
    page.keyboard.type(LETTERS[1] + "   ", delay=KEY_MILLISECONDS)
    expect(page.locator("[name=colors]")).to_have_value(COLORS)
    page.click("text=Solve it")
    expect(page.locator("#answer")).to_have_text(SOLUTION)


def test_a_phone_with_the_rules_open_shows_the_warning_and_keeps_the_win(blank_page):
    page = blank_page
    page.set_viewport_size(PHONE)
    page.goto(LINK_1)
    expect(page.locator("#name")).to_have_text("5×5 #1")
    tap(page, [1, 5] * 8)
    expect(page.locator("text=Too few swaps")).to_be_in_viewport(ratio=0.9)
    letters = SOLUTION[:16] + SOLUTION[17] + SOLUTION[16] + SOLUTION[18:]
    page.goto(link_of(f"{letters} {SOLUTION} 2"))
    expect(page.locator("#name")).to_have_text("5×5 #2")
    page.evaluate("document.getElementById('board').scrollIntoView(false)")
    tap(page, [16, 17])
    page.wait_for_timeout(300)
    expect(page.locator("#verdict")).to_have_text("Solved with 5 stars")
    expect(page.locator("#name")).to_have_text("5×5 #2")


def test_forced_colors_keep_tiles_buttons_and_the_focus(page):
    page.emulate_media(forced_colors="active")
    styles = "(all, name) => [...new Set(all.map(x => getComputedStyle(x)[name]))]"
    assert len(page.locator("#board .tile").evaluate_all(styles, "backgroundColor")) == 3
    page.click("text=Type in a board")
    page.focus("nav a")
    for _ in range(15):
        page.keyboard.press("Tab")
        assert page.locator(":focus").evaluate_all(styles, "outlineStyle") in (["solid"], [])
    for address in page.url, "wordle":
        page.goto(address)
        expect(page.locator("main .tile").first).to_be_visible()
        assert page.locator("button, .tile").evaluate_all(styles, "borderTopWidth") == ["2px"]


def test_a_link_a_game_and_the_statistics_of_the_release_open_whole(page):
    released = json.loads((Path(__file__).parents[1] / "released/waffle-page.json").read_bytes())
    page.evaluate("text => localStorage.setItem('wordlesim-waffle', text)", released["storage"])
    page.goto("./")
    for part, texts in released["shown"].items():
        expect(page.locator(part)).to_have_text(texts)
    expect(page.locator("#contrast")).to_be_checked()
    page.goto(released["link"])
    expect(page.locator("#name")).to_have_text("5×5 #12")
    expect(page.locator("#verdict")).to_have_text("Solved with 3 stars")
    expect_moves(page, 12)
    expect(figures(page)).to_have_text(released["shown"]["#statistics dd"])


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


def test_a_cut_off_link_says_so_and_leaves_the_remembered_game(page):
    play(page, PATH[:2])
    page.goto(page.url[:-12])
    for _ in "in this tab", "in a new one":
        expect(page.locator("#message")).to_have_text(
            "This link is cut off or damaged. Ask for it again."
        )
        expect(page.locator("#name")).to_have_text("5×5 #1")
        expect_moves(page, 2)
        page.reload()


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
    expect(page.locator("#hint")).to_be_disabled()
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


def test_a_link_cut_anywhere_is_refused(page):
    script = """async (link) => {
        const { fromLink } = await import("/static/game.js");
        const read = (part) => { try { return [fromLink(part)]; } catch { return []; } };
        return [...link].flatMap((_, index) => read(link.slice(0, index + 1)));
    }"""
    for number, allowed in (1234, None), (None, 15), (7, 25), (None, None):
        old = link_of(f"{LETTERS} {SOLUTION} {number or ''} {allowed or ''}".strip())
        page.goto(old)
        page.wait_for_url("**/#2.*")
        whole = {"letters": LETTERS, "solution": SOLUTION, "number": number, "allowed": allowed}
        assert page.evaluate(script, page.evaluate("location.hash")) == [whole]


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


def test_board_number_zero_keeps_its_game(page: Page) -> None:
    page.goto(link_of(f"{LETTERS} {SOLUTION} 000000"))
    expect(page.locator("#name")).to_have_text("5×5 #0")
    play(page, PATH[:2])
    page.reload()
    expect_moves(page, 2)
    page.goto("./")
    expect_moves(page, 2)
    expect(page.locator("#name")).to_have_text("5×5 #0")
    expect(page.locator("#message")).to_be_empty()


def test_no_cut_of_a_released_dailys_link_passes_for_whole(page: Page) -> None:
    script = """async (link) => {
        const { fromLink } = await import("/static/game.js");
        const read = (part) => { try { return [fromLink(part)]; } catch { return []; } };
        const boards = [...link].flatMap((_, index) => read(link.slice(0, index + 1)));
        return boards.filter(({ solution, remark }) => solution.length === 21 && !remark);
    }"""
    link = link_of(f"{LETTERS} {SOLUTION} 001234")
    assert [board["number"] for board in page.evaluate(script, link)] == [1234]
    page.goto(link[:-7])
    expect(page.locator("#message")).to_contain_text("may be cut off")
    expect(page.locator("#board")).to_have_text(LETTERS)
