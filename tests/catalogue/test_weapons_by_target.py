"""Whom a weapon spares, and what keeps it off. Every die shows its highest face, so every save fails."""

import pytest


def struck(table, weapon, who, *guards):
    """The HPS that she loses, and the effects that the attack leaves on her."""
    table.add("Foe", like="Subject")
    table.arm("Foe", weapon)
    for guard in guards:
        table.apply(who, guard)
    before = table.show(who)
    table.attack("Foe", at=who, bonus=1000)
    after = table.show(who)
    return before["hps"] - after["hps"], [one["name"] for one in after["effects"][len(before["effects"]) :]]


@pytest.mark.parametrize(
    "weapon", ["robot-nausea-attack", "robot-paralysis-attack", "lethal-jet", "riobot-tear-gas"]
)
def test_what_is_for_organic_targets_spares_a_robot(table, weapon):
    assert struck(table, weapon, "Robot") == (0, [])


def test_a_transmogrifier_works_on_a_robot(table):
    assert struck(table, "transmogrifier", "Robot") == (0, ["turned-to-a-statue"])


def test_stun_gauntlets_damage_a_robot_instead(table):
    assert struck(table, "stun-gauntlets", "Robot") == (4 - 2 + 4, [])  # a PSTR of 7 has a Force of 4


@pytest.mark.parametrize(
    ("weapon", "left"), [("robot-nausea-attack", []), ("robot-paralysis-attack", ["gone-limp"])]
)
def test_a_vac_suit_stops_a_robots_fumes_but_not_its_waves(table, weapon, left):
    assert struck(table, weapon, "Subject", "civilian-vac-suit") == (0, left)


@pytest.mark.parametrize("weapon", ["variable-lazer-pistol-blind", "variable-lazer-rifle-blind"])
def test_no_lazer_blinds_through_an_antilazer_cloud(table, weapon):
    assert struck(table, weapon, "Subject", "antilazer-cloud") == (0, [])


def test_a_bomb_cannot_be_thrown_wide(table):
    table.arm("Alien", "land-scraper")
    table.attack("Alien", at="Subject", bonus=-1000)
    assert table.show("Subject")["hps"] == 1800 - 480


def test_a_lethal_jet_kills_in_ten_units(table):
    struck(table, "lethal-jet", "Subject")
    table.wait("9u")
    assert table.show("Subject")["status"] == "stunned"
    table.wait("1u")
    assert table.show("Subject")["status"] == "dead"


@pytest.mark.parametrize(("weapon", "defence"), [("rocket-launcher", 600), ("fragmentation-grenade", 542)])
def test_an_area_weapon_is_aimed_at_a_hex(table, weapon, defence):
    table.arm("Alien", weapon)
    told = " ".join(table.attack("Alien", at="Subject")["summary"])
    assert f"against Defence Rating {defence}." in told


def test_a_pov_canon_only_scratches_a_robot(table):
    assert struck(table, "pov-canon", "Robot") == (4, [])


def test_a_thing_hurled_by_the_mind_harms_a_robot(table):
    assert struck(table, "telekinesis", "Robot") == (8 + 2, [])  # a PSTR of 7 flings with a Force of 2


@pytest.mark.parametrize("weapon", ["napalm-grenade", "napalm-aerosol"])
@pytest.mark.parametrize(("who", "fire"), [("Subject", "burning"), ("Robot", "napalm-fire")])
def test_napalm_sets_anyone_alight(table, weapon, who, fire):
    assert struck(table, weapon, who) == (60, [fire])
    table.wait("1min")
    assert table.show(who)["hps"] == 1800 - 60 - 8 * 24


@pytest.mark.parametrize("weapon", ["needler", "launchable-quills-poisonous"])
def test_a_force_field_that_stops_the_points_stops_their_poison(table, weapon):
    assert struck(table, weapon, "Subject", "force-field-150") == (0, [])
