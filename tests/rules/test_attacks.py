"""Attack tables, weapons, and an attack from its roll to the target's new status.

An average anthro of level 1 has Skilled 120, 100 and 140, Max 745, 750 and 815, Force 5, 3 and 0, and a
Defence Rating of 560.
"""

import pytest


def attack_table(terminal, name):
    combat = terminal.sheet(name)["combat"]
    return [tuple(combat[kind].values()) for kind in ("strike", "fling", "shoot")]


def weapons(terminal, name):
    return [(one["name"], one["damage"]) for one in terminal.sheet(name)["weapons"]]


@pytest.fixture
def duel(exp):
    exp("add Ann hpm=1000", "add Bob hpm=1000", "add Cy hpm=1000", "arm Ann cudgel damage=10")
    return exp


def dealt(duel, flags, attackers="Ann", target="Bob"):
    before = duel.health(target)[1]
    duel(f"attack {attackers} --at {target} {flags}")
    return before - duel.health(target)[1]


class TestTheAttackTable:
    def test_the_books_spie_but_for_its_slip_in_raw_for_shoot(self, exp):
        exp("add Ann vocation=spie level=2 awe=12 cha=11 con=12 dex=10 int=12 mstr=14 pstr=16")
        assert attack_table(exp, "Ann") == [(196, 49, 821, 8), (156, 39, 806, 4), (190, 48, 865, 0)]
        assert exp.sheet("Ann")["combat"]["def"] == 560

    def test_the_books_alien(self, exp):
        exp("add Zog family=alien level=2 pstr=22 dex=15 int=3")
        assert attack_table(exp, "Zog") == [(240, 24, 940, 2), (170, 17, 920, 2), (50, 5, 850, 2)]
        assert exp.sheet("Zog")["combat"]["def"] == 650

    def test_the_books_robot_but_for_its_slip_in_skilled_for_strike(self, exp):
        exp("add Sal family=robot level=3 awe=12 dex=12 int=10 pstr=16 dex_prime=2 int_prime=2 str_prime=3")
        assert attack_table(exp, "Sal") == [(206, 0, None, 16), (200, 0, None, 8), (170, 0, None, 0)]
        assert exp.sheet("Sal")["combat"]["def"] == 700

    @pytest.mark.parametrize(
        ("vocations", "skilled", "raw"),
        [
            ("mercenary", (202, 181, 221), (202, 181, 221)),
            ("knite", (162, 141, 181), (41, 29, 55)),
            ("nomad spie", (162, 141, 181), (41, 36, 46)),
            ("biologist mechanic veterinarian", (142, 121, 161), (15, 13, 41)),
            ("nothing", (142, 121, 161), (0, 0, 0)),
        ],
    )
    def test_each_vocation_with_fractions_rounded_up(self, exp, vocations, skilled, raw):
        for vocation in vocations.split():
            exp(f"add {vocation} vocation={vocation} level=2 awe=11")
            assert list(zip(*attack_table(exp, vocation), strict=True))[:2] == [skilled, raw]

    def test_it_follows_her_scores_as_they_count_now(self, exp):
        exp("add Ann", "drain Ann PSTR 3", "apply Ann jinx dex=-4")
        assert attack_table(exp, "Ann") == [(97, 0, 722, 4), (78, 0, 728, 2), (101, 0, 776, 0)]
        assert exp.sheet("Ann")["combat"]["def"] == 536

    def test_her_own_figures_stay_as_typed_and_raw_and_max_follow_her_own_skilled(self, exp):
        exp("add Ann vocation=nomad strike=301 fling_raw=7 fling_max=none shoot_force=2 ar=611")
        exp("set Ann dex=20")
        assert attack_table(exp, "Ann") == [(301, 76, 926, 5), (150, 7, None, 3), (240, 60, 915, 2)]
        assert exp.sheet("Ann")["combat"]["def"] == 611
        exp("set Ann def=auto")
        assert exp.sheet("Ann")["combat"]["def"] == 620

    def test_in_a_spreadsheet_what_is_no_figure_goes_to_her_notes(self, exp, tmp_path):
        (tmp_path / "old.csv").write_text("Name,HPM,AR\nAnn,20,chain\nBob,20,611\n")
        ann, bob = exp("import old.csv")["characters"]
        assert (ann["combat"]["def"], "chain" in ann["notes"], bob["combat"]["def"]) == (560, True, 611)


