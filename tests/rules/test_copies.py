"""Copies of a character, and the bestiary."""

import pytest


def but_for_who(sheet):
    return {key: value for key, value in sheet.items() if key not in ("id", "name")}


def creatures(terminal, word=""):
    return [one["name"] for one in terminal(f"bestiary {word}")["bestiary"]]


@pytest.fixture
def ann(table):
    table("set Ann side=rebels", "arm Ann cudgel damage=2d6", "apply Ann bubble absorbs=9 against=fire")
    return table


class TestCopies:
    def test_a_copy_is_as_she_was_before_the_fight(self, ann):
        whole = ann.sheet("Ann")
        ann("hit Ann 5", "hit Ann 4 --type fire", "apply Ann daze out=yes for=1h")
        ann("apply Ann glimmer for=scene", "set Ann stasis=yes", "add Twin --like Ann --count 2")
        assert but_for_who(ann.sheet("Twin 1")) == but_for_who(ann.sheet("Twin 2")) == but_for_who(whole)

    def test_copies_share_nothing(self, ann):
        ann("add Twin --like Ann --count 2")
        before = ann.sheet("Ann"), ann.sheet("Twin 2")
        ann("hit 'Twin 1' 12 --type fire", "disarm 'Twin 1' cudgel", "set 'Twin 1' side=foes")
        assert (ann.sheet("Ann"), ann.sheet("Twin 2")) == before

    def test_keys_override_and_their_dice_are_rolled_for_each(self, exp):
        exp("add Rat dex=17 strike=222 hps=3/8 --referee")
        exp("add Rat --like Rat --count 2 hpm=2d6 --roll create=4,11")
        assert (exp.health("Rat 1"), exp.health("Rat 2")) == (("healthy", 4), ("healthy", 11))
        rat = exp.sheet("Rat 2")
        assert (rat["attributes"]["DEX"], rat["combat"]["strike"]["skilled"]) == (17, 222)
        assert (rat["referee"], rat["visible"], rat["side"]) == (True, "hidden", "foes")

    def test_a_copy_of_the_dead_is_alive(self, ann):
        ann("hit Ann 1000", "wait 1min", "add Twin --like Ann")
        assert (ann.health("Ann")[0], ann.health("Twin")[0]) == ("dead", "healthy")

    def test_a_copy_of_someone_who_died_of_a_drain_is_alive(self, exp):
        exp("add Ann hpm=9", "drain Ann CON 10", "add Twin --like Ann")
        assert (exp.sheet("Twin")["status"], exp.sheet("Twin")["attributes"]["CON"]) == ("healthy", 10)

    def test_the_side_is_the_party_or_for_the_referees_own_the_foes(self, table):
        table("add Rat --referee", "add Twin --like Ann --referee")
        assert [table.sheet(name)["side"] for name in ("Ann", "Rat", "Twin")] == ["party", "foes", "foes"]


class TestTheBestiary:
    def test_keeping_leaves_her_on_the_roster(self, ann):
        before = ann.sheet("Ann")
        ann("bestiary --keep Ann", "bestiary --keep Bob")
        assert ann.sheet("Ann") == before
        assert (creatures(ann), creatures(ann, "cudgel")) == (["Ann", "Bob"], ["Ann"])

    def test_a_creature_is_off_the_roster_and_out_of_time(self, ann):
        ann("set Ann age=30", "apply Ann itch damage=1")
        before = ann.sheet("Ann")
        ann("bestiary --keep Ann", "remove Ann", "wait 50y")
        assert "Nobody is called" in ann.refuses("hit Ann 1")
        ann("add Twin --like Ann")
        assert but_for_who(ann.sheet("Twin")) == but_for_who(before)

    def test_the_roster_goes_before_the_bestiary_and_keeping_again_replaces(self, ann):
        ann("bestiary --keep Ann", "set Ann side=turncoats", "add Twin --like Ann")
        ann("bestiary --keep Ann", "remove Ann", "add Triplet --like Ann")
        assert [ann.sheet(name)["side"] for name in ("Twin", "Triplet")] == ["turncoats"] * 2

    def test_dropping_is_undone_like_any_command(self, ann):
        ann("bestiary --keep Ann", "bestiary --drop Ann")
        assert creatures(ann) == []
        assert "has no" in ann.refuses("bestiary --drop Ann")
        ann("undo")
        assert creatures(ann) == ["Ann"]

    def test_a_file_goes_straight_into_it(self, ann):
        before = ann.sheet("Ann")
        ann("export --output party.csv", "remove Ann Bob", "import party.csv --bestiary")
        assert (ann("show")["characters"], creatures(ann)) == ([], ["Ann", "Bob"])
        assert but_for_who(ann("add Twin --like Ann", "show Twin")) == but_for_who(before)

    def test_an_unknown_original_is_refused(self, ann):
        ann("bestiary --keep Bob")
        assert "bestiary" in ann.refuses("add Twin --like Dragon")
