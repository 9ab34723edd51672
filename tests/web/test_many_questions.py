"""A grenade asks every phone at once, in real Chromium."""

import pytest
from playwright.sync_api import expect
from web.pages import PHONE, answer, button, card, hit, prompt_of, use_real_dice

# 11 of 20 HPS is more than half, and she stays up on CON + 3 × 9.
STAYS_UP_ON = {"Ann": 37, "Bob": 38, "Cy": 39}


@pytest.fixture
def referee(classic, server, open_page):
    classic("add Ann con=10 hpm=20", "add Bob con=11 hpm=20", "add Cy con=12 hpm=20")
    server.start()
    page = open_page()
    use_real_dice(page)
    hit(page, "11", *STAYS_UP_ON)
    expect(page.locator(".question")).to_have_count(3)
    return page


def statuses(referee):
    return expect(referee.locator(".card .status"))


def box_of(referee, name):
    return prompt_of(referee, name).locator("[name=value]")


def test_the_phones_answer_in_any_order_and_take_back_a_slip(referee, open_page, classic):
    ann, bob, cy = phones = [open_page(name, **PHONE) for name in STAYS_UP_ON]
    for phone, target in zip(phones, STAYS_UP_ON.values(), strict=True):
        expect(phone.locator(".question")).to_contain_text(f"{target} or less")
    ann.locator(".question [name=value]").fill("3")

    answer(cy, "39 or less", "93")
    expect(cy.locator(".pause")).to_contain_text("Waiting for Ann and Bob")
    button(cy, "Take back You answered 93").tap()
    answer(cy, "39 or less", "39")
    answer(bob, "38 or less", "39")
    expect(cy.locator(".pause .eyebrow")).to_have_text("Waiting for Ann")
    answer(ann, "37 or less", "7")  # after the 3 that she had begun with

    statuses(referee).to_have_text(["injured", "stunned", "injured"])
    expect(ann.locator("#events")).to_contain_text("37")
    expect(cy.locator("#question")).to_be_empty()
    referee.locator("#undo").click()
    statuses(referee).to_have_text(["healthy"] * 3)


def test_the_referee_takes_back_a_die_before_and_after_the_hit_lands(referee, open_page):
    phone = open_page("Bob", **PHONE)
    answer(phone, "38 or less", "83")
    button(referee, "Take back Bob, shock: 83").click()
    answer(phone, "38 or less", "38")
    expect(referee.locator(".question")).to_have_count(2)
    for name, roll in (("Cy", "1"), ("Ann", "73")):
        box_of(referee, name).fill(roll)
        box_of(referee, name).press("Enter")
    statuses(referee).to_have_text(["stunned", "injured", "injured"])

    referee.get_by_text("Mistyped a die?").click()
    button(referee, "Take back Ann, shock: 73").click()
    answer(referee, "Ann: roll d100", "37")
    statuses(referee).to_have_text(["injured"] * 3)
    expect(card(referee, "Ann")).to_contain_text("9/20")


def test_the_focus_goes_from_prompt_to_prompt(referee):
    for name, roll in (("Ann", "38"), ("Bob", "38"), ("Cy", "40")):
        expect(box_of(referee, name)).to_be_focused()
        referee.keyboard.type(roll + "\n")
    statuses(referee).to_have_text(["stunned", "injured", "stunned"])
    expect(referee.locator("#amount")).to_be_focused()


def test_roll_the_rest_keeps_every_box_though_others_answer_meanwhile(referee, classic):
    box_of(referee, "Cy").fill("98")
    box_of(referee, "Bob").fill("9")
    classic.asks("answer 1")
    expect(referee.locator(".question")).to_have_count(2)
    referee.keyboard.type("7")
    button(referee, "Roll the rest").click()
    statuses(referee).to_have_text(["injured", "stunned", "stunned"])
    for roll in ("97", "98"):
        expect(referee.locator("#log")).to_contain_text(roll)


def test_the_end_of_a_roll_that_a_phone_beat_her_to_is_nobody_elses(referee, classic):
    expect(box_of(referee, "Ann")).to_be_focused()
    referee.keyboard.type("9")
    classic.asks("answer 1")
    expect(referee.locator(".question")).to_have_count(2)
    referee.keyboard.type("7\n")
    expect(box_of(referee, "Bob")).to_be_focused()
    referee.keyboard.type("99\n")
    expect(box_of(referee, "Cy")).to_be_focused()
    referee.keyboard.type("1\n")
    statuses(referee).to_have_text(["injured", "stunned", "injured"])


def test_roll_the_rest_is_in_sight_however_many_are_asked(classic, server, open_page):
    classic("add Ann con=10 hpm=20 --count 10")
    classic.asks("hit Ann* 11 --ask")
    server.start()
    for screen in ({}, PHONE):
        referee = open_page(**screen)
        expect(button(referee, "Roll the rest")).to_be_in_viewport()
        assert referee.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_a_typed_undo_asks_before_it_drops_an_open_roll(classic, server):
    classic("add Ann con=11 hpm=26", "set Ann con=12")
    classic.asks("hit Ann 17 --ask")
    server.start()
    refusal = server.ask("line", {"line": "undo"})
    assert (refusal.status, "still waiting for Ann" in refusal.text) == (409, True)
    assert classic("pending")["question"]
    assert classic.sheet("Ann")["attributes"]["CON"] == 12

    assert server.ask("line", {"line": "undo", "overtake": "drop"}).status == 200
    assert (classic("pending")["question"], classic.sheet("Ann")["attributes"]["CON"]) == (None, 11)
