"""The Wordle page in real Chromium."""

from pathlib import Path

import pytest
from playwright.sync_api import Page, expect

import wordlesim as ws
from wordlesim import assistant
from wordlesim.assistant._odds import read_past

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


def shown_colors(page):
    colors = page.eval_on_selector_all(
        "#rows .row",
        "rows => rows.map(row => [...row.children].map(tile => tile.dataset.color).join(''))",
    )
    return [row for row in colors if row]


def scores(guesses, answer):
    return [str(ws.score(guess, answer)) for guess in guesses]


def expect_above_the_keys(page, selector):
    box = page.locator(selector).bounding_box()
    assert -1 <= box["y"] <= page.locator("#keys").bounding_box()["y"] - box["height"] + 1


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
    expect_rows(page, "crane:BYBBG,verge?BBBBB")
    assert shown_colors(page) == ["BYBBG", "GGGGG"]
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
    expect_rows(page, f"brave:BYBBG,{word}?BBBBB")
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
    assert shown_colors(page) == [str(turn.score) for turn in found.turns]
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
    page.fill("[name=answer]", "")
    page.click("#rows")
    page.keyboard.type("verge1122334455")
    page.click("#review-view")
    expect(page.locator("#totals")).to_contain_text("3/6", timeout=SLOW)


def test_backspace_stops_at_a_confirmed_row(page):
    page.goto("wordle#v=3&best=true&rows=crane?BYBBG")
    page.tap("#confirm")
    tap_keys(page, [*"mo", *["Backspace"] * 3])
    expect_count(page, "crane:BYBBG")
    advised = page.locator("#ranking button").first
    word = advised.text_content(timeout=SLOW)
    advised.tap()
    expect_rows(page, f"crane:BYBBG,{word}?BBBBB")
    tap_keys(page, [*["Backspace"] * 7, *"moist"])
    expect_rows(page, "crane:BYBBG,moist?BBBBB")


def test_a_win_can_be_taken_back(page):
    guesses = ["crane", "joker", "power", "foyer", "hover", "boxer"]
    page.click("#review-view")
    page.keyboard.type("".join(guesses))
    page.tap("text=BOXER won")
    expect(page.locator("#totals")).to_contain_text("6/6", timeout=SLOW)
    won = page.url
    page.fill("[name=answer]", "mover")
    expect(page.locator("#won")).to_be_hidden()
    page.tap("#advice-view")
    expect(page.locator("#count")).to_contain_text("Out of guesses")
    assert shown_colors(page) == scores(guesses, "mover")
    page.goto(won)
    page.get_by_label("Retype row 6").tap()
    tap_keys(page, "rover")
    expect(page.locator("#won")).to_have_text("ROVER won")
    expect(page.locator("#won")).to_be_visible()
    assert shown_colors(page) == []
    page.goto(won)
    page.get_by_label("Remove row 6").tap()
    assert shown_colors(page) == []


def test_a_win_is_offered_only_where_nothing_contradicts_it(page):
    for state, is_offered in [
        ("boxer?BBBBB", True),
        ("boxer?BGBGG", False),
        ("boxer?BBBBB&view=review&answer=bo", True),
        ("boxer?BBBBB&view=review&answer=mo", False),
        ("boxer?BBBBB&view=review&answer=mover", False),
        ("boxer:BBBBB&view=review", False),
    ]:
        page.goto(f"wordle#v=3&rows={state}")
        expect(page.locator("#won")).to_be_visible(visible=is_offered)
    page.goto("wordle#v=3&rows=boxer:GGGGG&answer=mover")
    expect(page.locator("#count")).to_have_text("Check the colors: the answer is another word")


def test_colors_follow_the_answer_and_a_fixed_color_keeps_it(page):
    page.goto("wordle#v=3&rows=crane:BYBBG,joker?BBBBB,moist?BBBBB&view=result&answer=movie")
    expect(page.locator("#totals")).to_contain_text("Unfinished", timeout=SLOW)
    page.tap("#advice-view")
    assert shown_colors(page) == ["BYBBG", *scores(["joker", "moist"], "movie")]
    page.fill("[name=answer]", "hover")
    expect(page.locator("#notes")).to_contain_text("row 1 do not fit")
    for _ in range(2):
        page.get_by_label("row 1, letter 5").tap()
    page.tap("#confirm")
    expect_count(page, "crane:BYBBY", "joker:BGBGG", "moist:BGBBB")
    expect(page.locator("[name=answer]")).to_have_value("hover")
    page.get_by_label("row 3, letter 2").tap()
    assert shown_colors(page) == ["BYBBY", "BGBGG", "BBBBB"]


