"""The referee and the players can see what has happened, and what is about to."""

import re
from itertools import combinations

import pytest
from playwright.sync_api import expect
from web.pages import answer, button, card, hit, open_sheet, use_real_dice

NARROW = {"width": 320, "height": 640}
WIDE = {"width": 1366, "height": 768}
ROBOT = "family=robot hpm=20 mstr=0"
BOXES = "all => all.map(one => ({...one.getBoundingClientRect().toJSON(), text: one.textContent}))"


def overlaps(locator):
    boxes = locator.evaluate_all(BOXES)
    assert len(boxes) > 1
    return [
        (a["text"], b["text"])
        for a, b in combinations(boxes, 2)
        if min(a["right"], b["right"]) - max(a["left"], b["left"]) > 1
        and min(a["bottom"], b["bottom"]) - max(a["top"], b["top"]) > 1
    ]


def fits(locator):
    return locator.evaluate("one => one.scrollWidth <= one.clientWidth")


def test_a_player_sees_her_roll_and_for_whom_the_table_waits(classic, server, open_page):
    classic("add Ann con=10 hpm=20", "add Bob con=10 hpm=20", "add Spy con=10 hpm=20 --referee")
    server.start()
    referee, ann, bob = open_page(), open_page("Ann", viewport=NARROW), open_page("Bob")
    use_real_dice(referee)
    hit(referee, "11", "Ann", "Bob", "Spy")
    answer(ann, "37 or less", "38")  # CON 10 + 3 × 9 HPS
    expect(ann.locator(".pause")).to_contain_text("Waiting for Bob and the referee")
    expect(ann.locator(".pause .lines")).to_contain_text("38")
    expect(ann.locator(".pause")).to_contain_text("Ann is stunned")
    expect(ann.locator(".pause")).to_be_in_viewport(ratio=1)
    answer(bob, "37 or less", "37")
    expect(ann.locator(".pause .eyebrow")).to_have_text("Waiting for the referee")
    answer(referee, "Spy", "1")
    expect(ann.locator(".pause")).to_be_hidden()
    expect(ann.locator("#own .status")).to_have_text("stunned")


def test_a_request_that_hangs_says_so(classic, server, open_page):
    classic("add Ann con=10 hpm=20")
    server.start()
    referee, phone, held = open_page(), open_page("Ann", viewport=NARROW), []
    use_real_dice(referee)
    hit(referee, "11", "Ann")
    phone.route("**/answer", lambda route: held.append(route))
    answer(phone, "37 or less", "20")
    expect(phone.locator("#busy")).to_be_in_viewport()
    held[0].continue_()
    expect(phone.locator("#own .reading")).to_have_text("9/20")
    expect(phone.locator("#busy")).to_be_hidden()


def test_a_phones_log_outlasts_secrets_and_has_pages(classic, server, open_page):
    classic("add Ann hpm=200", "add Spy hpm=200 --referee")
    classic(*(f"hit Ann {points}" for points in range(1, 13)))
    classic(*(f"set Ann notes=plot{number}" for number in range(16)), *["hit Spy 1"] * 16)
    server.start()
    phone = open_page("Ann", viewport=NARROW)
    expect(phone.locator("#events li").first).to_contain_text("takes 12 damage")
    phone.get_by_text("Everything so far").click()
    page = phone.locator("#log-page")
    expect(page).to_contain_text("takes 12 damage")
    button(phone, "Earlier").click()
    expect(page).to_contain_text("takes 1 damage")
    expect(page).not_to_contain_text("takes 12 damage")
    expect(page.locator("li").first).to_be_in_viewport()
    expect(button(phone, "Earlier")).to_be_hidden()
    classic("rest 3w")
    expect(page).to_contain_text("takes 3 damage")  # pushed on to this page by the rest
    button(phone, "Later").click()
    expect(page).to_contain_text("takes 12 damage")
    expect(phone.locator("main")).not_to_contain_text(re.compile("plot|Spy"))


def test_a_scrolled_log_comes_back_for_a_death(classic, server, open_page):
    classic("add Ann hpm=200", *["hit Ann 1"] * 14)
    server.start()
    logs = open_page().locator("#log"), open_page("Ann", viewport=NARROW).locator("#events")
    for log in logs:
        log.scroll_into_view_if_needed()
        assert log.evaluate("log => (log.scrollTop = log.scrollHeight, log.scrollTop)") > 0
    classic("hit Ann 300")
    for log in logs:
        expect(log.locator(".grave").first).to_be_in_viewport()


