"""Shots, reloads, malfunctions, piercing and split attacks. (Guns; Attack Types.)"""

import pytest

from sickbay import SickbayError

GUN = "gun damage=7 kind=shoot"


@pytest.fixture
def armed(duel):
    duel.house("ammo=on")
    return duel


def state(fight, name="Ann"):
    weapon = fight[name]["weapons"][-1]
    return weapon["shots"], weapon["spares"], weapon["jammed"]


def fire(fight, dice, **terms):
    return fight.attack("Ann", at="Bob", rolls=f"attack={dice}", **terms)


def test_while_it_is_off_nothing_is_spent_jammed_or_refused(duel):
    assert "ammo=on" in duel.arm("Ann", f"{GUN} magazine=2 shots=0 malfunction=jam attacks=2")["warnings"][0]
    fire(duel, "42,500")
    assert (state(duel), duel.lost("Bob")) == ((0, None, False), 7)
    with pytest.raises(SickbayError, match="ammo=on"):
        duel.reload("Ann")


def test_a_hit_and_a_miss_each_spend_a_shot_and_undo_returns_it(armed):
    armed.arm("Ann", f"{GUN} magazine=6 attacks=2")
    fire(armed, "500,1")
    assert state(armed) == (4, None, False)
    armed.undo()
    assert state(armed) == (6, None, False)


def test_three_attacks_with_two_shots_fire_two(armed):
    armed.arm("Ann", f"{GUN} magazine=6 shots=2 attacks=3")
    events = fire(armed, "500,500")["events"]
    assert (armed.lost("Bob"), state(armed)[0]) == (14, 0)
    assert "Ann's gun runs out, and she loses 1 attack." in [event["text"] for event in events]
    with pytest.raises(SickbayError, match=r"no shots left in her gun\. Reload it"):
        armed.attack("Ann", at="Bob")


def test_attacks_lost_on_the_dead_spend_nothing(armed):
    armed.add("Cy", "hpm=1")
    armed.arm("Ann", "gun damage=90 kind=shoot magazine=6 attacks=3")
    armed.attack("Ann", at="Cy", rolls="attack=500")
    assert state(armed)[0] == 5


def test_a_burst_spends_15_and_needs_them_all(armed):
    armed.arm("Ann", f"{GUN} magazine=29 burst=yes")
    fire(armed, "1,1,1,1,1")
    with pytest.raises(SickbayError, match="has 14 shots in her gun, and a burst takes 15"):
        armed.attack("Ann", at="Bob")
    armed.arm("Ann", f"{GUN} magazine=29 shots=15 burst=yes")
    fire(armed, "1,1,1,1,1")
    assert state(armed)[0] == 0


def test_in_a_group_the_empty_are_passed_over(armed):
    armed.add("Guard", count=2)
    armed.arm("Guard 1", f"{GUN} magazine=6 shots=0")
    armed.arm("Guard 2", f"{GUN} magazine=6")
    assert "Guard 1" in armed.attack("Guard*", at="Bob", rolls="attack=500")["warnings"][0]
    assert (armed.lost("Bob"), state(armed, "Guard 2")[0]) == (7, 5)


def test_a_mob_is_a_group_even_by_its_ids_as_the_web_table_sends_it(armed):
    armed.add("Guard", count=2, referee=True)
    armed.arm("Guard 1", f"{GUN} magazine=6 shots=0")
    armed.arm("Guard 2", f"{GUN} magazine=6")
    ids = [armed[name]["id"] for name in ("Guard 1", "Guard 2")]
    assert "Guard 1" in armed.attack(ids, at="Bob", rolls="attack=500")["warnings"][0]
    assert (armed.lost("Bob"), state(armed, "Guard 2")[0]) == (7, 5)


def test_a_reload_takes_a_spare_until_there_is_none(armed):
    armed.arm("Ann", f"{GUN} magazine=6 shots=1 spares=1")
    armed.reload("Ann")
    assert state(armed) == (6, 0, False)
    with pytest.raises(SickbayError, match="a full gun"):
        armed.reload("Ann")
    fire(armed, "1")
    with pytest.raises(SickbayError, match="no spare for her gun"):
        armed.reload("Ann")


def test_a_reload_takes_her_turn(armed):
    armed.arm("Ann", f"{GUN} magazine=6 shots=0")
    armed.initiative(rolls="initiative=15,3")
    armed.reload("Ann", next=True)
    assert (state(armed), armed.turn()) == ((6, None, False), "Bob")


def test_grenades_are_used_up_and_stay_in_her_hand(armed):
    armed.add_sturdy("Cy")
    armed.arm("Ann", "bomb damage=5 kind=area shots=1")
    armed.attack("Ann", at=["Bob", "Cy"], rolls="attack=500")
    assert (state(armed), armed["Ann"]["weapons"][-1]["magazine"]) == ((0, None, False), None)
    with pytest.raises(SickbayError, match="has no magazine"):
        armed.reload("Ann")