def test_the_page_scores_as_the_library_does(page):
    words = ["abbey", "babes", "kebab", "eerie", "geese", "speed", "erase", "llama", "allay"]
    found = page.evaluate(
        """async (words) => {
            const { score } = await import("/static/wordle-game.js");
            return words.map((answer) => words.map((guess) => score(guess, answer)));
        }""",
        words,
    )
    assert found == [scores(words, answer) for answer in words]


def test_past_answers_are_used_until_other_lists_are_chosen(page, app, monkeypatch):
    monkeypatch.setattr("wordlesim.assistant._daily._REVIEW_SECONDS", 0.05)
    app.config["WORDLE_PAST"] = read_past(["cigar", "rebut", "cigar"])
    page.check("#hard")
    page.goto("wordle")
    expect(page.locator("#lists")).to_have_value("odds")
    expect(page.locator("#odds")).to_contain_text("2 past answers")
    page.uncheck("#hard")
    page.keyboard.type("cigar")
    page.tap("text=CIGAR won")
    page.tap("#review-view")
    expect(page.locator("#notes")).to_contain_text("reviewed as a repeat", timeout=SLOW)
    page.select_option("#lists", "nyt")
    expect(page.locator("#count")).to_contain_text("1/6", timeout=SLOW)
    expect(page.locator("#notes")).to_be_empty()
    for link in "wordle", "wordle#v=2&rows=crane:BYBBG":
        page.goto(link)
        expect(page.locator("#count")).to_contain_text("words left")
        expect(page.locator("#lists")).to_have_value("nyt")


def test_an_unfinished_review_is_finished_on_a_phone(page):
    page.click("#review-view")
    tap_keys(page, "craneab")
    page.tap("text=Review it")
    expect(page.locator("#error")).to_have_text("Row 2 is not finished.")
    page.fill("[name=answer]", "abbey")
    expect(page.locator("#rows .row").nth(1)).to_contain_text("ab")
    page.keyboard.press("Enter")
    expect(page.locator("#rows")).to_be_focused()
    expect(page.locator("#totals")).to_contain_text("Unfinished", timeout=SLOW)
    tap_keys(page, [*"abbey", "Enter"])
    expect(page.locator("#totals")).to_contain_text("2/6", timeout=SLOW)
    expect(page.locator("#keys")).to_be_hidden()


def test_keys_bring_their_row_into_view_wherever_the_focus_is(page):
    page.goto("wordle#v=3&rows=crane:BYBBG,moist:BBBBB&at=1&left=true&best=true")
    page.locator("#ranking button").first.wait_for(timeout=SLOW)
    page.check("#labels")
    expect(page.locator("#rows .row").first).not_to_be_in_viewport()
    tap_keys(page, "v")
    expect_above_the_keys(page, ".row.active")
    page.keyboard.press("Backspace")
    page.uncheck("#labels")
    page.keyboard.press("ArrowUp")
    expect_above_the_keys(page, ".row.current")
    page.keyboard.press("1")
    expect_rows(page, "crane?YYBBG,moist:BBBBB")
    page.keyboard.press("ArrowDown")
    expect(page.locator("#how")).to_contain_text("The keys 1 to 5 are on MOIST")


def test_an_unlisted_answer_has_its_count_and_its_end(page):
    rows = [f"{guess}:{colors}" for guess, colors in zip(LOST, scores(LOST, "qajaq"), strict=True)]
    page.goto("wordle#v=3&rows=qajar:GGGGB")
    expect(page.locator("#count")).to_contain_text("1 word left. Check the colors")
    page.goto(f"wordle#v=3&rows={','.join(rows[:5])},qajar:GGGGB")
    expect(page.locator("#count")).to_contain_text("Out of guesses, with 1 word left")


