"""Age categories and their effects, the checks of old age, and alien lives."""

from operator import add, sub

import pytest

from sickbay import Campaign

CATEGORIES = ["child", "adolescent", "adult", "elder", "aged", "past-expiry"]
FIRST_AGES = {
    "Aquarian": (5, 55, 105, 116, 121), "Avarian": (13, 17, 37, 67, 74), "Canine": (5, 25, 45, 66, 73),
    "Equine": (10, 30, 50, 100, 107), "Feline": (5, 25, 45, 65, 72), "Florian": (21, 71, 91, 111, 117),
    "Humanoid": (13, 21, 41, 91, 97), "PSH": (13, 21, 41, 91, 97), "Insectiod": (21, 41, 61, 81, 97),
    "Reptilian": (21, 71, 121, 171, 182), "Rodentia": (5, 55, 65, 85, 92), "Ursidae": (9, 15, 65, 85, 92),
}  # fmt: skip
ROWS = {
    "child":      ((-1, 4, -3, 2, -2, -4, -3), 80),
    "adolescent": ((1, -5, 2, -3, -1, -2, 2), 120),
    "adult":      ((0, 1, 1, 1, 1, 2, 1), 100),
    "elder":      ((-1, 0, -2, -2, 2, 2, -2), 90),
    "aged":       ((-2, 0, -3, -4, 1, 1, -4), 80),
}  # fmt: skip
TENS = (10,) * 7


def scores(sheet):
    return (*sheet["attributes"].values(), sheet["hps_max"])


def expected_on_entering(rules, old, new):
    """From 10 in everything and HPM 100, with a check of old age passed where one is rolled."""
    if new == "past-expiry":
        return (*TENS, 100) if rules == "exp-classic" else (*(9,) * 7, 80)
    changes, hpm = ROWS[new]
    if rules == "exp-classic":
        changes, hpm = map(sub, changes, ROWS[old][0]), 100 * hpm // ROWS[old][1]
    return (*map(add, TENS, changes), hpm)


@pytest.mark.parametrize("rules", ["exp-classic", "exp-revised"])
@pytest.mark.parametrize("genus", FIRST_AGES)
def test_each_category_begins_on_its_birthday_to_the_second(rules, genus):
    for old, new, first in zip(CATEGORIES, CATEGORIES[1:], FIRST_AGES[genus], strict=False):
        with Campaign.new(rules) as campaign:
            campaign.add("Ann", {"genus": genus, "age": first - 0.25, "hpm": 100})
            campaign.wait(f"{365 * 86_400 // 4 - 1}s")
            assert (campaign.show("Ann")["category"], scores(campaign.show("Ann"))) == (old, (*TENS, 100))
            (ann,) = campaign.wait("1s", rolls={"ageing": 3, "insight": 30})["characters"]
            assert (ann["age"], ann["category"]) == (first, new)
            assert scores(ann) == expected_on_entering(rules, old, new)


def test_in_version_5_adolescent_to_adult_is_cha_plus_6_and_the_log_names_the_house_rule(classic):
    classic("add Ann genus=feline age=24 hpm=24", "age Ann 1y")
    assert (classic.sheet("Ann")["attributes"]["CHA"], classic.health("Ann")) == (16, ("healthy", 20))
    assert all(words in classic.text("log") for words in ("ageing=cumulative", "a new vocation"))


def test_the_house_rule_changes_the_rows_and_not_the_checks(classic):
    classic("house ageing=cumulative", "add Ann genus=feline age=64 hpm=25", "wait 1y")
    assert classic.scores("Ann") == (8, 10, 7, 6, 11, 11, 6, 20)
    assert classic.rolls("wait 1y") == [("ageing", "3d10", 7)]


@pytest.mark.parametrize(
    ("age", "hps", "after"), [(4, 10, (15, 30)), (4, 0, (0, 30)), (44, 25, (22, 22)), (44, 10, (10, 22))]
)
def test_hpm_rounds_down_and_caps_hps_and_a_rise_lifts_positive_hps(revised, age, hps, after):
    (ann,) = revised(f"add Ann genus=feline age={age} hps={hps}/25", "age Ann 1y")["characters"]
    assert (ann["hps"], ann["hps_max"]) == after


