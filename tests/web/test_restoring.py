"""Restoring under open pages, and pages that have missed a change of campaign."""

import re
from contextlib import closing
from pathlib import Path

import pytest
from durability.test_restoring import JOURNAL, kill_a_hit
from playwright.sync_api import expect
from web.pages import button, card, hit

from sickbay.web import server as _  # noqa: F401 (it registers the routes)
from sickbay.web.routing import player, referee


@pytest.fixture
def table(classic, server):
    """Cy has joined since the backup, and nobody had a link then."""
    classic("add Ann hpm=20", "add Bob hpm=40", "backup old.sickbay", "add Cy hpm=30", "hit Bob 5")
    server.start()
    return classic


def edition_of(server, path=""):
    return {"X-Edition": re.search(r'data-edition="(\w+)"', server.ask(path).text)[1]}


def open_restoring(page):
    button(page, "Campaign").click()
    page.get_by_text("Restore a backup").click()


def test_restoring_from_the_screen(table, server, open_page):
    screen, other_tab, bob, cy = open_page(), open_page(), open_page("Bob"), open_page("Cy")
    backup = Path("old.sickbay").read_bytes()
    open_restoring(screen)
    screen.get_by_label("A backup beside the campaign").select_option("old.sickbay")
    button(screen, "Restore").click()
    for page in (screen, other_tab):
        expect(page.locator("#notice")).to_contain_text("Cy's link has ended")
        expect(page.locator("#notice")).to_contain_text("kept as campaign-before-restore-")
        expect(page.locator(".card .name")).to_have_text(["Ann", "Bob"])
    expect(bob.locator("#own .reading")).to_have_text("40/40")
    expect(cy.locator("main")).to_contain_text("does not open the table")
    hit(screen, "2", "Bob")
    expect(bob.locator("#own .reading")).to_have_text("38/40")
    assert Path("old.sickbay").read_bytes() == backup


def test_the_news_of_a_restoring_is_not_told_again_on_coming_back(table, server):
    server.ask("restore", {"name": "old.sickbay"})
    assert "kept as campaign-before-restore-" in server.ask("").text
    for name in ("old.sickbay", "campaign.sickbay"):
        assert server.ask("open", {"name": name}).status < 400
    assert "kept as campaign-before-restore-" not in server.ask("").text


def test_an_upload_restores_a_campaign_that_is_damaged_under_the_table(table, server, open_page):
    screen, bob = open_page(), open_page("Bob")
    Path("campaign.sickbay").write_text("Dear diary" * 50)
    expect(screen.locator("#status")).to_contain_text("not a Sickbay campaign")
    open_restoring(screen)
    box = screen.get_by_label("A backup that you downloaded")
    box.set_input_files({"name": "notes.sickbay", "mimeType": "text/plain", "buffer": b"name,hpm\n" * 50})
    button(screen, "Restore this file").click()
    expect(screen.get_by_role("alert")).to_contain_text("notes.sickbay is not a Sickbay campaign")
    box.set_input_files("old.sickbay")
    button(screen, "Restore this file").click()
    expect(screen.locator("#notice")).to_contain_text("Cy's link has ended")
    expect(bob.locator("#own .reading")).to_have_text("40/40")


def test_the_terminal_restores_and_no_link_passes_to_whoever_gets_the_id(table, server):
    seats = server.seats()
    restored = table("restore old.sickbay")
    assert (restored["links_ended"], "Cy's link has ended" in restored["warnings"][0]) == (["Cy"], True)
    assert "link has ended" in server.ask("").text
    assert table("add Dag")["characters"][0]["id"] == 3
    assert [server.ask(seats[name]).status for name in ("Ann", "Bob", "Cy")] == [200, 200, 404]
    assert "link has ended" not in server.ask("").text

    server.ask("players", {"revoke": 1})
    table(f"restore {restored['kept']}")
    server.ask("")
    assert [server.ask(seats[name]).status for name in ("Ann", "Bob", "Cy")] == [404, 200, 200]


def test_links_outlast_a_restoring_while_the_table_is_stopped(table, server):
    link, seats = server.link, server.seats()
    server.stop()
    table("restore old.sickbay")
    assert (server.start().link, server.seats()) == (link, {name: seats[name] for name in ("Ann", "Bob")})


def test_an_uploaded_copy_is_not_spoilt_by_a_journal_of_its_name(classic, server, open_page):
    classic("add Ann hpm=40", "backup old.sickbay")
    kill_a_hit(classic)
    Path("campaign.sickbay").unlink()
    server.start()
    screen = open_page()
    screen.get_by_text("Open a campaign that you already have").click()
    upload = {
        "name": "campaign.sickbay",
        "mimeType": "text/plain",
        "buffer": Path("old.sickbay").read_bytes(),
    }
    screen.get_by_label("A campaign file or a backup").set_input_files(upload)
    button(screen, "Open a copy").click()
    expect(screen.locator(".card .name")).to_have_text(["Ann"])
    assert not JOURNAL.exists()