@pytest.mark.parametrize(
    ("malfunction", "after"),
    [("misfire", (4, None, False)), ("charge", (3, None, False)), ("drain", (0, None, False)),
     ("jam", (4, None, True))],
)  # fmt: skip
def test_a_natural_42_has_its_malfunction_and_ends_her_attacks(armed, malfunction, after):
    armed.arm("Ann", f"{GUN} magazine=6 attacks=3 malfunction={malfunction}")
    fire(armed, "500,42")
    assert (state(armed), armed.lost("Bob")) == (after, 7)


def test_the_last_shot_cannot_lose_a_charge(armed):
    armed.arm("Ann", f"{GUN} magazine=1 malfunction=charge")
    fire(armed, "42")
    assert state(armed)[0] == 0


def test_without_criticals_a_42_is_no_malfunction(armed):
    armed.house("criticals=off")
    armed.arm("Ann", f"{GUN} magazine=6 attacks=2 malfunction=jam")
    fire(armed, "42,500")
    assert state(armed) == (4, None, False)


def test_a_jam_is_cleared_without_a_spare(armed):
    armed.arm("Ann", f"{GUN} magazine=6 spares=0 malfunction=jam")
    fire(armed, "42")
    with pytest.raises(SickbayError, match="jammed gun"):
        armed.attack("Ann", at="Bob")
    armed.reload("Ann")
    assert state(armed) == (5, 0, False)


def test_a_jam_in_a_burst_leaves_the_rounds_that_had_landed(armed):
    armed.arm("Ann", f"{GUN} magazine=30 burst=yes malfunction=jam")
    fire(armed, "500,42 burst=3")
    assert (state(armed), armed.lost("Bob")) == ((15, None, True), 14)


def test_daily_shots_return_after_eight_hours_of_rest(armed):
    armed.arm("Ann", f"{GUN} shots=2 daily=yes")
    fire(armed, "1")
    armed.rest(f"{8 * 3600 - 1}s")
    assert state(armed)[0] == 1
    armed.rest("1s")
    assert state(armed)[0] == 2


def test_a_copys_weapons_are_full(armed):
    armed.arm("Ann", f"{GUN} magazine=6 spares=2 malfunction=jam")
    fire(armed, "1")
    armed.reload("Ann")
    fire(armed, "42")
    armed.add("Twin", like="Ann")
    assert (state(armed), state(armed, "Twin")) == ((5, 1, True), (6, 2, False))


def test_taking_a_weapon_up_again_does_not_load_it(armed):
    armed.arm("Ann", f"{GUN} magazine=6")
    fire(armed, "1")
    armed.arm("Ann", "club")
    armed.arm("Ann", "gun")
    assert state(armed)[0] == 5


@pytest.mark.parametrize(
    ("keys", "fault"),
    [("magazine=6 shots=7", "more than its magazine"), ("spares=2", "needs a magazine"),
     ("daily=yes", "needs shots"), ("magazine=0", "magazine"), ("decay=5", "needs a range")],
)  # fmt: skip
def test_keys_that_make_no_sense_are_refused(armed, keys, fault):
    with pytest.raises(SickbayError, match=fault):
        armed.arm("Ann", f"{GUN} {keys}")


def test_hyperlite_counts_shots_and_piercing(hyperlite):
    hyperlite.house("ammo=on")
    hyperlite.add_sturdy("Ann", "Bob")
    hyperlite.arm("Ann", "gun damage=7 magazine=3 piercing=2")
    hyperlite.apply("Bob", "jerkin armour=5")
    hyperlite.attack("Ann", at="Bob")
    assert (state(hyperlite)[0], hyperlite.lost("Bob")) == (2, 4)


@pytest.mark.parametrize(("piercing", "lost"), [(1, 2), (3, 4), (6, 7), (9, 7)])
def test_piercing_counts_once_over_all_her_armour(duel, piercing, lost):
    duel.arm("Ann", f"{GUN} piercing={piercing}")
    duel.apply("Bob", "jerkin armour=2")
    duel.apply("Bob", "bib armour=4")
    fire(duel, "500")
    assert duel.lost("Bob") == lost


def test_through_pools_drains_the_pool_and_is_not_stopped(duel):
    duel.arm("Ann", f"{GUN} through_pools=yes")
    duel.apply("Bob", "screen absorbs=10")
    duel.apply("Bob", "jerkin armour=2")
    fire(duel, "500")
    assert (duel.lost("Bob"), duel.pools("Bob")) == (5, {"screen": 3})