def test_an_ageing_choice_that_kills_says_so(revised, server, open_page):
    revised("add Old genus=feline age=65 hpm=20 con=1 awe=9 dex=9 int=9 pstr=1")
    server.start()
    referee, phone = open_page(), open_page("Old", viewport=NARROW)
    expect(card(referee, "Old")).to_contain_text("phone")
    button(referee, "Wait one year").click()  # d20 + CON 1 + level 1 cannot reach 24
    for page in (referee, phone):
        expect(page.locator(".options button", has_text="this kills")).to_contain_text(["CON", "STR"])
        expect(page.locator(".options .fatal")).to_have_count(2)


def test_odds_beside_heal_say_that_they_are_of_a_hit(classic, server, open_page):
    classic("add Zed family=alien hpm=20 hps=4")
    server.start()
    referee = open_page()
    card(referee, "Zed").locator("input").click()
    referee.locator("#amount").fill("1d6")
    expect(referee.locator("#odds")).to_have_text(re.compile(r"If hit:\s+injured 50.0%\s*dead 50.0%"))


def test_a_failed_repair_is_said_to_be_about_free_will(classic, server, open_page):
    classic(f"add Sal {ROBOT} hps=5")
    server.start()
    referee = open_page()
    open_sheet(referee, "Sal")
    referee.locator("#treat [name=amount]").fill("10")
    referee.get_by_label("Outcome").select_option(label="failure: it is repaired, and loses its free will")
    button(referee, "Repair").click()
    expect(referee.locator("#panel .vitals")).to_contain_text("15/20")
    expect(referee.locator("#panel .vitals")).to_contain_text("no free will")
    expect(referee.locator("#log")).not_to_contain_text("failure")


def test_a_long_skip_tells_of_stasis_and_robots_and_ages_stay_short(classic, server, open_page):
    classic("add Ann genus=feline age=20 hpm=20", "add Ice genus=feline age=20 hpm=9 stasis=yes")
    classic(f"add Sal {ROBOT}", "wait 4y", "wait 1u")
    server.start()
    referee = open_page()
    expect(referee.locator("#log")).to_contain_text("Ice: in stasis")
    expect(referee.locator("#log")).to_contain_text("Sal: unchanged")
    open_sheet(referee, "Ann")
    referee.get_by_text("Edit anything").click()
    expect(referee.locator("[name='field.age']")).to_have_value("24")
    assert not re.search(r"\d\.\d{4}", referee.locator("body").inner_text())
    referee.locator("[name='field.age']").fill("23")
    button(referee, "Save changes").click()
    expect(referee.locator("#log .entry").first).to_contain_text("age 24 → 23")


def test_a_long_skip_tells_of_tests_owed(hyperlite, server, open_page):
    body = "str=9 agi=9 end=9 int=9 age=33 anagathics=yes"
    hyperlite(f"add Ann {body}", f"add Bob {body}", "hit Bob 17", "wait 10y")  # past 34, 38 and 42
    server.start()
    summary = open_page().locator("#log .entry").first
    for name in ("Ann", "Bob"):
        expect(summary.locator("li", has_text=name).filter(has_text="owed")).to_contain_text(
            re.compile(r"\b3\b")
        )


def test_chart_labels_neither_overlap_nor_are_cut_off(classic, server, open_page):
    classic("add Zed family=alien hpm=90000 age=12000 stages=5,13,15300,19700,20100")
    server.start()
    phone = open_page("Zed", viewport=NARROW)
    phone.get_by_text("Your odds").click()
    expect(phone.locator(".chart")).to_have_count(2)
    for chart in phone.locator(".chart svg").all():
        assert not overlaps(chart.locator("text"))
        (frame,) = chart.evaluate_all(BOXES)
        for label in chart.locator("text").evaluate_all(BOXES):
            assert frame["left"] <= label["left"] < label["right"] <= frame["right"], label["text"]


def test_the_whole_clock_can_be_read(classic, server, open_page):
    classic("add Ann hpm=9", "set-clock 'Year 11050, day 200, 08:00'")
    server.start()
    for page in (open_page(), open_page(viewport=NARROW), open_page("Ann", viewport=NARROW)):
        assert fits(page.locator("#clock"))
        assert fits(page.locator("html"))
        assert not overlaps(page.locator(".top :is(.brand, #clock, button)"))


