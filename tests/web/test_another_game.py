"""The invented game is drawn and played on the web table, which knows nothing of it."""

import os
from pathlib import Path

from playwright.sync_api import expect
from web.pages import answer, button, card, give, hit, open_sheet, use_real_dice

REGISTER = 'from sickbay import games\ngames.RULE_SETS["ember"] = ("ember", "Ember")\n'


def test_a_fight(ember, server, open_page, monkeypatch, tmp_path):
    Path("sitecustomize.py").write_text(REGISTER, encoding="utf-8")  # the server is another process
    monkeypatch.setenv("PYTHONPATH", f"{tmp_path}{os.pathsep}{Path(__file__).parents[1]}", os.pathsep)
    server.start()
    screen, phone = open_page(), open_page("Ada")
    use_real_dice(screen)

    card(screen, "Ada").locator("input").click()
    screen.keyboard.type("d6")
    expect(screen.locator("#odds")).to_contain_text("snuffed 25")
    screen.locator("#amount").fill("")
    hit(screen, "4")
    answer(phone, "to stay alight", "2")
    expect(card(screen, "Ada")).to_contain_text("snuffed")

    open_sheet(screen, "Ada")
    button(screen, "Kindle").click()
    answer(phone, "for kindling", "4")
    expect(card(screen, "Ada")).to_contain_text("bright")

    button(screen, "Close").click()
    give(screen, "e", "ward absorbs=3", "Ada")
    give(screen, "w", "poker damage=2", "Ada")
    button(screen, "Roll initiative").click()
    expect(phone.locator("#turns h2")).to_have_text("Your turn")
    expect(phone.locator("#own .chip")).to_have_text("ward 3 left")
