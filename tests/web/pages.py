"""What a person does on the pages."""

from playwright.sync_api import expect


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def card(page, name):
    return page.locator(".card").filter(has=page.get_by_text(name, exact=True))


def hit(page, amount, *names):
    for name in names:
        card(page, name).locator("input").click()
    expect(page.locator("#amount")).to_be_focused()
    page.keyboard.type(amount)
    page.keyboard.press("Enter")
    expect(page.locator("#amount")).to_have_value("")


def answer(page, prompt, value):
    """By keyboard alone: the prompt must have taken the focus."""
    expect(page.locator(".question")).to_contain_text(prompt)
    expect(page.locator(".question input[name=value]")).to_be_focused()
    page.keyboard.type(value)
    page.keyboard.press("Enter")


def open_sheet(page, name):
    button(page, f"Sheet of {name}").click()
    expect(page.locator("#panel-title")).to_contain_text(name)


def use_real_dice(page):
    button(page, "Real dice").click()
    expect(button(page, "Real dice")).to_have_attribute("aria-pressed", "true")


PHONE = {"viewport": {"width": 320, "height": 640}, "has_touch": True}


def prompt_of(page, name):
    """One of several prompts on the referee's screen."""
    return page.locator(".question").filter(has=page.get_by_role("heading", name=f"{name}:"))


def place(page, die, ability):
    page.get_by_role("radiogroup", name=f"Die {die},").get_by_label(ability).check()


def pick(page, *names):
    for name in names:
        card(page, name).locator("input").click(position={"x": 20, "y": 12})


def give(page, key, letters, *names):
    """`key` is E for an effect, or W for a weapon. She does not wait for the list."""
    pick(page, *names)
    expect(page.locator("#amount")).to_be_focused()
    page.keyboard.type(f"{key}{letters}\n")
    expect(page.locator("#picker")).to_be_hidden()


def more(page):
    """The switch for the rest of the bar."""
    return page.locator("#unfolded")


def whose_turn(page):
    return page.locator("#turns [aria-current]")


def latest(page):
    """The newest command in the referee's log."""
    return page.locator("#log .entry").first
