"""A fight in each rule set, in real Chromium, with a referee and two phones."""

from playwright.sync_api import expect
from web.pages import answer, button, card, hit, open_sheet, use_real_dice


def test_exp_classic_from_an_empty_folder(server, open_page, sickbay):
    server.start("--lan")
    referee = open_page()
    button(referee, "Take the sample party").click()
    use_real_dice(referee)
    tabitha, moss = open_page("Tabitha"), open_page("Moss")

    hit(referee, "17", "Tabitha")
    expect(referee.locator(".question")).to_contain_text("also on Tabitha’s phone")
    expect(moss.locator(".question")).to_have_count(0)
    answer(tabitha, "d100, 38 or less to stay up", "39")
    expect(card(referee, "Tabitha")).to_contain_text("stunned rolls to wake in 10 units")
    expect(moss.locator("#others")).to_contain_text("stunned")

    hit(referee, "66", "Bruna")
    expect(card(referee, "Bruna")).to_contain_text("dying dead in 15 minutes")
    open_sheet(referee, "Bruna")
    referee.locator("#treat [name=by]").select_option(label="Moss (florian veterinarian, level 5)")
    button(referee, "Stabilise").click()
    answer(moss, "32 or more to stabilise", "32")  # difficulty 42, less 5 levels × 2
    expect(referee.locator("#panel .status")).to_have_text("stable")

    button(referee, "End scene").click()
    expect(tabitha.locator("#own .status")).to_have_text("injured")
    assert (sickbay.sheet("Tabitha")["hps"], sickbay.sheet("Bruna")["hps"]) == (9, -12)


def test_exp_revised_with_a_mob_a_shifted_hit_and_old_age(sickbay, server, open_page):
    sickbay("new --rules exp-revised --sample", "set Moss age=111 con=5")
    server.start()
    referee, tabitha, moss = open_page(), open_page("Tabitha"), open_page("Moss")

    button(referee, "Add").click()
    referee.get_by_label("Name", exact=True).fill("Guard")
    referee.get_by_label("How many").fill("3")
    referee.get_by_label("HPM").fill("10")
    referee.get_by_label("Referee’s own").check()
    button(referee, "Add to the roster").click()
    button(referee, "Pick all: Guard").click()
    hit(referee, "15")
    expect(referee.locator(".memorial .card")).to_have_count(3)

    use_real_dice(referee)
    referee.get_by_label("More").check()
    referee.locator("#locate").check()
    referee.get_by_label("Skilled bonus").fill("150")
    referee.get_by_label("Attacker").select_option(index=1)
    hit(referee, "1", "Bruna")
    answer(referee, "d1000", "800")
    expect(tabitha.locator(".options button")).to_have_text(
        ["Shoulder", "Biceps", "Forearm", "Hand", "Pectorals"]
    )
    tabitha.locator("[data-place=Pectorals]").click()
    answer(referee, "for the side", "5")
    expect(referee.locator("#log")).to_contain_text("Pectorals (center), shifted from Forearm")

    button(referee, "Wait one year").click()
    answer(moss, "14 or more to resist old age", "13")  # 24 − CON 5 − level 5
    moss.get_by_role("button", name="DEX").click()
    expect(moss.locator(".question")).to_contain_text("DEX 8 → 7")
    referee.locator(".question").get_by_role("button", name="AWE").click()  # in the player's place
    expect(moss.locator("#clock")).to_contain_text("Year 2")
    assert [sickbay.sheet("Moss")["attributes"][name] for name in ("DEX", "AWE")] == [8, 13]


def test_hyperlite_with_dice_tapped_onto_abilities(sickbay, server, open_page):
    sickbay("new --rules hyperlite --sample")  # Ilse has STR 7, AGI 10 and END 8
    server.start()
    referee, ilse, okoro = open_page(), open_page("Ilse"), open_page("Okoro")
    expect(card(referee, "Ilse")).to_contain_text("phone")

    hit(referee, "8", "Ilse")  # with computer dice, her choices still come to her
    ilse.get_by_role("button", name="END STR 7, AGI 10, END 0: wounded").click()
    expect(card(referee, "Ilse")).to_contain_text("one move a round")

    use_real_dice(referee)
    hit(referee, "2D", "Ilse")
    answer(referee, "face by face", "6+5")
    for die in ("Die 1, showing 6", "Die 2, showing 5"):
        ilse.get_by_role("radiogroup", name=die).get_by_label("STR").check()
    expect(ilse.locator(".preview")).to_have_text("STR 0, AGI 6, END 0: unconscious")
    button(ilse, "Confirm").click()

    expect(card(referee, "Ilse")).to_contain_text("unconscious")
    open_sheet(referee, "Ilse")
    expect(referee.locator("#treat [name=by] :checked")).to_contain_text("Wren")  # the best: INT 11 + Medic 1
    referee.locator("#treat [name=by]").select_option(label="Okoro (Medic-2, age 45)")
    button(referee, "Give attention").click()
    answer(okoro, "2d6, 10 or less for medical attention", "10")  # INT 8 + Medic 2
    ilse.get_by_role("button", name="END STR 0, AGI 6, END 1").click()
    expect(okoro.locator("#others li").first).to_contain_text("wounded")

    button(referee, "End scene").click()
    answer(ilse, "d6 for recovery", "4")
    for ability, points in {"STR": "1", "AGI": "0", "END": "3"}.items():
        ilse.get_by_role("spinbutton", name=ability).fill(points)
    button(ilse, "Confirm").click()
    expect(ilse.locator("#own .status")).to_have_text("injured")
    assert sickbay.sheet("Ilse")["attributes"] == {"STR": 2, "AGI": 6, "END": 4, "INT": 9}
