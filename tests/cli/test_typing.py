"""What people type is read as they mean it, or refused for its real cause."""

from collections import Counter
from itertools import product
from math import ceil

import pytest

HOUR, DAY, YEAR = 3600, 86400, 365 * 86400


@pytest.fixture
def ann(classic):
    classic("add Ann genus=feline age=20 con=11 hpm=200")
    return classic


def names(document):
    return [character["name"] for character in document["characters"]]


def lost(terminal, line):
    return 200 - terminal(line)["characters"][0]["hps"]


# Names.


def test_a_prefix_never_ends_inside_a_number(classic):
    classic("add Guard hpm=9 --count 10", 'remove "Guard 1"')
    status, _, said = classic.run('hit "Guard 1" 3')
    assert (status, "Guard 1" in said, classic.health("Guard 10")) == (2, True, ("healthy", 9))


def test_curly_quotes_are_straight_ones(classic):
    classic(["add", "K'tha", "hpm=9"], ["add", "“Big Al”"])
    assert "already on the roster" in classic.refuses(["add", "K’tha"])
    assert names(classic(["hit", "K’tha", "1"])) == ["K'tha"]
    assert names(classic("show")) == ["K'tha", "Big Al"]


def test_accents_may_be_left_off_if_nobody_else_fits(classic):
    classic("add Zoë hpm=9")
    assert "Zoë" in classic.text("hit Zoe 1")
    classic.refuses("hit Zoe 1")  # a script names exactly
    classic("add Zoé hpm=9")
    assert classic.run("hit Zoe 1")[0] == 2


def test_the_dead_are_cleared_away_only_when_asked(classic):
    classic("add Rat hpm=4 --count 4", "add Cat hpm=4", 'hit "Rat 1-2" Cat 99')
    assert "2 dead" in classic.text('remove "Rat*"')
    classic('remove --dead "Rat*"')
    assert names(classic("show")) == ["Cat"]
    classic("remove --dead")
    assert names(classic("show")) == []


# Fields.


@pytest.mark.parametrize(
    ("edit", "hps"), [("hps-=5", 95), ("hps+=5", 105), ("hps−=5", 95), ("hps=5", 5), ("hps+=-5", 95)]
)
def test_a_number_is_changed_by_so_much(ann, edit, hps):
    ann("set Ann hps=100", ["set", "Ann", edit])
    assert ann.sheet("Ann")["hps"] == hps


@pytest.mark.parametrize("line", ["set Ann hps*=2", "set Ann hps/=2", "add Bob hpm+=2", "set Ann genus+=x"])
def test_another_sign_is_never_dropped(ann, line):
    ann.refuses(line)


def test_a_line_is_added_to_the_notes(ann):
    ann("set Ann notes+=Limps", "set Ann notes+=Owes")
    assert ann.sheet("Ann")["notes"] == "Limps\nOwes"


@pytest.mark.parametrize(
    ("typed", "age"), [("37 years", 37), ("6 months", 0.5), ("unknown", None), ("--", None), ("", None)]
)
def test_an_age_may_carry_its_unit(ann, typed, age):
    ann(["set", "Ann", f"age={typed}"])
    assert ann.sheet("Ann")["age"] == pytest.approx(age)


def test_a_dash_is_no_mind(classic):
    classic("add Sal family=robot mnd=--")
    assert classic.sheet("Sal")["attributes"]["MSTR"] == 0


def test_a_genus_outside_the_table_is_kept_and_does_not_age(classic):
    assert "does not age" in "".join(classic("add Kay genus=marsupial age=20 con=11")["warnings"])
    before = classic.scores("Kay")
    classic("wait 500y")
    assert (classic.scores("Kay"), classic.sheet("Kay")["status"]) == (before, "healthy")
    assert "florian" in classic.refuses("add Fern genus=florain")


