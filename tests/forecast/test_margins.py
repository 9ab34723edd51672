"""How sure a forecast says that it is."""

import pytest

from sickbay.forecast.estimates import margin_of

Z = 1.959964


@pytest.mark.parametrize("fights", [1, 7, 30, 9_600])
@pytest.mark.parametrize("share", [0, 0.1, 0.37, 0.5, 0.8, 1])
def test_the_margin_reaches_the_farther_end_of_the_wilson_interval(share, fights):
    """The ends are the chances from which the share lies Z standard errors off. Halving finds them."""
    inside, outside = share, float(share < 0.5)
    for _ in range(50):
        chance = (inside + outside) / 2
        is_inside = fights * (share - chance) ** 2 < Z * Z * chance * (1 - chance)
        inside, outside = (chance, outside) if is_inside else (inside, chance)
    assert margin_of(share, fights) == pytest.approx(abs(inside - share), rel=1e-9)