class TestWeapons:
    def test_the_last_is_in_her_hand_and_another_can_be_named(self, table):
        force = 5 if table.beat == 2 else 0
        hits = "--roll attack=900" if force else ""
        table("arm Ann cudgel damage=1", "arm Ann fang damage=20")
        assert weapons(table, "Ann") == [("cudgel", "1"), ("fang", "20")]
        table(f"attack Ann --at Bob {hits}", f"attack Ann --at Bob --with cudgel {hits}")
        assert table.lost("Bob") == 21 + 2 * force
        table("arm Ann cudgel")
        assert weapons(table, "Ann") == [("fang", "20"), ("cudgel", "1")]
        table("disarm Ann fang")
        assert "no weapon called" in table.refuses("attack Ann --at Bob --with fang")

    @pytest.mark.parametrize(("family", "is_handy"), [("anthro", True), ("alien", False), ("robot", False)])
    def test_only_an_anthro_is_skilled_with_one_from_the_book(self, exp, family, is_handy):
        exp(f"add Ann family={family}", "add Bob", "arm Bob fang damage=1 --keep")
        exp(
            "arm Ann stun-pistol", "arm Ann stun-rifle skilled=yes", "arm Ann cudgel damage=1", "arm Ann fang"
        )
        assert [one["skilled"] for one in exp.sheet("Ann")["weapons"]] == [is_handy, True, True, True]

    @pytest.mark.parametrize(
        ("typed", "expected"),
        [
            ("knife damage=2d6", ("knife", "strike", 1, True)),
            ("pistol dmg=2d6", ("pistol", "shoot", 1, True)),
            ("pistol damage=2d6 kind=fling attacks=2", ("pistol", "fling", 2, True)),
            ("knife accuracy=20", ("dagger", "strike", 1, False)),
            ("dagger damage=2d6", ("dagger", "strike", 1, False)),
        ],
    )
    def test_an_alias_with_its_own_damage_is_her_own_weapon_of_that_sort(self, exp, typed, expected):
        exp("add Zog family=alien", f"arm Zog {typed}", f"add Yip family=alien 'weapons={typed}'")
        (weapon,) = exp.sheet("Zog")["weapons"]
        assert tuple(weapon[key] for key in ("name", "kind", "attacks", "skilled")) == expected
        exp("export --output all.csv", "remove Zog Yip", "import all.csv")
        assert exp.sheet("Zog")["weapons"] == exp.sheet("Yip")["weapons"] == [weapon]

    @pytest.mark.parametrize(
        ("parts", "told"),
        [
            ("", "not in the catalogue"),
            ("type=fire", "needs damage"),
            ("damage=1 kind=kick", "strike"),
            ("damage=1 attacks=0", "1 to 20"),
            ("damage=1 attacks=3/2", "not a rate"),
            ("damage=1 colour=red", "They are all in"),
            ("'effect=itch every=0s damage=1'", "no interval"),
            ("'effect=itch damage={luck}'", "luck"),
        ],
    )
    def test_slips(self, table, parts, told):
        assert told in table.refuses(f"arm Ann cudgel {parts}")

    def test_fifty_are_the_most(self, hyperlite):
        hyperlite("add Ann", *(f"arm Ann stick{number} damage=1" for number in range(50)))
        assert "50 weapons" in hyperlite.refuses("arm Ann cudgel damage=1")