def by_hand(sickbay, server):
    Path("old.sickbay").replace("campaign.sickbay")


def anew(sickbay, server):
    sickbay("new --rules exp-classic --sample --campaign new.sickbay")
    Path("new.sickbay").replace("campaign.sickbay")


def restarted_on_a_copy(sickbay, server):
    sickbay("backup twin.sickbay")
    server.stop()
    server.start("--campaign", "twin.sickbay")


@pytest.mark.parametrize(
    "switch",
    [
        lambda sickbay, server: server.ask("open", {"name": "old.sickbay"}),
        lambda sickbay, server: sickbay("restore old.sickbay"),
        by_hand,
        anew,
        restarted_on_a_copy,
    ],
)
def test_a_stale_hit_is_refused_however_the_campaign_changed(table, server, switch):
    stale = edition_of(server)
    switch(table, server)
    assert server.ask("line", {"line": "odds hit Ann 1"}, stale).status == 409
    assert server.ask("do/hit", {"who": 1, "amount": 1}, stale).status == 409
    assert "takes 1 damage" not in server.ask("").text
    assert server.ask("do/hit", {"who": 1, "amount": 1}, edition_of(server)).status == 200
    assert server.ask("do/hit", {"who": 1, "amount": 1}).status == 200  # as a program sends it


def test_a_restart_or_play_elsewhere_makes_no_page_stale(table, server):
    edition = edition_of(server)
    table("hit Ann 1", "undo", "add Dag")
    server.stop()
    assert server.start().ask("do/hit", {"who": 1, "amount": 1}, edition).status == 200


def test_every_route_refuses_a_stale_page(table, server):
    seat = server.seats()["Ann"]
    stale = edition_of(server, seat)
    table("restore old.sickbay")
    question = table.asks("hit Ann 15 --ask")["id"]
    before = table.text("export")
    for routes, link in ((referee, server.referee), (player, seat)):
        for route in routes[1:]:
            path = link + re.sub("{.*}", "hit", route.path.split("/", 3)[3])
            if "POST" in route.methods:
                form = {"who": 1, "amount": 1, "question": question, "value": 1, "name": "old.sickbay"}
                assert server.ask(path, form, stale).status == 409, path
            elif path.endswith("/stream"):
                assert "event: reload" in server.first_message(f"{path}?edition={stale['X-Edition']}")
            else:
                assert server.ask(f"{path}?edition={stale['X-Edition']}").status == 409, path
    assert table.text("export") == before


# The restoring comes after the table has looked at the file, and before the hit takes its lock.
AT_THE_LAST_MOMENT = """
import sickbay
from sickbay.campaign.engine import Engine
do = Engine.do
Engine.do = lambda *given: sickbay.Campaign.restore_file("old.sickbay", "campaign.sickbay") and do(*given)
"""


def test_a_hit_that_a_restoring_overtakes_is_refused(table, server):
    server.stop()
    server.start(prelude=AT_THE_LAST_MOMENT)
    assert server.ask("do/hit", {"who": 2, "amount": 1}, edition_of(server)).status == 409
    assert table.sheet("Bob")["hps"] == 40


def deafen(page):
    """Its stream brings nothing more, as on a laptop that has slept."""
    page.route("**/stream?*", lambda route: None)
    page.reload()


def test_a_tab_that_slept_is_told_and_catches_up(table, server, open_page):
    screen = open_page()
    deafen(screen)
    button(screen, "Campaign").click()
    expect(screen.locator("#panel")).to_contain_text("Export and backup")
    with closing(open_page()) as other:
        deafen(other)
        card(other, "Ann").locator("input").click()
        other.locator("#amount").fill("3")
        expect(other.locator("#odds")).to_contain_text("injured")
        server.ask("start", {"name": "Far Stars", "rules": "hyperlite", "how": "sample"})
        other.locator("#amount").press("Enter")
        expect(card(other, "Ilse")).to_be_visible()
        expect(other.get_by_role("alert").filter(has_text="so that was not done")).to_be_visible()
    assert "damage" not in table.text(["log", "--campaign", "Far Stars.sickbay"])
    screen.get_by_role("link", name="Download a backup").click()
    expect(screen.locator("main")).to_contain_text("switched or restored")
    screen.get_by_role("link", name="Back to the table").click()
    expect(card(screen, "Ilse")).to_be_visible()


def test_a_phone_that_slept_does_not_answer_another_question_of_that_id(table, server, open_page):
    asked = table.asks("hit Ann 15 --ask")
    phone = open_page("Ann")
    deafen(phone)
    phone.route("**/preview?*", lambda route: route.abort())
    table("restore old.sickbay")
    assert table.asks("hit Ann 19 --ask")["id"] == asked["id"]
    phone.locator(".question [name=value]").fill("5")
    button(phone, "Answer").click()
    expect(phone.get_by_role("alert").filter(has_text="so that was not done")).to_be_visible()
    assert table("pending")["question"]["id"] == asked["id"]
