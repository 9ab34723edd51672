"""Cepheus Engine's initiative and attacks. Each value is from its text, or from a brute force of its own."""

from collections import Counter
from itertools import product

import pytest

from sickbay import SickbayError

BANDS = ("personal", "close", "short", "medium", "long", "very-long", "distant")


@pytest.fixture
def duel(cepheus):
    """Ann has no DMs, and Bob is too sturdy to fall."""
    cepheus.add("Ann", "skills='Gun Combat-0, Melee Combat-0, Athletics-0, Heavy Weapons-0'")
    cepheus.add("Bob", "str=90 dex=90 end=90")
    return cepheus


def needs(fight, weapon, **terms):
    fight.arm("Ann", weapon)
    fight.usual |= {"damage": None}
    events = fight.attack("Ann", at="Bob", rolls="attack=2", **terms)["events"]
    return next(event["roll"]["target"] for event in events if "roll" in event)


@pytest.mark.parametrize(
    ("weapon", "row"),
    [
        ("dagger", "8 10 - - - - -"),
        ("sword", "10 8 - - - - -"),
        ("thrown-spear", "- 8 10 10 - - -"),
        ("revolver", "10 8 8 10 12 - -"),
        ("rifle", "12 10 8 8 8 10 12"),
        ("shotgun", "10 8 10 10 12 - -"),
        ("bow", "10 8 8 8 10 12 14"),
        ("rocket-launcher", "12 10 10 8 8 10 12"),
    ],
)
def test_the_table_of_difficulties(duel, weapon, row):
    for band, expected in zip(BANDS, row.split(), strict=True):
        if expected == "-":
            with pytest.raises(SickbayError, match="no use at"):
                needs(duel, weapon, range=band)
        else:
            assert needs(duel, weapon, range=band) == int(expected), band
    assert needs(duel, weapon) == 8


@pytest.mark.parametrize(
    ("weapon", "metres", "expected"),
    [
        *(
            ("rifle", metres, to_hit)
            for metres, to_hit in ((1, 12), (1.5, 10), (3, 10), ("4 m", 8), (250, 8))
        ),
        *(
            ("rifle", metres, to_hit)
            for metres, to_hit in ((251, 10), (500, 10), (501, 12), ("Very Long", 10))
        ),
        *(("revolver", metres, to_hit) for metres, to_hit in ((12, 8), (13, 10), (50, 10), (51, 12))),
    ],
)
def test_metres(duel, weapon, metres, expected):
    assert needs(duel, weapon, range=metres) == expected


@pytest.mark.parametrize(
    ("fields", "weapon", "expected"),
    [
        ("skills=none", "rifle", 11),
        ("skills=Jack-of-All-Trades-1", "rifle", 10),
        ("skills='Slug Rifle-2'", "rifle", 6),
        ("skills='Gun Combat (Slug Rifle)-2'", "rifle", 6),
        ("skills='Slug Rifle-2'", "revolver", 8),
        ("skills='Slug Rifle-2'", "sword", 11),
        ("skills='Slug Rifle-2'", "frag-grenade", 11),
        ("skills='Slug Rifle-2'", "zapper damage=1 kind=shoot", 8),
        ("skills='Gun Combat-3'", "laser-rifle", 5),
        ("skills='Gun Combat-3, Energy Rifle-1'", "laser-rifle", 7),
        ("skills='Gun Combat-3'", "laser-rifle skill=1", 7),
        ("skills='Melee Combat-2'", "claw damage=1", 6),
        ("skills='Piercing Weapons-2, Slashing Weapons-1'", "sword", 6),
        ("skills=Athletics-2", "rock damage=1 kind=fling", 6),
        ("str=12 str_max=12 dex=3", "sword", 6),
        ("str=3 dex=9/9", "sword", 7),
        ("str=12/12 dex=3", "rifle", 9),
        ("str=12/12 dex=3", "thrown-spear", 9),
        ("dex=2/7", "rifle", 10),
        ("dex=40/40", "rifle", -1),
        ("fatigued=yes", "rifle", 10),
        ("effects=battle-dress", "rifle", 7),
        ("effects=battle-dress", "pgmp", 8),
        ("str=7", "pgmp", 13),
        ("str=9/9", "fgmp", 8),
        ("effects='smoke for=1min'", "rifle", 10),
    ],
)
def test_what_she_adds(duel, fields, weapon, expected):
    duel.set("Ann", fields)
    assert needs(duel, weapon) == expected


