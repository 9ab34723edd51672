"""What armour does not stop in Cepheus Engine, and what a drug does. (Equipment: Armor, Drugs.)"""

import pytest


@pytest.fixture
def ann(cepheus):
    cepheus.add("Ann", "str=8 dex=6 end=7")
    return cepheus


@pytest.mark.parametrize("kind", ["poison", "venom", "fall", "vacuum", "drowning", "starvation"])
@pytest.mark.parametrize("suit", ["vacc-suit", "vacc-suit for=6h"])
def test_what_she_wears_is_no_help_against_harm_from_within(ann, suit, kind):
    ann.apply("Ann", suit)
    ann.hit("Ann", 5, type=kind)
    assert ann.health("Ann") == ("wounded", (8, 6, 2))


def test_a_combat_drug_takes_two_off_even_a_poison(ann):
    ann.apply("Ann", "combat-drug-rush")
    ann.hit("Ann", 5, type="poison")
    assert ann.health("Ann") == ("wounded", (8, 6, 4))
