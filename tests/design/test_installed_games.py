"""Games that come in packages: found, missing, broken, and in a newer format."""

import json
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from sickbay import Campaign, SickbayError

FILE = Path("campaign.sickbay")


def test_it_is_offered_by_new_and_the_help(ember):
    assert "ember" in ember.text("new --help")
    assert "kindle" in ember.text("--help")
    assert "flame_max" in ember.text("add --help")
    assert "ember" in ember.json("new --rules embers --campaign other", expect=2)["error"]["message"]


def test_a_built_in_game_is_played_without_a_search_for_others(classic):
    classic("add Ann")
    program = "import sys, sickbay.cli.app as app, sickbay.cli.console as c, sickbay.games as games\n"
    program += "app.run(['hit', 'Ann', '1'], c.Console(sys.stdout, sys.stderr))\n"
    program += "print(games._offered.cache_info().misses, 'sickbay.games.hyperlite' in sys.modules)"
    said = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True).stdout
    assert "takes 1" in said and said.endswith("0 False\n")


@pytest.mark.parametrize("line", ["show", "hit Ada 1", "undo", "export", "odds hit Ada 1"])
def test_a_campaign_whose_game_is_missing_says_what_to_install_and_is_untouched(ember, install, line):
    before = FILE.read_bytes()
    install("sickbay-ember")
    status, _, told = ember.run(line)
    assert status == 2 and 'Install the package "sickbay-ember"' in told
    assert FILE.read_bytes() == before and list(Path().iterdir()) == [FILE]


def test_so_does_its_export(ember, install):
    ember("export --output whole.json")
    install("sickbay-ember")
    assert "sickbay-ember" in ember.run("import whole.json --campaign copy.sickbay")[2]
    assert not Path("copy.sickbay").exists()


@pytest.mark.parametrize(
    "source", ["raise RuntimeError('no fuel')", "raise SystemExit(1)", "Cinder = dict", "def (", "Other = 1"]
)
def test_one_that_fails_to_load_harms_no_other(ember, install, source):
    module = f"cinder_{abs(hash(source))}"
    (install.site / f"{module}.py").write_text(source, encoding="utf-8")
    install("cinder", cinder=f"{module}:Cinder")
    assert "kindle" in ember.text("--help") and "flame" in ember.text("add --help")
    ember("hit Ada 1", "kindle Ada", "new --rules hyperlite --campaign other.sickbay")
    status, _, told = ember.run("new --rules cinder --campaign third.sickbay")
    assert status == 2 and "does not load" in told and not Path("third.sickbay").exists()


def test_a_package_cannot_take_a_built_in_name(sickbay, install):
    install("impostor", hyperlite="ember.game:Ember")
    assert "STR" in sickbay("new --rules hyperlite", "add Ann")["characters"][0]["attributes"]


def test_a_campaign_cannot_name_code_to_import(ember, install):
    (install.site / "lurker.py").write_text("open('ran', 'w')", encoding="utf-8")
    whole = json.loads(ember.text("export"))
    whole["head"] |= {"rules": "lurker:Game", "package": "lurker"}
    Path("whole.json").write_text(json.dumps(whole), encoding="utf-8")
    assert ember.run("import whole.json --campaign copy.sickbay")[0] == 2
    assert not Path("ran").exists()


SECOND_EDITION = """
from msgspec.structs import replace
from sickbay.gamekit import HOUR, Bar, Character, Game, Time, number

class Keeper(Character, frozen=True, kw_only=True):
    fire: int = 6
    flame_max: int = 6
    snuffed: bool = False
    dozed: int = 0

def renamed(keeper):
    return {{"flame": "fire", "rested_for": "dozed"}.get(key, key): value for key, value in keeper.items()}

class Second(Game):
    title, character_type, migrations = "Ember", Keeper, (renamed,)
    own_fields = (number("fire", "Fire", 0, 99), number("dozed", "Dozed", 0, HOUR))
    def status(self, keeper): return "healthy"
    def fatal_number(self, keeper): return None
    def bars(self, keeper): return (Bar("Fire", keeper.fire, keeper.flame_max),)
    def hit(self, keeper, damage, kind, context): return replace(keeper, fire=keeper.fire - damage.total)
    def heal(self, keeper, points, context): return keeper
"""


