"""Cepheus Engine's damage, waking, fatigue, healing and ageing. Each value is worked out from its text."""

import pytest

from sickbay import SickbayError


@pytest.fixture
def ann(cepheus):
    cepheus.add("Ann", "str=8 dex=6 end=7")
    return cepheus


def doctor(fight, fields="edu=9 skills=Medicine-2"):
    """She adds 3 to a check, unless it is said otherwise."""
    fight.add("Doc", fields)


@pytest.mark.parametrize(
    ("points", "choices", "health"),
    [
        (3, "", ("wounded", (8, 6, 4))),
        (7, "", ("wounded", (8, 6, 0))),
        (9, "assign=DEX", ("wounded", (8, 4, 0))),
        (13, "assign=DEX", ("unconscious", (8, 0, 0))),
        (15, "assign=DEX,STR", ("unconscious", (6, 0, 0))),
        (13, "", ("wounded", (2, 6, 0))),
        (14, "", ("wounded", (1, 6, 0))),
        (21, "", ("dead", (0, 0, 0))),
        (500, "", ("dead", (0, 0, 0))),
    ],
)
def test_a_first_hit_goes_on_end_and_what_is_over_where_she_says(ann, points, choices, health):
    ann.hit("Ann", points, choices=choices)
    assert ann.health("Ann") == health


def test_a_later_hit_goes_where_she_chooses_and_so_does_what_is_over(ann):
    ann.hit("Ann", 1)
    ann.hit("Ann", 8, choices="assign=dexterity,STR")
    assert ann.health("Ann") == ("seriously-wounded", (6, 0, 6))
    with pytest.raises(SickbayError, match="Choose STR or END"):
        ann.hit("Ann", 1, choices="assign=DEX")


@pytest.mark.parametrize(
    ("scores", "points", "body"),
    [
        ("str=8 dex=6 end=3/7", 5, (8, 1, 3)),
        ("str=8 dex=6 end=3/7", 2, (8, 6, 1)),
        ("str=2/8 dex=6 end=0/7", 5, (2, 1, 0)),
    ],
)
def test_the_computer_keeps_her_on_her_feet(cepheus, scores, points, body):
    cepheus.add("Ann", scores)
    cepheus.hit("Ann", points)
    assert cepheus.health("Ann")[1] == body


def test_she_rolls_to_wake_each_minute_with_one_more_for_each_failure(ann):
    ann.hit("Ann", 13, choices="assign=DEX")
    ann.wait("59s")
    ann.wait("61s", rolls="recovery=9,8")  # END 0 is −2, so she needs 10 and then 9
    assert ann.health("Ann")[0] == "unconscious"
    ann.wait("1min", rolls="recovery=8")
    ann.wait("5min")
    assert ann.health("Ann") == ("wounded", (8, 0, 0))
    ann.hit("Ann", 1)
    ann.wait("1min", rolls="recovery=9")
    assert ann.health("Ann")[0] == "unconscious"


def test_damage_to_the_unconscious_starts_her_minute_again(ann):
    ann.hit("Ann", 13, choices="assign=DEX")
    ann.wait("90s", rolls="recovery=2")
    ann.hit("Ann", 1)
    ann.wait("59s")
    ann.wait("1s", rolls="recovery=9")
    assert ann.health("Ann")[0] == "unconscious"


def test_a_point_back_wakes_her(ann):
    ann.hit("Ann", 13, choices="assign=DEX")
    ann.heal("Ann", 1, choices="recover=DEX")
    assert ann.health("Ann") == ("wounded", (8, 1, 0))


@pytest.mark.parametrize(("endurance", "hours"), [(2, 5), (7, 3), (9, 2), (12, 1)])
def test_fatigue_takes_three_hours_of_rest_less_her_dm(cepheus, endurance, hours):
    cepheus.add("Ann", f"end={endurance}")
    cepheus.apply("Ann", "fatigue")
    cepheus.wait("10h")
    cepheus.rest(f"{hours * 3600 - 1}s")
    assert cepheus["Ann"]["fatigued"]
    cepheus.rest("1s")
    assert not cepheus["Ann"]["fatigued"]


def test_fatigue_is_two_off_a_check_and_a_second_knocks_her_out(ann):
    ann.apply("Ann", "fatigue")
    assert (ann.health("Ann")[0], ann["Ann"]["effects"]) == ("healthy", [])
    ann.apply("Ann", "fatigue")
    ann.wait("1min", rolls="recovery=9")
    assert ann.health("Ann")[0] == "unconscious"
    ann.wait("1min", rolls="recovery=9")
    assert ann.health("Ann")[0] == "healthy"


