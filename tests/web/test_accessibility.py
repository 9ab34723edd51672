"""axe-core on every view, light and dark, and no sideways scrolling at 360 pixels."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect
from web.pages import button, open_sheet, pick

FIGHTS = {
    "exp-classic": [
        "hit Bruna 66",
        "hit Moss 20 --roll shock=100",
        "hit Ferrule 40",
        "set Tabitha resting=yes",
        "hit 'Guard 1' 20",
        "hit 'Guard 2' 99",
    ],
    "hyperlite": ["hit Okoro 8", "hit Dax 27", "hit Wren 19", "hit Ilse 2"],
}
QUESTIONS = {"exp-classic": "hit Tabitha 17 --ask", "hyperlite": "hit Ilse 2D --roll damage=3+2 --ask"}
# Each rule has one impact, so those that could find nothing serious need not run.
VIOLATIONS = """async () => {
    const mild = axe._audit.rules.filter((rule) => ["minor", "moderate"].includes(rule.impact));
    const rules = Object.fromEntries(mild.map((rule) => [rule.id, {enabled: false}]));
    return (await axe.run({rules, resultTypes: ["violations"]})).violations;
}"""


def findings(page):
    if not page.evaluate("'axe' in window"):  # `Axe.run` would send its half a megabyte again each time
        page.evaluate(Axe().axe_script)
    violations = page.evaluate(VIOLATIONS)
    serious = [one for one in violations if one["impact"] in ("serious", "critical")]
    too_wide = ["scrolls sideways"] * page.evaluate("document.documentElement.scrollWidth > innerWidth")
    return [(one["id"], [node["html"] for node in one["nodes"]]) for one in serious] + too_wide


@pytest.mark.parametrize(
    ("rules", "scheme", "width"),
    [
        ("exp-classic", "light", 1366),
        ("exp-classic", "dark", 360),
        ("hyperlite", "dark", 1366),
        ("hyperlite", "light", 360),
    ],
)
def test_no_serious_findings(sickbay, server, open_page, rules, scheme, width):
    server.start("--lan")
    referee = open_page(color_scheme=scheme, viewport={"width": width, "height": 768})
    assert not findings(referee)

    sickbay(
        f"new --rules {rules} --sample", "add Guard --count 2 --referee" + " hpm=20" * (rules != "hyperlite")
    )
    sickbay(*FIGHTS[rules])
    first, _, third, *_ = (character["name"] for character in sickbay("show")["characters"])
    open_sheet(referee, third)
    referee.get_by_text("Edit anything").click()
    expect(referee.locator(".chart").first).to_be_visible()
    assert not findings(referee)
    for opener, title in {
        "Add": "Add",
        "Players": "Players",
        "Campaign": "Campaign",
        "Rest or wait…": "Rest",
        "Full log": "Log",
    }.items():
        button(referee, opener).click()
        expect(referee.locator("#panel-title")).to_contain_text(title)
        assert not findings(referee), opener
    button(referee, "Close").click()

    phone = open_page(first, color_scheme=scheme)
    sickbay.asks(QUESTIONS[rules])
    phone.get_by_text("Your odds").click()
    expect(phone.locator(".chart").first).to_be_visible()
    for page in (referee, phone):
        expect(page.locator(".question")).to_be_visible()
        assert not findings(page)


@pytest.mark.parametrize(("scheme", "width"), [("light", 1366), ("dark", 320)])
def test_no_serious_findings_in_a_fight(classic, server, open_page, scheme, width):
    classic("add Ann hpm=40 'weapons=fist; revolver'", "add Rat --count 3 --referee hpm=40 weapons=fist")
    classic("apply Ann force-field", "apply 'Rat 1' asleep out=yes secret=yes", "bestiary --keep Ann")
    classic("initiative --roll Ann:initiative=20 --roll 'Rat 1:initiative=1'")
    server.start()
    settings = {"color_scheme": scheme, "viewport": {"width": width, "height": 768}}
    referee, phone = open_page(**settings), open_page("Ann", **settings)
    phone.get_by_text("Effects and weapons").click()
    assert not findings(phone)

    pick(referee, "Rat 2")
    referee.locator("#unfolded").dispatch_event("click")
    expect(referee.locator(".to-hit")).to_be_visible()
    assert not findings(referee)
    button(referee, "Effect…").click()
    referee.locator("#wanted").fill("poi")
    expect(referee.locator(".about-entry h3")).to_contain_text("poison")
    assert not findings(referee)
    for opener, title in {"Your own…": "Your own", "Fight": "Fight"}.items():
        button(referee, opener).click()
        expect(referee.locator("#panel-title")).to_contain_text(title)
        assert not findings(referee), opener
    button(referee, "Close").click()
    open_sheet(referee, "Ann")
    assert not findings(referee)
