"""Damage, dying, medical attention and the scene's end."""

import pytest

ILSE = "add Ilse str=7 agi=8 end=9"


@pytest.mark.parametrize(("start", "after"), [("STR", (0, 5, 9)), ("AGI", (7, 0, 7)), ("END", (6, 8, 0))])
def test_the_first_strike_all_starts_on_one_ability_and_runs_down_the_sequence(hyperlite, start, after):
    hyperlite(ILSE, f"hit Ilse 2D --roll damage=6+4 --choose start={start}")
    assert hyperlite.health("Ilse") == ("wounded", after)
    assert hyperlite.sheet("Ilse")["condition"] == "one move a round, −2 in tests"


@pytest.mark.parametrize(
    ("amount", "faces", "assign", "after"),
    [
        ("3D", "6+2+1", "AGI+STR+END", (4, 2, 8)),
        ("3D", "6+5+1", "END+END+AGI", (4, 7, 0)),
        ("2D+1", "3+4", "STR+AGI", (2, 4, 9)),
        ("2D-4", "3+4", "STR+AGI", (6, 5, 9)),
    ],
)
def test_later_hits_go_die_by_die(hyperlite, amount, faces, assign, after):
    hyperlite(ILSE, "hit Ilse 1 --choose start=STR")
    hyperlite(f"hit Ilse {amount} --roll damage={faces} --choose assign={assign}")
    assert hyperlite.health("Ilse")[1] == after


def test_a_plain_number_is_one_die_and_several_dice_need_faces(hyperlite):
    hyperlite(ILSE, "hit Ilse 1")
    assert "1 ability" in hyperlite.refuses("hit Ilse 6 --choose assign=STR+AGI")
    assert all("Hit for 3D" in hyperlite.refuses(f"{line} Ilse 3+2+2") for line in ("hit", "odds hit"))
    assert "2 faces" in hyperlite.refuses("hit Ilse 2D --roll damage=7")


@pytest.mark.parametrize(
    ("body", "faces", "after"),
    [
        ("str=7 agi=7 end=7", "3", (7, 7, 4)),  # the highest STR, then AGI
        ("str=9 agi=7 end=2", "3", (6, 7, 2)),  # the highest middle
        ("str=7 agi=5 end=4", "4+3", (3, 2, 4)),  # the highest lowest
        ("str=2 agi=2 end=7", "6+1", (2, 1, 1)),  # the fewest zeros
    ],
)
def test_the_default_placing(hyperlite, body, faces, after):
    hyperlite(f"add Ilse {body} in_scene=yes", f"hit Ilse {faces.count('+') + 1}D --roll damage={faces}")
    assert hyperlite.health("Ilse")[1] == after


@pytest.mark.parametrize(
    ("points", "status"), [(0, "healthy"), (6, "injured"), (7, "wounded"), (15, "unconscious"), (24, "dying")]
)
def test_status_goes_by_the_zeros(hyperlite, points, status):
    hyperlite.text(ILSE), hyperlite.text(f"hit Ilse {points} --choose start=STR")
    assert hyperlite.sheet("Ilse")["status"] == status


def test_she_is_dead_when_two_rounds_have_passed_and_the_sheet_remembers(hyperlite):
    hyperlite("wait 1min", ILSE, "hit Ilse 99", "end-scene", "wait 11s", "hit Ilse 3")
    assert hyperlite.sheet("Ilse")["condition"] == "dead in 1 round"
    (ilse,) = hyperlite("wait 1s", "set Ilse epitaph=Bold gift=Ship")["characters"]
    assert [ilse["status"], ilse["death"]["at_seconds"], ilse["epitaph"], ilse["gift"]] == [
        "dead",
        72,
        "Bold",
        "Ship",
    ]


@pytest.mark.parametrize(("medic", "target"), [("medic=2", 9), ("medic=2 str=0/7", 7)])
def test_the_test_of_self_is_int_and_medic_less_2_if_wounded(hyperlite, medic, target):
    hyperlite(ILSE, f"add Okoro int=7 {medic}", "hit Ilse 15 --choose start=STR")
    assert hyperlite(f"treat Ilse attention --by Okoro --roll task={target + 1}")["characters"] == []
    hyperlite(f"treat Ilse attention --by Okoro --roll task={target} --choose restore=AGI")
    assert hyperlite.health("Ilse") == ("wounded", (0, 1, 9))


@pytest.mark.parametrize(
    ("gadget", "cost", "rolled"),
    [
        ("plain", "a move and a test", True),
        ("auto", "a move and no test", False),
        ("free", "no move and a test", True),
        ("both", "no move and no test", False),
    ],
)
def test_gadgets_serve_anyone(hyperlite, gadget, cost, rolled):
    hyperlite(ILSE, "add Dax", "hit Ilse 99")
    assert bool(hyperlite.rolls(f"treat Ilse attention --by Dax --gadget {gadget}")) == rolled
    assert cost in hyperlite.text("log Ilse")


