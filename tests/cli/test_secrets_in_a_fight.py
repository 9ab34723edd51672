"""What `show --as`, `log --as` and a player's questions keep from her in a fight."""

import re

import pytest


@pytest.fixture
def party(exp):
    exp(
        "add Ann hpm=300 vocation=mercenary",
        "add Bob hpm=300 visible=full",
        "add Moss hpm=300",
        "add Lurker hpm=300 def=617 --referee",
        "arm Ann Lurker cudgel damage=1d4",
    )
    return exp


def seen(terminal, name):
    """All that her player is given, in words and in JSON."""
    lines = (f"{command} --as {name}{form}" for command in ("show", "log") for form in ("", " --json"))
    return "".join(map(terminal.text, lines))


def test_she_sees_her_own_effects_and_those_of_the_fully_visible(party):
    party("apply Ann glimmer", "apply Bob wobble", "apply Moss itch")
    assert [word in seen(party, "Ann") for word in ("glimmer", "wobble", "itch")] == [True, True, False]


@pytest.mark.parametrize(
    ("parts", "afterwards"),
    [
        ("damage=1d4 for=2u", "wait 1min"),
        ("heal=1 every=1u", "wait 1min"),
        ("absorbs=3 armour=1 times=2", "hit Bob 9"),
        ("times=0", "hit Bob 9"),
        ("out=yes", "treat Bob unstun --outcome success"),
        ("damage=1 type=poison", "treat Bob cure-poison --outcome success"),
        ("for=scene 'then=jinxed-more for=1u then=jinxed-most'", "end-scene"),
        ("also=jinxed-more armour=1", "clear Bob jinx"),
        ("for=1u then=dead", "wait 1min"),
        ("--save CON:11", "apply Bob mend cures=jinx every=once heal=1"),
        ("dex=-2", "rest 2y"),
    ],
)
def test_a_secret_effect_is_never_named(party, parts, afterwards):
    party("hit Bob 3", f"apply Bob jinx secret=yes {parts}")
    assert "jinx" not in seen(party, "Bob") + seen(party, "Ann")
    party(afterwards)
    assert "jinx" not in seen(party, "Bob") + seen(party, "Ann")


def test_a_secret_effects_own_dice_do_not_give_it_away(party):
    before = seen(party, "Bob")
    party("apply Bob jinx secret=yes for=3d10u absorbs=2d6 armour=1d4")
    assert seen(party, "Bob") == before


def test_what_a_secret_effect_does_is_seen(party):
    party("apply Bob jinx secret=yes damage=7 dex=-2", "wait 1u")
    bob = party("show Bob --as Bob")
    assert (bob["hps"], bob["attributes"]["DEX"], bob["effects"]) == (293, 8, [])


def test_an_open_effect_does_not_tell_of_a_secret_one_to_follow(party):
    party("apply Bob wobble for=1u 'then=jinx secret=yes'")
    assert "jinx" not in seen(party, "Bob")


def test_the_save_that_she_is_asked_for_does_not_name_it(party):
    party("set Bob con=1")
    party.asks(
        f"apply Bob jinx secret=yes --save CON:{1 if 'classic' in party('show')['rules'] else 12} --ask"
    )
    assert party("show --as Bob")["questions"][0]["label"] == "save"
    assert "jinx" not in seen(party, "Bob")


@pytest.mark.parametrize("flags", ["", "--locate"])
def test_her_attack_tells_nothing_of_a_hidden_target(party, flags):
    secrets = r"Lurker|\b617\b|\b467\b"  # its Defence Rating, and the roll that she needs
    party.asks(f"attack Ann --at Lurker {flags} --ask")
    assert party("show --as Ann")["questions"][0]["label"] == "attack"
    answer = "900"
    while party("pending")["questions"]:
        assert not re.search(secrets, seen(party, "Ann"))
        party.run(f"answer {answer}")
        answer = "1" if party("pending")["question"] and "dice" in party("pending")["question"] else ""
    assert "900" in seen(party, "Ann")
    assert not re.search(secrets, seen(party, "Ann"))


def test_a_hidden_attacker_is_not_named(party):
    party("attack Lurker --at Ann --roll attack=900")
    assert "takes" in seen(party, "Ann")
    assert "Lurker" not in seen(party, "Ann") + seen(party, "Bob")


def test_the_order_has_no_place_for_the_hidden(party):
    party("initiative --roll initiative=20,5,1,10")

    def turns(*lines):
        shown = party(*lines, "show --as Bob")
        assert "Lurker" not in seen(party, "Bob")
        return shown["order"], shown["turn"]

    names = ["Ann", "Bob", "Moss"]
    assert [turns(), turns("next"), turns("next")] == [(names, "Ann"), (names, None), (names, "Bob")]


def test_a_fight_among_the_hidden_and_the_bestiary_are_not_seen_at_all(party):
    before = seen(party, "Ann")
    party("add Rat --like Lurker", "bestiary --keep Ann", "initiative Rat Lurker", "attack Rat --at Lurker")
    assert seen(party, "Ann") == before


def test_a_fresh_order_does_not_give_away_a_death(classic):
    classic("add Ann", "add Foe --referee hpm=30 visible=name", "hit Foe 99", "initiative")
    assert "Foe" in next(
        line for line in classic.text("show --as Ann").splitlines() if "Ann" in line and "urn" in line
    )


@pytest.mark.parametrize("keys", ["def=+100", "def=900", "base_def=800"])
def test_a_secret_defence_rating_does_not_show(classic, keys):
    before = classic("add Ann weapons=dagger", "show Ann --as Ann")
    assert classic(f"apply Ann ward {keys} secret=yes", "show Ann --as Ann") == before
