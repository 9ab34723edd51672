"""Weeks of rest and years of life, each counted out day by day or birthday by birthday. (Health.)"""

import pytest

DAY = 86_400
YEAR = 365 * DAY


class TestTheTimeToFullHealth:
    @pytest.mark.parametrize(
        ("rested", "missing", "days"),
        [
            *((0, 1, 1), (0, 7, 7), (0, 8, 8), (0, 9, 8), (0, 10, 9), (0, 30, 19)),  # 7 ones, and then twos
            *((3, 4, 4), (3, 5, 5), (3, 7, 6), (5, 3, 3), (5, 6, 4), (5, 7, 5), (6, 1, 1), (6, 3, 2)),
            *((6, 4, 3), (7, 1, 1), (7, 2, 1), (7, 3, 2), (8, 4, 2), (12, 5, 3)),
        ],
    )
    def test_version_5_doubles_from_the_eighth_day(self, classic, rested, missing, days):
        classic.add("Ann", "hps=1/99")
        classic.rest(f"{rested}d")
        classic.set("Ann", f"hps={99 - missing}")
        assert classic["Ann"]["outlook"][0].split()[3] == str(days)

    @pytest.mark.parametrize(("missing", "days"), [(3, 1), (4, 2), (6, 2), (7, 3), (20, 7)])
    def test_an_effect_that_trebles_rest(self, revised, missing, days):
        revised.add("Ann", f"hps={99 - missing}/99")
        revised.apply("Ann", "tonic rest=3")
        assert revised["Ann"]["outlook"][0].split()[3] == str(days)
        revised.rest(f"{days * DAY - 1}s")
        assert revised.lost("Ann") == missing - 3 * (days - 1)

    @pytest.mark.parametrize(
        ("missing", "words"),
        [(1, "6 hours"), (2, "1 day"), (3, "1 day 6 hours"), (4, "2 days"), (7, "3 days 6 hours")],
    )
    def test_an_alien_who_lies_down_six_hours_before_midnight(self, exp, missing, words):
        exp.wait("18h")
        exp.add("Zog", f"family=alien hps={20 - missing}/20")
        assert exp["Zog"]["outlook"][0] == f"full health in {words} of rest"

    def test_an_alien_whose_day_of_rest_ends_before_midnight(self, exp):
        exp.wait("2h")
        exp.add("Zog", "family=alien hps=1/20")
        exp.rest("23h")  # it is one in the morning, and her day ends at two
        exp.set("Zog", "hps=17")
        assert exp["Zog"]["outlook"][0] == "full health in 1 day 1 hour of rest"

    @pytest.mark.parametrize(("start", "rest", "gain"), [("0h", "1d", 6), ("18h", "6h", 3), ("18h", "1d", 6)])
    def test_both_of_an_aliens_points_are_trebled(self, exp, start, rest, gain):
        exp.wait(start)
        exp.add("Zog", "family=alien hps=1/20")
        exp.apply("Zog", "tonic rest=3")
        exp.rest(rest)
        assert exp.health("Zog") == ("injured", 1 + gain)


