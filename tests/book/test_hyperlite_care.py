"""The dice of a week's healing, and the medic's test. (Life & Death: Medical Care, Medical Attention.)"""

import pytest

# By the hospital's rating, for a medic of level 0 to 5: the better of the rating and 2 + level, up to 6.
IN_HOSPITAL = {
    1: (2, 3, 4, 5, 6, 6),
    3: (3, 3, 4, 5, 6, 6),
    4: (4, 4, 4, 5, 6, 6),
    6: (6, 6, 6, 6, 6, 6),
}


def dice_of(document):
    return [event["roll"]["dice"] for event in document["events"] if "roll" in event]


@pytest.mark.parametrize("rating", IN_HOSPITAL)
def test_a_week_in_hospital(hyperlite, rating):
    for level in range(6):
        hyperlite.add(f"Patient {level}", f"str=1/99 hospital={rating} care={level}")
    rolls = ",".join("+".join("1" * dice) for dice in IN_HOSPITAL[rating])
    assert dice_of(hyperlite.wait("1w", rolls=f"healing={rolls}")) == [f"{n}d6" for n in IN_HOSPITAL[rating]]


@pytest.mark.parametrize(("times", "strength"), [(2, 15), (3, 22)])
def test_an_effect_multiplies_the_weeks_points(hyperlite, times, strength):
    hyperlite.add("Ilse", "str=1/99 care=1")
    hyperlite.apply("Ilse", f"tonic rest={times}")
    hyperlite.wait("1w", rolls="healing=3+4")
    assert hyperlite.health("Ilse") == ("injured", (strength, 7, 7))


@pytest.mark.parametrize(
    ("medic", "bonus", "most"),
    [
        ("int=7 medic=3", 0, 10),
        ("int=7 medic=3", -3, 7),
        ("int=7 medic=3 str=0/7", 0, 8),
        ("int=6 medic=3 str=0/7", 3, 10),
        ("int=5 medic=1 str=1/7", 2, 8),
    ],
)
def test_the_medic_needs_her_int_and_level_or_less_and_2_less_if_wounded(hyperlite, medic, bonus, most):
    hyperlite.add("Ilse", "str=0/7 agi=0/7")
    hyperlite.add("Doc", medic)
    for roll, status in ((most + 1, "unconscious"), (most, "wounded")):
        hyperlite.treat("Ilse", "attention", by="Doc", bonus=bonus, rolls=f"task={roll}")
        assert hyperlite["Ilse"]["status"] == status


@pytest.mark.parametrize(
    ("gadget", "cost"),
    [
        ("plain", "a move and a test"),
        ("auto", "a move and no test"),
        ("free", "no move and a test"),
        ("both", "no move and no test"),
        (None, "a move and a test"),
    ],
)
def test_what_each_gadget_spares(hyperlite, gadget, cost):
    hyperlite.add("Ilse", "str=0/7 agi=0/7")
    hyperlite.add("Doc", "medic=1")
    rolls = "task=2" if cost.endswith("a test") else ""
    done = hyperlite.treat("Ilse", "attention", by="Doc", gadget=gadget, rolls=rolls)
    assert cost in done["events"][0]["text"]
    assert hyperlite.health("Ilse") == ("wounded", (1, 0, 7))