def test_print_keeps_scores_apart_and_shows_stasis_and_care(hyperlite, server, open_page):
    body = "str=12 agi=12 end=12 int=12"
    hyperlite(f"add Ann {body} care=2", f"add Bob {body} stasis=yes", "hit Ann 2", "hit Ann 2", "hit Ann 2")
    server.start()
    page = open_page()
    page.goto(server.link + "print")
    expect(page.locator(".sheet h2")).to_contain_text(["care 2", "in stasis"])
    for media, size in (("print", WIDE), ("screen", WIDE), ("screen", NARROW)):
        page.emulate_media(media=media)
        page.set_viewport_size(size)
        assert not overlaps(page.locator(".sheet :is(h2, dd)"))
        assert all(map(fits, page.locator("html, .sheet dd").all()))


@pytest.mark.parametrize(
    ("path", "form"),
    [
        ("do/treat", {"who": 1, "treatment": "attention"}),
        ("do/hit", {"who": 2, "amount": "1"}),
        ("do/wait", {"duration": "soon"}),
        ("do/add", {"name": "Ann"}),
    ],
)
def test_a_refusal_on_a_page_names_no_flag_or_command(hyperlite, server, path, form):
    body = "str=5 agi=5 end=5 int=5"
    hyperlite(f"add Ann {body}", f"add Bob {body} dead=yes", "hit Ann 11")
    refusal = server.start().ask(path, form)
    assert refusal.status == 422
    assert not re.search(r"--[a-z]|terminal|sickbay |\b(with|or|use) set\b", refusal.text)


def test_players_numbered_robots_are_of_the_party(classic, server, open_page):
    classic("add Ann hpm=20", f"add 'Unit 7' {ROBOT}", f"add 'Unit 9' {ROBOT}")
    classic("add Rat --count 2 --referee hpm=9")
    server.start()
    referee = open_page()
    button(referee, "Pick all: Party").click()
    expect(referee.locator(".card:has(:checked) .name")).to_have_text(["Ann", "Unit 7", "Unit 9"])


def test_visible_name_shows_nothing_of_her_health(classic, server, open_page):
    classic("add Ann hpm=20", "add Spy hpm=37 visible=full --referee")
    server.start()
    referee, phone = open_page(), open_page("Ann", viewport=NARROW)
    expect(phone.locator("#others li")).to_contain_text("37/37")
    open_sheet(referee, "Spy")
    referee.locator("#care").get_by_label("Other players see").select_option("name")
    expect(phone.locator("#others li")).to_have_text("Spy")
    drawn = phone.locator("#others").inner_html()
    classic("hit Spy 99", "hit Ann 1")
    expect(phone.locator("#own .reading")).to_have_text("19/20")
    assert phone.locator("#others").inner_html() == drawn
    assert "is-" not in drawn


def test_no_box_is_small_enough_for_ios_to_zoom(sickbay, server, open_page):
    def small_boxes(page):
        sizes = (
            "all => all.filter(one => parseFloat(getComputedStyle(one).fontSize) < 16).map(one => one.name)"
        )
        return page.locator("input:not([type=hidden]), select, textarea").evaluate_all(sizes)

    sickbay("new --rules exp-classic --sample")
    server.start()
    referee, phone = open_page(viewport=NARROW), open_page("Tabitha", viewport=NARROW)
    for opener in ("Sheet of Ferrule", "Add", "Campaign", "Rest or wait…"):
        with referee.expect_response("**/panel/*"):
            button(referee, opener).click()
        expect(referee.locator("#panel input").first).to_be_attached()
        assert not small_boxes(referee)
        assert fits(referee.locator("html"))
        button(referee, "Close").click()
    use_real_dice(referee)
    hit(referee, "14", "Tabitha")
    for page in (referee, phone):
        expect(page.locator(".question")).to_be_visible()
        assert not small_boxes(page)


def test_both_themes_do_without_light_dark(classic, server, open_page):
    server.start()
    page = open_page(color_scheme="dark")
    styles = page.evaluate("[...document.styleSheets].map(sheet => new URL(sheet.href).pathname)")
    assert not [path for path in (*styles, "/static/phone.css") if "light-dark(" in server.ask(path).text]
    brightness = (
        "getComputedStyle(document.body).backgroundColor.match(/\\d+/g).reduce((a, b) => +a + +b) / 3"
    )
    assert page.evaluate(brightness) < 60
    button(page, "Switch between light and dark").click()
    assert page.evaluate(brightness) > 200