@pytest.mark.parametrize(
    ("typed", "items"),
    [
        ("Drill; Lamp", ["Drill", "Lamp"]),
        ("Gun (red, big), Lamp", ["Gun (red, big)", "Lamp"]),
        ('6" saw; 8" drill', ['6" saw', '8" drill']),
        ('"Nuts, bolts", "A (x", "y)"', ["Nuts, bolts", "A (x", "y)"]),
    ],
)
def test_peripherals_are_a_list_and_export_as_one(classic, typed, items):
    classic(["add", "Sal", "family=robot", f"peripherals={typed}"], "export --format csv --output sal.csv")
    assert classic.sheet("Sal")["peripherals"] == items
    classic("remove Sal", "import sal.csv")
    assert classic.sheet("Sal")["peripherals"] == items


@pytest.mark.parametrize("genus", ["caprine", "bovine", "porcine", "lupine", "leonine", "ovine"])
def test_another_animal_is_no_slip(classic, genus):
    assert classic(f"add Kay genus={genus}")["characters"][0]["genus"] == genus


@pytest.mark.parametrize("genus", ["florain", "felin", "cannine", "equime"])
def test_a_slip_in_a_genus_is_refused(classic, genus):
    classic.refuses(f"add Kay genus={genus}")


# Amounts.


@pytest.mark.parametrize(
    ("amount", "faces", "total"),
    [
        ("1d6x10", "4", 40),
        ("1d6×10", "4", 40),
        ("1d6*10", "4", 40),
        ("(2d6+3)/2", "6", 5),
        ("2d6/4", "5", 2),
        ("1d6 + -1", "4", 3),
        ("1d6–1", "4", 3),
        ("1d6—1", "4", 3),
        ("d66", "61", 61),
    ],
)
def test_amounts(ann, amount, faces, total):
    assert lost(ann, ["hit", "Ann", amount, "--roll", f"damage={faces}"]) == total


def test_d66_is_not_travellers(ann):
    assert "Traveller" in "".join(ann("hit Ann d66")["warnings"])


def test_a_count_may_be_dice(classic):
    assert len(classic("add Rat --count 2d4 --roll create=5")["characters"]) == 5


@pytest.mark.parametrize(
    ("amount", "worth"), [("(2d6+3)/2", lambda dice: ceil((dice + 3) / 2)), ("2d6x2", lambda dice: 2 * dice)]
)
def test_the_odds_of_scaled_dice(classic, amount, worth):
    """With HPM 14 she is dead at -7, and from 1 HPS no blow here is small enough to leave her up."""
    classic("add Bo hps=1/14")
    blows = Counter(worth(a + b) for a, b in product(range(1, 7), repeat=2))
    dead = sum(ways for blow, ways in blows.items() if 1 - blow <= -7) / 36
    assert classic(["odds", "hit", "Bo", amount])["outcomes"] == pytest.approx(
        {"dying": 1 - dead, "dead": dead}
    )


# Durations.


@pytest.mark.parametrize(
    ("duration", "roll", "seconds"),
    [
        (".5h", "", HOUR // 2),
        ("½ day", "", DAY // 2),
        ("1:30", "", 90 * 60),
        ("1d6 days", "3", 3 * DAY),
        ("2d10y", "4", 4 * YEAR),
        ("1d 6h", "", DAY + 6 * HOUR),
    ],
)
def test_durations(ann, duration, roll, seconds):
    waited = ann(["wait", duration, *(["--roll", f"duration={roll}"] if roll else [])])
    assert (waited["clock_seconds"], waited["warnings"]) == (seconds, [])


def test_1d6h_stays_a_sum_and_says_how_to_write_the_dice(ann):
    waited = ann("wait 1d6h")
    assert waited["clock_seconds"] == DAY + 6 * HOUR
    assert "1d6 h" in waited["warnings"][0]


def test_ageing_by_dice(ann):
    ann("age Ann 2d10y --roll duration=3")
    assert ann.sheet("Ann")["age"] == 23
