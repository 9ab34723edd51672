"""Range, cover, concealment and skill. (Attack Roll Adjustments; Area Attacks; Weapon Skills.)

Ann's shoot hits Bob on a die of 420, and her fling on 460.
"""

import pytest

from sickbay import SickbayError

GUN = "gun damage=7 kind=shoot"


def least_die_is(fight, die, **terms):
    before = fight.lost("Bob")
    fight.attack("Ann", at="Bob", rolls=f"attack={die - 1}", **terms)
    has_missed = fight.lost("Bob") == before
    fight.attack("Ann", at="Bob", rolls=f"attack={die}", **terms)
    return has_missed and fight.lost("Bob") > before


def told(document):
    return " ".join(event["text"] for event in document["events"])


@pytest.mark.parametrize(("hexes", "die"), [(None, 420), (0, 420), (120, 420), (121, 500), (123, 660)])
def test_each_hex_beyond_the_range_takes_the_decay_off(duel, hexes, die):
    duel.arm("Ann", f"{GUN} range=120 decay=80")
    assert least_die_is(duel, die, range=hexes)


def test_the_books_690_at_123_hexes(duel):
    duel.arm("Ann", f"{GUN} range=120 decay=230")
    assert "− 690 range" in told(duel.attack("Ann", at="Bob", rolls="attack=900", range=123))


def test_with_no_decay_it_goes_no_further(duel):
    duel.arm("Ann", f"{GUN} range=1")
    assert least_die_is(duel, 420, range=1)
    with pytest.raises(SickbayError, match=r"gun reaches only 1 hex\."):
        duel.attack("Ann", at="Bob", range=2)


def test_one_of_a_group_who_cannot_reach_is_passed_over(duel):
    duel.add("Cy")
    duel.arm("Ann", f"{GUN} range=9")
    duel.arm("Cy", f"{GUN} range=10")
    warnings = duel.attack(["Ann", "Cy"], at="Bob", range=10, rolls="attack=420")["warnings"]
    assert duel.lost("Bob") == 7
    assert "reaches only 9 hexes: Ann" in warnings[0]


def test_a_strike_takes_no_notice_of_range_or_cover(duel):
    duel.arm("Ann", "pike damage=1 range=2 decay=100")
    duel.set("Bob", "cover=100 concealment=90")
    assert least_die_is(duel, 440, range=50)


def test_a_gun_with_no_range_goes_ahead_with_a_warning(duel):
    duel.arm("Ann", GUN)
    assert "has no range" in duel.attack("Ann", at="Bob", rolls="attack=420", range=500)["warnings"][0]
    assert not duel.attack("Ann", at="Bob", rolls="attack=420").get("warnings")
    assert duel.lost("Bob") == 14


@pytest.mark.parametrize(
    ("share", "cover", "concealment"),
    [(32, 0, 0), (33, 80, 0), (49, 80, 0), (50, 125, 20), (65, 125, 20), (66, 175, 40), (74, 175, 40),
     (75, 220, 60), (89, 220, 60), (90, 450, 80), (99, 450, 80)],
)  # fmt: skip
def test_the_table_of_cover_and_concealment(revised, share, cover, concealment):
    revised.add_sturdy("Ann", "Bob")
    revised.arm("Ann", GUN)
    revised.set("Bob", f"cover={share}")
    assert least_die_is(revised, 420 + cover)
    revised.set("Bob", f"cover=0 concealment={share}")
    assert least_die_is(revised, 420 + concealment)


def test_both_count_together_and_against_a_fling(duel):
    duel.arm("Ann", "dart damage=1 kind=fling")
    duel.set("Bob", "cover=50% concealment=75")
    assert least_die_is(duel, 645)  # 460 + 125 + 60


def test_a_shot_from_the_flank_has_its_own_cover(duel):
    duel.arm("Ann", GUN)
    duel.set("Bob", "cover=100 concealment=50")
    assert least_die_is(duel, 440, cover=0)
    assert least_die_is(duel, 520, cover=33)
    with pytest.raises(SickbayError, match="Bob is wholly behind cover"):
        duel.attack("Ann", at="Bob")


def test_whole_concealment_is_80_and_the_rest_is_the_referees(duel):
    duel.arm("Ann", GUN)
    duel.set("Bob", "concealment=100")
    assert least_die_is(duel, 500)
    assert "fires blind" in told(duel.attack("Ann", at="Bob", rolls="attack=1"))


@pytest.mark.parametrize("terms", [{"range": -1}, {"cover": -1}, {"cover": 101}])
def test_what_is_no_range_or_cover_is_refused(duel, terms):
    duel.arm("Ann", GUN)
    with pytest.raises(SickbayError, match=r"0 hexes or more|from 0 to 100"):
        duel.attack("Ann", at="Bob", **terms)


