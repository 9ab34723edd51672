"""Ember's folder and one line in the register are all that it takes to play it everywhere."""

from pathlib import Path

import grimp
import pytest
from ember.game import Ember
from pypdf import PdfReader

from sickbay import Campaign, games
from sickbay.core.fields import number

FOLDER = Path(__file__).parents[1] / "ember"


def test_it_is_small():
    assert sum(len(file.read_text(encoding="utf-8").splitlines()) for file in FOLDER.glob("*.py")) < 150


@pytest.mark.parametrize("folder", sorted({folder for folder, _ in games.RULE_SETS.values()}))
def test_a_registered_game_stands_apart(folder):
    """This holds a new game as the import contracts hold the old, with no edit to them."""
    graph = grimp.build_graph("sickbay", cache_dir=None)
    graph.squash_module(folder)
    assert graph.find_modules_that_directly_import(folder) == set()
    used = {module.split(".")[1] for module in graph.find_modules_directly_imported_by(folder)}
    assert used <= {"commands", "odds", "mechanics", "core"}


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
    monkeypatch.setattr(Ember, "next_due", lambda *given: 0)
    with pytest.raises(RuntimeError, match="advance changes nothing"):
        ember("wait 1h")


def test_a_house_rule_cannot_leave_the_living_with_a_fatal_number(ember, monkeypatch):
    monkeypatch.setattr(Ember, "house_fields", {"least": number("least", "Least flame", 1, 9)})
    monkeypatch.setattr(
        Ember, "fatal_number", lambda game, one: one.flame < game.house.get("least", 1) and "low"
    )
    assert "would kill Ada" in ember.refuses("house least=7")


def test_its_own_command(ember):
    ember("set Ada flame=1", "kindle Ada --oil --roll healing=2")
    assert ember.sheet("Ada")["flame"] == 5
    assert "Oil doubles the roll." in ember.text("kindle --help")
    ember("new --rules hyperlite --sample --campaign other.sickbay")
    assert "Flames belong to Ember" in ember.run("kindle Ilse --campaign other.sickbay")[2]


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
