"""The files that referees of Cepheus Engine have. The characters here are made up."""

import json
from pathlib import Path

import pytest

TEXT = """Captain Odile Marsh\t786A9A\tAge 38
Navy (5 terms)\tCr70,000
Admin-1, Grav Vehicle-0, Medicine-2, Slug Pistol-1
High passage (x2), Auto Pistol, Dagger, Frag Grenades (x3), Cloth armor, Reflec

Pell\tB85343-7\tAge 22
Barbarian (1 term)\tCr0
Slashing Weapons-2
"""
AS_PASTED = {
    "clean": TEXT,
    "spaces": TEXT.replace("\t", "   "),
    "no tabs": TEXT.replace("\t", "").replace("terms)Cr", "terms) Cr"),
    "indented": "".join(f"\t\t{line}\n" for line in TEXT.splitlines()),
    "quoted": "".join(f"> {line}\r\n" for line in TEXT.splitlines()),
    "no gap": TEXT.replace("\n\n", "\n"),
    "double spaced": TEXT.replace("\n", "\n\n"),
    "wrapped": TEXT.replace("Medicine-2, Slug ", "\nMedicine-2, Slug\n").replace("Dagger, ", "Dagger,\n"),
    "dashes": TEXT.replace("e-", "e–").replace(" ", "\u00a0"),
    "fenced": f"```\n{TEXT}```\n",
}


@pytest.fixture
def table(sickbay):
    sickbay("new --rules cepheus")
    return sickbay


def imported(table, text, name="crew.txt"):
    Path(name).write_text(text, encoding="utf-8", newline="")
    return table(f"import {name}")


def names(gear):
    return [one["name"] for one in gear]


@pytest.mark.parametrize("text", AS_PASTED.values(), ids=AS_PASTED)
def test_the_character_format(table, text):
    odile, pell = imported(table, text)["characters"]
    assert (odile["name"], odile["age"], list(odile["maximums"].values())) == (
        "Captain Odile Marsh",
        38,
        [7, 8, 6, 10, 9, 10],
    )
    assert odile["skills"] == {"Admin": 1, "Grav Vehicle": 0, "Medicine": 2, "Slug Pistol": 1}
    assert (names(odile["weapons"]), odile["weapons"][0]["shots"]) == (
        ["frag-grenade", "dagger", "auto-pistol"],
        3,
    )
    assert (
        names(odile["effects"]),
        "Navy (5 terms)" in odile["notes"],
        "High passage" in odile["notes"],
    ) == (["cloth", "reflec"], True, True)
    assert (pell["attributes"]["STR"], pell["skills"], pell["weapons"]) == (11, {"Slashing Weapons": 2}, [])


@pytest.mark.parametrize(
    ("slip", "cause"),
    [
        (("B85343-7", "B8534"), "line 6"),
        (("-7\tAge 22", ""), "line 6"),
        (("Admin-1", "Admin"), "the skills"),
        (("786A9A", "78OA9A"), "the UPP"),
    ],
)
def test_a_slip_is_refused_where_it_is(table, slip, cause):
    Path("crew.txt").write_text(TEXT.replace(*slip), encoding="utf-8")
    assert cause in table.refuses("import crew.txt")


@pytest.mark.parametrize(
    "text",
    [
        'Name,UPP,Skills,Armour\nAnn,9A7654,"Slug Rifle-2, Medic-1",Mesh\n',
        "Name;Str;Dex;End;Int;Edu;Soc;Skills;Equipment\nAnn;9;A;7;6;5;4;Slug Rifle 2, Medic 1;mesh, rope\n",
        "Name\tStrength\tDexterity\tEndurance\tIntelligence\tEducation\tSocial Standing\tSkills\tEffects\n"
        "Ann\t9\t10\t7\t6\t5\t4\tslug rifle-2; Medicine-1\tmesh\n",
    ],
)
def test_spreadsheets(table, text):
    (ann,) = imported(table, text, "crew.csv")["characters"]
    assert (list(ann["attributes"].values()), names(ann["effects"])) == ([9, 10, 7, 6, 5, 4], ["mesh"])
    assert ann["skills"] == {"Slug Rifle": 2, "Medicine": 1}


def item(name, kind, **system):
    return {"name": name, "type": kind, "system": system}


