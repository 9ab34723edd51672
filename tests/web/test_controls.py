"""The referee's visible controls, in real Chromium."""

import pytest
from playwright.sync_api import expect
from web.pages import button, card, hit, open_sheet


@pytest.fixture
def referee(sickbay, server, open_page):
    sickbay("new --rules exp-classic --sample")
    server.start()
    return open_page()


def test_odds_appear_under_the_amount_as_she_types(referee, sickbay):
    sickbay("set Tabitha hps=20")
    card(referee, "Tabitha").locator("input").click()
    referee.locator("#amount").fill("10")
    expect(referee.locator("#odds")).to_have_text("If hit: injured 100%")
    referee.locator("#amount").fill("11")  # stays up on CON 11 + 3 × 9
    expect(referee.locator("#odds .chance")).to_have_text(["injured 38.0%", "stunned 62.0%"])


def test_the_command_bar_takes_the_terminals_lines(referee, tmp_path):
    def enter(line):
        referee.get_by_label("Command").fill(line)
        referee.keyboard.press("Enter")

    enter("sickbay hit K'tha 4d12 --roll damage=12")
    expect(card(referee, "K'tha")).to_contain_text("26/38")
    enter("odds hit K'th 26")
    expect(referee.locator("#notice pre")).to_contain_text("dead  100%")
    enter("hit Nobody 3")
    expect(referee.get_by_role("alert")).to_contain_text('Nobody is called "Nobody"')
    enter("export --output taken.json")
    expect(referee.get_by_role("alert")).to_contain_text("cannot reach this computer's files")
    assert not (tmp_path / "taken.json").exists()


def test_an_edit_keeps_what_was_changed_elsewhere_meanwhile(referee, sickbay):
    open_sheet(referee, "Moss")
    expect(referee.locator(".chart")).to_have_count(2)
    referee.get_by_text("Edit anything").click()
    referee.get_by_label("Notes").fill("Half typed")
    referee.get_by_label("Vocation").fill("nomad")
    sickbay("hit Moss 3")
    expect(referee.locator("#panel .reading")).to_have_text("28/31")
    button(referee, "Save changes").click()
    expect(referee.locator(".notes")).to_have_text("Half typed")
    referee.get_by_label("Resting").select_option("yes")
    expect(referee.locator("#panel .tag")).to_have_text(["resting", "in hand"])
    assert [sickbay.sheet("Moss")[key] for key in ("hps", "vocation")] == [28, "nomad"]


def test_rest_then_a_death_is_told_first_and_undone(referee, sickbay):
    sickbay("hit Bruna 66")
    button(referee, "Rest or wait…").click()
    referee.get_by_label("How long").fill("3w")
    button(referee, "Rest").click()
    expect(referee.locator("#notice")).to_contain_text("Bruna is dead after 15 minutes")
    expect(referee.locator("#undo")).to_have_text("Undo rest 3 weeks")
    referee.locator("#undo").click()
    expect(card(referee, "Bruna")).to_contain_text("dying")
    expect(referee.locator("#redo")).to_have_text("Redo rest 3 weeks")


def test_a_decay_table_opens_and_prints(referee, sickbay):
    open_sheet(referee, "Ferrule")
    button(referee, "Decay table").click()
    expect(referee.locator(".decay tbody tr").first).to_contain_text("► now")
    scrap_at = sickbay("decay Ferrule")["scrap_at"]
    with referee.expect_popup() as printing:
        referee.get_by_role("link", name="Print").click()
    expect(printing.value.locator(".decay")).to_contain_text(f"Scrap at {scrap_at}.")


def test_upload_house_rules_and_download(referee, sickbay):
    def upload(text, how):
        referee.locator("[name=files]").set_input_files(
            {"name": "crew.csv", "mimeType": "text/csv", "buffer": text}
        )
        button(referee, how).click()

    button(referee, "Campaign").click()
    upload(b"Name;Hit Points\r\nZed;nine\r\n", "Import")
    expect(referee.get_by_role("alert")).to_contain_text("crew.csv, row 2, column B (Hit Points)")
    upload(b"Name;Hit Points\r\nZed;9/26\r\n", "Dry run")
    expect(referee.locator("#notice")).to_contain_text("nothing was imported")
    upload(b"Name;Hit Points\r\nZed;9/26\r\n", "Import")
    expect(card(referee, "Zed")).to_contain_text("9/26")
    with referee.expect_download() as download:
        referee.get_by_role("link", name="Roster (CSV)").click()
    assert "Zed,injured" in download.value.path().read_text(encoding="utf-8")
    referee.get_by_label("Shock and recovery").select_option("off")
    button(referee, "Save house rules").click()
    expect(referee.locator("#log")).to_contain_text("shock on → off")


def test_a_revoked_phone_is_turned_away(referee, open_page):
    phone = open_page("Tabitha")
    button(referee, "Players").click()
    button(referee, "Revoke this link").click()
    expect(phone.locator("main")).to_contain_text("This link does not open the table")
    expect(open_page("Tabitha").locator("h1")).to_contain_text("Tabitha")


def test_undo_drops_a_waiting_hit_before_it_touches_the_history(classic, server, open_page):
    classic("add Ann con=11 hpm=26", "hit Ann 1")
    server.start()
    referee = open_page()
    classic.asks("hit Ann 17 --ask")
    expect(referee.locator("#undo")).to_contain_text("hit Ann for 17")
    referee.locator("#undo").click()
    expect(referee.locator("#undo")).to_have_attribute("title", "hit Ann for 1")
    assert (classic("pending")["question"], classic.health("Ann")) == (None, ("injured", 25))


def test_an_open_sheet_is_the_target_until_it_closes(classic, server, open_page):
    classic("add Ann hpm=26", "add Bob hpm=26")
    server.start()
    referee = open_page()
    card(referee, "Bob").locator("input").click()
    open_sheet(referee, "Ann")
    for left in (24, 22):
        referee.locator("#amount").focus()
        hit(referee, "2")
        expect(referee.locator("#panel .reading")).to_have_text(f"{left}/26")
    button(referee, "Close").click()
    expect(referee.locator("#targets")).to_have_text("Bob")
    assert classic.health("Bob") == ("healthy", 26)


def test_a_refusal_names_no_flag_but_in_the_command_bar(hyperlite, server):
    hyperlite("add Ilse str=0/7 agi=0/7")
    server.start()
    assert "Name a medic, pick" in server.ask("do/treat", {"who": 1, "treatment": "attention"}).text
    assert "Name a medic (--by)" in server.ask("line", {"line": "treat Ilse attention"}).text


def test_one_who_is_dead_on_arrival_is_mended_on_her_sheet(classic, server):
    server.start()
    warning = server.ask("do/add", {"name": "Ann", "field.int": "0"}).text
    assert "set her int to 1 or more." in warning
    assert "sickbay set" not in warning + server.ask("").text


def test_a_listing_has_its_title_rows_and_note(classic, server):
    server.start()
    listing = server.ask("do/weapons", {"word": "revolver"}).text
    assert "<figcaption>Weapons" in listing
    assert "Keys: damage=2d8" in listing
    assert "<td>revolver</td>" in listing
