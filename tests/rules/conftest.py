import pytest
from random_play import RULE_SETS


@pytest.fixture(params=RULE_SETS)
def table(sickbay, request):
    """Any rule set, with Ann and Bob, who are too sturdy for small hits to do more than take points.

    `beat` is the seconds of a unit or a round.
    """
    is_hyperlite = request.param == "hyperlite"
    sturdy = "str=90 agi=90 end=90" if is_hyperlite else "hpm=270"
    sickbay(f"new --rules {request.param}", f"add Ann {sturdy}", f"add Bob {sturdy}")
    sickbay.beat, sickbay.sturdy = 6 if is_hyperlite else 2, sturdy

    def lost(name):
        points = sickbay.health(name)[1]
        return 270 - (sum(points) if is_hyperlite else points)

    sickbay.lost = lost
    return sickbay
