"""The edges of Cepheus Engine's care and choices, worked out from its text and our rulings."""

from contextlib import closing

import pytest

from sickbay import Campaign, QuestionOpen, games
from sickbay.campaign.engine import Engine


def rolls(document):
    return [(one["roll"]["dice"], one["roll"]["target"]) for one in document["events"] if "roll" in one]


def test_a_days_rest_is_one_six_sided_die(cepheus):
    cepheus.add("Ann", "str=1/12")
    assert rolls(cepheus.rest("1d", rolls="healing=6")) == [("d6", None)]


@pytest.mark.parametrize(("care", "needs"), [("none", 8), ("3", 5)])
def test_with_no_healer_named_it_is_her_doctor_or_level_0(cepheus, care, needs):
    cepheus.add("Ann", f"str=1/12 care={care}")
    assert rolls(cepheus.treat("Ann", "first-aid", rolls="task=2")) == [("2d6", needs)]


def test_a_broken_rest_that_fills_the_day_ends_it_a_second_later(cepheus):
    cepheus.add("Ann", "str=1/12")
    cepheus.wait("20h")
    cepheus.rest("8h")
    events = cepheus.wait("1h")["events"]
    assert [one["at_seconds"] for one in events if one["type"] == "healing"] == [28 * 3600 + 1]


def test_an_effect_that_multiplies_her_rest_by_0_heals_nothing(cepheus):
    cepheus.add("Ann", "str=1/12 'effects=dry rest=0'")
    cepheus.rest("1d", rolls="healing=6")
    assert cepheus.lost("Ann") == 11


@pytest.mark.parametrize(
    ("scores", "points", "is_asked"), [("dex=2/7", 3, True), ("dex=7", 3, False), ("dex=2/7", 10, False)]
)
def test_she_is_asked_where_healing_goes_only_if_it_matters(scores, points, is_asked):
    campaign = Campaign.new("cepheus")
    campaign.add("Ann", dict(pair.split("=") for pair in ("str=2/7", scores)))
    try:
        campaign.heal("Ann", points, ask=True)
    except QuestionOpen:
        assert is_asked
    else:
        assert not is_asked


def test_a_drain_tells_of_her_maximum(cepheus):
    cepheus.add("Ann")
    assert "maximum END 7 → 4" in cepheus.drain("Ann", "END", 3)["summary"][0]


def test_the_best_doctor_is_offered_first_and_another_before_herself(tmp_path):
    with Campaign.new("cepheus", path := tmp_path / "ship.sickbay") as campaign:
        for name, skills in (("Ann", "Medicine-1"), ("Bob", "Medicine-1"), ("Cy", "Medicine-2"), ("Di", "")):
            campaign.add(name, {"skills": skills})
        campaign.add("Eve", {"skills": "Medicine-0"})
    with closing(Engine.open(path)) as engine:
        people = list(engine.state().characters)
    skills = {one.name: games.load("cepheus").treatments.skill(one, people[0]) for one in people}
    assert skills["Cy"] > skills["Bob"] > skills["Ann"] > skills["Eve"] > skills["Di"] == 0