def actor(**more):
    scores = {
        "strength": (9, 2),
        "dexterity": (8, 0),
        "endurance": (7, 7),
        "intelligence": (6, 0),
        "education": (5, 0),
        "socialStanding": (4, 0),
        "lifeblood": (14, 3),
    }
    items = [
        item("Untrained", "skills", value=-3),
        item("Gun Combat", "skills", value=2),
        item(
            "Auto Pistol",
            "weapon",
            damage="3d6-3",
            damageBonus=1,
            rangeBand="10/50",
            ammo="4",
            magazineSize=16,
            weaponType="ranged",
            associatedSkillName="Gun Combat",
            equipped="equipped",
        ),
        item(
            "Boom Stick",
            "weapon",
            damage="4d6",
            rangeBand="assaultWeapon",
            rateOfFire="1/4",
            skillModifier=2,
            ammo="8",
            equipped="ship",
        ),
        item(
            "Glitter Coat",
            "armor",
            armor=2,
            secondaryArmor={"value": 6, "protectionTypes": ["laser"]},
            equipped="equipped",
        ),
        item("Space Suit", "armor", armor=6, equipped="ship"),
    ]
    characteristics = {name: {"value": value, "damage": damage} for name, (value, damage) in scores.items()}
    return {
        "name": "Ann",
        "type": "traveller",
        "system": {"characteristics": characteristics, "age": {"value": "31"}},
        "items": items,
        **more,
    }


@pytest.mark.parametrize(
    "text",
    [
        json.dumps(actor()),
        json.dumps(actor(), indent=2),
        json.dumps([actor()]),
        f"```json\n{json.dumps(actor())}\n```\n",
    ],
)
def test_a_wounded_twodsix_actor(table, text):
    done = imported(table, text, "ann.json")
    (ann,) = done["characters"]
    assert (table.health("Ann"), ann["age"], ann["skills"]) == (("wounded", (7, 8, 0)), 31, {"Gun Combat": 2})
    assert [
        (one["name"], one["damage"], one["range_class"], one["rates"], one["shots"], one["magazine"])
        for one in ann["weapons"]
    ] == [
        ("Boom Stick", "4d6", "assault-weapon", "1/4", 8, 8),
        ("auto-pistol", "3d6-2", "pistol", None, 4, 16),
    ]
    assert [one["does"] for one in ann["effects"]] == ["2 off each hit; 6 against lasers"]
    assert all(words in ann["notes"] for words in ("Lifeblood: 11/14", "10/50", "Space Suit 6"))
    assert "lifeblood, auto pistol's range and boom stick's bonus to hit" in done["warnings"][0]


def test_a_ship_is_skipped_with_a_line(table):
    done = imported(table, json.dumps([actor(), {"name": "Kestrel", "type": "ship"}]), "all.json")
    assert (names(done["characters"]), "Kestrel): it is of type ship" in done["warnings"][-1]) == (
        ["Ann"],
        True,
    )


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "is empty"),
        (json.dumps(actor())[:-40], "cut short"),
        (f"// Ann\n{json.dumps(actor())}", "not whole JSON"),
        (json.dumps(actor(system={"characteristics": {}})), "lacks strength"),
        (json.dumps(actor(items=[item("Rifle", "weapon", damage="3d6", ammo="lots")])), "not a whole number"),
        (
            json.dumps({"name": "Ann", "type": "character", "system": {"abilities": {}}}),
            "other program's JSON",
        ),
        (json.dumps({"FAMILY": "Anthro", "Persona_Name": "Ann"}), "an EXP persona record"),
    ],
)
def test_what_is_none_of_these_is_refused_for_its_cause(table, text, cause):
    Path("ann.json").write_text(text, encoding="utf-8")
    assert cause in table.refuses("import ann.json")


def test_the_whole_catalogue_comes_back_from_a_spreadsheet(table):
    for kind, verb in (("weapons", "arm"), ("effects", "apply")):
        for entry in table(kind)[kind]:
            table(f"add {entry['name']} str=90 end=2", f"{verb} {entry['name']} {entry['name']} --seed 1")
    table(
        "export --format csv --output all.csv",
        "new --rules cepheus --campaign other",
        "import all.csv --campaign other",
    )
    for ours, theirs in zip(
        table("show")["characters"], table("show --campaign other")["characters"], strict=True
    ):
        assert ours == theirs
