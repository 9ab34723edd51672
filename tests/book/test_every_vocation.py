"""Each row of the vocations' training, and each family's formulas, on scores that are all unlike.
(Each family's Attack Table.)
"""

import pytest

KINDS = ("strike", "fling", "shoot")
SCORES = "awe=13 dex=19 int=22 pstr=29 level=7"
# Before training: 19.5 + 38 + 33 + 145 = 235.5; 13 + 76 + 22 + 58; 13 + 171 + 22 + 29.
UNTAUGHT = (236, 169, 235)


def column(fight, name, figure):
    return tuple(fight[name]["combat"][kind][figure] for kind in KINDS)


@pytest.mark.parametrize(
    ("vocation", "learned", "raw"),
    [
        ("mercenary", 350, (586, 519, 585)),
        ("knite", 210, (112, 76, 134)),  # 25% of 446, 20% of 379, 30% of 445
        *((vocation, 210, (112, 95, 112)) for vocation in ("nomad", "spie")),
        # 10% of 376, 10% of 309, 25% of 375
        *((vocation, 140, (38, 31, 94)) for vocation in ("biologist", "mechanic", "veterinarian")),
        *((vocation, 140, (0, 0, 0)) for vocation in ("nothing", "none")),
    ],
)
def test_an_anthros_training(revised, vocation, learned, raw):
    revised.add("Ann", f"{SCORES} vocation={vocation}")
    assert column(revised, "Ann", "skilled") == tuple(skill + learned for skill in UNTAUGHT)
    assert column(revised, "Ann", "raw") == raw
    assert column(revised, "Ann", "max") == (861 + learned, 819 + learned, 910 + learned)
    assert column(revised, "Ann", "force") == (15, 8, 0)


def test_an_alien(revised):
    revised.add("Zog", f"{SCORES} family=alien")
    assert column(revised, "Zog", "skilled") == (360, 260, 290)
    assert column(revised, "Zog", "raw") == (36, 26, 29)
    assert column(revised, "Zog", "max") == (1060, 1010, 1090)


def test_a_robot(revised):
    revised.add("Sal", f"{SCORES} family=robot str_prime=3 dex_prime=4 int_prime=2")
    # 95 + 110 + 10 × 29; 65 + 145 + 11 × 19; 65 + 95 + 9 × 22
    assert column(revised, "Sal", "skilled") == (495, 419, 358)
    assert (column(revised, "Sal", "raw"), column(revised, "Sal", "force")) == ((0, 0, 0), (29, 15, 0))