class TestAnAliensStages:
    """Child, adolescent, adult and aged are shares of her span, rounded down. The elder has the rest."""

    @pytest.mark.parametrize(
        ("span", "shares", "stages"),
        [
            (1000, "3,5,47,2", [31, 81, 551, 981, 1001]),
            (1000, "4,6,80,4", [41, 101, 901, 961, 1001]),
            (1000, "1,1,10,1", [11, 21, 121, 991, 1001]),
            (175, "3,5,47,2", [6, 14, 96, 173, 176]),  # 5.25, 8.75, 82.25 and 3.5 years
            (99, "1,2,33,4", [2, 3, 35, 97, 100]),  # 0.99 is raised to 1; 1.98, 32.67 and 3.96
        ],
    )
    def test_a_long_life(self, revised, span, shares, stages):
        revised.add("Zog", f"family=alien lifespan={span}", rolls=f"stages={shares}")
        assert revised["Zog"]["stages"] == stages

    @pytest.mark.parametrize(
        ("span", "stages"),
        [
            (1, [2, 2, 2, 2, 2]),
            (2, [2, 3, 3, 3, 3]),
            (3, [2, 3, 4, 4, 4]),
            (4, [2, 3, 4, 4, 5]),
            (5, [2, 3, 5, 5, 6]),
            (9, [2, 3, 9, 9, 10]),  # 7 adult years would leave none to be aged in
            (16, [2, 3, 15, 16, 17]),  # the shortest that has a year for the elder
        ],
    )
    def test_a_life_too_short_for_80_per_cent_of_adulthood(self, revised, span, stages):
        revised.add("Zog", f"family=alien lifespan={span}", rolls="stages=4,6,80,4")
        assert revised["Zog"]["stages"] == stages

    @pytest.mark.parametrize(
        ("age", "category", "following"),
        [
            (0, "child", "adolescent in 5 years"),
            (12, "adolescent", "adult in 1 year"),
            (13, "adult", "elder in 7 years"),
            (27, "elder", "aged in 3 years"),
            (38, "aged", "past-expiry in 2 years"),
        ],
    )
    def test_her_sheet_names_the_next(self, exp, age, category, following):
        exp.add("Zog", f"family=alien stages=5,13,20,30,40 age={age}")
        assert (exp["Zog"]["category"], exp["Zog"]["outlook"][-1]) == (category, following)


