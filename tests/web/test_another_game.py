"""Games on the public kit are drawn and played on the web table, which knows nothing of them."""

from playwright.sync_api import expect
from web.pages import answer, button, card, give, hit, more, open_sheet, pick, use_real_dice
from web.test_accessibility import findings


def test_a_fight(ember, server, open_page):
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
    answer(phone, "for initiative", "12")
    expect(screen.locator(".question")).to_have_count(1)
    screen.locator(".question input[name=value]").fill("2")
    screen.locator(".question input[name=value]").press("Enter")
    expect(phone.locator("#turns h2")).to_have_text("Your turn")
    expect(phone.locator("#own .chip")).to_have_text("ward 3 left")


def test_a_cepheus_firefight(sickbay, server, open_page):
    sickbay("new --rules cepheus --sample", "add Raider --like Raider visible=status cover=50")
    server.start()
    screen, phone = open_page(), open_page("Imre")
    sickbay("initiative Imre Raider --roll initiative=12,2")
    use_real_dice(screen)
    more(screen).check()
    screen.locator("#attack").get_by_label("Range").fill("very-long")
    pick(screen, "Raider")
    expect(screen.locator("#attack-odds")).to_contain_text("to hit 41.7%")  # 8 or more: +2 +1 −2 −1
    assert not findings(screen)
    button(screen, "Attack").click()
    answer(phone, "to attack", "10")
    answer(phone, "for damage", "10")
    screen.locator(".question button[value=STR]").click()
    expect(card(screen, "Raider")).to_contain_text("wounded")
    assert sickbay.health("Raider") == ("wounded", (5, 7, 0))  # 10 + Effect 2 − jack 3

    hit(screen, "14", "Imre")
    phone.locator(".question button[value=DEX]").click()
    expect(card(screen, "Imre")).to_contain_text("wounded")
