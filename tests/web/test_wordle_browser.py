"""The Wordle page in real Chromium."""

import pytest
from playwright.sync_api import expect

import wordlesim as ws
from wordlesim import assistant

NYT = ws.Game("nyt-likely", "nyt-guesses")
SLOW = 30_000  # milliseconds, for a search on a busy machine


@pytest.fixture
def page(blank_page):
    blank_page.goto("wordle")
    expect(blank_page.locator("#count")).to_have_text("3,158 words left")
    return blank_page


def expect_count(page, *rows, game=NYT):
    for row in rows:
        game = game.after(*row.split(":"))
    expect(page.locator("#count")).to_have_text(f"{len(game.candidates)} words left")
    return game


def test_a_guess_is_tapped_in_and_advice_waits_to_be_asked_for(page):
    for key in [*"crax", "Backspace", *"ne"]:
        page.tap(f"[data-key={key}]")
    for place in 2, 5, 5:
        page.get_by_label(f"row 1, letter {place}").tap()
    game = expect_count(page, "crane:BYBBG")
    expect(page.get_by_label("E, green, row 1, letter 5")).to_be_visible()
    assert "there" not in page.inner_text("body")
    page.click("text=Show the words left")
    expect(page.locator("#likeliest")).to_contain_text("Commonest first: there where")
    page.click("text=Show the best guesses")
    best, first = assistant.advise(game, top=1)[0], page.locator("#ranking tbody tr").first
    expect(first).to_have_text(f"{best.word}100.0%{best.expected_guesses:.3f}", timeout=SLOW)
    first.locator("button").click()
    expect(page.locator("#rows")).to_contain_text(best.word)
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_rows_are_changed_by_keyboard_and_the_address_holds_them(page):
    page.keyboard.type("CRANE2\nmoist")
    expect_count(page, "crane:BYBBB", "moist:BBBBB")
    page.get_by_label("Retype row 1").press("Enter")
    page.keyboard.type("brave\n")
    expect_count(page, "brave:BYBBB", "moist:BBBBB")
    page.get_by_label("Remove row 1").press("Enter")
    page.select_option("#lists", "original")
    page.reload()
    expect_count(page, "moist:BBBBB", game=ws.Game.wordle())
    page.go_back()
    page.go_back()
    expect_count(page, "brave:BYBBB", "moist:BBBBB")
    for _ in range(5):
        page.keyboard.press("Backspace")
    expect_count(page, "brave:BYBBB")


def test_contradictions_widening_and_hard_mode_are_told(page):
    page.goto("wordle#rows=crane:GBBBB,fuzzy:BBBBB,cloud:BBBBB")
    expect(page.locator("#count")).to_have_text("Rows 1 and 3 contradict each other")
    expect(page.locator(".contradicts")).to_have_text(["✎crane×", "✎cloud×"])
    page.goto("wordle#rows=aahed:GGGGB,crane:BBYBY&mode=hard")
    expect(page.locator("#notes")).to_contain_text("'crane' breaks hard mode")
    page.goto("wordle#rows=qajaq:GGGGB")
    expect(page.locator("#count")).to_have_text("No word that we know fits")
    page.goto("wordle#rows=qajar:GGGGB")
    expect(page.locator("#notes")).to_contain_text("any accepted word")


def test_a_bound_shows_as_one(page):
    page.goto("wordle#rows=qajaq:BBBBB")
    page.click("text=Show the best guesses")
    expect(page.locator("#ranking tbody tr").first).to_contain_text("≤", timeout=SLOW)
    expect(page.locator("#legend")).to_contain_text("did not finish")


def test_a_slow_answer_shows_that_it_is_coming_and_overwrites_nothing(page):
    held = []
    page.route("**/wordle/advice", lambda route: held.append(route), times=1)
    with page.expect_request("**/wordle/advice"):
        page.click("text=Show the best guesses")
    expect(page.locator("#waiting")).to_contain_text("Searching")
    page.keyboard.type("crane11223344")
    first = page.locator("#ranking tbody tr").first
    expect(first).to_contain_text("could win", timeout=SLOW)
    with page.expect_response("**/wordle/advice"):
        held[0].continue_()
    page.wait_for_timeout(200)
    expect(first).to_contain_text("cran")


def test_a_lost_game_is_reviewed_and_copied_with_no_spoiler(page):
    guesses = ["crane", "joker", "power", "boxer", "foyer", "hover"]
    page.click("#review-view")
    page.keyboard.type("".join(guesses))
    page.fill("[name=answer]", "MOVER")
    page.keyboard.press("Enter")
    found = assistant.review(NYT, "mover", guesses)
    totals = f"X/6, skill {found.skill:.0f}, luck {found.luck:.0f}"
    expect(page.locator("#totals")).to_have_text(totals, timeout=SLOW)
    page.reload()
    expect(page.locator("#lesson")).to_contain_text("The game was lost", timeout=SLOW)
    bars = page.locator("#turns svg").first.locator("rect")
    expect(bars).to_have_count(len(NYT.split("crane")))
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.click("#brag")
    text = page.evaluate("navigator.clipboard.readText()")
    assert (totals in text, "⬛🟩🟩🟩🟩" in text) == (True, True)
    assert not any(word in text.lower() for word in ["mover", *guesses, "tarse"])


def test_a_won_game_goes_straight_to_its_review(page):
    page.goto("wordle#rows=crane:BBYBY,abbey:GGGGG")
    page.click("#review-view")
    expect(page.locator("#totals")).to_contain_text("2/6", timeout=SLOW)


def test_trouble_is_named(page):
    page.goto("wordle#rows=<img src=x>")
    expect(page.locator("#error")).to_contain_text("cut off or damaged")
    page.route("**/position", lambda route: route.abort(), times=1)
    page.keyboard.type("crane")
    expect(page.locator("text=cannot be reached")).to_be_in_viewport()
    page.keyboard.type("1")
    expect_count(page, "crane:YBBBB")
    expect(page.locator("#error")).to_be_empty()


def test_the_pages_link_to_each_other_and_share_their_colors(page):
    page.check("#contrast")
    page.click("nav a")
    expect(page.locator("#rules")).to_contain_text("in orange")
    expect(page.locator("#rules")).to_be_visible()
    page.click("nav a")
    expect(page.locator("#contrast")).to_be_checked()


def test_a_review_neither_invents_a_win_nor_changes_the_players_colors(page):
    page.goto("wordle#rows=crane:BYBBG,moist:BBBBB&view=review")
    page.click("text=Review it")
    expect(page.locator("#error")).to_contain_text("give the answer")
    page.fill("[name=answer]", "abbey")
    page.click("text=Review it")
    expect(page.locator("#notes")).to_contain_text("row 1 do not fit", timeout=SLOW)
    expect(page.locator("#totals")).to_contain_text("Unfinished")
    page.click("#advice-view")
    expect_count(page, "crane:BYBBG", "moist:BBBBB")
    page.keyboard.type("verge1122334455")
    page.click("#review-view")
    expect(page.locator("#totals")).to_contain_text("3/6", timeout=SLOW)


def test_enter_after_the_keys_on_the_screen_presses_no_button(page):
    page.click("#clear")
    for key in "crane":
        page.click(f"[data-key={key}]")
    page.keyboard.press("Enter")
    expect_count(page, "crane:BBBBB")
