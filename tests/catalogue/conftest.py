import re

import pytest

from sickbay import Campaign

SCORES = {"awe": 9, "cha": 11, "con": 12, "dex": 14, "int": 13, "mstr": 16, "pstr": 7, "level": 4}
FAMILIES = {"Subject": "anthro", "Alien": "alien", "Robot": "robot"}
NOT_THE_HIGHEST = {"attack": 980, "burst": 2}  # a hit that is no critical, and one round of a burst


def highest(question):
    dice = re.findall(r"(\d*)d(\d+)", question.get("dice") or "")
    most = sum(int(number or 1) * int(sides) for number, sides in dice)
    return NOT_THE_HIGHEST.get(question["label"], most or None)


def peopled(campaign):
    for name, family in FAMILIES.items():
        campaign.add(name, {**SCORES, "family": family, "hpm": 2000, "hps": 1800})
    return campaign


@pytest.fixture
def table():
    """Every die shows its highest face, which in this edition fails every save."""
    with Campaign.new("exp-classic", house={"shock": "off"}, decide=highest) as campaign:
        yield peopled(campaign)


@pytest.fixture(params=["exp-classic", "exp-revised"])
def edition(request):
    with Campaign.new(request.param) as campaign:
        yield peopled(campaign)