def test_each_stim_costs_a_point_more_until_she_sleeps(ann):
    def dose():
        before = ann.lost("Ann")
        ann.apply("Ann", "fatigue")
        ann.apply("Ann", "stim")
        return ann.lost("Ann") - before, ann["Ann"]["fatigued"]

    assert [dose(), dose(), dose()] == [(1, False), (2, False), (3, False)]
    ann.rest("6h")
    assert dose() == (1, False)


@pytest.mark.parametrize(
    ("delay", "die", "gain"),
    [("0s", 8, 6), ("5min", 8, 6), ("301s", 8, 3), ("1h", 8, 3), ("0s", 5, 0), ("0s", 4, 0)],
)
def test_first_aid_is_twice_the_effect_or_if_late_the_effect(ann, delay, die, gain):
    doctor(ann)
    ann.hit("Ann", 10)
    ann.wait(delay)
    ann.treat("Ann", "first-aid", by="Doc", rolls=f"task={die}")
    assert ann.lost("Ann") == 10 - gain


def test_first_aid_is_of_no_use_after_an_hour_or_a_success(ann):
    doctor(ann)
    ann.hit("Ann", 10)
    ann.treat("Ann", "first aid", by="Doc", rolls="task=4")
    ann.treat("Ann", "first-aid", by="Doc", rolls="task=6")
    with pytest.raises(SickbayError, match="has had it"):
        ann.treat("Ann", "first-aid", by="Doc")
    ann.hit("Ann", 1)
    ann.wait("3601s")
    with pytest.raises(SickbayError, match="over an hour"):
        ann.treat("Ann", "first-aid", by="Doc")


@pytest.mark.parametrize(
    ("fields", "terms", "needs"),
    [
        ("edu=7", {}, 11),
        ("edu=7 skills=JoT-2", {}, 9),
        ("edu=7 skills=Jack-of-All-Trades-5", {}, 8),
        ("edu=2 skills=Medic-0", {"bonus": 1}, 9),
        ("edu=12 skills=Medicine-1 fatigued=yes", {}, 7),
    ],
)
def test_what_a_medicine_check_needs(ann, fields, terms, needs):
    doctor(ann, fields)
    ann.hit("Ann", 5)
    events = ann.treat("Ann", "first-aid", by="Doc", rolls="task=2", **terms)["events"]
    assert [event["roll"]["target"] for event in events if "roll" in event] == [needs]


@pytest.mark.parametrize(
    ("treatment", "die", "gain"),
    [("first-aid", 9, 4), ("surgery", 9, 0), ("surgery", 11, 4), ("surgery", 6, -3)],
)
def test_on_herself_it_is_harder(cepheus, treatment, die, gain):
    doctor(cepheus, "str=5/9 dex=5/9 end=5/9 edu=9 skills=Medicine-2 hospital=yes")
    cepheus.treat("Doc", treatment, by="Doc", rolls=f"task={die}")
    assert cepheus.lost("Doc") == 12 - gain


def test_surgery_needs_a_serious_wound_and_a_hospital_and_can_kill(cepheus):
    doctor(cepheus)
    cepheus.add("Ann", "str=1/8 dex=1/6 end=1/7")
    cepheus.add("Bob", "str=3/8 hospital=yes")
    for name, why in (("Ann", "hospital"), ("Bob", "not seriously"), ("Doc", "not wounded")):
        with pytest.raises(SickbayError, match=why):
            cepheus.treat(name, "surgery", by="Doc")
    cepheus.set("Ann", "hospital=yes")
    cepheus.treat("Ann", "surgery", by="Doc", rolls="task=2")
    assert cepheus.health("Ann")[0] == "dead"


@pytest.mark.parametrize(
    ("treatment", "outcome", "lost"),
    [("surgery", "success", 10), ("surgery", "failure", 13), ("first-aid", "failure", 12)],
)
def test_the_referees_word_is_an_effect_of_one(cepheus, treatment, outcome, lost):
    cepheus.add("Ann", "str=5/9 dex=5/9 end=5/9 hospital=yes")
    cepheus.treat("Ann", treatment, outcome=outcome)
    assert cepheus.lost("Ann") == lost