def test_values_typed_are_final_unless_adjusted_once(exp):
    exp("add Ann genus=feline age=50 hpm=50", "add Bob genus=feline age=50 hpm=50 --age-adjust")
    assert (exp.scores("Ann"), exp.scores("Bob")) == ((*TENS, 50), (9, 10, 8, 8, 12, 12, 8, 45))


def test_categories_crossed_at_once_come_one_by_one_and_any_can_kill(revised):
    revised("add Ann genus=feline age=1 dex=3 hpm=20", "age Ann 40y")
    assert [revised.sheet("Ann")[key] for key in ("status", "age", "calendar_age")] == ["dead", 5, 1]


def test_age_may_take_an_anthros_cha_below_0_but_kills_an_alien(revised):
    revised(
        "add Ann genus=feline age=4 cha=3", "add Zed family=alien stages=5,9,20,30,40 age=4 cha=3", "wait 1y"
    )
    assert (revised.sheet("Ann")["status"], revised.sheet("Zed")["status"]) == ("healthy", "dead")


@pytest.mark.parametrize(
    ("rules", "age", "after"),
    [
        ("exp-classic", 25, (11, 4, 11, 6, 8, 6, 11, 120)),
        ("exp-classic", 72, (*TENS, 100)),
        ("exp-revised", 5, (9, 14, 7, 12, 8, 6, 7, 80)),
        ("exp-revised", 25, (10, 5, 10, 7, 9, 8, 10, 100)),
        ("exp-revised", 45, (*TENS, 100)),
        ("exp-revised", 65, (9, 10, 8, 8, 10, 10, 8, 90)),
        ("exp-revised", 72, (8, 10, 7, 6, 10, 10, 6, 80)),
    ],
)
def test_growing_younger_rolls_nothing(sickbay, rules, age, after):
    sickbay(f"new --rules {rules}", f"add Ann genus=feline age={age} hpm=100")
    assert (sickbay.rolls("age Ann 2y --back"), sickbay.scores("Ann")) == ([], after)
    assert (sickbay.sheet("Ann")["age"], sickbay.sheet("Ann")["calendar_age"]) == (age - 2, age)


@pytest.mark.parametrize(
    ("answers", "after"),
    [
        ("--roll ageing=11", (10, 10, 11, 10, 10, 10, 10, 25)),
        ("--roll ageing=12 --choose lose=CON", (10, 10, 10, 10, 10, 10, 10, 25)),
        ("--roll ageing=12 --choose lose=HPM", (10, 10, 11, 10, 10, 10, 10, 22)),
    ],
)
def test_the_feline_with_con_11_turns_67(classic, answers, after):
    classic("add Ann genus=feline age=66 con=11 hpm=25", f"wait 1y {answers}")
    assert classic.scores("Ann") == after


@pytest.mark.parametrize("attribute", ["CHA", "MSTR"])
def test_she_cannot_give_up_cha_or_mstr(classic, attribute):
    classic("add Ann genus=feline age=66")
    assert "AWE, CON, DEX" in classic.refuses(f"wait 1y --roll ageing=30 --choose lose={attribute}")


def test_in_the_later_book_a_failed_check_costs_two_losses(revised):
    revised("add Ann genus=feline age=66 con=11 level=3 hpm=25")
    assert revised.rolls("wait 1y --roll ageing=10") == [("ageing", "d20", 10)]
    revised("wait 1y --roll ageing=9 --choose lose=DEX,HPM")
    assert revised.scores("Ann") == (10, 10, 11, 9, 10, 10, 10, 20)


@pytest.mark.parametrize(
    ("fields", "after"),
    [
        ("awe=5 dex=6 int=6 pstr=6 hpm=9", (5, 10, 10, 5, 6, 10, 6, 9)),
        ("awe=1 dex=1 int=1 pstr=1 hpm=2", (1, 10, 10, 1, 1, 10, 1, 1)),
        ("awe=1 dex=1 int=1 pstr=1 hpm=1", (1, 10, 9, 1, 1, 10, 1, 1)),
    ],
)
def test_the_default_loss(classic, fields, after):
    classic(f"add Ann genus=feline age=66 {fields}", "wait 1y --roll ageing=30")
    assert classic.scores("Ann") == after