class TestTheRoll:
    @pytest.mark.parametrize(
        ("weapon", "flags", "needs"),
        [
            ("", "", 440),
            ("kind=fling", "", 460),
            ("kind=shoot", "", 420),
            ("", "--raw", 560),
            ("skilled=no", "", 560),
            ("accuracy=30", "--bonus -100", 510),
            ("kind=area", "", 442),
            ("kind=area launched=yes", "", 402),
        ],
    )
    def test_it_hits_on_the_defence_rating_or_more(self, duel, weapon, flags, needs):
        duel(f"arm Ann cudgel damage=10 {weapon}")
        assert dealt(duel, f"{flags} --roll attack={needs - 1}") == 0
        assert dealt(duel, f"{flags} --roll attack={needs}") >= 10

    def test_minuses_come_off_before_the_cap_and_pluses_are_added_after(self, duel):
        duel(
            "arm Ann cudgel damage=10 accuracy=+20", "apply Ann jinx attack=-200", "apply Ann knack attack=+5"
        )
        duel("set Bob def=800")
        assert dealt(duel, "--bonus 30 --roll attack=825") == 15  # 825 + 120 − 200 is Max, and 55 on top
        assert dealt(duel, "--bonus 30 --roll attack=824") == 0
        assert dealt(duel, "--bonus 29 --roll attack=989") == 0

    def test_a_robot_has_no_cap(self, duel):
        duel("add Sal family=robot", "arm Sal fang damage=1", "set Bob def=1109")
        assert dealt(duel, "--roll attack=989", "Sal") == 1 + 10

    @pytest.mark.parametrize(
        ("rolls", "points"),
        [("989", 0), ("990 --roll critical=1", 15), ("999 --roll critical=3", 45), ("1000", 60)],
    )
    def test_a_critical_always_hits_and_multiplies_force_too(self, duel, rolls, points):
        duel("set Bob def=5000")
        assert dealt(duel, f"--roll attack={rolls}") == points

    def test_the_referees_own_score_criticals_only_on_her_own(self, duel):
        duel("set Ann referee=yes", "set Cy referee=yes")
        assert (dealt(duel, "--roll attack=1000"), dealt(duel, "--roll attack=1000", target="Cy")) == (15, 60)
        duel("set Bob def=5000")
        assert dealt(duel, "--roll attack=1000") == 0

    def test_a_natural_42_misses_and_the_weapon_may_have_malfunctioned(self, duel):
        assert "malfunctioned" in duel.text("attack Ann --at Bob --bonus 900 --roll attack=42")
        assert (duel.health("Bob")[1], dealt(duel, "--bonus 900 --roll attack=41")) == (1000, 15)

    def test_without_criticals_the_numbers_are_only_numbers(self, duel):
        duel("house criticals=off")
        assert [dealt(duel, f"--bonus 900 --roll attack={die}") for die in (42, 995, 1000)] == [15] * 3