@pytest.mark.parametrize(
    ("scores", "command", "die", "gain"),
    [
        ("str=1/12 end=9", "rest", 4, 5),
        ("str=1/12 end=9", "wait", None, 2),
        ("str=1/12 end=7", "wait", None, 1),
        ("str=1/12 end=4/9", "wait", None, 0),
        ("str=6/12 end=2/9", "wait", None, -1),
        ("str=6/12 end=2/9", "rest", 1, -1),
        ("str=6/12 dex=6/7 end=9/12", "rest", None, 1),
        ("str=6/12 dex=6/7 end=9/12", "wait", None, 0),
        ("str=6/12 dex=6/7 end=6/12", "rest", None, 0),
        ("str=6/12 dex=6/7 end=2/12", "rest", None, -2),
        ("str=6/12 dex=6/7 end=3/12", "wait", None, -1),
        ("str=1/12 end=9 hospital=yes care=2", "rest", 1, 2 + 5),
        ("str=1/12 end=9 hospital=yes care=0", "rest", 1, 2 + 3),
        ("str=1/12 end=9 hospital=yes care=2", "wait", None, 2),
        ("str=1/12 end=9 hospital=yes", "rest", 1, 2),
        ("str=1/12 end=9 care=2", "rest", 1, 2),
        ("str=6/12 dex=6/7 end=9/12 hospital=yes care=3", "rest", None, 1),
    ],
)
def test_a_days_healing(cepheus, scores, command, die, gain):
    cepheus.add("Ann", scores)
    before = cepheus.lost("Ann")
    getattr(cepheus, command)("86399s")
    assert cepheus.lost("Ann") == before
    getattr(cepheus, command)("1s", rolls=f"healing={die}" * bool(die))
    assert before - cepheus.lost("Ann") == gain


def test_medical_care_is_divided_evenly(cepheus):
    cepheus.add("Ann", "str=1/12 dex=3/12 end=6 hospital=yes care=3")
    cepheus.rest("1d", rolls="healing=1", choices="recover=STR")
    assert cepheus.health("Ann")[1] == (2 + 3, 3 + 2, 6)


def test_a_nights_sleep_does_not_lose_her_the_day(cepheus):
    cepheus.add("Ann", "str=1/12")
    cepheus.wait("10h")
    cepheus.rest("8h")
    cepheus.wait("6h")
    assert cepheus.lost("Ann") == 10


def test_a_serious_wound_left_alone_kills(cepheus):
    cepheus.add("Ann", "str=2/8 dex=2/6 end=2/7")
    cepheus.usual["recovery"] = 12
    cepheus.rest("1w")
    assert cepheus["Ann"]["death"]["at_seconds"] == 3 * 86400


@pytest.mark.parametrize(
    ("scores", "points", "body"),
    [
        ("str=1/9 dex=6/9 end=2/9", 3, (1, 9, 2)),
        ("str=1/9 dex=6/9 end=2/9", 2, (3, 6, 2)),
        ("str=0/2 dex=8/9 end=0/9", 1, (1, 8, 0)),
    ],
)
def test_the_computer_wakes_her_and_then_ends_a_serious_wound(cepheus, scores, points, body):
    cepheus.add("Ann", scores)
    cepheus.heal("Ann", points)
    assert cepheus.health("Ann")[1] == body


def test_neurotoxin_takes_int_which_comes_back_a_point_a_day(ann):
    ann.apply("Ann", "neurotoxin", rolls="save=11 damage=5")
    ann.wait("2d")
    assert (ann["Ann"]["attributes"]["INT"], ann.health("Ann")[0]) == (4, "healthy")


def test_a_disease_comes_again_until_she_passes(cepheus):
    cepheus.add("Ann", "str=15 dex=15 end=15 effects=cloth")
    cepheus.apply("Ann", "biological-weapon", rolls="save=10 damage=1 duration=2")  # +3 − 6 needs 11
    cepheus.wait("2h", rolls="damage=2 duration=3")  # at END 6 it cannot be passed
    assert (cepheus.lost("Ann"), cepheus.seconds_left("Ann")["biological-weapon"]) == (19, 3 * 3600)
    cepheus.apply("Ann", "medicinal-drugs")
    assert list(cepheus.seconds_left("Ann")) == ["cloth"]


