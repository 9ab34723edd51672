"""CSV, JSON and Markdown going out, and coming back."""

import csv
import json
from pathlib import Path

import pytest
from random_play import RULE_SETS, played

from sickbay import Campaign, QuestionOpen

AWKWARD_NAMES = [
    "=1+1",
    "+Sal",
    "-3",
    "@home",
    "'=x",
    "'Twas",
    "Zoë",
    'The "Kid", Jr',
    "Total",
    "Name",
    "n/a",
]


def without_countdowns(campaign):
    """A roster file has states, but not how long they have lasted."""
    return [
        {key: value for key, value in one.items() if key not in ("condition", "outlook", "death")}
        | {key: one[key] and round(one[key], 7) for key in ("age", "calendar_age")}
        | {"cause": one["death"] and one["death"]["cause"]}
        for one in campaign.show()["characters"]
    ]


@pytest.mark.parametrize("seed", range(25))
@pytest.mark.parametrize("rules", RULE_SETS)
def test_csv_imports_back_to_the_same_roster(tmp_path, rules, seed):
    campaign, again = played(seed, rules, commands=seed), Campaign.new(rules)
    (tmp_path / "roster.csv").write_bytes(campaign.export("csv"))
    assert again.import_files(tmp_path / "roster.csv")["warnings"] == []
    assert without_countdowns(again) == without_countdowns(campaign)


def test_text_is_never_a_formula_in_the_csv_and_comes_back_unchanged(tmp_path):
    campaign, again, path = Campaign.new("exp-classic"), Campaign.new("exp-classic"), tmp_path / "roster.csv"
    for name in AWKWARD_NAMES:
        campaign.add(name, {"notes": name, "hps": "-2/9"})
    path.write_bytes(campaign.export("csv"))
    assert path.read_bytes().startswith("\ufeffname,".encode())
    rows = list(csv.DictReader(path.read_text(encoding="utf-8-sig").splitlines()))
    assert not [row for row in rows if row["name"][0] in "=+-@" or row["notes"][0] in "=+-@"]
    assert {row["hps"] for row in rows} == {"-2"}
    found = [(one["name"], one["notes"]) for one in again.import_files(path)["characters"]]
    assert found == [(name, name) for name in AWKWARD_NAMES]


@pytest.mark.parametrize("rules", RULE_SETS)
def test_json_restores_the_whole_campaign_with_its_history_and_open_question(sickbay, rules):
    campaign = played(3, rules, commands=30)
    campaign.add("Dee", request_id="dee"), campaign.hit("Dee", 1), campaign.undo()
    with pytest.raises(QuestionOpen):
        campaign.hit("Dee", "d4", ask=True)
    Path("whole.json").write_bytes(campaign.export())

    sickbay("import whole.json")
    with Campaign.open("campaign.sickbay") as restored:
        assert (restored.export(), restored.pending()) == (campaign.export(), campaign.pending())
        assert restored.add("Dee", request_id="dee") == campaign.add("Dee", request_id="dee")
        assert restored.redo() == campaign.redo()
        while campaign.show()["characters"]:
            assert restored.undo() == campaign.undo()


def test_a_whole_campaign_goes_only_into_one_with_no_history(classic):
    classic("add Ann", "export --output whole.json", "new --rules hyperlite --campaign other")
    assert "into a new one" in classic.refuses("import whole.json")
    assert classic("import whole.json --campaign other", "show --campaign other") == classic("show")


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda whole: whole.update(version=99), "newer Sickbay"),
        (lambda whole: whole.pop("history"), "damaged"),
        (lambda whole: whole["characters"][0].update(hps=999), "do not add up"),
        (lambda whole: whole["history"][0]["after"]["characters"]["1"].update(hpm="x"), "damaged"),
        (lambda whole: whole["characters"].clear(), "do not add up"),
        (lambda whole: whole["head"].update(rules="chess"), "chess"),
    ],
)
def test_a_damaged_export_is_refused_and_leaves_no_file(classic, spoil, cause):
    classic("add Ann hpm=9"), classic.asks("hit Ann d4 --ask")
    whole = classic("export")
    spoil(whole)
    Path("whole.json").write_text(json.dumps(whole), encoding="utf-8")
    assert cause in classic.refuses("import whole.json --campaign other")
    assert not Path("other").exists()


def test_an_export_replaces_only_an_earlier_one(classic):
    Path("party.csv").write_text("Name,Player\nAnn,Jo\n", encoding="utf-8")
    classic(
        "backup other.sickbay", *[f"export --output out.{suffix}" for suffix in ("json", "csv", "md")] * 2
    )
    for name in ("campaign.sickbay", "other.sickbay", "party.csv"):
        assert "will not be replaced" in classic.refuses(f"export --output {name}")
    assert ".csv" in classic.refuses("export --output party.xlsx")


def test_the_recap_has_what_stands_with_names_as_text(classic):
    classic("add <b>*Sal* hpm=99", "wait 1d", "hit <b>*Sal* 4", "hit <b>*Sal* 5", "undo")
    assert classic.text("export --format markdown --since 3").splitlines() == [
        "# Campaign log: EXP, version 5",
        "",
        "## Day 2",
        "",
        r"**00:00:00: hit \<b\>\*Sal\* for 4**",
        "",
        r"- \<b\>\*Sal\* takes 4 damage: HPS 99 → 95 of 99.",
        r"- \<b\>\*Sal\* is injured.",
    ]
