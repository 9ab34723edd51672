"""`show --as` and `log --as`: what a character's phone is shown."""

import pytest


@pytest.fixture
def party(classic):
    classic(
        "add Ann con=11 hpm=26 notes=Doomed",
        "add Bob hpm=31 visible=full",
        "add Moss hpm=37 vocation=veterinarian",
        "add Stranger hpm=43 visible=name",
        "add Lurker hpm=47 --referee",
    )
    return classic


def seen(terminal, line):
    """Both the words and the JSON."""
    return terminal.text(line) + terminal.text(f"{line} --json")


def test_each_is_shown_as_far_as_she_is_visible(party):
    party("hit Moss Stranger 1")
    shown = seen(party, "show --as Ann")
    assert [word for word in ("26", "31", "Moss", "injured", "Stranger") if word not in shown] == []
    assert [word for word in ("Doomed", "37", "43", "Lurker") if word in shown] == []
    assert "injured" not in seen(party, "show Stranger --as Ann")


def test_the_hidden_are_not_found_nor_suggested(party):
    said = [party.run(f"show {name} --as Ann")[2].replace(name, "") for name in ("Lurker", "Absent")]
    assert said[0] == said[1]
    assert "Lurker" not in party.run("show Lurkr --as Ann")[2]


def test_a_log_holds_only_her_own_events(party):
    party("hit Ann 3", "hit Bob 4", "set Ann notes=Cursed")
    shown = seen(party, "log --as Ann")
    assert "Ann" in shown and "Bob" not in shown and "Cursed" not in shown


def test_someone_hidden_later_is_hidden_in_earlier_lines(party):
    party("hit Ann 3", "treat Ann quick-fix --by Moss --roll task=99")
    assert "Moss" in seen(party, "log --as Ann")
    party("set Moss visible=hidden")
    assert "Moss" not in seen(party, "log --as Ann")
    party("undo")
    assert "Moss" in seen(party, "log --as Ann")


def test_a_cause_of_death_goes_only_to_her_own_player(party):
    party("set Bob dead=yes cause=Betrayed")
    assert "Betrayed" in seen(party, "show --as Bob")
    assert "Betrayed" not in seen(party, "show --as Ann") + seen(party, "log --as Ann")


def test_edits_in_secret_do_not_empty_her_log(party):
    party("hit Ann 3", *(f"set Ann notes={number}" for number in range(40)))
    assert party("log --as Ann")["events"]
