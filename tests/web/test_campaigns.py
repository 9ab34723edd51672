"""Starting, opening, backing up and dating a campaign, all from the screen."""

from pathlib import Path

import pytest
from playwright.sync_api import expect
from web.pages import button, card, hit


@pytest.fixture
def referee(classic, server, open_page):
    classic("add Ann hpm=20", "add Bob hpm=40")
    server.start()
    return open_page()


def follow(page, name):
    page.get_by_role("link", name=name).click()


def start_another(page, name):
    button(page, "Campaign").click()
    follow(page, "Start another campaign")
    page.get_by_label("What is it called?").fill(name)
    page.get_by_label("Hyperlite").check()
    button(page, "Take the sample party").click()


def download_backup(page, to):
    button(page, "Campaign").click()
    with page.expect_download() as download:
        follow(page, "Download a backup")
    assert download.value.suggested_filename.endswith(".sickbay")
    download.value.save_as(to)
    button(page, "Close").click()


def open_a_copy(page, file):
    button(page, "Campaign").click()
    page.get_by_label("A campaign file or a backup").set_input_files(file)
    button(page, "Open a copy").click()


def campaign_files():
    return sorted(path.name for path in Path().glob("*.sickbay"))


def test_another_campaign_is_started_and_the_first_opened_again(classic, referee, open_page):
    other_tab, phone = open_page(), open_page("Ann")
    start_another(referee, "Far Stars")
    for page in (referee, other_tab):
        expect(page.locator("h1")).to_contain_text("Hyperlite")
        expect(card(page, "Ilse")).to_be_visible()
    expect(phone.locator("main")).to_contain_text("This link does not open the table")
    assert classic(["--campaign", "Far Stars.sickbay", "show", "Ilse"])["status"] == "healthy"

    button(referee, "Campaign").click()
    expect(referee.locator("#panel")).to_contain_text('--campaign "')
    referee.get_by_label("In this folder").select_option("campaign.sickbay")
    button(referee, "Open").click()
    expect(referee.locator(".card .name")).to_have_text(["Ann", "Bob"])
    hit(referee, "3", "Ann")
    expect(phone.locator("#own .reading")).to_have_text("17/20")
    assert classic.sheet("Ann")["hps"] == 17


def test_a_new_campaign_replaces_none_and_stays_in_the_folder(classic, server, referee):
    before = classic.text("export")
    referee.set_viewport_size({"width": 320, "height": 640})
    start_another(referee, "campaign")
    referee.get_by_label("What is it called?").scroll_into_view_if_needed()
    expect(referee.locator("#notice")).to_contain_text("already a campaign called campaign")
    expect(referee.locator("#notice")).to_be_in_viewport()
    for name in ("../up", "a/b", ".hidden", "NUL", " ", "x" * 61):
        assert server.ask("start", {"name": name, "rules": "hyperlite", "how": "empty"}).status == 422
    assert server.ask("open", {"name": "../campaign.sickbay"}).status == 422
    assert campaign_files() == ["campaign.sickbay"]
    assert classic.text("export") == before
    follow(referee, "Back to the table")
    expect(card(referee, "Ann")).to_be_visible()


def test_a_downloaded_backup_opens_as_a_copy_and_revives_no_revoked_link(
    classic, server, referee, open_page, tmp_path
):
    revoked, backup = server.seats()["Ann"], tmp_path / "downloads" / "campaign.sickbay"
    hit(referee, "3", "Bob")
    download_backup(referee, backup)
    hit(referee, "5", "Bob")
    server.ask("players", {"revoke": 1})
    phone = open_page("Bob")
    open_a_copy(referee, backup)
    expect(card(referee, "Bob")).to_contain_text("37/40")
    assert campaign_files() == ["campaign-copy.sickbay", "campaign.sickbay"]
    assert classic.sheet("Bob")["hps"] == 32
    assert server.ask(revoked).status == 404
    hit(referee, "2", "Bob")
    expect(phone.locator("#own .reading")).to_have_text("35/40")


def test_a_file_that_is_no_campaign_is_refused_and_not_kept(server, referee):
    whole = server.ask("backup").content
    for content in (b"name,hpm\nAnn,9\n", b"", whole[: len(whole) // 2]):
        open_a_copy(referee, {"name": "old.sickbay", "mimeType": "text/plain", "buffer": content})
        expect(referee.locator("#notice")).to_contain_text("old.sickbay is not a whole Sickbay campaign")
        assert campaign_files() == ["campaign.sickbay"]
        button(referee, "Dismiss").click()
        button(referee, "Close").click()
    hit(referee, "3", "Bob")
    expect(card(referee, "Bob")).to_contain_text("37/40")


def test_the_first_screen_opens_a_campaign_of_another_name(sickbay, server, open_page):
    sickbay("--campaign old.sickbay new --rules hyperlite --sample")
    server.start()
    referee = open_page()
    referee.get_by_text("Open a campaign that you already have").click()
    button(referee, "Open").click()
    expect(card(referee, "Ilse")).to_be_visible()
    assert campaign_files() == ["old.sickbay"]


def test_setting_the_date_lets_no_time_pass(classic, referee, open_page):
    classic("hit Bob 46")  # at −6, and dead at −20
    phone = open_page("Ann")
    button(referee, "Campaign").click()
    date = referee.locator("#set-clock input")
    date.fill("the ides of March")
    date.press("Enter")
    expect(referee.locator("#notice .refused")).to_be_visible()
    date.fill("Year 1105, day 200, 08:00")
    date.press("Enter")
    expect(phone.locator("#clock")).to_contain_text("105, day 200, 08:00:00")
    expect(card(referee, "Bob")).to_be_visible()
    expect(card(referee, "Bob")).to_contain_text("dead in 14 minutes")
    referee.locator("#undo").click()
    expect(referee.locator("#clock")).to_have_text("Day 1, 00:00:00")