class TestTheDamage:
    @pytest.mark.parametrize(
        ("weapon", "points"),
        [("", 12), ("kind=fling", 10), ("kind=shoot", 7), ("force=no", 7), ("kind=area", 7)],
    )
    def test_it_is_the_dice_plus_force(self, duel, weapon, points):
        duel(f"arm Ann cudgel damage=2d6 {weapon}")
        assert dealt(duel, "--roll attack=700 --roll damage=7") == points

    def test_each_of_several_attacks_is_a_hit_of_its_own(self, duel):
        duel("arm Ann fang damage=1d10 attacks=3 type=fire", "apply Bob crust armour=6 against=fire")
        assert dealt(duel, "--roll attack=700,1,700 --roll damage=2,10") == 1 + 9

    def test_those_left_when_the_target_is_dead_are_lost(self, duel):
        duel("arm Ann fang damage=5 attacks=3", "add Zog family=alien hpm=15")
        assert len(duel.rolls("attack Ann --at Zog --roll attack=700,700")) == 2
        assert duel.health("Zog")[0] == "dead"

    def test_a_burst_is_five_rolls_and_one_hit_and_a_critical_multiplies_only_its_own_rounds(self, duel):
        duel("arm Ann sprayer damage=1d6 kind=shoot burst=yes", "apply Bob crust armour=4")
        rolls = "--roll attack=700,1,995,700,42 --roll critical=2 --roll burst=4,3,1 --roll damage=11,5"
        assert dealt(duel, rolls) == 11 + 2 * 5 - 4

    def test_an_area_weapon_rolls_once_for_all_whatever_their_defence(self, duel):
        duel("arm Ann petard damage=4d6 kind=area", "set Bob def=999", "apply Cy crust times=1/2")
        duel("attack Ann --at Ann --at Bob --at Cy --roll attack=442 --roll damage=13")
        assert [duel.health(name)[1] for name in ("Ann", "Bob", "Cy")] == [987, 987, 993]

    def test_where_a_missed_one_fell_is_left_to_the_referee(self, duel):
        duel("arm Ann petard damage=4d6 kind=area")
        done = duel("attack Ann --at Bob --roll attack=441")
        assert ("Hit whoever is there" in done["warnings"][0], duel.health("Bob")[1]) == (True, 1000)

    def test_an_aerosol_needs_no_roll(self, duel):
        duel("arm Ann sprayer damage=9 kind=area aerosol=yes")
        assert (duel.rolls("attack Ann --at Bob"), duel.health("Bob")[1]) == ([], 991)

    def test_an_effect_comes_on_a_hit_with_its_save(self, classic):
        classic("add Ann", "add Zog family=alien hpm=30", "arm Ann fang damage=1 'effect=poison intensity=2'")
        classic("attack Ann --at Zog --roll attack=1", "attack Ann --at Zog --roll attack=700 --roll save=9")
        assert classic.health("Zog")[1] == 24
        classic("attack Ann --at Zog --roll attack=700 --roll save=10 --roll damage=7")
        assert classic.health("Zog")[1] == 24 - 6 - 7

    def test_a_non_lethal_attack_counts_force(self, duel):
        assert duel.rolls("attack Ann --at Bob --non-lethal --roll attack=700 --roll oops=16")[1][2] == 15
        assert duel.health("Bob")[1] == 998

    @pytest.mark.parametrize(
        "parts", ["kind=shoot", "kind=area", "kind=fling type=sharp", "kind=fling type=Sharp"]
    )
    def test_only_strikes_and_blunt_flings_are_non_lethal(self, duel, parts):
        duel(f"arm Ann pebble damage=1 {parts}")
        assert "blunt fling" in duel.refuses("attack Ann --at Bob --non-lethal")

    def test_a_shift_takes_her_own_skilled(self, duel):
        duel("set Ann vocation=mercenary")

        def reach(line):
            question = duel.asks(f"{line} --roll location=50 --ask")
            duel("cancel")
            return question["options"]

        by_her_table = reach("attack Ann --at Bob --locate --roll attack=700")
        assert (
            by_her_table
            == reach("hit Bob 1 --by Ann --skilled 150")
            != reach("hit Bob 1 --by Ann --skilled 80")
        )


class TestSeveralAttackers:
    @pytest.fixture
    def mob(self, duel):
        duel("add Rat --count 5 --referee hpm=1", "arm Rat* fang damage=1d20 force=no")
        return duel

    def test_they_take_the_targets_in_turn_as_one_undo(self, mob):
        mob("attack Rat* --at Ann --at Bob --roll attack=700,700,700,1,700 --roll damage=1,2,4,16")
        assert (mob.health("Ann")[1], mob.health("Bob")[1]) == (1000 - 21, 1000 - 2)
        mob("undo")
        assert (mob.health("Ann")[1], mob.health("Bob")[1]) == (1000, 1000)

    def test_those_of_a_group_who_cannot_attack_are_passed_over(self, mob):
        mob("hit 'Rat 1' 1", "disarm 'Rat 2' fang", "set 'Rat 3' dead=yes")
        assert len(mob.rolls("attack Rat* --at Ann --roll attack=1,1")) == 2

    def test_an_attack_on_someone_who_died_earlier_in_the_command_is_lost(self, mob):
        mob("set Ann hps=1/2")
        assert len(mob.rolls("attack Rat* --at Ann --roll attack=700 --roll damage=9")) == 2

    def test_a_second_target_without_its_own_flag_is_not_taken_for_an_attacker(self, mob):
        assert "--at" in mob.refuses("attack Ann --at 'Rat 1' 'Rat 2'")

    def test_a_target_who_is_left_over_earns_a_warning(self, mob):
        assert "nobody attacks Cy" in mob("attack Ann --at Bob --at Cy")["warnings"][0]


