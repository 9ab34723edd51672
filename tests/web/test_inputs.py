"""What she entered counts, and nothing else does, in real Chromium."""

import os

import pytest
from playwright.sync_api import expect
from web.pages import PHONE, answer, button, card, hit, open_sheet, place, use_real_dice

either_screen = pytest.mark.parametrize("screen", [{}, PHONE], ids=["laptop", "phone"])


@pytest.fixture
def table(classic, server):
    classic("add Ann con=10 hpm=20", "add Bob hpm=40")
    server.start()
    return classic


def centre(locator):
    box = locator.bounding_box()
    return round(box["x"] + box["width"] / 2), round(box["y"] + box["height"] / 2)


def test_a_prompt_asks_for_the_bare_dice(table, open_page):
    referee = open_page()
    use_real_dice(referee)
    hit(referee, "2d6+3", "Bob")
    answer(referee, "roll 2d6 for damage (just the dice: Sickbay works out 2d6+3)", "7")
    expect(card(referee, "Bob")).to_contain_text("30/40")


def test_roll_the_rest_keeps_the_die_typed_and_a_space_rolls_nothing(table, server, open_page):
    referee, phone = open_page(), open_page("Ann", **PHONE)
    use_real_dice(referee)
    hit(referee, "d1000", "Bob")
    answer(referee, "for damage", " ")
    expect(referee.locator(".question :invalid")).to_be_focused()
    question = referee.locator(".question [name=question]").input_value()
    assert server.ask("answer", {"question": question, "value": " "}).status == 422
    referee.keyboard.type("3")
    button(referee, "Roll the rest").click()
    expect(card(referee, "Bob")).to_contain_text("37/40")

    hit(referee, "11", "Ann")
    answer(phone, "37 or less", " ")
    phone.keyboard.type("38")
    button(phone, "Roll the rest").tap()
    expect(phone.locator("#own .status")).to_have_text("stunned")
    expect(phone.locator("#events")).to_contain_text("38")


@pytest.mark.parametrize("player", [None, "Ilse"])
def test_roll_the_rest_keeps_the_dice_placed(hyperlite, server, open_page, player):
    hyperlite("add Ilse str=6 agi=5 end=9", "hit Ilse 1 --choose start=END")
    hyperlite.asks("hit Ilse 2D --roll damage=6+5 --ask")
    server.start()
    page = open_page(player, **PHONE)
    place(page, 1, "STR")
    place(page, 2, "AGI")
    button(page, "Roll the rest").tap()
    expect(page.locator(".question")).to_have_count(0)
    assert hyperlite.health("Ilse") == ("unconscious", (0, 0, 8))


def test_ctrl_z_in_an_emptied_box_brings_back_the_text(table, open_page):
    referee = open_page()

    def empty_and_undo(box):
        box.press_sequentially("7")
        box.press("Backspace")
        box.press("Control+z")
        expect(box).to_have_value("7")

    empty_and_undo(referee.locator("#amount"))
    empty_and_undo(referee.locator("#line"))
    button(referee, "Add").click()
    empty_and_undo(referee.get_by_label("Name", exact=True))
    referee.get_by_label("How many").press("Control+z")
    button(referee, "Close").click()
    use_real_dice(referee)
    expect(referee.locator("#undo")).to_have_text("Undo add Bob")


@either_screen
def test_add_keeps_its_form_until_the_character_has_joined(table, open_page, screen):
    referee = open_page(**screen)
    use_real_dice(referee)
    button(referee, "Add").click()
    referee.get_by_label("Name", exact=True).fill("Cy")
    referee.get_by_label("HPM").fill("3d6")
    button(referee, "Add to the roster").click()
    button(referee, "Cancel").click()
    expect(referee.locator(".question")).to_have_count(0)
    expect(referee.get_by_label("Name", exact=True)).to_have_value("Cy")
    button(referee, "Add to the roster").click()
    answer(referee, "3d6", "11")
    expect(referee.locator("#panel")).to_be_empty()
    expect(card(referee, "Cy")).to_contain_text("11/11")


@either_screen
def test_every_quick_click_on_undo_or_the_clock_counts(table, open_page, screen):
    table("hit Bob 1", "hit Bob 2", "hit Bob 4", "hit Bob 8")
    referee = open_page(**screen)
    referee.mouse.click(*centre(referee.locator("#undo")), click_count=3)
    expect(referee.locator("#undo")).to_have_text("Undo hit Bob for 1")
    expect(card(referee, "Bob")).to_contain_text("39/40")
    referee.mouse.click(*centre(referee.locator("#redo")), click_count=2)
    expect(card(referee, "Bob")).to_contain_text("33/40")
    referee.mouse.click(*centre(button(referee, "Wait one minute")), click_count=3)
    expect(referee.locator("#clock")).to_have_text("Day 1, 00:03:00")


@either_screen
def test_the_buttons_stay_under_the_pointer(table, open_page, screen):
    table("add 'Wilhelmina Featherstonehaugh the Younger' hpm=30")
    referee = open_page(**screen)

    def places():
        buttons = referee.locator(".time button, #steps button, .hit-line button:visible")
        return [centre(one) for one in buttons.all()]

    before = places()
    button(referee, "Pick all: Party").click()
    assert places() == before
    referee.locator("#amount").fill("4d12")
    expect(referee.locator("#odds p")).to_have_count(3)
    assert places() == before
    hit_button = button(referee, "Hit")
    referee.locator("#amount").fill("1")
    hit_button.click()
    expect(card(referee, "Bob")).to_contain_text("39/40")
    assert places() == before
    table("wait 1000y", "wait 1min", "undo")
    expect(referee.locator("#redo")).to_be_enabled()
    assert places() == before