@pytest.mark.parametrize(
    ("rolls", "after"),
    [
        ("ageing=11", (9, 10, 9, 9, 9, 10, 9, 22)),
        ("ageing=10 --roll insight=11", (*TENS, 25)),
        ("ageing=10 --roll insight=10", (10, 10, 10, 10, 10, 11, 10, 25)),
    ],
)
def test_past_expiry_in_version_5(classic, rolls, after):
    classic("add Ann genus=feline age=72 hpm=25", f"wait 1y --roll {rolls}")
    assert classic.scores("Ann") == after


def test_past_expiry_in_the_later_book_takes_its_toll_each_half_year(revised):
    revised("add Ann genus=feline age=72 hpm=100 dex=4")
    assert (revised.rolls("wait 1y"), revised.scores("Ann")) == ([], (8, 8, 8, 2, 8, 8, 8, 64))
    revised("wait 9y")
    assert (revised.sheet("Ann")["status"], revised.sheet("Ann")["age"]) == ("dead", 74)


@pytest.mark.parametrize("fields", ["genus=feline", "age=20", "family=alien age=20"])
def test_with_no_age_genus_or_stages_she_does_not_age_and_the_sheet_says_so(exp, fields):
    exp(f"add Ann hpm=9 {fields}", "wait 500y")
    assert (exp.scores("Ann"), exp.sheet("Ann")["category"]) == ((*TENS, 9), None)
    assert "does not age" in exp.text("show Ann")


def test_the_sheet_says_what_comes_next(exp):
    assert exp("add Ann genus=feline age=23")["characters"][0]["outlook"] == ["adult in 2 years"]


def test_200_years_at_2_4_70_and_2_per_cent(exp):
    (zed,) = exp("add Zed family=alien lifespan=200 --roll stages=2,4,70,2")["characters"]
    assert zed["stages"] == [5, 13, 153, 197, 201]


def test_each_stage_lasts_at_least_1_where_the_span_has_room(exp):
    (zed,) = exp("add Zed family=alien lifespan=10 --roll stages=1,1,50,1")["characters"]
    assert zed["stages"] == [2, 3, 8, 10, 11]


@pytest.mark.parametrize(
    ("rolls", "years"),
    [
        ("1,7", 7), ("10,10", 10), ("11,6", 60), ("25,1", 10), ("26,6", 110), ("75,1", 60), ("76,6", 160),
        ("85,1", 110), ("86,10", 250), ("93,1", 160), ("94,6", 600), ("95,1", 100), ("96,12", 1200),
        ("98,1", 100), ("99,20", 20_000), ("00,1,3", 3),
    ],
)  # fmt: skip
def test_each_row_of_the_life_span_table(classic, rolls, years):
    (zed,) = classic(f"add Zed family=alien lifespan=roll --roll lifespan={rolls}")["characters"]
    assert zed["stages"][-1] == years + 1


def test_an_empty_stage_is_skipped(revised):
    revised("add Zed family=alien stages=7,7,20,30,40 age=6 hpm=100", "wait 1y")
    assert (revised.sheet("Zed")["category"], revised.scores("Zed")) == (
        "adult",
        (10, 11, 11, 11, 11, 12, 11, 100),
    )


@pytest.mark.parametrize(("unit", "half"), [("months", "1314000s"), ("days", "12h"), ("seconds", "1s")])
def test_her_age_unit_stands_for_the_year(revised, unit, half):
    revised(f"add Zed family=alien stages=1,2,3,4,5 age=5 age_unit={unit} hpm=100", f"wait {half}")
    assert revised.scores("Zed") == (*(9,) * 7, 80)


@pytest.mark.parametrize(
    "fields",
    [
        "genus=feline age=65 con=40",
        "family=alien stages=2,3,8,12,13 age_unit=seconds age=2 con=40",
        "family=alien stages=900,4000,60000,85000,88001 age=20 con=25",
    ],
)
def test_nobody_floods_the_log(exp, fields):
    done = exp(f"add Old hpm=50 {fields}", "wait 100000y --seed 1")
    assert (len(done["events"]) < 400, len(done["summary"]) < 8) == (True, True)
