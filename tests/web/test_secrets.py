"""Nothing secret about effects, attacks or turns is in anything that a phone is sent."""

import re

import pytest


@pytest.fixture
def sent_to(classic, server):
    classic("add Ann hpm=100 visible=full", "add Bob hpm=100", "add Lurker --referee hpm=100 def=87654")
    server.start()
    seats = server.seats()

    def everything(name):
        paths = ("", "log", "charts", "odds?amount=3d6&type=moonbeem", "odds?duration=1y", "odds?duration=1u")
        pages = [server.ask(seats[name] + path).text for path in paths]
        sent = "".join([*pages, server.first_message(f"{seats[name]}stream")])
        return re.sub(r'house"[^>]*>-?\d+', "", sent)  # a hash, which might hold any figures

    return everything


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
    assert "Ask the referee" in sent_to("Ann")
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
