"""The open question, and the prompts of --ask."""

import os
import subprocess
import sys

import pytest


@pytest.fixture
def party(classic):
    classic("add Ann con=11 hpm=26", "add Bob con=11 hpm=26", "add Cy hpm=26")
    return classic


def test_a_question_changes_nothing_until_it_is_answered(party):
    before = party("show")
    question = party.asks("hit Ann 17 --ask")
    assert question == {
        "id": 1,
        "character": 1,
        "label": "shock",
        "text": "Ann: d100, 38 or less to stay up",
        "dice": "d100",
        "default": None,
    }
    assert (party("show"), party("pending")["question"]) == (before, question)
    assert "1 to 100" in party.refuses("answer 101")
    assert party("answer 39")["characters"][0]["status"] == "stunned"
    assert party("pending")["question"] is None


def test_the_computers_rolls_are_not_rolled_again(party):
    party("add Ox con=1 hpm=2009")
    party.asks("hit Ox 4d2+2000 --ask")
    party.asks("answer")
    rolled = party.text("pending").split("for damage is ")[1].split(".")[0]
    assert rolled in party("answer --seed 5")["events"][0]["text"]


def test_an_unrelated_command_leaves_the_question_open(party):
    party.asks("hit Ann 17 --ask")
    party("hit Cy 1", "add Anna")
    assert "Answer or cancel" in party.refuses("hit Ann Bob 17 --ask")
    assert [party("answer 1")["characters"][0]["hps"], party.sheet("Cy")["hps"]] == [9, 25]


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("hit Ann 1", "Ann changed"),
        ("wait 1u", "the clock moved"),
        ("house shock=off", "the house rules changed"),
        ("remove Ann", "Ann changed"),
    ],
)
def test_it_is_cancelled_when_what_it_involves_changes(party, line, reason):
    party.asks("hit Ann 17 --ask")
    assert reason in party(line)["warnings"][0]
    assert reason in party.refuses("answer 39")


def test_a_retried_or_late_answer_cannot_land_on_the_next_question(party):
    first = party.asks("hit Ann Bob 17 --ask --request-id hit")
    assert party.asks("hit Ann Bob 17 --ask --request-id hit") == first
    second = party.asks("answer 1 --request-id one")
    assert party.asks("answer 1 --request-id one") == second
    assert "closed" in party.refuses(f"answer 1 --question {first['id']}")
    assert party("answer 99") == party("hit Ann Bob 17 --ask --request-id hit")


def test_one_player_rolls_her_own_birthdays(classic):
    classic("add Ann genus=feline age=65", "add Bob genus=feline age=65")
    assert classic.asks("wait 1y --ask-for Bob")["text"] == "Bob: 3d10, 10 or less to resist old age"
    choice = classic.asks("answer 11")
    assert (choice["options"], choice["default"]) == (["AWE", "CON", "DEX", "INT", "PSTR", "HPM"], "AWE")
    assert classic("answer dex")["characters"][1]["attributes"]["DEX"] == 9


def at_a_terminal(arguments, typed="", **environment):
    pty = pytest.importorskip("pty")
    ours, theirs = pty.openpty()
    environment = {**os.environ, "TERM": "xterm", "NO_COLOR": "", **environment}
    with subprocess.Popen(
        [sys.executable, "-m", "sickbay", *arguments],
        stdin=theirs,
        stdout=theirs,
        stderr=theirs,
        env=environment,
    ) as child:
        os.write(ours, typed.encode())
        status = child.wait(60)
        shown = os.read(ours, 100_000).decode()
    os.close(ours), os.close(theirs)
    return status, shown


def test_prompts_say_what_is_needed_and_ask_again_after_a_slip(party):
    status, shown = at_a_terminal(["hit", "Ann", "Bob", "Cy", "17", "--ask"], "0\n39\n*\n")
    assert (status, party.sheet("Ann")["status"]) == (0, "stunned")
    assert "Ann: roll d100, 38 or less to stay up" in shown
    assert "A d100 cannot show 0" in shown
    assert "Cy: roll" not in shown


def test_ending_the_input_at_a_prompt_changes_nothing(party):
    status, _ = at_a_terminal(["hit", "Ann", "17", "--ask"], "\x04")
    assert (status, party.sheet("Ann")["hps"], party("pending")["question"]) == (2, 26, None)


def test_a_terminal_gets_colour_unless_no_color(party):
    assert "\x1b[" in at_a_terminal(["show"])[1]
    assert "\x1b[" not in at_a_terminal(["show"], NO_COLOR="1")[1]
