"""A copy is whole, and a creature's dice are rolled for each."""

from pathlib import Path

import pytest


def effects_of(table, name):
    return [(effect["name"], effect["absorbs"]) for effect in table.sheet(name)["effects"]]


class TestWhole:
    @pytest.mark.parametrize("fate", ["hit Ann 9999", "set Ann dead=yes", "apply Ann doom also=dead"])
    def test_the_dead_pass_on_their_armour(self, table, fate):
        table(
            "apply Ann bubble absorbs=9",
            "apply Ann vest armour=2",
            "apply Ann daze for=1h",
            fate,
            "wait 1min",
        )
        table("add Twin --like Ann")
        assert effects_of(table, "Twin") == [("bubble", 9), ("vest", None)]
        assert table.health("Twin")[0] == "healthy"

    def test_an_emptied_pool_is_full_again_but_one_that_was_cleared_is_gone(self, table):
        table("apply Ann bubble absorbs=9", "apply Ann vest armour=2", "hit Ann 9", "clear Ann vest")
        table("add Twin --like Ann")
        assert (effects_of(table, "Ann"), effects_of(table, "Twin")) == ([], [("bubble", 9)])

    def test_a_new_list_of_effects_takes_the_place_of_spent_ones_too(self, table):
        table("apply Ann bubble absorbs=9", "hit Ann 9", "set Ann effects=none", "add Twin --like Ann")
        assert effects_of(table, "Twin") == []

    @pytest.mark.parametrize("points", [4, 12, 20])
    def test_drained_scores_come_back(self, exp, points):
        exp("add Ann dex=12 hpm=9", f"drain Ann DEX {points}", "add Twin --like Ann")
        assert (exp.sheet("Twin")["attributes"]["DEX"], exp.health("Twin")) == (12, ("healthy", 9))

    def test_so_in_hyperlite(self, hyperlite):
        hyperlite(
            "add Ann agi=9", "drain Ann AGI 4", "drain Ann AGI 20", "drain Ann INT 2", "add Twin --like Ann"
        )
        assert (hyperlite.scores("Twin"), hyperlite.health("Twin")[0]) == ((7, 9, 7, 7), "healthy")

    def test_a_score_that_the_referee_has_set_since_stands(self, exp):
        exp("add Ann dex=12", "drain Ann DEX 4", "set Ann dex=15", "add Twin --like Ann")
        assert exp.sheet("Twin")["attributes"]["DEX"] == 15

    @pytest.mark.parametrize("blow", [25, 70, 9999])
    def test_a_robot_is_as_it_was_built(self, exp, blow):
        exp(
            "add Bot family=robot hpm=20 peripherals=Arm,Lamp,Urn",
            f"hit Bot {blow} --seed 4",
            "add Twin --like Bot",
        )
        assert exp.scores("Twin") == (10, 10, 10, 10, 10, 0, 10, 20)
        assert sorted(exp.sheet("Twin")["peripherals"]) == ["Arm", "Lamp", "Urn"]
        assert exp.health("Twin") == ("healthy", 20)

    def test_a_copy_is_never_dead_on_arrival(self, exp):
        exp("add Ann hpm=9", "set Ann con=0")
        assert "has 1 for CON" in exp("add Twin --like Ann")["warnings"][0]
        assert exp.health("Twin") == ("healthy", 9)


class TestCreatures:
    @pytest.fixture
    def rats(self, exp):
        Path("rats.csv").write_text("name,hpm,dex,effects\nRat,4d8,12,fur absorbs=d6\n")
        exp.said = exp("import rats.csv --bestiary --roll create=19,1")["summary"]
        return exp

    def test_each_copy_rolls(self, rats):
        rats("add Rat --like Rat --count 2 --roll create=5,2,30,6")
        assert (rats.health("Rat 1"), effects_of(rats, "Rat 1")) == (("healthy", 5), [("fur", 2)])
        assert (rats.health("Rat 2"), effects_of(rats, "Rat 2")) == (("healthy", 30), [("fur", 6)])
        assert (rats.sheet("Rat 2")["attributes"]["DEX"], rats.sheet("Rat 2")["referee"]) == (12, True)

    def test_a_given_figure_is_not_rolled(self, rats):
        assert rats.rolls("add Rat --like Rat hpm=7") == [("create", "d6", None)]
        assert rats.health("Rat") == ("healthy", 7)

    def test_the_bestiary_shows_and_exports_the_dice(self, rats):
        assert "each copy rolls" in rats.said[0]
        assert "HPM 4d8" in rats.text("bestiary")
        assert rats("bestiary")["bestiary"][0]["dice"] == {"hpm": "4d8"}
        assert "4d8" in rats.text("export --format csv --bestiary")

    def test_an_update_keeps_the_dice_that_it_does_not_replace(self, rats):
        Path("rats.csv").write_text("name,dex\nRat,2d6\n")
        rats("import rats.csv --bestiary --update")
        assert rats("bestiary")["bestiary"][0]["dice"] == {"hpm": "4d8", "dex": "2d6"}

    def test_a_missing_hpm_is_rolled_for_each_too(self, exp):
        Path("blobs.csv").write_text("name,family,con\nBlob,alien,3\n")
        exp("import blobs.csv --bestiary", "add Blob --like Blob --count 2 --roll create=3,24")
        assert (exp.health("Blob 1")[1], exp.health("Blob 2")[1]) == (3, 24)

    def test_an_import_to_the_roster_says_that_it_rolled(self, exp):
        Path("two.csv").write_text("name,hpm\nAnn,4d8\nBob,9\n")
        assert "Ann has had dice rolled for HPM." in exp("import two.csv")["summary"]

    def test_from_bestiary_skips_a_namesake(self, table):
        table("arm Ann club damage=1", "bestiary --keep Ann", "disarm Ann club")
        table(
            "add Near --like Ann", "add Far --like Ann --from-bestiary", "add Ann --from-bestiary --count 1"
        )
        assert [len(table.sheet(name)["weapons"]) for name in ("Near", "Far", "Ann 1")] == [0, 1, 1]
        assert "bestiary has no" in table.refuses("add Cy --like Bob --from-bestiary")


def test_an_aliens_hpm_is_a_d8_for_each_point_of_con(exp):
    assert exp.rolls("add Zed family=alien con=7") == [("create", "7d8", None)]


def test_a_robots_hpm_is_said_to_be_a_guess(exp):
    assert "guess" in exp("add Bot family=robot")["warnings"][0]
    assert not exp("add Cog family=robot hpm=9")["warnings"]
