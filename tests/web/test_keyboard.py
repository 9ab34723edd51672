"""The referee's keys, in real Chromium."""

import pytest
from playwright.sync_api import expect
from web.pages import PHONE, answer, card, hit, open_sheet, use_real_dice


@pytest.fixture
def table(classic, server):
    classic("add Ann con=10 hpm=20", "add Bob hpm=40", "add Cy hpm=40")
    server.start()
    return classic


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def test_esc_in_a_prompt_empties_it_and_keeps_the_focus(table, open_page):
    referee = open_page()
    use_real_dice(referee)
    hit(referee, "2d6", "Bob")
    answer(referee, "2d6", "13")
    expect(referee.get_by_role("alert")).to_be_visible()
    press(referee, "Escape", "5", "Enter")
    expect(card(referee, "Bob")).to_contain_text("35/40")
    expect(referee.locator("#amount")).to_have_value("")


def test_t_in_either_case_goes_back_to_the_last_target(table, open_page):
    referee = open_page()
    press(referee, "Shift+T")
    expect(card(referee, "Ann").locator("input")).to_be_focused()
    press(referee, "ArrowRight", "3", "Enter")
    expect(card(referee, "Bob")).to_contain_text("37/40")
    expect(referee.locator("#amount")).to_have_value("")
    press(referee, "t")
    expect(card(referee, "Bob").locator("input")).to_be_focused()
    press(referee, "s")
    expect(referee.locator("#panel-title")).to_contain_text("Bob")
    press(referee, "Shift+T")
    expect(card(referee, "Bob").locator("input")).to_be_focused()


@pytest.mark.parametrize("screen", [{}, PHONE], ids=["laptop", "phone"])
def test_digits_hit_the_character_whose_sheet_is_open(table, open_page, screen):
    referee = open_page(**screen)
    open_sheet(referee, "Cy")
    press(referee, "1", "2", "Enter")
    expect(referee.locator("#panel .reading")).to_have_text("28/40")


def test_esc_after_an_undo_empties_the_hit_bar_at_once(table, open_page):
    referee = open_page()
    press(referee, "Control+z")
    expect(referee.locator("#notice")).to_contain_text("Undone")
    referee.get_by_label("Type of damage").fill("electrical")
    press(referee, "Escape")
    expect(referee.get_by_label("Type of damage")).to_have_value("")
