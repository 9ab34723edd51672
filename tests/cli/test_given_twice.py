"""Nothing that is typed is dropped in silence."""

import pytest
from starlette.datastructures import QueryParams

from sickbay import Campaign, SickbayError, games
from sickbay.commands.attacking import Attack
from sickbay.web.forms import Form


@pytest.fixture
def duel(classic):
    """Ann's Skilled is 300 and her Max 925."""
    classic("add Ann strike=300", "add Bob hpm=90 def=1000", "arm Ann club damage=1 force=no")
    return classic


class TestBonuses:
    def test_each_counts_on_its_own_side_of_max(self, duel):
        # 900 + 300 − 220 is capped at 925, and 126 more makes 1051. Summed first, it would be capped at 925.
        told = duel.text("attack Ann --at Bob --bonus -220 --bonus 126 --roll attack=900")
        assert (
            "− 220 bonus, capped at Max 925, + 126 bonus = 1051, against Defence Rating 1000. A hit" in told
        )

    def test_in_the_odds(self, duel):
        assert duel("odds attack Ann --at Bob --bonus -220 --bonus 126")["to_hit"] == pytest.approx(0.207)

    def test_the_same_one_twice_counts_twice(self, duel):
        assert duel("odds attack Ann --at Bob --bonus 50 --bonus 50")["to_hit"] == pytest.approx(0.401)

    def test_in_the_library(self, duel):
        with Campaign.open("campaign.sickbay") as campaign:
            assert campaign.odds_attack("Ann", at="Bob", bonus=[-220, 126])["to_hit"] == pytest.approx(0.207)

    @pytest.mark.parametrize("typed", ["-220 +126", "−220+126", "-220, 126", "- 220 + 126"])
    def test_in_the_attack_bar(self, typed):
        form = Form(QueryParams(who=1, at=2, bonus=typed))
        assert form.command(Attack, games.load("exp-revised")).bonus == (-220, 126)

    def test_they_wait_with_an_open_question(self, duel):
        duel.asks("attack Ann --at Bob --bonus -220 --bonus 126 --ask")
        assert "= 1051" in duel.text("answer 900")


@pytest.mark.parametrize(
    "line",
    [
        "hit Bob 5 --save CON:4 --save=CON:9",
        "hit Bob 5 --seed 1 --seed 2",
        "attack Ann --at Bob --with club --with sword",
        "treat Bob quick-fix --bonus 1 --bonus 2",
        "add Cy --count 2 --count 3",
        "log --limit 1 --limit 2",
        "odds hit Bob 5 --times 1 --times 2",
        "--campaign campaign.sickbay hit Bob 5 --campaign other.sickbay",
        "--campaign other.sickbay --campaign campaign.sickbay hit Bob 5",
    ],
)
def test_a_flag_of_one_value_is_refused_with_two(duel, line):
    assert "takes one value" in duel.refuses(line)


def test_the_same_value_twice_is_no_fault(duel):
    duel("hit Bob 5 --seed 1 --seed 1 --json")
    assert duel.health("Bob")[1] == 85


class TestSeveralTypes:
    @pytest.mark.parametrize(
        "types", ["--type sharp,poison", "--type sharp --type poison", "--type 'poison, sharp'"]
    )
    def test_a_robot_is_cut_by_a_poisoned_blade(self, classic, types):
        classic("add Bot family=robot hpm=50", f"hit Bot 10 {types}")
        assert classic.health("Bot")[1] == 40
        assert classic(f"odds hit Bot 10 {types}")["outcomes"] == pytest.approx({"injured": 1})

    @pytest.mark.parametrize(
        ("effect", "kind", "lost"),
        [
            ("armour=3 against=sharp", "sharp,fire", 10),
            ("armour=3 against=sharp,fire", "sharp,fire", 7),
            ("absorbs=3 except=fire", "sharp,fire", 10),
            ("times=0 against=fire", "sharp,fire", 10),
            ("times=1/2 against=fire", "sharp,fire", 10),
            ("times=2 against=fire", "sharp,fire", 20),
            ("times=2 armour=3 against=fire", "sharp,fire", 20),
            ("times=0 against=gas", "'poison gas'", 0),
        ],
    )
    def test_a_protection_must_cover_all_and_a_weakness_any(self, classic, effect, kind, lost):
        classic("add Ann hpm=90", f"apply Ann ward {effect}", f"hit Ann 10 --type {kind}")
        assert classic.health("Ann")[1] == 90 - lost

    def test_a_slip_in_any_of_them_is_noticed(self, duel):
        assert "electrical" in duel("hit Bob 1 --type sharp,electircal")["warnings"][0]


@pytest.mark.parametrize("line", ["backup one.sickbay --output two.sickbay", "log --all --limit 1"])
def test_two_ways_of_saying_one_thing_are_refused(classic, line):
    assert "Give one" in classic.refuses(line)


@pytest.mark.parametrize("kind", ["sharp/poison", "sharp+poison", "sharp and poison", "Sharp & Poison"])
def test_types_however_they_are_joined(classic, kind):
    classic("add Bot family=robot hpm=40", ["hit", "Bot", "10", "--type", kind])
    assert classic.sheet("Bot")["hps"] == 30


def test_a_protection_as_the_sheet_words_it(classic):
    classic("add Ann hpm=40", "apply Ann suit times=0 'against=fire and cold'", "hit Ann 5 --type fire")
    assert classic.sheet("Ann")["hps"] == 40
    assert "write fire,cold" in classic("apply Ann suit times=0 'against=fire cold'")["warnings"][0]


def test_the_library_takes_a_list_of_types_and_refuses_a_bonus_that_is_no_number():
    table = Campaign.new("exp-classic")
    table.add("Bot", {"family": "robot", "hpm": 40}), table.add("Ann", {"weapons": "dagger"})
    assert "10 sharp,poison damage" in table.hit("Bot", 10, type=["sharp", "poison"])["summary"][0]
    for bonus in ("5", 1.5, [1, "2"]):
        with pytest.raises(SickbayError, match="whole number"):
            table.attack("Ann", at="Bot", bonus=bonus)