class TestBirthdaysThatCannotBeFailed:
    """With CON 30 and INT 30, 3d10 passes both checks, so each birthday past expiry gives 1 MSTR."""

    @pytest.mark.parametrize("command", ["wait", "age"])
    @pytest.mark.parametrize(
        ("age", "seconds", "birthdays"),
        [
            *((72, YEAR - 1, 0), (72, YEAR, 1), (72, YEAR + 1, 1), (72, 3 * YEAR - 1, 2), (72, 3 * YEAR, 3)),
            *((72.5, YEAR // 2, 1), (72.5, YEAR, 1), (72.5, 7 * YEAR // 2, 4), (81, 40 * YEAR + DAY, 40)),
            (66, 10 * YEAR, 5),  # the 72nd to the 76th
        ],
    )
    def test_each_counts_once(self, classic, command, age, seconds, birthdays):
        classic.add("Ann", f"genus=feline age={age} con=30 int=30")
        classic.wait(f"{seconds}s") if command == "wait" else classic.age("Ann", f"{seconds}s")
        assert classic["Ann"]["attributes"]["MSTR"] == 10 + birthdays

    def test_years_that_pass_one_by_one_come_to_the_same(self, classic):
        classic.add("Ann", "genus=feline age=72 con=30 int=30")
        for _ in range(3):
            classic.wait("1y")
        assert classic["Ann"]["attributes"]["MSTR"] == 13

    def test_with_int_2_she_learns_nothing(self, classic):
        classic.add("Ann", "genus=feline age=72 con=30 int=2")
        classic.wait("30y")
        assert list(classic["Ann"]["attributes"].values()) == [10, 10, 30, 10, 2, 10, 10]

    def test_an_insight_that_may_fail_is_rolled_each_year(self, classic):
        classic.add("Ann", "genus=feline age=72 con=30 int=12")
        classic.wait("4y", rolls="insight=12,13,3,30")
        assert classic["Ann"]["attributes"]["MSTR"] == 12


@pytest.mark.parametrize(("con", "level", "needs"), [(11, 3, 10), (6, 5, 13), (17, 2, 5), (3, 1, 20)])
def test_in_the_later_book_the_aged_need_24_with_con_and_level(revised, con, level, needs):
    revised.add("Ann", f"genus=feline age=66 con={con} level={level}")
    revised.wait("1y", rolls=f"ageing={needs}")
    assert revised["Ann"]["hps_max"] == 20
    revised.wait("1y", rolls=f"ageing={needs - 1}", choices="lose=HPM,HPM")
    assert revised["Ann"]["hps_max"] == 12  # 20, 16 and 12.8


@pytest.mark.parametrize(("hps", "after"), [(-3, -3), (0, 0), (1, 11), (37, 47), (53, 63)])
def test_a_rise_of_hpm_lifts_only_a_positive_hps_and_by_as_much(revised, hps, after):
    revised.add("Ann", f"genus=feline age=4 hps={hps}/53")
    revised.age("Ann", "1y")
    assert (revised["Ann"]["hps"], revised["Ann"]["hps_max"]) == (after, 63)  # 53 × 120% is 63.6


@pytest.mark.parametrize(("level", "first"), [(12, 1_100_001), (13, 1_400_001), (18, 2_900_001)])
def test_past_level_11_a_robot_needs_300_000_for_each(exp, level, first):
    exp.add("Sal", f"family=robot level={level}")
    exp.add("Tin", f"family=robot exps={first - 1}")
    exp.add("Can", f"family=robot exps={first}")
    assert (exp["Sal"]["exps"], exp["Tin"]["level"], exp["Can"]["level"]) == (first, level - 1, level)


class TestAnagathics:
    """The ages that she passes on them are owed, and paid oldest first. (Life & Death: Anagathics.)"""

    YOUNG, MIDDLE, OLD = (7, 6, 7), (8, 7, 8), (8, 8, 8, 6)  # to beat, from 34, 50 and 66

    @pytest.fixture
    def ship(self, hyperlite):
        hyperlite.usual = {"ageing": "12"}
        return hyperlite

    def paid(self, ship):
        """What each week's tests must beat, until a week has none."""
        ship.set("Ilse", "anagathics=no")
        weeks = []
        while rolls := [one["roll"] for one in ship.wait("1w")["events"] if "roll" in one]:
            weeks.append(tuple(roll["target"] - 1 for roll in rolls))
        return weeks

    @pytest.mark.parametrize("spans", [["28y"], ["4y"] * 7, ["9y", "11y", "8y"], ["13y", "1y", "14y"]])
    def test_it_is_all_one_how_the_years_went_by(self, ship, spans):
        ship.add("Ilse", "age=39 anagathics=yes")
        for span in spans:
            ship.wait(span)
        assert ship["Ilse"]["tests_owed"] == 7  # 42 to 66
        assert self.paid(ship) == [*[self.YOUNG] * 2, *[self.MIDDLE] * 4, self.OLD]

    @pytest.mark.parametrize(
        ("age", "on", "off", "weeks"),
        [
            (41, "6y", "16y", [YOUNG, YOUNG, OLD]),  # 42 and 46; then 66
            (45, "2y", "16y", [YOUNG, OLD]),
            (57, "2y", "4y", [MIDDLE, OLD]),  # 58, then 66
        ],
    )
    def test_an_age_that_was_tested_between_two_courses_is_not_owed(self, ship, age, on, off, weeks):
        ship.add("Ilse", f"age={age} anagathics=yes")
        ship.wait(on)
        ship.set("Ilse", "anagathics=no")
        ship.age("Ilse", off)  # the clock stands still, so nothing is paid
        ship.set("Ilse", "anagathics=yes")
        ship.wait("4y")
        assert self.paid(ship) == weeks

    @pytest.mark.parametrize(("back", "owed"), [(1, 4), (2, 3), (5, 3), (6, 2), (13, 1), (14, 0), (30, 0)])
    def test_growing_younger_drops_the_ages_that_lie_ahead_again(self, ship, back, owed):
        ship.add("Ilse", "age=41 anagathics=yes")
        ship.wait("14y")  # 42, 46, 50 and 54
        ship.age("Ilse", f"{back}y", back=True)
        assert ship["Ilse"]["tests_owed"] == owed
        assert self.paid(ship) == [self.YOUNG, self.YOUNG, self.MIDDLE, self.MIDDLE][:owed]
