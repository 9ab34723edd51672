"""Effects, protections and saving rolls, in real Chromium."""

import pytest
from playwright.sync_api import expect
from web.pages import answer, button, card, give, latest, open_sheet, pick, use_real_dice

MARKUP = "<img src=x onerror=boom()> & 'q\" js:{1}"


@pytest.fixture
def party(classic, server):
    classic(
        "add Ann con=10 hpm=100",
        "add Fern genus=florian con=10 hpm=100",
        "add Zix family=alien con=10 hpm=100",
        "add Tin family=robot hpm=100",
    )
    server.start()
    return classic


def chip(page, name):
    return card(page, name).locator(".chip")


def test_a_grenade_on_a_force_field_and_a_florian(party, open_page):
    party("add Thug --referee")
    referee = open_page()
    give(referee, "e", "force 15", "Ann")
    give(referee, "w", "cryobl", "Thug")
    use_real_dice(referee)
    referee.get_by_label("Who attacks").select_option(label="Thug")
    button(referee, "Pick all: Party").click()
    button(referee, "Attack").click()
    answer(referee, "d1000", "900")
    answer(referee, "3d10", "20")  # of cold, which a florian takes twice over
    expect(referee.locator(".group:first-child .reading")).to_have_text(
        ["95/100", "60/100", "80/100", "80/100"]
    )
    expect(chip(referee, "Ann")).to_have_count(0)


def test_the_odds_and_the_log_of_a_hit_count_protections(party, open_page):
    referee = open_page()
    give(referee, "e", "force 15", "Ann")
    expect(chip(referee, "Ann")).to_contain_text("force-field 15 left")
    pick(referee, "Ann", "Fern", "Zix")
    referee.get_by_label("Type of damage").fill("fire")
    referee.locator("#amount").fill("12")
    expect(referee.locator("#odds p").first).to_have_text("If hit, Ann: healthy 100%")
    referee.keyboard.press("Enter")
    expect(latest(referee)).to_contain_text("Ann's force-field absorbs 12, and has 3 left")
    expect(chip(referee, "Ann")).to_contain_text("3 left")
    expect(referee.locator(".card .reading")).to_have_text(["100/100", "76/100", "88/100", "100/100"])


def test_a_stun_pistol_on_an_alien_and_a_robot(party, open_page):
    referee = open_page()
    use_real_dice(referee)
    give(referee, "e", "stun-p", "Zix", "Tin")
    answer(referee, "2d8", "7")
    answer(referee, "4 or less", "5")  # CON 10 + level 1 − intensity 7
    answer(referee, "3d10", "12")
    expect(card(referee, "Zix").locator(".status")).to_have_text("stunned")
    expect(chip(referee, "Zix")).to_contain_text("12 units")
    expect(card(referee, "Tin").locator(".reading")).to_have_text("93/100")
    expect(chip(referee, "Tin")).to_have_count(0)


def test_set_on_fire_and_put_out(party, open_page):
    referee = open_page()
    use_real_dice(referee)
    give(referee, "e", "burn", "Ann")
    answer(referee, "d10", "4")
    button(referee, "Wait one unit").click()
    answer(referee, "2d10", "9")
    expect(chip(referee, "Ann")).to_contain_text("burning 3 units")
    button(referee, "Clear burning from Ann").click()
    expect(chip(referee, "Ann")).to_have_count(0)
    button(referee, "Wait one unit").click()
    expect(referee.locator("#clock")).to_contain_text("00:00:04")
    assert party.health("Ann") == ("injured", 91)


def test_a_poison_is_saved_against_on_a_phone(party, open_page):
    referee, phone = open_page(), open_page("Ann")
    use_real_dice(referee)
    pick(referee, "Ann")
    button(referee, "Effect…").click()
    referee.get_by_label("Find in the catalogue").fill("poi")
    expect(referee.locator(".about-entry")).to_contain_text("Save on CON")
    referee.locator("#picker").get_by_label("Intensity").fill("3")
    button(referee, "Apply").click()
    answer(referee, "3d4", "6")
    answer(phone, "8 or less", "8")  # CON 10 + level 1 − intensity 3
    expect(latest(referee)).to_contain_text("poison to Ann")
    expect(phone.locator("#events")).to_contain_text("save")
    assert party.health("Ann") == ("healthy", 100)


