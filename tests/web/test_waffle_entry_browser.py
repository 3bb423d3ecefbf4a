"""Typing a board into the Waffle page, and correcting it."""

import pytest
from playwright.sync_api import Page, expect

from tests.plain_waffle import COLORS, LETTERS, SOLUTION
from tests.web.waffle_page import open_first_daily, play, type_in
from wordlesim import waffle

TWO_WAYS = "quaatdeusroedlghhbrue", "GGGBGBBBYBGYYBBYGBBBG"


@pytest.fixture
def page(blank_page):
    open_first_daily(blank_page)
    blank_page.click("text=Type in a board")
    return blank_page


def expect_form(page, **fields):
    for name, value in fields.items():
        expect(page.locator(f"#typed [name={name}]")).to_have_value(value)


def test_typing_stays_until_it_is_cleared(page):
    type_in(page, LETTERS, COLORS, "1", button="Play it")
    expect(page.locator("#score")).to_have_text("1 swap left")
    for size in "40", "21":
        page.select_option("[name=size]", size)
        page.reload()
        expect_form(page, size=size, letters=LETTERS, colors=COLORS, allowed="1")
    page.fill("[name=allowed]", "12")
    page.click("text=Play it")
    expect(page.locator("#score")).to_have_text("12 swaps left")
    page.click("#clear")
    expect(page.locator("#entry input").first).to_have_value("")
    page.reload()
    expect(page.locator("#score")).to_have_text("12 swaps left")
    expect_form(page, letters="", colors="", allowed="")


def test_a_slip_changes_no_size_and_a_whole_board_does(page):
    tiles = page.locator("#entry input")
    page.fill("[name=letters]", "f" + LETTERS)
    tiles.nth(1).press("z")
    expect_form(page, size="21", letters="fz" + LETTERS[1:])
    for letters, size in ("a" * 40, 40), ("a" * 39, 40), ("a" * 41, 40), (LETTERS, 21):
        page.fill("[name=letters]", letters)
        expect(tiles).to_have_count(size)
    page.select_option("[name=size]", "40")
    page.fill("[name=letters]", LETTERS[:-1])
    page.locator("[name=letters]").press_sequentially(LETTERS[-1])
    expect_form(page, size="40", letters=LETTERS)


def test_a_daily_colored_on_a_deluxes_grid_is_solved_at_its_own_size(page):
    page.fill("[name=letters]", LETTERS)
    page.fill("[name=colors]", "Y" + COLORS[1:])
    page.select_option("[name=size]", "40")
    page.locator("#entry input").first.press(" ")
    expect_form(page, colors=COLORS + "B" * 19)
    page.select_option("[name=size]", "21")
    page.click("text=Solve it")
    expect(page.locator("#answer")).to_have_text(SOLUTION)


def test_filled_gaps_outlast_a_reload(page):
    type_in(page, "vephriaroilmnyaieoece", "GGGBGYBBYYGBYBGBGBYBG")
    gaps = page.locator("#found input:enabled")
    page.locator("#found details").evaluate("panel => { panel.open = true; }")
    gaps.first.press("i")
    page.reload()
    page.click("text=Solve it")
    expect(gaps.first).to_have_value("i")


def test_either_of_two_solutions_can_be_played(page):
    type_in(page, *TWO_WAYS, button="Play it")
    expect(page.locator("#found")).to_contain_text("2 solutions fit")
    expect(page.locator("#found")).not_to_contain_text("adobe")
    expect(page.locator("#name")).to_have_text("5×5 #1")
    for number, solution in enumerate(waffle.solve(*TWO_WAYS), 1):
        page.click(f"text=Play toward solution {number}")
        expect(page.locator("#board")).to_have_text(TWO_WAYS[0])
        play(page, waffle.swaps(TWO_WAYS[0], solution))
        expect(page.locator("#score")).to_have_text("Solved")
    expect(page.locator("#words")).to_contain_text("adobe")


def test_a_mended_board_offers_both_its_solutions(page):
    type_in(page, "x" + TWO_WAYS[0][1:], TWO_WAYS[1], button="Play it")
    offers = page.locator("#found > button", has_text="is the letter Q")
    expect(offers).to_contain_text(["solution 1 of 2", "solution 2 of 2"])


@pytest.mark.parametrize(
    ("keys", "left"),
    [
        ("ArrowLeft Backspace", "ab?d"),
        ("ArrowLeft Backspace Backspace", "a??d"),
        ("ArrowLeft ArrowRight Delete", "abc"),
    ],
)
def test_a_tile_is_erased_however_it_was_reached(page, keys, left):
    page.fill("[name=letters]", "abcd")
    page.locator("#entry input").nth(3).focus()
    for key in keys.split():
        page.keyboard.press(key)
    expect_form(page, letters=left)


def test_the_grid_works_again_after_an_outage(page):
    first = page.locator("#entry input").first
    page.route("**/_page/*", lambda route: route.abort())
    page.fill("[name=letters]", "abc")
    page.fill("[name=colors]", "y g")
    expect(page.locator("#typed-error")).to_contain_text("cannot be reached")
    page.unroute("**/_page/*")
    first.press(" ")
    expect_form(page, colors="GG" + "B" * 19)
    expect(page.locator("#typed-error")).to_be_empty()


def test_a_key_that_is_no_letter_erases_nothing(page: Page) -> None:
    page.fill("[name=letters]", "abcd")
    page.locator("#entry input").nth(1).focus()
    page.keyboard.type("1.")
    expect_form(page, letters="abcd")


def test_one_swap_is_named_in_the_singular(page: Page) -> None:
    type_in(page, LETTERS, COLORS, "1", button="Play it")
    expect(page.locator("#name")).to_have_text("5×5, 1 swap")