def test_the_log_names_every_term_on_its_own_side_of_max(duel):
    duel.arm("Ann", f"{GUN} accuracy=+50 skill=3")
    duel.set("Bob", "cover=75")
    text = told(duel.attack("Ann", at="Bob", rolls="attack=940"))
    assert "940 + 140 Skilled − 220 cover, capped at Max 815, + 50 accuracy + 84 skill = 949" in text


def test_cover_ends_with_the_scene_and_does_not_pass_to_copies(duel):
    duel.set("Bob", "cover=50 concealment=75")
    duel.add("Twin", like="Bob")
    assert [(duel[name]["cover"], duel[name]["concealment"]) for name in ("Bob", "Twin")] == [
        (50, 75),
        (0, 0),
    ]
    duel.end_scene()
    assert (duel["Bob"]["cover"], duel["Bob"]["concealment"]) == (0, 0)


def test_the_dead_lose_their_cover_with_the_scene_as_well(duel):
    duel.set("Bob", "cover=50 dead=yes")
    duel.end_scene()
    assert duel["Bob"]["cover"] == 0


@pytest.mark.parametrize(("level", "die"), [(0, 560), (1, 420), (2, 378), (4, 294)])
def test_each_level_of_skill_above_the_first_adds_42(duel, level, die):
    duel.arm("Ann", f"{GUN} skill={level}")
    assert least_die_is(duel, die)


def test_a_raw_attack_has_none_of_her_skill(duel):
    duel.arm("Ann", f"{GUN} skill=4")
    assert least_die_is(duel, 560, raw=True)


@pytest.mark.parametrize(("cover", "lost"), [(0, 21), (10, 19), (50, 11), (75, 6), (99, 1), (100, 0)])
def test_cover_takes_its_share_off_a_blast_and_nothing_off_the_roll(duel, cover, lost):
    duel.arm("Ann", "bomb damage=21 kind=area type=explosive")
    duel.add_sturdy("Cy")
    duel.set("Bob", f"cover={cover} concealment=100")
    duel.attack("Ann", at=["Bob", "Cy"], rolls="attack=442")
    assert (duel.lost("Bob"), duel.lost("Cy")) == (lost, 21)


def test_cover_comes_off_a_blast_before_a_pool(duel):
    duel.arm("Ann", "bomb damage=40 kind=area type=explosive")
    duel.set("Bob", "cover=50")
    duel.apply("Bob", "screen absorbs=30")
    duel.attack("Ann", at="Bob", rolls="attack=442")
    assert (duel.lost("Bob"), duel.pools("Bob")) == (0, {"screen": 10})


@pytest.mark.parametrize("keys", ["type=fire", "type=explosive through_cover=yes"])
def test_cover_is_no_help_against_other_areas(duel, keys):
    duel.arm("Ann", f"bomb damage=20 kind=area {keys}")
    duel.set("Bob", "cover=90")
    duel.attack("Ann", at="Bob", rolls="attack=442")
    assert duel.lost("Bob") == 20


@pytest.mark.parametrize(
    ("total", "lands"),
    [(541, "1d3 − 1 hexes from the target"), (500, "1d3 − 1 hexes"), (499, "1d3 hexes from the target"),
     (350, "1d3 hexes"), (349, "1d4 hexes from the target"), (100, "1d4 hexes from the target"),
     (99, "1d6 hexes from the thrower"), (10, "1d6 hexes"), (9, "1d4 hexes from the thrower"),
     (-50, "1d4 hexes from the thrower")],
)  # fmt: skip
def test_a_missed_grenade_scatters_by_its_total(revised, total, lands):
    revised.add_sturdy("Ann", "Bob")
    revised.arm("Ann", "bomb damage=20 kind=area")
    assert f"lands {lands}" in told(
        revised.attack("Ann", at="Bob", rolls=f"attack={total + 100}", bonus=-200)
    )


def test_the_odds_count_range_and_cover(duel):
    duel.arm("Ann", f"{GUN} range=10 decay=50")
    duel.set("Bob", "cover=75")
    # 420 + 220 + 100 is 740, and 261 faces are that or more.
    assert duel.odds_attack("Ann", at="Bob", range=12)["to_hit"] == pytest.approx(0.261)


def test_the_odds_of_a_blast_count_each_targets_cover(duel):
    duel.house("criticals=off")
    duel.arm("Ann", "bomb damage=60 kind=area type=explosive")
    duel.add("Cy", "cover=90")  # she takes 6 of her 20, which is no shock
    assert duel.odds_attack("Ann", at="Cy")["outcomes"]["injured"] == pytest.approx(0.559)


@pytest.mark.parametrize(("span", "cover"), [("59min", 50), ("1h", 0)])
@pytest.mark.parametrize("rules", ["revised", "cepheus"])
def test_an_hours_wait_ends_the_cover_of_someone_never_hit(request, rules, span, cover):
    fight = request.getfixturevalue(rules)
    fight.add("Ann", "cover=50")
    fight.wait(span)
    assert fight["Ann"]["cover"] == cover