def test_a_drowning_character_is_pulled_out_in_time(party, open_page):
    referee, phone = open_page(), open_page("Ann")
    give(referee, "e", "drown", "Ann", "Fern")
    expect(phone.locator("#own .chip")).to_contain_text("drowning 20 units")  # 2 for each point of CON
    button(referee, "Wait one minute").click()
    expect(card(referee, "Ann").locator(".status")).to_have_text("stunned")
    button(referee, "Clear drowning from Ann").click()
    expect(card(referee, "Ann").locator(".status")).to_have_text("healthy")
    button(referee, "Wait one day").click()
    expect(referee.locator(".memorial .name")).to_have_text(["Fern"])
    expect(phone.locator("#own .chip")).to_have_count(0)


def test_the_arrows_choose_and_numbers_stay_with_their_entry(party, open_page):
    referee = open_page()
    referee.keyboard.type("teforce-field")
    chosen = referee.get_by_role("option", selected=True)
    expect(chosen).to_have_text("force-field")
    referee.locator("#picker").get_by_label("Absorbs").fill("5")
    party("hit Zix 1")
    expect(card(referee, "Zix")).to_contain_text("99/100")
    expect(referee.locator("#picker").get_by_label("Absorbs")).to_have_value("5")
    referee.locator("#wanted").press("ArrowDown")
    expect(chosen).to_have_text("force-field-75")
    referee.keyboard.press("Enter")
    expect(chip(referee, "Ann")).to_contain_text("force-field-75 75 left")
    expect(card(referee, "Ann").locator("input")).to_be_focused()


def test_a_refused_effect_keeps_what_was_typed(party, open_page):
    referee = open_page()
    referee.keyboard.type("teitch every=0s\n")
    expect(referee.get_by_role("alert")).to_contain_text("is no interval")
    expect(referee.locator("#wanted")).to_have_value("itch every=0s")
    assert party.sheet("Ann")["effects"] == []


def test_her_own_effect_is_kept_and_found_again(party, open_page):
    referee = open_page()
    referee.keyboard.type("teglue")
    button(referee, "Your own…").click()
    panel = referee.locator("#panel")
    for label, text in {"Name": "glue", "Lasts for": "5u", "Save on": "CON", "Intensity": "30"}.items():
        panel.get_by_label(label).fill(text)
    for label in "Cannot act", "Secret", "Keep it":
        panel.get_by_label(label).check()
    button(referee, "Apply it").click()
    expect(card(referee, "Ann").locator(".chip.secret")).to_contain_text("5 units")
    expect(referee.locator("#picker")).to_be_hidden()
    give(referee, "e", "glu", "Zix")
    expect(card(referee, "Zix").locator(".status")).to_have_text("stunned")


def test_saves_on_the_hit_bar_and_on_a_drain(party, open_page):
    referee = open_page()
    use_real_dice(referee)
    pick(referee, "Ann")
    referee.get_by_label("More").check()
    referee.get_by_label("Saving roll").fill("CON:6")  # saved on 5 or less
    referee.locator("#amount").fill("27")
    expect(referee.locator("#odds .chance")).to_have_text(["healthy 25.0%", "injured 75.0%"])
    referee.locator("#hit").get_by_label("Half on a save").check()
    expect(referee.locator("#odds .chance")).to_have_text(["injured 100%"])
    referee.locator("#amount").press("Enter")
    answer(referee, "5 or less", "5")
    expect(card(referee, "Ann")).to_contain_text("86/100")
    expect(referee.get_by_label("Saving roll")).to_have_value("")

    pick(referee, "Fern")
    referee.get_by_label("Saving roll").fill("CON:9")
    referee.keyboard.press("Enter")
    answer(referee, "2 or less", "3")
    expect(latest(referee)).to_contain_text("Fern fails to save")

    open_sheet(referee, "Ann")
    referee.get_by_label("Attribute").select_option("CON")
    referee.get_by_label("Points").fill("4")
    referee.get_by_text("With a save").click()
    referee.get_by_label("Save against the drain").fill("CON:6")
    referee.get_by_label("Half if she saves").check()
    button(referee, "Drain").click()
    answer(referee, "5 or less", "1")
    expect(referee.locator("#panel .attributes div", has_text="CON")).to_have_text("CON8")