def test_the_page_works_in_an_old_browser_on_plain_http_through_server_faults(blank_page):
    page = blank_page
    page.add_init_script(
        """delete Element.prototype.checkVisibility;
        delete Navigator.prototype.clipboard;
        addEventListener("copy", ({ target }) => (window.copied = target.value));"""
    )
    page.clock.install()
    page.route("**/past", lambda route: route.fulfill(status=502, body="<h1>502</h1>"), times=1)
    page.route("**/position", lambda route: route.fulfill(status=500, json={"error": "!"}), times=1)
    page.route("**/review", lambda route: None, times=1)
    page.goto("wordle#v=3&rows=crane:BBYBY,abbey:GGGGG")
    page.tap("#retry")
    expect(page.locator("#error")).to_have_text("!")
    page.tap("#retry")
    expect(page.locator("#count")).to_contain_text("Solved")
    with page.expect_request("**/review"):
        page.tap("#review-view")
    page.clock.fast_forward(31_000)
    page.tap("#retry")
    page.click("#link", timeout=SLOW)  # so soon after the last, a tap could count as a double tap
    expect(page.locator("#copied")).to_contain_text("is copied")
    assert page.evaluate("window.copied") == page.url


@pytest.mark.parametrize("width", [667, 844])
def test_a_phone_on_its_side_shows_the_keys_with_the_row(page: Page, width: int) -> None:
    page.set_viewport_size({"width": width, "height": 320})
    for letter in "cran":
        page.tap(f"[data-key={letter}]")
        expect(page.locator("#keys")).to_be_in_viewport(ratio=0.99)
        expect_above_the_keys(page, ".row.active")


def test_a_finished_row_brings_its_buttons_out_from_behind_the_keys(page: Page) -> None:
    page.set_viewport_size({"width": 375, "height": 553})
    page.keyboard.type("".join(LOST))
    expect_above_the_keys(page, "#confirm")
    expect_above_the_keys(page, ".row.current")


def test_backspace_mends_a_guess_in_a_review_that_has_its_answer(page: Page) -> None:
    page.goto("wordle#v=3&rows=crane:BBYBY&view=review&answer=abbey")
    type_keys(page, "abbes<y")
    expect_rows(page, "crane:BBYBY,abbey?BBBBB")
    type_keys(page, "<" * 7)
    expect_rows(page, "crane:BBYBY")
    expect(page.locator("[name=answer]")).to_have_value("abbey")


def test_a_complaint_goes_once_the_player_acts_on_it(page: Page) -> None:
    page.click("#review-view")
    type_keys(page, "cranea\n")
    expect(page.locator("#error")).to_have_text("Row 2 is not finished.")
    type_keys(page, "<")
    expect(page.locator("#error")).to_be_empty()


def test_the_offer_to_try_again_outlasts_a_typed_letter(page: Page) -> None:
    page.route("**/position", lambda route: route.abort(), times=1)
    type_keys(page, "crane\n")
    expect(page.locator("#retry")).to_be_visible()
    type_keys(page, "m")
    expect(page.locator("#retry")).to_be_visible()


@pytest.mark.parametrize("ending", ["answer=mover", "won=true"])
def test_a_reviews_link_that_is_cut_never_opens_as_another_game(page: Page, ending: str) -> None:
    script = """async (link) => {
        const { fromAddress } = await import("/static/wordle-address.js");
        const games = [...link].map((_, index) => fromAddress(link.slice(0, index + 1)));
        return games.filter((game) => game?.rows.length).map((game) => ({ ...game, at: 0 }));
    }"""
    rows = "crane:BYBBY,boxer?BBBBB"
    page.goto(f"wordle#v=3&rows={rows}&{ending}&mode=hard&lists=original&at=1")
    page.click("#review-view")
    *cut, whole = page.evaluate(script, page.evaluate("location.hash"))
    assert whole["view"] == "result"
    assert cut == [whole] * len(cut)


@pytest.mark.parametrize("version", ["", "v=2&", "v=3&"])
def test_a_reviews_link_that_is_cut_in_its_answer_is_refused(page: Page, version: str) -> None:
    page.check("#hard")
    page.goto(f"wordle#{version}rows=crane:BBBBB&view=result&answer=mo")
    expect(page.locator("#error")).to_contain_text("cut off or damaged")
    expect(page.locator("#hard")).to_be_checked()
