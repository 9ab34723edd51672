"""The example game's package is all that it takes to play it everywhere."""

import re
from pathlib import Path

import pytest
from msgspec.structs import replace
from pypdf import PdfReader

from ember.fight import Brightest
from ember.game import Ember
from ember.rest import Rest
from sickbay import Campaign, games
from sickbay.gamekit import Harm, d, number

FOLDER = Path(__file__).parents[2] / "examples" / "ember" / "ember"


def test_it_imports_nothing_of_ours_but_the_kit():
    source = "".join(file.read_text(encoding="utf-8") for file in FOLDER.glob("*.py"))
    assert set(re.findall(r"^\s*(?:from|import) (sickbay\S*)", source, re.M)) == {"sickbay.gamekit"}


def test_it_is_hit_healed_and_undone(ember):
    ember("add Ann flame=8")
    assert ember.rolls("hit Ann 3") == []
    assert ember.rolls("hit Ann 1 --roll gutter=3") == [("gutter", "d6", 4)]
    assert (ember.sheet("Ann")["status"], ember.sheet("Ann")["flame"]) == ("snuffed", 4)
    assert "Ann comes round, bright." in ember.text("heal Ann 9")
    ember("undo")
    assert ember.sheet("Ann")["status"] == "snuffed"
    assert "Ann is dead: wounds (flame at 0)." in ember.text("hit Ann 4")
    assert "dead" in ember.refuses("heal Ann 1")


def test_its_player_is_asked(ember):
    assert ember.asks("hit Ada 3 --ask")["label"] == "gutter"
    ember("answer 4")
    assert ember.sheet("Ada")["status"] == "dim"


def test_its_player_chooses(ember):
    assert ember.rolls("hit Ada 5 --choose yield=snuff") == []
    assert ember.sheet("Ada")["status"] == "snuffed"


def test_time_passes(ember):
    ember("set Ada age=20 flame=1", "wait 2y", "rest 90min", "rest 90min", "end-scene")
    assert (int(ember.sheet("Ada")["age"]), ember.sheet("Ada")["flame"]) == (22, 4)


def test_a_timer_that_never_moves_is_a_fault_and_not_a_hang(ember, monkeypatch):
    monkeypatch.setattr(Rest, "next_due", lambda *given: 0)
    with pytest.raises(RuntimeError, match="changes nothing"):
        ember("wait 1h")


def test_a_house_rule_cannot_leave_the_living_with_a_fatal_number(ember, monkeypatch):
    monkeypatch.setattr(Ember, "house_rules", {number("least", "Least flame", 1, 9): 1})
    games.load.cache_clear()
    monkeypatch.setattr(Ember, "fatal_number", lambda game, one: one.flame < game.house["least"] and "low")
    assert "would kill Ada" in ember.refuses("house least=7")


def test_its_own_command(ember):
    ember("set Ada flame=1", "kindle Ada --oil --roll healing=2")
    assert ember.sheet("Ada")["flame"] == 5
    assert "Oil doubles the roll." in ember.text("kindle --help")
    ember("new --rules hyperlite --sample --campaign other.sickbay")
    assert "kindle belongs to Ember" in ember.run("kindle Ilse --campaign other.sickbay")[2]


@pytest.mark.parametrize("line", ["treat Ada unstun", "drain Ada STR 1", "hit Ada 1 --locate", "decay Ada"])
def test_what_it_lacks_is_refused_by_its_name(ember, line):
    assert "Ember" in ember.refuses(line)


@pytest.mark.parametrize("format", ["json", "csv"])
def test_it_is_exported_and_imported(ember, format):
    ember("hit Ada 4 --roll gutter=1", "set Bo flame=9/12")
    Path(f"party.{format}").write_text(ember.text(f"export --format {format}"), encoding="utf-8")
    ember("new --rules ember --campaign copy.sickbay", f"import party.{format} --campaign copy.sickbay")
    party = ember("show --campaign copy.sickbay")["characters"]
    assert [(one["name"], one["status"], one["flame"], one["flame_max"]) for one in party] == [
        ("Ada", "snuffed", 2, 6),
        ("Bo", "dim", 9, 12),
    ]


def test_it_is_printed(ember):
    ember("print -o party.pdf")
    text = "".join(page.extract_text() for page in PdfReader("party.pdf").pages)
    assert all(word in text for word in ("Ada", "Bo", "Flame"))


def test_its_odds_come_by_enumeration(ember):
    """Of a d6, 1 and 2 leave her dim, 3 to 5 call for a roll that half the faces fail, and 6 kills."""
    odds = ember("odds hit Ada d6")["outcomes"]
    assert odds == pytest.approx({"dim": 2 / 6 + 3 / 12, "snuffed": 3 / 12, "dead": 1 / 6})


def test_the_library_plays_it(ember):
    with Campaign.new("ember") as campaign:
        campaign.add("Ann")
        campaign.hit("Ann", 5, rolls={"gutter": 6})
        assert campaign.show("Ann")["flame"] == 1


def test_its_odds_count_the_margin(ember):
    """The 2d6 come to 7, 8 or 9 in 15 ways, which leave her dim; 10 or more, in 6, call for a roll."""
    ember("set Bo flame=10/10", "arm Ada prod damage=2")
    expected = {"bright": 15 / 36, "dim": 18 / 36, "snuffed": 3 / 36}
    assert ember("odds attack Ada --at Bo")["outcomes"] == pytest.approx(expected)


@pytest.mark.parametrize(("roll", "flame"), [(10, 6), (11, 5)])
def test_a_good_hit_gets_a_point_through_armour(ember, roll, flame):
    ember("arm Ada prod damage=2", "apply Bo plate armour=20")
    assert ember("odds attack Ada --at Bo")["outcomes"] == pytest.approx({"bright": 33 / 36, "dim": 3 / 36})
    assert ember(f"attack Ada --at Bo --roll attack={roll}", "show Bo")["flame"] == flame


def test_its_initiative_is_on_its_own_dice(ember):
    assert ember.rolls("initiative --roll initiative=3,11") == [("initiative", "2d6", None)] * 2
    assert ember("show")["order"] == [2, 1]


def test_the_stunned_cannot_attack_though_its_rules_never_ask(ember):
    ember("arm Ada poker", "apply Ada daze out=yes")
    assert "stunned" in ember.refuses("attack Ada --at Bo")


def test_a_score_of_nothing_cannot_stand_for_its_maximum(ember):
    assert "Give flame_max too" in ember.refuses("add Cy flame=0")


def test_its_catalogue_and_its_own_key(ember):
    ember("arm Ada bellows", "arm Bo poker", "attack Ada --at Bo --roll attack=7")
    assert ember.rolls("attack Bo --at Ada --roll attack=7") == [("attack", "2d6", 8)]


def test_a_penalty_never_heals():
    assert Harm(replace(d(6).throw(2), total=-3)).damage.total == 0


def test_the_lowest_may_go_first(ember, monkeypatch):
    monkeypatch.setattr(Brightest, "lowest_first", True)
    ember("add Cy", "initiative Ada Bo --roll initiative=11,3", "initiative Cy --roll initiative=7")
    assert ember("show")["order"] == [2, 3, 1]