@pytest.mark.parametrize(("cover", "expected"), [(25, 8), (50, 9), (75, 10), (100, 12)])
def test_cover_counts_against_ranged_attacks(duel, cover, expected):
    duel.set("Bob", f"cover={cover}")
    assert [needs(duel, one) for one in ("rifle", "frag-grenade", "sword")] == [expected, expected, 8]
    assert (needs(duel, "rifle", cover=0), needs(duel, "rifle", bonus=[3, -1])) == (8, expected - 2)


@pytest.mark.parametrize(
    ("armour", "rolls", "bonus", "lost"),
    [
        ("jack", "attack=7", 0, 0),
        ("jack", "attack=8 damage=10", 0, 7),
        ("mesh", "attack=11 damage=10", 0, 8),
        ("battle-dress", "attack=12 damage=3", 1, 0),
        ("battle-dress", "attack=12 damage=3", 2, 1),
        ("reflec", "attack=8 damage=10", 0, 10),
    ],
)
def test_the_effect_adds_and_armour_takes_off(duel, armour, rolls, bonus, lost):
    duel.arm("Ann", "rifle")
    duel.apply("Bob", armour)
    duel.attack("Ann", at="Bob", bonus=bonus, rolls=rolls)
    assert duel.lost("Bob") == lost


def test_lasers_meet_their_own_figure_and_wear_ablat_down(duel):
    duel.apply("Bob", "ablat")
    losses = []
    for points, kind in ((10, "laser"), (5, "laser"), (10, "piercing"), (10, "laser"), (10, "poison")):
        before = duel.lost("Bob")
        duel.hit("Bob", points, type=kind)
        losses.append(duel.lost("Bob") - before)
    assert losses == [2, 0, 7, 4, 10]


def test_reflec_is_worn_with_other_armour(duel):
    duel.arm("Ann", "laser-rifle")
    duel.set("Bob", "effects='mesh; reflec'")
    duel.attack("Ann", at="Bob", rolls="attack=8 damage=25")
    assert duel.lost("Bob") == 6


@pytest.mark.parametrize(
    ("weapon", "terms", "target", "dice", "spent"),
    [
        ("gauss-rifle", {}, 8, "4d6", 1),
        ("gauss-rifle", {"burst": 4}, 8, "5d6", 4),
        ("gauss-rifle", {"burst": 10}, 8, "6d6", 10),
        ("gauss-rifle", {"burst": 10, "spray": True}, 6, "4d6", 10),
        ("gauss-rifle", {"spray": True}, 7, "4d6", 4),
        ("accelerator-rifle", {"burst": 3}, 8, "3d6+1", 3),
        ("accelerator-rifle", {"burst": 3, "spray": True}, 7, "3d6", 3),
        ("submachinegun", {}, 8, "3d6", 4),
        ("gauss-rifle rates=20/100 magazine=200", {}, 8, "7d6", 20),
        ("gauss-rifle rates=20/100 magazine=200", {"spray": True}, 5, "4d6", 20),
        ("gauss-rifle rates=20/100 magazine=200", {"burst": 100}, 8, "8d6", 100),
        ("gauss-rifle rates=20/100 magazine=200", {"burst": 100, "spray": True}, 4, "4d6", 100),
    ],
)
def test_bursts(duel, weapon, terms, target, dice, spent):
    duel.house("ammo=on")
    duel.arm("Ann", weapon)
    events = duel.attack("Ann", at="Bob", rolls="attack=8 damage=9", **terms)["events"]
    attack, damage = (event["roll"] for event in events if "roll" in event)
    held = duel["Ann"]["weapons"][0]
    assert (attack["target"], damage["dice"], held["magazine"] - held["shots"]) == (target, dice, spent)


@pytest.mark.parametrize(
    ("weapon", "terms", "why"),
    [
        ("rifle", {"burst": 4}, "no bursts"),
        ("rifle", {"spray": True}, "no bursts"),
        ("auto-rifle", {"burst": 3}, "1 or 4 rounds"),
        ("submachinegun", {"burst": 1}, "4 rounds"),
        ("auto-rifle shots=3", {"burst": 4}, "a burst takes 4"),
        ("rifle", {"range": "far"}, "not a range"),
        ("rifle", {"cover": 60}, "degree of cover"),
    ],
)
def test_what_cannot_be_fired(duel, weapon, terms, why):
    duel.house("ammo=on")
    duel.arm("Ann", weapon)
    with pytest.raises(SickbayError, match=why):
        duel.attack("Ann", at="Bob", **terms)


