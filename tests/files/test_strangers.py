"""What is not a roster is refused for what it is, and what only resembles such a file still imports."""

import pytest

STRANGERS = [
    ("YAML", "name: Ilse\nstr: 7\ncareers:\n  - { name: Navy, terms: 4 }\n  - { name: Scout, terms: 1 }"),
    ("YAML", "careers:\n  - { name: Navy, terms: 4 }\nage: 34\nlevel: 2\n"),
    ("YAML", "name: Ilse\nstr: 7\ncareers:\n  - name: Navy\n    terms: 4\n"),
    ("YAML", "- name: Ilse\n  str: 7\n  ship:\n    name: Beowulf\n    age: 40\n"),
    ("YAML", "name: Ilse\nage: 30\nscores: {str: 7, int: 9}\n"),
    ("YAML", "services:\n  web:\n    image: nginx\n    ports:\n      - 80\n"),
    ("TOML or INI", '[character]\nname = "Ilse"\nstr = 7\n'),
    ("TOML or INI", "[name]\nfirst=Ilse\nlast=Voss\n"),
    ("XML", '<?xml version="1.0"?>\n<party>\n<name>\nIlse\n</name>\n</party>'),
    ("XML", "<party>\n  <name>Ilse</name>\n</party>"),
    ("a web page", "<!DOCTYPE html>\n<table><tr><th>\nName\n</th></tr>\n<tr><td>Ilse</td></tr></table>"),
    ("a web page", "<pre>\nName,STR\nIlse,7\n</pre>"),
    ("source code", 'FIELDS = [\n    "name",\n    "age",\n]\n'),
    ("source code", "function hit(\n  name,\n  amount\n) {\n  return amount;\n}\n"),
    ("source code", "#!/bin/sh\n# Name\necho hello\n"),
    ("prose", "Name\n\nEvery character needs one before play begins.\nPick one that you can shout."),
    ("prose", "It was a dark and stormy night.\nThe party slept in the old mill."),
    ("a log", "2024-03-01 10:00:01 INFO started\n2024-03-01 10:00:02 ERROR no field, name, given"),
    ("a word processor", "{\\rtf1\\ansi\nName\nIlse\\par}"),
    ("a PDF", b"%PDF-1.4\n/Name\n/Ilse\n"),
    ("a picture", b"\x89PNG\r\n\x1a\n\0\0"),
    ("binary data", b"\x7fELF\0\0\nName\nIlse"),
    ("a campaign export with other text", '```json\n{"format": "sickbay-campaign", "version": 2}\n```'),
    ("JSON", '{"party": [{"name": "Ilse"}]}'),
]


@pytest.mark.parametrize(("cause", "content"), STRANGERS, ids=[cause for cause, _ in STRANGERS])
def test_what_is_no_roster_is_refused_for_that_alone(hyperlite, importing, cause, content):
    _, *faults = hyperlite.refuses(importing(content, "party.txt")).splitlines()
    assert [cause in fault for fault in faults] == [True]


@pytest.mark.parametrize(
    ("content", "names"),
    [
        ("Name\nIlse\nTom", ["Ilse", "Tom"]),
        (
            "Name\nSir Reginald of the Eastern March\nDr. J. Smith Jr.",
            ["Sir Reginald of the Eastern March", "Dr. J. Smith Jr."],
        ),
        ("Name,Notes\nIlse,x = {a: 1}\nTom (the elder),<b>bold</b>", ["Ilse", "Tom (the elder)"]),
        ("Name,STR\n<Ilse>,3\n{Tom},4", ["<Ilse>", "{Tom}"]),
        ("Timestamp,Name\n2024-03-01 10:00:01 CEST,Ilse\n2024-03-01 10:05:00 CEST,Tom", ["Ilse", "Tom"]),
        ("Notes,Name\nShe came down from the hills,Ilse\nHe never says a word,Tom", ["Ilse", "Tom"]),
        ("- name: Ilse\n  str: 3\n- name: Tom\n  scores:\n    str: 4", ["Ilse", "Tom"]),
        ("---\nname: Ilse\nnotes: {mood: grim}\n---", ["Ilse"]),
    ],
)
@pytest.mark.parametrize("file", ["party.csv", "party.yaml"])
def test_a_roster_is_one_whatever_it_resembles(hyperlite, importing, content, names, file):
    assert [one["name"] for one in hyperlite(importing(content, file))["characters"]] == names


@pytest.mark.parametrize("heading", ["Species", "Race", "Type", "Creature Type", "Kind", "Genus", "Class"])
def test_a_family_is_read_under_any_heading_for_it(exp, importing, heading):
    done = exp(importing(f"Name,{heading},HPM,DEX Prime\nSal,Robot,20,3\nZed,ALIENS,9,\nAnn,anthro,9,"))
    found = [(one["family"], one["notes"]) for one in done["characters"]]
    assert (found, done["warnings"]) == ([("robot", ""), ("alien", ""), ("anthro", "")], [])
    assert exp.sheet("Sal")["primes"]["DEX"] == 3


def test_a_species_may_be_a_genus_or_say_more_than_the_family(exp, importing):
    done = exp(importing("Name,Species,HPM\nAnn,Feline,9\nSal,Robot (combot),9\nEve,Android,9"))
    assert [(one["family"], one.get("genus"), one["notes"]) for one in done["characters"]] == [
        ("anthro", "feline", ""),
        ("robot", None, "Species: Robot (combot)"),
        ("anthro", None, "Species: Android"),
    ]
    assert any(text.startswith('Eve has "Android" for Species') for text in done["warnings"])


def test_a_family_column_has_the_last_word_and_other_columns_have_none(exp, importing):
    done = exp(importing("Name,Family,Species,Foe,Class\nAnn,anthro,Robot,,\nBo,,,Robot,Robot hunter"))
    found = [(one["family"], one["notes"]) for one in done["characters"]]
    assert found == [("anthro", "Species: Robot"), ("anthro", "Foe: Robot")]