class TestAGamesOwnFormat:
    @pytest.fixture
    def upgrade(self, ember, install):
        """Ada is hit and then rests twice, so that the history has a count that only drifted."""
        ember(
            "set Bo flame=9/9",
            "bestiary --keep Bo",
            "hit Ada 2",
            "rest 10min",
            "rest 15min",
            "hit Ada 1 --seed 1",
        )
        ember("undo", "export --output whole.json")
        (install.site / "second_edition.py").write_text(SECOND_EDITION, encoding="utf-8")
        return lambda: install("sickbay-ember", ember="second_edition:Second")

    @pytest.mark.parametrize("exported", [False, True])
    def test_the_roster_the_history_and_the_bestiary_are_migrated(self, ember, upgrade, exported):
        upgrade()
        if exported:
            FILE.unlink()
            ember("import whole.json")

        def ada(*lines):
            return tuple(map(ember(*lines, "show Ada").get, ("fire", "dozed")))

        assert [ada(), ada("redo"), ada("undo")] == [(4, 1500), (3, 1500), (4, 1500)]
        assert [ada("undo") for _ in range(3)] == [(4, 600), (4, 0), (6, 0)]
        assert ada("redo", "redo", "redo") == (4, 1500)
        assert ember("add Cy --like Bo --from-bestiary", "show Cy")["fire"] == 9

    def test_a_copy_is_kept_first(self, ember, upgrade):
        upgrade()
        ember("show")
        (copy,) = set(Path().glob("*.sickbay")) - {FILE}
        with closing(sqlite3.connect(copy)) as old:
            assert '"flame":4' in old.execute("SELECT state FROM characters").fetchone()[0]

    def test_an_older_game_leaves_a_newer_campaign_alone(self, ember, install, upgrade):
        upgrade()
        ember("show")
        before = FILE.read_bytes()
        install("sickbay-ember", ember="ember.game:Ember")
        status, _, told = ember.run("hit Ada 1")
        assert (status, FILE.read_bytes()) == (2, before) and "newer" in told


class TestRun:
    def test_it_runs_a_games_own_command(self, ember):
        with Campaign.open(FILE) as campaign:
            campaign.run("set", who="Ada", fields={"flame": 1})
            done = campaign.run("kindle", who="Ada", oil=True, rolls={"healing": 2})
        assert done["characters"][0]["flame"] == 5

    @pytest.mark.parametrize("name", ["odds hit", "odds_hit"])
    def test_it_runs_a_query_by_either_spelling(self, ember, name):
        with Campaign.open(FILE) as campaign:
            assert campaign.run(name, who="Ada", amount=6)["outcomes"] == {"dead": 1}

    @pytest.mark.parametrize(
        ("name", "values", "told"),
        [
            ("douse", {}, "kindle"),
            ("kindle", {}, '"who"'),
            ("kindle", {"who": "Ada", "wax": True}, '"wax"'),
            ("attack", {"who": "Ada", "at": "Bo", "raw": True}, "Ember has no option"),
        ],
    )
    def test_what_is_not_declared_is_refused(self, ember, name, values, told):
        with Campaign.open(FILE) as campaign, pytest.raises(SickbayError, match=told):
            campaign.run(name, **values)


def test_a_change_with_no_migration_is_not_blamed_on_the_file_alone(ember, install):
    ember("hit Ada 1")
    (install.site / "careless.py").write_text(SECOND_EDITION.replace("(renamed,)", "()"), encoding="utf-8")
    install("sickbay-ember", ember="careless:Second")
    told = ember.run("show Ada")[2]
    assert "flame" in told and "without a migration" in told