def test_split_attacks_take_the_targets_in_turn(armed):
    armed.add_sturdy("Cy")
    armed.arm("Ann", f"{GUN} attacks=3 magazine=6")
    armed.attack("Ann", at=["Bob", "Cy"], split=True, rolls="attack=500,500,500")
    assert (armed.lost("Bob"), armed.lost("Cy"), state(armed)[0]) == (14, 7, 3)


def test_a_split_attack_stops_when_it_runs_out_or_jams(armed):
    armed.add_sturdy("Cy")
    armed.arm("Ann", f"{GUN} attacks=3 magazine=6 shots=4 malfunction=jam")
    armed.attack("Ann", at=["Bob", "Cy"], split=True, rolls="attack=500,42")
    armed.arm("Ann", f"{GUN} attacks=3 magazine=6 shots=2")
    armed.attack("Ann", at=["Bob", "Cy"], split=True, rolls="attack=500,500")
    assert (armed.lost("Bob"), armed.lost("Cy")) == (14, 7)


def test_a_target_named_twice_gets_two_attackers(duel):
    duel.add("Guard", count=3)
    duel.arm("Guard*", GUN)
    duel.attack("Guard*", at=["Bob", "Bob", "Ann"], rolls="attack=500,500,500")
    assert (duel.lost("Bob"), duel.lost("Ann")) == (14, 7)


def test_the_odds_count_only_the_shots_that_she_has(armed):
    armed.house("criticals=off")
    armed.arm("Ann", f"{GUN} attacks=3 magazine=6 shots=2")
    assert armed.odds_attack("Ann", at="Bob")["outcomes"]["healthy"] == pytest.approx(0.419**2)


def test_the_odds_count_that_a_42_ends_her_attacks(armed):
    armed.arm("Ann", f"{GUN} attacks=2 magazine=6 malfunction=jam")
    # Of the 419 faces that miss, one also takes her second roll.
    assert armed.odds_attack("Ann", at="Bob")["outcomes"]["healthy"] == pytest.approx(0.001 + 0.418 * 0.419)


def test_to_change_one_key_keeps_her_skill_her_power_and_what_is_left(revised):
    revised.house("ammo=on")
    revised.add_sturdy("Ann", "Bob")
    for keys in ("skill=3 shots=2", "power=high", "spares=1", "accuracy=20"):
        revised.arm("Ann", f"revolver {keys}")
    (gun,) = revised["Ann"]["weapons"]
    assert (gun["damage"], gun["shots"], gun["spares"]) == ("2d10", 2, 1)
    (roll,) = (
        one["roll"] for one in revised.attack("Ann", at="Bob", rolls="attack=1")["events"] if "roll" in one
    )
    assert roll["target"] == 560 - 140 - 2 * 42 - 20
    revised.arm("Ann", "revolver damage=7 skilled=no magazine=9")
    (gun,) = revised["Ann"]["weapons"]
    assert (gun["damage"], gun["skilled"], gun["shots"], gun["spares"]) == ("7", False, 9, 1)


@pytest.mark.parametrize(
    "weapon", ["revolver damage=3d8 range=100 magazine=6", f"{GUN} range=100 magazine=6"]
)
def test_correcting_the_count_changes_nothing_else(armed, weapon):
    armed.arm("Ann", weapon)
    before, name = armed["Ann"]["weapons"][-1], weapon.split()[0]
    armed.arm("Ann", f"{name} spares=2")
    armed.arm("Ann", f"{name} shots=3")
    assert armed["Ann"]["weapons"] == [before | {"shots": 3, "spares": 2}]
    with pytest.raises(SickbayError, match="more than its magazine of 6"):
        armed.arm("Ann", f"{name} shots=7")


def test_a_count_is_given_to_a_changed_spear_and_endless_spares_to_a_gun(armed):
    armed.arm("Ann", "spear damage=2d8")
    armed.arm("Ann", "spear shots=3")
    armed.arm("Ann", "revolver damage=3d8 spares=3")
    armed.arm("Ann", "revolver spares=")
    spear, gun = armed["Ann"]["weapons"][-2:]
    assert (spear["damage"], spear["shots"], gun["damage"], gun["spares"]) == ("2d8", 3, "3d8", None)


def test_correcting_the_shots_clears_no_jam_and_takes_no_spare_from_a_copy(armed):
    armed.arm("Ann", f"{GUN} magazine=6 shots=1 spares=3")
    armed.reload("Ann")
    armed.arm("Ann", "gun jammed=yes")
    armed.arm("Ann", "gun shots=5")
    armed.add("Twin", like="Ann")
    assert (state(armed), state(armed, "Twin")) == ((5, 2, True), (6, 3, False))