def test_a_grenade_adds_no_effect_and_catches_them_all(duel):
    duel.add("Cy", "str=90 dex=90 end=90 cover=100 effects=battle-dress")
    duel.arm("Ann", "frag-grenade")
    duel.attack("Ann", at=["Bob", "Cy"], bonus=2, rolls="attack=12 damage=18")
    assert (duel.lost("Bob"), duel.lost("Cy")) == (18, 0)
    assert "misses by 9 metres" in duel.attack("Ann", at="Bob", rolls="attack=5")["warnings"][0]


@pytest.mark.parametrize(("save", "status"), [(10, "healthy"), (9, "unconscious")])
def test_a_stun_grenade_is_a_check_against_its_damage_after_armour(duel, save, status):
    duel.add("Cy", "end=9 effects=mesh")
    duel.arm("Ann", "stun-grenade")
    duel.attack("Ann", at="Cy", rolls=f"attack=12 damage=8 save={save}")
    assert duel.health("Cy") == (status, (7, 7, 9))


def test_initiative_is_rolled_once_and_a_tie_goes_to_dex_and_then_the_roster(cepheus):
    for name, fields in (
        ("Ann", "dex=6"),
        ("Bob", "dex=8"),
        ("Cy", "dex=6"),
        ("Di", "dex=12"),
        ("Ed", "effects=combat-drug-rush"),
    ):
        cepheus.add(name, fields)
    cepheus.initiative(rolls="initiative=7,7,7,6,5")
    assert cepheus.turns(5) == ["Di", "Bob", "Ann", "Cy", "Ed"]
    assert cepheus.campaign.show()["clock_seconds"] == 6


def sums(dice):
    return Counter(map(sum, product(range(1, 7), repeat=dice)))


@pytest.mark.parametrize(("bonus", "armour"), [(0, 0), (2, 5), (5, 18)])
def test_the_odds_of_a_rifle_shot_against_brute_force(cepheus, bonus, armour):
    """With 777, up to 13 leaves her one characteristic whole and one above 0, and 21 kills."""
    expected = Counter()
    for (roll, ways), (damage, more) in product(sums(2).items(), sums(3).items()):
        effect = roll + bonus - 8
        points = 0 if effect < 0 else max(damage + effect - armour, effect >= 6)
        status = (
            "healthy"
            if not points
            else "wounded"
            if points < 14
            else "unconscious"
            if points < 21
            else "dead"
        )
        expected[status] += ways * more / 6**5
    cepheus.add("Ann", "weapons='rifle skill=0'")
    cepheus.add("Bob", f"effects='plate armour={armour}'")
    assert cepheus.odds_attack("Ann", at="Bob", bonus=bonus)["outcomes"] == pytest.approx(expected)


def test_her_sheet_has_what_she_needs_at_each_band(sickbay):
    sickbay("new --rules cepheus", "add Ann dex=9 'skills=Slug Pistol-1' weapons=revolver")
    assert "revolver 8+ 6+ 6+ 8+ 10+ – –" in " ".join(sickbay.text("show Ann").split())


def test_a_gun_that_was_made_as_a_melee_weapon_earns_a_warning(duel):
    duel.arm("Ann", "blaster damage=3d6 range_class=pistol")
    assert "kind=shoot" in duel.attack("Ann", at="Bob", rolls="attack=2")["warnings"][0]


def test_a_ram_launcher_sprays_but_has_no_burst(duel):
    duel.arm("Ann", "ram-grenade-launcher")
    with pytest.raises(SickbayError, match="no burst for damage"):
        duel.attack("Ann", at="Bob", burst=3)
    assert needs(duel, "ram-grenade-launcher", spray=True) == 7


@pytest.mark.parametrize(
    ("skill", "meant"),
    [
        ("Slug Rifel", "Slug Rifle"),
        ("rifle", "Energy Rifle or Slug Rifle"),
        ("Mechanics", None),
        ("Gunnery", None),
    ],
)
def test_a_skill_that_is_nearly_one_that_the_rules_read_earns_a_warning(duel, skill, meant):
    expected = [f"Ann has {skill}, which no rule reads. It may be {meant}."] if meant else []
    assert duel.set("Ann", f"skills='{skill}-2'")["warnings"] == expected