def test_nothing_is_left_over_for_the_next_action(table, open_page):
    table("hit Bob 20")
    referee = open_page()
    kind = referee.get_by_label("Type of damage")
    kind.fill("electrical")
    referee.keyboard.press("Escape")
    expect(kind).to_have_value("")
    kind.fill("electrical")
    hit(referee, "1", "Bob")
    expect(kind).to_have_value("")

    open_sheet(referee, "Bob")
    referee.get_by_label("Outcome").select_option("success")
    referee.get_by_label("Bonus").fill("30")
    button(referee, "Quick-fix").click()
    expect(referee.locator("#undo")).to_contain_text("quick-fix")
    expect(referee.get_by_label("Outcome")).to_have_value("")
    expect(referee.get_by_label("Bonus")).to_have_value("")


def test_saving_what_is_unchanged_keeps_redo(table, open_page):
    table("hit Bob 3", "undo")
    referee = open_page()
    button(referee, "Campaign").click()
    with referee.expect_response("**/do/house") as saved:
        button(referee, "Save house rules").click()
    assert saved.value.ok
    expect(referee.locator("#panel")).to_be_empty()
    referee.locator("#redo").click()
    expect(card(referee, "Bob")).to_contain_text("37/40")


@either_screen
def test_moving_the_clock_asks_what_to_do_about_an_open_roll(table, open_page, screen):
    referee, phone = open_page(**screen), open_page("Ann", **PHONE)
    table.asks("hit Ann 11 --ask")
    expect(phone.locator(".question")).to_be_visible()

    button(referee, "Wait one minute").click()
    expect(referee.get_by_role("alert")).to_contain_text("still waiting for Ann")
    button(referee, "Wait for them").click()
    expect(referee.get_by_role("alert")).to_have_count(0)
    assert table("pending")["question"]

    button(referee, "Wait one minute").click()
    button(referee, "Drop it, and go on").click()
    expect(phone.locator("#clock")).to_have_text("Day 1, 00:01:00")
    assert (table("pending")["question"], table.sheet("Ann")["hps"]) == (None, 20)

    button(referee, "Rest or wait…").click()
    referee.get_by_label("How long").fill("2min")
    table.asks("hit Ann 11 --ask")
    expect(referee.locator(".question")).to_be_visible()
    referee.get_by_label("How long").press("Enter")
    button(referee, "Roll for them, then go on").click()
    expect(phone.locator("#clock")).to_have_text("Day 1, 00:03:00")
    assert (table("pending")["question"], table.sheet("Ann")["hps"]) == (None, 9)


def test_rolling_for_them_uses_the_die_that_she_has_typed(table, open_page):
    referee = open_page()
    table.asks("hit Ann 11 --ask")
    referee.locator(".question [name=value]").fill("97")
    button(referee, "Wait one minute").click()
    button(referee, "Roll for them, then go on").click()
    expect(referee.locator("#clock")).to_have_text("Day 1, 00:01:00")
    assert next(event["roll"]["total"] for event in table("log")["events"] if "roll" in event) == 97


def test_redo_cannot_move_the_clock_past_an_open_roll(table, open_page):
    table("wait 1min", "undo")
    referee = open_page()
    table.asks("hit Ann 11 --ask")
    expect(referee.locator(".question")).to_be_visible()
    expect(referee.locator("#redo")).to_be_disabled()
    button(referee, "Cancel").click()
    expect(referee.locator("#redo")).to_be_enabled()


@either_screen
def test_a_mended_file_is_sent_again_and_a_dry_run_shows_it(table, open_page, tmp_path, screen):
    crew = tmp_path / "crew.csv"
    crew.write_text("Name,Hit Points\nZed,nine\n")
    referee = open_page(**screen)
    button(referee, "Campaign").click()
    referee.locator("[name=files]").set_input_files(crew)
    button(referee, "Import").click()
    expect(referee.get_by_role("alert")).to_contain_text("row 2")

    crew.write_text("Name,Hit Points\nZed,9/26\nBob,31/40\n")
    os.utime(crew, (0, crew.stat().st_mtime + 60))
    button(referee, "Import").click()
    expect(referee.get_by_role("alert")).to_contain_text("Choose it again")
    referee.locator("[name=files]").set_input_files(crew)
    referee.get_by_label("Update those already here").check()
    button(referee, "Dry run").click()
    notice = referee.locator("#notice")
    expect(notice).to_contain_text("add 1 and change 1")
    expect(notice.get_by_role("row", name="Zed new")).to_contain_text("9/26")
    expect(notice.get_by_role("row", name="Bob changed")).to_contain_text("40 → 31")
    assert notice.locator(".notice-text").evaluate("text => text.scrollWidth <= text.clientWidth")
    assert table.sheet("Bob")["hps"] == 40
    button(referee, "Import").click()
    expect(card(referee, "Zed")).to_contain_text("9/26")
