"""Both pages as a phone may get them: on plain http, in an older browser, over a poor network."""

import pytest
from playwright.sync_api import Page, expect

from tests.plain_waffle import COLORS, LETTERS, SOLUTION
from tests.web.waffle_page import LINK_1, type_in

LACKS = "delete Navigator.prototype.clipboard; delete Element.prototype.checkVisibility;"
FAILURES = {
    "500": lambda route: route.fulfill(status=500, json={"error": "It broke."}),
    "502": lambda route: route.fulfill(status=502, body="<h1>Bad Gateway</h1>"),
    "hung": lambda route: None,
}


def pasted(page):
    page.evaluate("document.body.append(document.createElement('textarea'))")
    field = page.locator("body > textarea")
    field.press("ControlOrMeta+v")
    return field.input_value()


def test_waffle_copies_without_the_newer_interfaces(blank_page):
    page = blank_page
    page.add_init_script(LACKS)
    page.goto(LINK_1)
    page.click("#share")
    expect(page.locator("#message")).to_have_text("The link to this board is copied.")
    expect(page.locator("#share")).to_be_focused()
    assert pasted(page) == page.url


def test_wordle_shows_and_copies_without_the_newer_interfaces(blank_page):
    page = blank_page
    page.add_init_script(LACKS)
    page.goto("wordle")
    expect(page.locator("#count")).to_contain_text("words left")
    page.keyboard.type("crane")
    page.click("#won")
    page.click("#review-view")
    page.click("#brag")
    expect(page.locator("#copied")).to_have_text("Your result is copied.")
    assert "🟩🟩🟩🟩🟩" in pasted(page)


@pytest.mark.parametrize("failure", FAILURES)
def test_a_failed_request_can_be_tried_again(blank_page, failure):
    page = blank_page
    page.clock.install()

    def fail_and_retry(route, action):
        page.route(f"**/_page/{route}", FAILURES[failure], times=1)
        with page.expect_request(f"**/_page/{route}"):
            action()
        if failure == "hung":
            page.clock.fast_forward("02:00")
        retry = page.get_by_role("button", name="Try again")
        expect(retry).to_be_in_viewport()
        retry.click()
        expect(retry).to_be_hidden()

    fail_and_retry("position", lambda: page.goto(LINK_1))
    expect(page.locator("#name")).to_have_text("5×5 #1")
    fail_and_retry("solve", lambda: type_in(page, LETTERS, COLORS))
    expect(page.locator("#answer")).to_have_text(SOLUTION)
    fail_and_retry("wordle/position", lambda: page.goto("wordle"))
    expect(page.locator("#count")).to_contain_text("words left")


def test_the_options_show_what_is_in_use_after_going_back(blank_page: Page) -> None:
    page = blank_page
    page.goto("wordle")
    page.check("#hard")
    page.click("nav a")
    page.check("#contrast")
    page.evaluate("history.go(-2)")
    expect(page.locator("#count")).to_contain_text("words left")
    expect(page.locator("#contrast")).to_be_checked()
    expect(page.locator("#hard")).not_to_be_checked()
    page.check("#labels")
    page.evaluate("history.go(2)")
    expect(page.locator("#score")).to_contain_text("swaps left")
    expect(page.locator("#labels")).to_be_checked()