def test_a_click_on_a_card_takes_no_focus_from_a_box_that_she_has_since_gone_to(party, open_page):
    referee = open_page()
    referee.get_by_label("More").check()
    card(referee, "Fern").locator("input").evaluate(
        """(box) => {
          box.dispatchEvent(new MouseEvent("click", { bubbles: true, detail: 1 }));
          document.getElementById("save").focus();
          return new Promise((later) => setTimeout(later));
        }"""
    )
    expect(referee.get_by_label("Saving roll")).to_be_focused()


def test_terms_that_are_folded_away_are_not_sent(party, open_page):
    referee = open_page()
    more = referee.get_by_label("More")
    more.check()
    referee.get_by_label("Saving roll").fill("CON:0")
    referee.locator("#hit").get_by_label("Non-lethal").check()
    more.uncheck()
    referee.keyboard.type("t20\n")
    expect(card(referee, "Ann")).to_contain_text("80/100")


def test_an_edit_leaves_gear_and_own_figures_alone(party, open_page):
    party(
        "set Ann def=700 shoot=300 strike_max=none side=rebels",
        "arm Ann stun-pistol",
        "apply Ann force-field",
        "apply Ann clumsy dex=-4 for=1h",
        "hit Ann 5",
    )
    before, referee = party.sheet("Ann"), open_page()
    open_sheet(referee, "Ann")
    expect(referee.locator("#attack-table")).to_contain_text("Defence Rating 700")
    referee.get_by_text("Edit anything").click()
    button(referee, "Save changes").click()
    expect(referee.get_by_role("alert")).to_contain_text("Nothing would change")
    referee.get_by_label("Notes").fill("Left-handed")
    button(referee, "Save changes").click()
    expect(referee.locator(".notes")).to_have_text("Left-handed")
    after = party.sheet("Ann")
    assert {key for key in before if before[key] != after[key]} <= {"notes", "revision"}

    referee.get_by_text("Side and own figures").click()
    referee.get_by_label("Defence Rating").fill("")
    button(referee, "Save changes").click()
    expect(referee.locator("#attack-table")).to_contain_text("Defence Rating 536")  # 500 + 6 × (10 − 4)


def test_names_of_effects_and_weapons_stay_text(party, open_page):
    party("set Ann visible=full", ["apply", "Ann", MARKUP, "--keep"])
    party(["arm", "Ann", MARKUP, "damage=1d4", "--keep"], "arm Ann fist", "initiative Ann")
    referee, ann, fern = open_page(), open_page("Ann"), open_page("Fern")
    for page in referee, ann, fern:
        expect(page.locator(".chip .what")).to_have_text(MARKUP)
    expect(referee.locator("#weapon option").last).to_contain_text(MARKUP)
    referee.keyboard.type("e<img")
    expect(referee.locator(".about-entry h3")).to_contain_text(MARKUP)
    referee.keyboard.press("Escape")
    button(referee, f"Clear {MARKUP} from Ann").click()
    expect(referee.locator(".chip")).to_have_count(0)
    open_sheet(referee, "Ann")
    button(referee, f"Take up {MARKUP}").click()
    expect(ann.locator("#weapons li").first).to_contain_text(MARKUP)
    assert not any(page.locator("main img").count() for page in (referee, ann, fern))
    button(referee, f"Take away {MARKUP}").click()
    expect(referee.locator("#weapons li")).to_have_count(1)


def test_a_note_names_boxes_that_the_picker_has_and_no_keys(party, open_page):
    referee = open_page()
    pick(referee, "Ann")
    expect(referee.locator("#amount")).to_be_focused()
    referee.keyboard.type("elife-leech")
    expect(referee.locator(".about-entry")).to_contain_text("Give the mutant's level as “Level”.")
    expect(referee.locator(".about-entry").get_by_label("Level")).to_be_visible()
    referee.keyboard.press("Escape")
    referee.keyboard.type("wfull-auto")
    expect(referee.locator(".about-entry")).to_contain_text("give “Full automatic: no”, and “Attacks: 1”")
    referee.locator(".about-entry").get_by_label("Full automatic").select_option("no")
    referee.locator(".about-entry").get_by_label("Attacks").fill("2")
    button(referee, "Arm").click()
    expect(referee.locator("#picker")).to_be_hidden()
    [weapon] = party.sheet("Ann")["weapons"]
    assert (weapon["attacks"], weapon["burst"]) == (2, False)
    open_sheet(referee, "Ann")
    expect(referee.locator("#weapons")).to_contain_text("give “Full automatic: no”")
