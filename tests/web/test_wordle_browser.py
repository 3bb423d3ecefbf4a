"""The Wordle page in real Chromium."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

import wordlesim as ws
from wordlesim import assistant

NYT = ws.Game("nyt-likely", "nyt-guesses")
SLOW = 30_000  # milliseconds, for a search on a busy machine
LOST = ["crane", "joker", "power", "boxer", "foyer", "hover"]


@pytest.fixture
def page(blank_page):
    blank_page.set_viewport_size({"width": 390, "height": 664})
    blank_page.goto("wordle")
    expect(blank_page.locator("#count")).to_have_text("3,158 words left")
    return blank_page


def expect_count(page, *rows, game=NYT):
    for row in rows:
        game = game.after(*row.split(":"))
    expect(page.locator("#count")).to_have_text(f"{len(game.candidates)} words left")
    return game


def type_keys(page, text):
    for key in text:
        page.keyboard.press({"<": "Backspace", "\n": "Enter"}.get(key, key), delay=30)


def tap_keys(page, keys):
    """With no wait between taps, so that those on neighbors count as double clicks."""
    for box in [page.locator(f"[data-key={key}]").bounding_box() for key in keys]:
        page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)


def expect_rows(page, rows):
    page.wait_for_url(lambda url: f"rows={rows}" in url.split("&"), timeout=2000)


def test_a_game_is_tapped_in_won_on_advice_and_reviewed(page):
    tap_keys(page, [*"wer", *["Backspace"] * 3, *"crane"])
    page.click("text=Show the best guesses")
    for place in 2, 5, 5:
        expect(page.locator("#waiting")).to_have_text("Confirm the colors first.")
        expect(page.locator("#count")).to_be_empty()
        page.get_by_label(f"row 1, letter {place}").tap()
    page.tap("#confirm")
    game = expect_count(page, "crane:BYBBG")
    assert "there" not in page.inner_text("body")
    best, first = assistant.advise(game, top=1)[0], page.locator("#ranking tbody tr").first
    expect(first).to_have_text(f"{best.word}100.0%{best.expected_guesses:.3f}", timeout=SLOW)
    box = first.bounding_box()
    assert box["y"] + box["height"] < page.locator("#keys").bounding_box()["y"]
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    first.locator("button").tap()
    page.get_by_label("Retype row 2").tap()
    tap_keys(page, "verge")
    page.tap("#review-view")
    expect(page.locator("#how")).to_contain_text("Did the last guess win?")
    page.tap("text=VERGE won")
    expect(page.locator("#totals")).to_contain_text("2/6", timeout=SLOW)
    expect(page).to_have_title("Wordle review")
    page.tap("#advice-view")
    expect(page.locator("#count")).to_contain_text("Solved")
    tap_keys(page, "moist")
    expect_rows(page, "crane:BYBBG,verge:GGGGG")
    assert "draft" not in page.url


def test_quick_clicks_on_neighboring_keys_all_count(page):
    page.click("#clear")
    for count, key in enumerate("werty", 1):
        page.hover(f"[data-key={key}]")
        page.mouse.down(click_count=count)
        page.mouse.up(click_count=count)
    page.keyboard.press("Enter")
    expect_rows(page, "werty:BBBBB")


def test_rows_are_corrected_by_keyboard_and_the_address_holds_everything(page):
    type_keys(page, "CRANE2moist\n")
    expect_count(page, "crane:BYBBB", "moist:BBBBB")
    page.get_by_label("Retype row 2").press("Enter")
    type_keys(page, "<m<<")
    expect_rows(page, "crane:BYBBB,moist:BBBBB")
    page.get_by_label("Retype row 1").press("Enter")
    type_keys(page, "brave55\n")
    expect_count(page, "brave:BYBBG", "moist:BBBBB")
    page.keyboard.press("ArrowDown")
    for key in "Tab", "Tab", "Enter":
        page.keyboard.press(key)
    expect_rows(page, "brave:BYBBG")
    page.focus("#rows")
    for key in "Tab", "Tab", "Tab", "Enter":
        page.keyboard.press(key)
    page.focus("#lists")
    page.select_option("#lists", "original")
    type_keys(page, "no1")
    page.reload()
    expect_count(page, "brave:BYBBG", game=ws.Game.wordle())
    expect(page.locator(".row.active")).to_contain_text("no")
    page.get_by_label("Retype row 1").click()
    advised = page.locator("#ranking button").first
    word = advised.text_content(timeout=SLOW)
    advised.click()
    expect_rows(page, f"{word}?BYBBG")
    page.go_back()
    expect_rows(page, "brave:BYBBG")
    page.check("#hard")
    page.goto("wordle")
    expect(page.locator("#hard")).to_be_checked()


def test_contradictions_slips_and_hard_mode_are_told(page):
    page.goto("wordle#rows=crane:GBBBB,fuzzy:BBBBB,cloud:BBBBB")
    expect(page.locator("#count")).to_have_text("Rows 1 and 3 contradict each other")
    expect(page.locator(".contradicts")).to_have_text(["✎crane×", "✎cloud×"])
    page.goto("wordle#rows=aahed:GGGGB,crane:BBYBY&mode=hard")
    expect(page.locator("#notes")).to_contain_text("'crane' breaks hard mode")
    page.goto("wordle#rows=qajaq:GGGGB")
    expect(page.locator("#count")).to_have_text("Check the colors: no word that we know fits")
    page.goto("wordle#rows=qajar:GGGGB")
    expect(page.locator("#notes")).to_contain_text("any accepted word")
    page.goto("wordle#rows=crane:BBYBY,beads:YYYBG")
    expect(page.locator("#count")).to_contain_text("Check the colors")
    expect(page.locator(".suspect").last).to_have_text("s")
    page.goto("wordle#rows=might:BGGGG,crane:BBBBB&mode=hard&view=result&answer=fight")
    expect(page.locator("#turns h3").last).to_contain_text("skill 0,", timeout=SLOW)


def test_the_links_of_the_release_open_with_their_meaning(page):
    links = Path(__file__).parents[1] / "released" / "wordle-links.txt"
    for line in links.read_text().splitlines():
        link, shown = line.split(" ", 1)
        page.goto(link)
        expect(page.locator("#standing")).to_contain_text(shown, timeout=SLOW)
        expect(page.locator("#hard")).to_be_checked(checked="mode=hard" in link)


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
    page.keyboard.type("crane11223344\n")
    first = page.locator("#ranking tbody tr").first
    expect(first).to_contain_text("could win", timeout=SLOW)
    with page.expect_response("**/wordle/advice"):
        held[0].continue_()
    page.wait_for_timeout(200)
    expect(first).to_contain_text("cran")


def test_a_lost_game_is_no_win_keeps_its_answer_and_is_copied_with_no_spoiler(page):
    page.click("#review-view")
    type_keys(page, "".join(LOST) + "\n")
    expect(page.locator("#error")).to_contain_text("Give the answer")
    page.tap("[name=answer]")
    type_keys(page, "MO")
    tap_keys(page, "ver")
    page.reload()
    expect(page.locator("[name=answer]")).to_have_value("mover")
    page.keyboard.press("Enter")
    found = assistant.review(NYT, "mover", LOST)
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
    assert not any(word in text.lower() for word in ["mover", *LOST, "tarse"])
    page.click("#link")
    assert page.evaluate("navigator.clipboard.readText()") == page.url
    page.click("#advice-view")
    expect(page.locator("#count")).to_contain_text("Out of guesses")
    expect_rows(page, ",".join(f"{turn.guess}:{turn.score}" for turn in found.turns))
    page.go_back()
    expect(page.locator("#totals")).to_have_text(totals, timeout=SLOW)
    for _ in LOST:
        page.get_by_label("Remove row 1").press("Enter")
    assert "answer" not in page.url


def test_a_won_game_goes_straight_to_its_review(page):
    page.goto("wordle#rows=crane:BBYBY,abbey:GGGGG")
    page.click("#review-view")
    expect(page.locator("#totals")).to_contain_text("2/6", timeout=SLOW)


def test_trouble_is_named(page):
    page.goto("wordle#rows=<img src=x>")
    expect(page.locator("#error")).to_contain_text("cut off or damaged")
    page.route("**/position", lambda route: route.abort(), times=1)
    type_keys(page, "crane1\n")
    expect(page.locator("text=cannot be reached")).to_be_in_viewport()
    page.click("text=Try again")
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
    expect(page.locator("#error")).to_contain_text("Give the answer")
    page.fill("[name=answer]", "abbey")
    page.click("text=Review it")
    expect(page.locator("#notes")).to_contain_text("row 1 do not fit", timeout=SLOW)
    expect(page.locator("#totals")).to_contain_text("Unfinished")
    page.click("#advice-view")
    expect_count(page, "crane:BYBBG", "moist:BBBBB")
    page.keyboard.type("verge1122334455")
    page.click("#review-view")
    expect(page.locator("#totals")).to_contain_text("3/6", timeout=SLOW)


def test_the_odds_say_how_many_past_answers_they_know(blank_page):
    blank_page.route("**/wordle/past", lambda route: route.fulfill(json={"count": 3}))
    blank_page.goto("wordle")
    expect(blank_page.locator("#odds")).to_contain_text("3 past answers")
