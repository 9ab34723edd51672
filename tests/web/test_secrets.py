"""Nothing secret about effects, attacks or turns is in anything that a phone is sent."""

import re

import pytest

LETTERS = str.maketrans("0123456789", "qrstuvwxyz")


@pytest.fixture
def sent_to(classic, server):
    classic("add Ann hpm=100 visible=full", "add Bob hpm=100", "add Lurker --referee hpm=100 def=87654")
    server.start()
    seats = server.seats()

    def everything(name):
        paths = ("", "log", "charts", "odds?amount=3d6&type=moonbeem", "odds?duration=1d", "odds?duration=1u")
        pages = [server.ask(seats[name] + path).text for path in paths]
        sent = "".join([*pages, server.first_message(f"{seats[name]}stream")])
        # A hash might hold any figures, so its own are spelled as letters.
        return re.sub(r'(?<=house")[^>]*>-?\d+', lambda found: found[0].translate(LETTERS), sent)

    return everything


SECRETS = [
    "apply Ann drowning secret=yes",
    "apply Ann fuse secret=yes for=2d6min then=dead",
    "apply Ann ward secret=yes absorbs=d20",
    "apply Ann ward secret=yes armour=3 times=2 against=moonbeam",
    "apply Ann ague secret=yes damage=d6 every=1h",
    "apply Ann tonic secret=yes rest=3 shock=off attack=-100",
    "apply Ann knit secret=yes heal=1 every=1h",
    "apply Ann chill for=1h 'then=doom secret=yes for=1s then=dead'",
    "arm Ann dart damage=1 'effect=curse secret=yes'",
    "set Ann 'effects=hex secret=yes for=1h then=dead'",
    "hit Shade 999",
]
# What the other campaign does in its place, where part of it is no secret.
OPENLY = {"apply Ann chill": "apply Ann chill for=1h", "arm Ann dart": "arm Ann dart damage=1"}


def test_two_campaigns_that_differ_in_a_secret_send_the_same(classic, sent_to):
    classic(
        "set Ann hps=60 age=20 genus=feline",
        "add Shade --referee visible=name hpm=9",
        "house initiative=once",
    )
    dice = {"Ann": 20, "Bob": 15, "Shade": 10, "Lurker": 5}
    classic("initiative " + " ".join(f"--roll {name}:initiative={die}" for name, die in dice.items()))

    def seen(line):
        lines = [*filter(None, [line]), "heal Ann 1", "wait 1u", "add Cy", "remove Lurker"]
        classic(*lines)
        steps = len(lines)
        while steps == len(lines) or classic("show")["turn"] != 1:  # into the next unit
            steps += bool(classic("next"))
        in_the_terminal = [
            classic.text(f"{command} --as {name}")
            for command in ("show", "show --json", "log", "log --json", "log --json --limit 1")
            for name in ("Ann", "Bob")
        ]
        everything = [*in_the_terminal, sent_to("Ann"), sent_to("Bob")]
        classic(*["undo"] * steps)
        return everything

    without = {None: seen(None)} | {line: seen(line) for line in OPENLY.values()}
    for secret in SECRETS:
        assert seen(secret) == without[OPENLY.get(" ".join(secret.split()[:3]))], secret


def test_a_players_log_is_paged_among_her_own_commands(classic):
    classic("add Ann hpm=50", "hit Ann 1", "apply Ann hex secret=yes", "hit Ann 2", "hit Ann 3")
    points, before = [], ""
    while before is not None:
        page = classic(f"log --as Ann --limit 1 {before}")
        points.append(page["events"][0]["text"].split()[2])
        before = page["earlier"] and f"--before {page['earlier']}"
    assert points == ["3", "2", "1"]


@pytest.mark.parametrize("rules", ["house initiative=once", "house initiative=each-unit"])
def test_a_mob_known_only_by_name_keeps_its_dead_in_the_order(classic, rules):
    classic(
        rules,
        "add Ann dex=90",
        "add Rat --count 3 --referee visible=name hpm=2",
        "initiative",
        "hit 'Rat 2' 9",
    )
    classic(*["next"] * 7)
    assert classic("show")["order"] == [1, 2, 4]
    assert classic("show --as Ann")["order"] == ["Ann", "Rat 1", "Rat 2", "Rat 3"]


def test_a_secret_effect_and_the_referees_notes(classic, server, sent_to):
    classic(
        "apply Ann hexed secret=yes out=yes for=1y absorbs=4 against=moonbeam",
        "apply Ann gnawed secret=yes damage=1d2 every=1u",
        "apply Ann drowning",
        "apply Bob soggy",
        "wait 1u",
    )
    for name in "Ann", "Bob":
        sent = sent_to(name)
        assert "drowning" in sent
        assert not re.search("hexed|gnawed|moonbeam|breathe under water", sent)
    assert "soggy" in sent_to("Bob")
    assert "soggy" not in sent_to("Ann")
    assert "gnawed" in server.ask("odds?who=1&duration=1y").text


def test_a_hidden_defence_rating_and_a_hidden_attacker(classic, sent_to):
    classic("set Ann shoot=100 shoot_max=none", "arm Ann gun damage=2d6 kind=shoot")
    classic("arm Lurker garrotte damage=1", "attack Lurker --at Ann --bonus 2000 --roll attack=500")
    classic("attack Ann --at Lurker --roll attack=500")
    classic.asks("attack Ann --at Lurker --ask")
    sent = sent_to("Ann")
    assert "Roll d1000" in sent
    assert "A miss" in sent
    assert not re.search("Lurker|garrotte|87,?[65]54", sent)


@pytest.mark.parametrize("visible", ["name", "status"])
def test_the_defence_rating_of_a_foe_who_is_in_sight(classic, sent_to, visible):
    classic(f"set Lurker visible={visible}", "set Ann shoot=100 shoot_max=none", "arm Ann revolver")
    classic("attack Ann --at Lurker --roll attack=500")
    classic.asks("attack Ann --at Lurker --ask")
    sent = sent_to("Ann")
    assert "Lurker" in sent
    assert "Roll d1000" in sent
    assert not re.search(r"87,?[4-6]\d\d", sent)


def test_a_hidden_characters_place_in_the_order(classic, server, sent_to):
    def order_seen(lurkers_die):
        dice = {"Ann": 15, "Bob": 5, "Lurker": lurkers_die}
        classic("initiative " + " ".join(f"--roll {name}:initiative={die}" for name, die in dice.items()))
        sent = sent_to("Bob")
        classic("undo")
        assert "Lurker" not in sent
        return re.search(r'<div id="turns">.*?</ol>', sent, re.S)[0]

    assert order_seen(10) == order_seen(1)
    assert re.findall(r"<span[^>]*>(.*?)</span>", order_seen(20)) == ["Ann", "Bob"]
