"""Hit location: the tables, roll by roll, and shifting."""

import pytest

from sickbay import Campaign
from sickbay.games.exp import tables
from sickbay.games.exp.health import locations

PAIR = ["right"] * 5 + ["left"] * 5
THREE = ["left"] * 4 + ["center"] * 2 + ["right"] * 4
CENTER = ["center"] * 10
OWN = "Referee's own"
ANTHRO = [
    (1, 30, "Foot", "Heel", PAIR), (31, 40, "Ankle", "Ankle", PAIR), (41, 90, "Shin", "Calf", PAIR),
    (91, 100, "Knee Cap", "Knee", PAIR), (101, 150, "Thigh", "Hamstring", PAIR),
    (151, 200, "Hip", "Buttock", PAIR), (201, 250, "Groin", "Buttock", THREE),
    (251, 450, "Abdomen", "Lower Back", THREE), (451, 650, "Pectorals", "Upper Back", THREE),
    (651, 725, "Hand", "Hand", PAIR), (726, 800, "Forearm", "Forearm", PAIR),
    (801, 875, "Biceps", "Triceps", PAIR), (876, 950, "Shoulder", "Shoulder", PAIR),
    (951, 965, "Throat", "Neck", CENTER), (966, 979, "Mouth", "Head", CENTER),
    (980, 988, "Eyes", "Head", THREE), (989, 999, "Forehead", "Head", CENTER),
    (1000, 1000, OWN, OWN, [None] * 10),
]  # fmt: skip
WIDTHS = {
    "alien": {"Articulation": 20, "Body Mass": 15, "Brain Center": 5, "Control Unit": 15, "Locomotion": 20,
              "Peripheral": 15, "Sensors": 9, OWN: 1},
    "robot": {"Locomotion": 15, "Articulations": 15, "Sensors": 15, "Power Plant": 15, "Brain": 10,
              "Control Unit": 15, "Peripheral": 14, OWN: 1},
}  # fmt: skip
SNAP = {
    ("anthro", False): "Left Leg,Right Leg,Groin,Stomach,Stomach,Left Arm,Right Arm,Chest,Chest,Face",
    ("anthro", True): "Left Leg,Right Leg,Buttocks,Back,Back,Left Arm,Right Arm,Back,Back,Head",
    ("alien", False): "Locomotion,Locomotion,Brain,Body Mass,Body Mass,Peripheral,Articulation,"
    "Control Unit,Control Unit,Sensors",
    ("robot", False): "Locomotion,Locomotion,Power Plant,Sensors,Sensors,Peripheral,Articulation,"
    "Control Unit,Control Unit,Brain",
}


@pytest.fixture
def locate():
    with Campaign.new("exp-revised") as campaign:
        yield lambda family, roll, side=1, **aim: campaign.locate(
            family, rolls={"location": roll, "side": side}, **aim
        )


@pytest.mark.parametrize(
    ("table", "sides"),
    [
        *((table, 10) for table in (*locations.SNAP.values(), locations.PAIR, locations.THREE)),
        *zip(locations.DETAILED.values(), (1000, 100, 100), strict=True),
        (tables.MALFUNCTIONS, 100),
        (tables.LIFESPANS, 100),
        (tables.SEVERITY, 6),
    ],
)
def test_every_table_covers_its_die_exactly_once(table, sides):
    covered = [roll for lowest, highest, _ in tables.bands(table) for roll in range(lowest, highest + 1)]
    assert covered == list(range(1, sides + 1))


@pytest.mark.parametrize(("lowest", "highest", "front", "back", "sides"), ANTHRO)
def test_each_row_for_anthros(locate, lowest, highest, front, back, sides):
    for roll in (lowest, highest):
        assert (locate("anthro", roll)["location"], locate("anthro", roll, back=True)["location"]) == (
            front,
            back,
        )
    assert [locate("anthro", lowest, face)["side"] for face in range(1, 11)] == sides


@pytest.mark.parametrize("family", WIDTHS)
def test_each_roll_for_aliens_and_robots(locate, family):
    expected = [name for name, width in WIDTHS[family].items() for _ in range(width)]
    assert [locate(family, roll)["location"] for roll in range(1, 101)] == expected


@pytest.mark.parametrize(("family", "back"), SNAP)
def test_each_roll_on_the_snap_table(locate, family, back):
    found = [locate(family, roll, snap=True, back=back)["location"] for roll in range(1, 11)]
    assert found == SNAP[family, back].split(",")


def test_800_with_150_reaches_from_pectorals_to_shoulder_and_needs_no_campaign(sickbay):
    found = sickbay("locate anthro --skilled 150 --roll location=800")
    assert (found["roll"], found["location"]) == (800, "Forearm")
    assert found["reachable"] == ["Pectorals", "Hand", "Forearm", "Biceps", "Shoulder"]


@pytest.mark.parametrize(
    ("family", "roll", "aim", "reachable"),
    [
        ("anthro", 800, {"skilled": 149}, ["Hand", "Forearm", "Biceps", "Shoulder"]),
        ("alien", 30, {"skilled": 109}, ["Articulation", "Body Mass", "Brain Center"]),
        ("robot", 95, {"skilled": 99}, ["Peripheral"]),
        ("anthro", 999, {"skilled": 5}, ["Forehead"]),
        ("anthro", "000", {"skilled": 500}, [OWN]),
        ("anthro", 5, {"skilled": 500, "snap": True}, ["Stomach"]),
    ],
)
def test_the_limits_of_shifting(locate, family, roll, aim, reachable):
    assert locate(family, roll, **aim)["reachable"] == reachable


def test_only_the_three_fighting_vocations_shift_and_only_within_reach(exp):
    exp("add Ann hpm=99", "add Moss vocation=nomad", "add Spy vocation=spie")
    assert "mercenary, knite or spie" in exp.refuses("hit Ann 1 --locate --skilled 150 --by Moss")
    aim = "hit Ann 1 --locate --skilled 150 --by Spy --roll location=800 --roll side=6"
    assert "Shoulder" in exp.refuses(f"{aim} --choose shift=Throat")
    exp(f"{aim} --choose shift=shoulder")
    assert "Ann is hit: Shoulder (left), shifted from Forearm" in exp.text("log Ann")


def test_the_location_changes_neither_the_damage_nor_the_malfunction(revised):
    revised("add Sal family=robot hpm=20")
    revised("hit Sal 21 --locate --roll location=65 --roll malfunction=41 --roll severity=2,2")
    assert (revised.health("Sal"), revised.scores("Sal")) == (("injured", 17), (10, 10, 10, 9, 10, 0, 9, 18))


def test_locate_tells_of_no_campaign_that_is_not_there(sickbay):
    assert "revision" not in sickbay("locate alien")
    assert "--roll location=" in sickbay.json("locate alien --ask", expect=2)["error"]["message"]
    sickbay("new --rules exp-classic", "add Ann", "locate alien --if-revision 1")
    assert sickbay.asks("locate alien --ask")["label"] == "location"
    assert sickbay("answer 36")["location"] == "Brain Center"