class TestWhoCannotAttack:
    @pytest.mark.parametrize(
        ("line", "told"),
        [
            ("disarm Ann cudgel", "no weapon"),
            ("apply Ann daze out=yes", "stunned"),
            ("set Ann stasis=yes", "stasis"),
            ("set Ann dead=yes", "Ann is dead"),
            ("set Bob dead=yes", "Bob is dead"),
        ],
    )
    def test_the_attack_and_its_odds_are_refused(self, table, line, told):
        table("arm Ann cudgel damage=1", line)
        assert told in table.refuses("attack Ann --at Bob")
        assert told in table.refuses("odds attack Ann --at Bob")

    def test_nobody_attacks_herself(self, table):
        table("arm Ann cudgel damage=1")
        assert "herself" in table.refuses("attack Ann --at Ann")


class TestHyperlite:
    @pytest.fixture
    def pair(self, hyperlite):
        hyperlite("add Ann", "add Bob", "arm Ann cudgel damage=3 needs=8")
        return hyperlite

    @pytest.mark.parametrize(("roll", "status"), [(6, "healthy"), (7, "injured")])
    def test_she_hits_on_two_dice_and_the_bonus(self, pair, roll, status):
        pair(f"attack Ann --at Bob --bonus 1 --roll attack={roll}")
        assert pair.health("Bob")[0] == status

    def test_the_wounded_have_2_less(self, pair):
        pair("hit Ann 7")
        assert pair.rolls("attack Ann --at Bob") == [("attack", "2d6", 10)]

    def test_a_weapon_with_no_number_is_taken_to_have_hit(self, pair):
        pair("arm Ann pebble damage=2D", "attack Ann --at Bob --roll damage=1+4 --choose start=AGI")
        assert pair.health("Bob") == ("injured", (7, 2, 7))

    def test_a_bonus_that_has_no_roll_to_adjust_earns_a_warning(self, pair):
        assert "bonus" in pair("arm Ann pebble damage=1", "attack Ann --at Bob --bonus -3")["warnings"][0]

    @pytest.mark.parametrize("flag", ["--raw", "--non-lethal", "--locate"])
    def test_what_it_lacks_is_refused(self, pair, flag):
        assert "Hyperlite has no" in pair.refuses(f"attack Ann --at Bob {flag}")


class TestPoisonedWeapons:
    @pytest.fixture
    def adder(self, classic):
        classic("add Ann hpm=90", "add Adder", "apply Ann force-field absorbs=5")
        return classic

    @pytest.mark.parametrize("kind", ["strike", "area"])
    @pytest.mark.parametrize(("damage", "hps"), [(5, 90), (6, 90 - 1 - 20)])
    def test_poison_needs_some_damage_to_get_through(self, adder, kind, damage, hps):
        adder(f"arm Adder bite damage={damage} kind={kind} force=no 'effect=poison save= damage=20'")
        adder("attack Adder --at Ann --roll attack=900")
        assert adder.health("Ann")[1] == hps

    @pytest.mark.parametrize("weapon", ["damage=1 'effect=daze out=yes'", "'effect=venom out=yes'"])
    def test_other_effects_and_weapons_with_no_damage_need_none(self, adder, weapon):
        adder(f"arm Adder prod force=no {weapon}", "attack Adder --at Ann --roll attack=900")
        assert adder.health("Ann") == ("stunned", 90)