@pytest.mark.parametrize(
    ("how", "reason"), [("", "--by"), ("--by Dax", "no Medic skill"), ("--by Okoro", "must be conscious")]
)
def test_attention_needs_a_conscious_medic_or_a_gadget(hyperlite, how, reason):
    hyperlite(ILSE, "add Dax", "add Okoro medic=3 str=0/7 agi=0/7", "hit Ilse 99")
    assert reason in hyperlite.refuses(f"treat Ilse attention {how}")


def test_attention_does_nothing_for_the_wounded_and_aid_nothing_for_the_unconscious(hyperlite):
    hyperlite("add Ilse str=0/7", "add Dax str=0/7 agi=0/7")
    assert "only the unconscious and the dying" in hyperlite.refuses("treat Ilse attention --outcome success")
    assert "only the injured and wounded" in hyperlite.refuses("heal Dax 3")


def test_saved_from_dying_she_is_near_death_until_the_scene_ends(hyperlite):
    rescue = "treat Ilse attention --outcome success"
    hyperlite(ILSE, "hit Ilse 99", "wait 1r", rescue, "wait 9r")
    assert hyperlite.health("Ilse") == ("near-death", (1, 0, 0))
    assert "once in this scene" in hyperlite.refuses(rescue)
    assert (hyperlite.rolls("end-scene"), hyperlite.health("Ilse")) == ([], ("unconscious", (1, 0, 0)))
    hyperlite(rescue)
    assert hyperlite.health("Ilse") == ("wounded", (1, 1, 0))


def test_a_fresh_hit_allows_a_fresh_rescue_only_by_house_rule(hyperlite):
    rescue = "treat Ilse attention --gadget auto"
    hyperlite(ILSE, "hit Ilse 99", rescue, "hit Ilse 1")
    assert "once in this scene" in hyperlite.refuses(rescue)
    hyperlite("undo", "house rescues=unlimited", "hit Ilse 1", rescue)
    assert hyperlite.health("Ilse") == ("near-death", (1, 0, 0))


def test_a_rescue_outside_her_scene_is_not_counted(hyperlite):
    rescue = "treat Ilse attention --gadget auto"
    hyperlite(ILSE, "hit Ilse 99", "end-scene", rescue)
    assert hyperlite.health("Ilse") == ("unconscious", (1, 0, 0))
    assert hyperlite(rescue)["characters"][0]["status"] == "wounded"


@pytest.mark.parametrize("ending", ["end-scene", "wait 1h"])
@pytest.mark.parametrize(("points", "after"), [(5, ("injured", (5, 8, 9))), (7, ("injured", (4, 8, 9)))])
def test_at_the_scenes_end_a_0_becomes_1_and_1d_comes_back(hyperlite, ending, points, after):
    hyperlite(ILSE, "add Dax str=1/7", f"hit Ilse {points} --choose start=STR", f"{ending} --roll healing=3")
    assert (hyperlite.health("Ilse"), hyperlite.health("Dax")) == (after, ("injured", (1, 7, 7)))
    assert hyperlite.asks("hit Ilse 1 --ask")["label"] == "start"


def test_points_go_where_she_likes_or_one_at_a_time_to_the_lowest(hyperlite):
    hyperlite("add Ilse str=3/7 agi=2/3 end=2/9", "heal Ilse 5")
    assert hyperlite.health("Ilse")[1] == (5, 3, 4)
    assert "STR has room for 2" in hyperlite.refuses("heal Ilse 5 --choose recover=STR:3+END:2")
    assert "exactly 5" in hyperlite.refuses("heal Ilse 5 --choose recover=END:2")
    hyperlite("heal Ilse 5 --choose recover=STR:2+END:3", "heal Ilse 50")
    assert hyperlite.health("Ilse") == ("healthy", (7, 3, 9))


def test_drain_takes_the_maximum_and_three_gone_for_good_is_death(hyperlite):
    hyperlite(ILSE, "drain Ilse STR 9", "drain Ilse INT 7", "rest 1y")
    assert (hyperlite.scores("Ilse"), hyperlite.health("Ilse")) == ((0, 8, 9, 0), ("wounded", (0, 8, 9)))
    hyperlite("drain Ilse AGI 8", "drain Ilse END 9")
    assert hyperlite.sheet("Ilse")["status"] == "dead"


def test_dead_on_arrival_says_what_mends_it(hyperlite):
    (warning,) = hyperlite("add Ilse str=0 agi=0 end=0")["warnings"]
    assert "set her str and str_max to 1 or more" in warning
    hyperlite("set Ilse str=1 str_max=1")
    assert hyperlite.health("Ilse") == ("unconscious", (1, 0, 0))
