"""The checker passes a sound game, and names each fault that is planted in one."""

import random
from collections import Counter

import pytest
from click.testing import CliRunner
from msgspec.structs import replace

from ember import fight
from ember.game import Ember
from ember.rest import Rest
from sickbay import SickbayError, checker, gamekit
from sickbay.checker.program import main
from sickbay.gamekit import (
    Attacks,
    FastOdds,
    Initiative,
    Keys,
    NonLethal,
    Noted,
    Part,
    Roll,
    Saves,
    Treatments,
    at_least,
    d,
    number,
    shift,
)


def ember_with(*parts, without=(), **members):
    kept = tuple(part for part in Ember.parts if part not in without)
    return type("Faulty", (Ember,), {"parts": (*kept, *parts), "__module__": Ember.__module__, **members})


@pytest.fixture
def faults(monkeypatch):
    """Those that one of the checks finds, by a word of its title."""

    def faults(word, game):
        (title,) = (title for title in checker.CHECKS if word in title)
        monkeypatch.setattr(checker, "CHECKS", {title: checker.CHECKS[title]})
        return "\n".join(gamekit.check(game))

    return faults


def test_a_sound_game_passes_every_check(ember):
    result = CliRunner().invoke(main, ["ember"])
    assert result.exit_code == 0
    assert [line.split()[0] for line in result.output.splitlines()] == ["passed"] * 7


def test_a_fault_is_printed_and_fails_the_program(ember, monkeypatch):
    monkeypatch.setattr(checker, "CHECKS", {"It is sound": lambda table: iter(["It is not."])})
    result = CliRunner().invoke(main, ["ember"])
    assert (result.exit_code, result.output) == (1, "FAILED  It is sound\n        It is not.\n")


def test_a_game_that_is_not_installed_is_refused():
    result = CliRunner().invoke(main, ["cinder"])
    assert result.exit_code == 2 and "hyperlite" in result.output


def test_fast_odds_that_forget_a_roll(faults):
    class NeverSnuffed(FastOdds):
        def after_hits(self, keeper, dice, times, kind, saving=None):
            ways, chances = dice.ways(), Counter()
            for total, count in ways.items():
                chances["dead" if total + dice.modifier >= keeper.flame else "dim"] += count / ways.total()
            return chances

    assert "0.0% to be snuffed" in faults("odds", ember_with(NeverSnuffed))


def test_fast_odds_that_ignore_the_margin(faults):
    class HitOrMiss(FastOdds):
        read_alike = {"attack": lambda total, passes: passes}  # noqa: RUF012

    assert "The odds of attack" in faults("odds", ember_with(HitOrMiss))


def test_a_part_of_no_kind(faults):
    class Weather(Part): ...

    assert "Weather is ignored" in faults("declares", ember_with(Weather))


def test_a_second_part_of_a_kind(faults):
    class Dimmest(Initiative):
        dice = d(6)

        def bonus(self, keeper):
            return -keeper.flame

    assert "Dimmest is ignored" in faults("declares", ember_with(Dimmest))


def test_a_misspelt_hook(faults):
    class Sleep(Rest):
        def end_scenes(self, keeper, context): ...

    assert "meant for end_scene?" in faults("declares", ember_with(Sleep, without=[Rest]))


def test_a_key_that_no_rule_reads(faults):
    class Lucky(fight.Aiming):
        own_keys = (*fight.Aiming.own_keys, shift("luck", "Luck"))

    found = faults("declares", ember_with(Lucky, without=[fight.Aiming]))
    assert found == "It declares the effects' key luck, but no rule heeds it."


def test_a_part_that_makes_no_difference(faults):
    class Pulled(NonLethal):
        def subdue(self, keeper, damage, kind, context):
            return self.game.hit(keeper, damage, kind, context)

    assert "non-lethal blow does just what any other does" in faults("declares", ember_with(Pulled))


def test_a_status_by_which_the_stunned_attack(faults):
    statuses = {"stunned": "hampered", **Ember.statuses}
    assert "cannot act, and attacks" in faults("cannot act", ember_with(statuses=statuses))


def test_a_game_that_overrules_stunning(faults):
    game = ember_with(status_of=lambda game, keeper: "dead" if keeper.death else game.status(keeper))
    assert "cannot act, and attacks" in faults("cannot act", game)


def test_an_export_that_leaves_out_a_key(faults):
    class Forgetful(Keys):
        def values(self, keeper):
            return super().values(keeper) | {"snuffed": False}

    assert "comes back from the CSV export as 'dim'" in faults("exports", ember_with(Forgetful))


def test_an_export_that_does_not_import(faults):
    def hit(game, keeper, damage, kind, context):
        return context.settle(keeper, replace(keeper, flame=keeper.flame - damage.total))

    game = ember_with(hit=hit, fatal_number=lambda game, keeper: "out" if keeper.flame <= 0 else None)
    assert "CSV export does not import" in faults("exports", game)


def test_a_rule_with_dice_of_its_own(faults):
    dice = random.Random(1)

    def heal(game, keeper, points, context):
        return replace(keeper, flame_max=dice.randint(7, 99))

    assert "rolls only through its context" in faults("Undo", ember_with(heal=heal))


def test_a_rule_that_names_a_hidden_foe(faults):
    class Telling(fight.Blows):
        def attack(self, attacker, iron, targets, terms, context):
            context.log(targets[0], Noted, f"is set upon by {attacker.name}")
            return super().attack(attacker, iron, targets, terms, context)

    assert "told of a hidden foe" in faults("hidden", ember_with(Telling, without=[fight.Blows]))


@pytest.mark.parametrize(
    ("hit", "found"),
    [
        (lambda keeper, context: replace(keeper, flame=0), "End each change with context.settle"),
        (lambda keeper, context: keeper.colour, "raises AttributeError"),
        (
            lambda keeper, context: (
                (context.check(Roll(keeper, "luck", d(6), "", at_least(4))) and 0) or keeper
            ),
            "'luck'",
        ),
    ],
)
def test_a_hit_that_breaks_its_contract(faults, hit, found):
    game = ember_with(hit=lambda game, keeper, damage, kind, context: hit(keeper, context))
    assert found in faults("hold together", game)


@pytest.mark.parametrize(
    ("members", "slip"),
    [
        ({"parts": Rest}, "parts is not a tuple"),
        ({"house_rules": {"draughts": 1}}, "must be a Field"),
        ({"own_fields": (number("flames", "Flame", 0, 9),)}, "flames is no attribute of Keeper"),
        ({"statuses": {"bright": "well"}}, 'lack "dead"'),
        ({"parts": (type("Nerve", (Saves,), {"saves": None}),)}, "Nerve has no attributes"),
        (
            {"parts": (type("Long", (Attacks,), {"weapon_fields": (number("reach", "", 0, 9),)}),)},
            "reach is no",
        ),
    ],
)
def test_a_slip_in_a_declaration_is_named_as_the_game_loads(members, slip):
    with pytest.raises(SickbayError, match=slip):
        gamekit.check(ember_with(**members))


def test_a_button_for_no_command(faults):
    assert "'kindle', which is none of its commands" in faults("hold together", ember_with(commands=()))


def test_a_treatment_that_overrules_the_referee(faults):
    class Fanning(Treatments):
        names = ("fan",)

        def why_useless(self, patient, treatment):
            return None

        def treat(self, patient, healer, attempt, context):
            context.check(Roll(patient, "gutter", d(6), "to catch", at_least(4)))
            return patient

    assert "though the referee has decided it" in faults("declares", ember_with(Fanning))