def test_fire_burns_each_round_until_she_passes(cepheus):
    cepheus.add("Ann", "end=15")
    cepheus.apply("Ann", "burning", rolls="save=9 damage=3")
    cepheus.usual["damage"] = 4
    cepheus.wait("1min", rolls="save=9,10")
    assert (cepheus.lost("Ann"), cepheus["Ann"]["effects"]) == (7, [])


@pytest.mark.parametrize(
    ("name", "needs"),
    [
        ("pneumonia", 8),
        ("anthrax", 11),
        ("regina-flu", 7),
        ("arsenic", 10),
        ("wrong-drug", 10),
        ("low-radiation", 7),
        ("moderate-radiation", 8),
        ("high-radiation", 9),
        ("severe-radiation", 10),
        ("thirst", 6),
        ("starvation", 6),
        ("the-bends", 12),
    ],
)
def test_the_catalogues_saves(ann, name, needs):
    ann.usual["damage"] = 3
    events = ann.apply("Ann", name, rolls="save=12")["events"]
    assert [one["roll"]["target"] for one in events if one.get("roll", {}).get("label") == "save"] == [needs]


@pytest.mark.parametrize(("save", "status"), [(11, "healthy"), (10, "unconscious")])
def test_tranq_gas_knocks_out(ann, save, status):
    ann.apply("Ann", "tranq-gas", rolls=f"intensity=3 save={save}")
    assert (ann.health("Ann"), ann["Ann"]["effects"]) == ((status, (8, 6, 7)), [])


def test_a_combat_drug_takes_two_off_and_leaves_her_fatigued(ann):
    ann.apply("Ann", "combat-drug")
    ann.wait("4r")
    ann.hit("Ann", 3, type="poison")
    ann.wait("10min")
    assert (ann.lost("Ann"), ann["Ann"]["fatigued"], ann["Ann"]["effects"]) == (1, True, [])


def test_a_drain_is_for_good_but_not_for_a_copy(ann):
    ann.drain("Ann", "END", 3)
    ann.add("Bob", like="Ann")
    assert (ann["Ann"]["maximums"]["END"], ann.health("Ann")[0], ann["Bob"]["maximums"]["END"]) == (
        4,
        "healthy",
        7,
    )


def test_cover_ends_with_the_scene(ann):
    ann.set("Ann", "cover=75")
    ann.end_scene()
    assert ann["Ann"]["cover"] == 0


@pytest.mark.parametrize(
    "fields",
    ["end=0", "str=9/7", "upp=78IA9A", "upp=786A9", "cover=60", "skills=Pilot", "skills=Admin-1,admin-2"],
)
def test_what_cannot_be_is_refused(cepheus, fields):
    with pytest.raises(SickbayError):
        cepheus.add("Ann", fields)


def test_a_days_count_starts_afresh_with_a_new_wound(ann):
    ann.hit("Ann", 1)
    ann.wait("20h")
    ann.heal("Ann", 1)
    ann.hit("Ann", 1)
    ann.wait("86399s")
    assert ann.lost("Ann") == 1
    ann.wait("1s")
    assert ann.lost("Ann") == 0


@pytest.mark.parametrize(
    ("fields", "outlook"),
    [
        ("str=3/9 end=9 first_aid=none", ["a day of rest heals 1D6+1; an active day, +2"]),
        (
            "str=3/9 hospital=yes care=2 first_aid=late",
            [
                "late first aid for 54 minutes 59 seconds more",
                "a day of rest heals 1D6, and 4 from care; an active day, +1",
            ],
        ),
        (
            "str=3/9 dex=3/9 end=3/9",
            [
                "full first aid for 5 minutes more",
                "a day of rest heals −1; an active day, −1",
                "she needs surgery",
            ],
        ),
        ("int=3/9", ["her mind heals a point a day"]),
        ("end=3 fatigued=yes", ["rested after 4 hours of rest"]),
    ],
)
def test_her_sheet_says_how_she_will_mend(cepheus, fields, outlook):
    cepheus.add("Ann", fields)
    assert cepheus["Ann"]["outlook"] == outlook


def test_without_a_doctor_a_day_tells_of_no_care(cepheus):
    cepheus.add("Ann", "str=1/12")
    events = cepheus.rest("1d", rolls="healing=2")["events"]
    assert [one["type"] for one in events].count("healing") == 1


def test_fatigue_is_no_effect_and_the_refusal_says_how_to_end_it(ann):
    ann.apply("Ann", "fatigue")
    with pytest.raises(SickbayError, match="fatigued is changed with set"):
        ann.clear("Ann", "fatigue")
