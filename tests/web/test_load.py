"""Nobody freezes the table: not a slow command, nor heavy odds, nor a long log."""

import re
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from playwright.sync_api import expect
from web.pages import button, card, open_sheet

# A hit keeps the processor busy, in the middle of its transaction, for as long as a file exists.
SLOW_HITS = """
import os
from sickbay.commands.wounding import Hit
run = Hit.run
def slowly(*given):
    while os.path.exists("hold"):
        sum(range(1000))
    return run(*given)
Hit.run = slowly
"""
# A question that is too large starts again, so it ends only if it is given up.
ENDLESS_ODDS = """
from sickbay.campaign.state import State
from sickbay.core.errors import OverLimit
look = State.look
def endlessly(*given, **named):
    while True:
        try:
            return look(*given, **named)
        except OverLimit as refusal:
            if "too large" not in str(refusal):
                raise
            open("begun", "w").close()
State.look = endlessly
"""
GIANT = "str=99 agi=99 end=99 int=7"


def test_pages_load_and_say_so_during_a_slow_command(classic, server, open_page):
    classic("add Ann hpm=20", "add Bob hpm=40")
    server.start(prelude=SLOW_HITS).seats()
    referee, hold = open_page(), Path("hold")
    hold.touch()
    try:
        card(referee, "Ann").locator("input").click()
        referee.locator("#amount").fill("3")
        button(referee, "Hit").click()
        expect(referee.locator("#status")).to_contain_text("Working")
        expect(referee.locator(".banner:visible")).to_have_count(1)
        other_tab, phone = open_page(), open_page("Ann")
        for page in (other_tab, phone):
            expect(page.locator("#status")).to_contain_text("Working")
        expect(phone.locator("#own .reading")).to_have_text("20/20")
        open_sheet(other_tab, "Bob")
        assert "Bob joins the roster" in server.ask("panel/log").text
    finally:
        hold.unlink()
    expect(phone.locator("#own .reading")).to_have_text("17/20")
    for page in (referee, other_tab, phone):
        expect(page.locator(".banner:visible")).to_have_count(0)


def test_heavy_odds_stop_when_their_phones_leave(hyperlite, server, open_page):
    hyperlite(f"add Ann {GIANT}")
    seat = server.start(prelude=ENDLESS_ODDS).seats()["Ann"]
    phone = open_page("Ann")
    phone.get_by_text("Your odds").click()
    phone.locator("[name=times]").fill("2")
    with phone.expect_request("**/odds?*"):
        phone.locator("[name=amount]").fill("40D")
    others = [server.connect(f"{seat}odds?amount=40D&times=2") for _ in range(7)]
    while not Path("begun").exists():
        assert "injured" in server.ask("odds?who=1&amount=1").text  # the referee waits for none of them
    for connection in others:
        connection.close()
    phone.close()
    assert "injured <b>100%" in server.ask(f"{seat}odds?amount=1").text


def test_heavy_odds_at_once_keep_the_server_under_300_mb(hyperlite, server):
    hyperlite(f"add Ann {GIANT}")
    seat = server.start(afresh=True).seats()["Ann"]
    status = Path(f"/proc/{server.process.pid}/status")
    if not status.exists():
        pytest.skip("peak memory is read from Linux's /proc")
    paths = [f"{asker}odds?who=1&amount=10D&times=8" for asker in (seat, seat, seat, "")]
    with ThreadPoolExecutor(len(paths)) as pool:
        assert all(reply.status == 200 for reply in pool.map(server.ask, paths))
    assert int(re.search(r"VmHWM:\s*(\d+) kB", status.read_text())[1]) < 300 * 1024


def test_the_log_after_a_long_wait_is_small_and_has_pages(classic, server, open_page):
    classic("add Cat --count 100 genus=feline age=20 hpm=30 con=18", "wait 100y")
    server.start()
    assert len(server.ask("panel/log").content) < 50_000
    referee = open_page()
    assert len(referee.locator("#log").inner_html()) < 50_000
    referee.get_by_role("button", name=re.compile(r"All [\d,]+ events")).first.click()
    expect(referee.locator("#panel")).to_contain_text("Events 1 to 300 of")
    button(referee, "Those after").click()
    expect(referee.locator("#panel")).to_contain_text("Events 301 to 600 of")
    expect(referee.locator("#panel li")).to_have_count(300)
    expect(referee.locator("#panel li").first).to_be_in_viewport()
    button(referee, "All commands").click()
    expect(referee.locator("#panel .entry")).to_have_count(2)
