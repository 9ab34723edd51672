"""Records from the persona generator."""

import json
from pathlib import Path

import pytest

SCORES = {"AWE": 9, "CHA": 11, "CON": 8, "DEX": 21, "INT": 18, "MSTR": 7, "PSTR": 12, "HPM": 16}
ANTHRO = {"Persona_Name": "Ann", "FAMILY": "Anthro", "FAMILY_TYPE": "Feline", "Age": 20, **SCORES}
RANGES = {"Adol": [7, 6], "Adult": [7, 40], "Older": [43, 50], "Aged": [51, 60], "Life Span": [0, 60]}


def saved(*snapshots, name="ann.jsonl"):
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_text("".join(json.dumps(snapshot) + "\n" for snapshot in snapshots), encoding="utf-8")
    return f"import {name}"


def test_the_last_line_is_current_and_numbers_may_be_text(exp):
    later = {**ANTHRO, "HPM": "90", "Level": 3, "Vocation": "Nothing", "RP": True, "Age_Cat": "Aged"}
    (ann,) = exp(saved(ANTHRO, later))["characters"]
    found = [ann[key] for key in ("hps", "hps_max", "level", "vocation", "visible", "category")]
    assert found == [90, 90, 3, "nothing", "hidden", "adolescent"]


def test_an_anthros_age_is_converted_to_years(exp):
    assert exp(saved({**ANTHRO, "Age": 30, "Age_Suffix": "MONTHS"}))["characters"][0]["age"] == 2.5


def test_an_alien_keeps_her_unit_and_takes_each_ranges_start(exp):
    record = {**ANTHRO, "FAMILY": "Alien", "Vocation": "Alien", "Age_Suffix": "Days", "Life_Stages": RANGES}
    (zed,) = exp(saved(record))["characters"]
    found = [zed[key] for key in ("age", "age_unit", "stages", "category", "vocation")]
    assert found == [20, "days", [7, 7, 43, 51, 61], "adult", None]


@pytest.mark.parametrize(
    ("listed", "peripherals"),
    [([], []), (["Arm", "Arm", "Saw, rusty"], ["Arm", "Arm", "Saw, rusty"]), ("Arm", ["Arm"])],
)
def test_a_robot_ignores_other_families_keys_and_its_stale_control_factor(exp, listed, peripherals):
    own = {"FAMILY": "Robot", "Age": "old", "CF": 1, "Level": 3, "INT_Prime": 4, "Peripherals": listed}
    record = {**ANTHRO, **own, "Life_Stages": RANGES, "MSTR": None, "MND": 0}
    (sal,) = exp(saved(record))["characters"]
    found = [sal[key] for key in ("status", "age", "control_factor", "exps", "peripherals")]
    assert found == ["healthy", None, 18 + 4 * 3, 4001, peripherals]


def test_one_bad_file_in_a_folder_stops_them_all_and_every_fault_is_listed(exp):
    saved(ANTHRO, name="Players/ann.jsonl")
    saved(
        {**ANTHRO, "Persona_Name": "Bob", "Age": "forty", "HPM": "-4", "DEX": None}, name="Players/bob.jsonl"
    )
    message = exp.refuses("import Players")
    assert [f"bob.jsonl, {field}:" in message for field in ("Age", "HPM", "DEX")] == [True] * 3


def test_a_record_cut_short_never_falls_back_on_an_older_line(exp):
    line = saved(ANTHRO, ANTHRO)
    Path("ann.jsonl").write_bytes(Path("ann.jsonl").read_bytes()[:-20])
    assert "does not end with a whole persona record" in exp.refuses(line)


@pytest.mark.parametrize(("changes", "why"), [({"FAMILY": "Toy"}, "a toy"), ({"Bin": True}, "in the bin")])
def test_toys_and_binned_records_are_skipped_with_a_line(exp, changes, why):
    done = exp(saved({**ANTHRO, **changes}))
    assert (done["characters"], done["warnings"]) == ([], [f"Skipped ann.jsonl: it is {why}."])


def test_a_fatal_number_imports_as_dead_and_says_how_to_mend_it(exp):
    done = exp(saved({**ANTHRO, "FAMILY": "Robot", "CHA": 0}))
    assert done["characters"][0]["status"] == "dead"
    assert "generator allows a score that the rules do not" in done["warnings"][0]
    assert done["warnings"][0].endswith("set her cha to 1 or more.")
    assert exp("set Ann cha=1")["characters"][0]["status"] == "healthy"


def test_hyperlite_takes_no_persona_records(hyperlite):
    assert "EXP persona record" in hyperlite.refuses(saved(ANTHRO))


def test_real_ordinary_records_all_import(exp, generator_records):
    characters = exp(["import", str(generator_records / "ordinary")])["characters"]
    assert len(characters) == len(list((generator_records / "ordinary").iterdir()))
    assert {one["status"] for one in characters} == {"healthy"}


@pytest.mark.parametrize(
    ("begins", "status", "says"),
    [
        ("ZORVASH", 0, "90/90"),
        ("VEXBIX", 2, 'jsonl, Age: "forty"'),
        ("FROVASH", 2, 'jsonl, HPM: "-4"'),
        ("VEXGANT", 0, "dead on arrival: CHA"),
        ("WIBNATH", 0, "dead on arrival: CHA"),
        ("PURPLE", 0, "it is a toy"),
        ("player_alien", 0, "has no life stages"),
        ("player_anthro", 0, "healthy"),
        ("player_robot", 0, "healthy"),
    ],
)
def test_real_awkward_records(classic, generator_records, begins, status, says):
    ended, *shown = classic.run(["import", *map(str, (generator_records / "awkward").glob(f"{begins}*"))])
    assert (ended, says in "".join(shown)) == (status, True)


def test_an_alien_who_lives_for_seconds_comes_with_a_warning_and_a_way_out(exp):
    record = {**ANTHRO, "FAMILY": "Alien", "Age_Suffix": "Seconds", "Life_Stages": RANGES}
    assert "set her age to none" in exp(saved(record))["warnings"][0]
    exp("set Ann age=none", "wait 1h")
    assert exp.health("Ann") == ("healthy", 16)


def gear(character):
    weapons = {one["name"]: one["damage"] for one in character["weapons"]}
    return weapons, {one["name"]: one["absorbs"] for one in character["effects"]}


@pytest.mark.parametrize(("printed", "later"), [(500 + 6 * 21, 560), ("600", 600)])
def test_a_defence_rating_is_kept_and_follows_her_if_it_is_the_formulas(exp, printed, later):
    assert exp(saved({**ANTHRO, "AR": printed}))["characters"][0]["combat"]["def"] == int(printed)
    assert exp("set Ann dex=10")["characters"][0]["combat"]["def"] == later


def test_a_defence_rating_that_is_no_figure_goes_to_her_notes(exp):
    done = exp(saved({**ANTHRO, "AR": "chain"}))
    assert (done["characters"][0]["notes"], '"chain" for AR' in done["warnings"][0]) == ("AR: chain", True)


@pytest.mark.parametrize(
    ("keys", "specs"),
    [
        ({"Attack_Desc": "Two strike attacks (4d10) every unit. "}, ["strike damage=4d10 attacks=2"]),
        ({"Attack_Desc": "One fling attack (3d4) alternating units."}, ["damage=3d4 kind=fling attacks=1/2"]),
        (
            {"Attack_Desc": "One shoot attack (2d8), two strike attacks (2d4) every unit."},
            ["damage=2d8 kind=shoot force=no", "damage=2d4 attacks=2 force=no"],
        ),
        (
            {"Attacks": 3, "Damage": "2d6", "Attack_Type": "Type B (thrown)", "Attack_Desc": "per unit"},
            ["damage=2d6 kind=fling attacks=3"],
        ),
    ],
)
def test_an_aliens_attacks(exp, keys, specs):
    exp(saved({**ANTHRO, "FAMILY": "Alien", **keys}))
    assert [spec for spec in specs if spec not in exp.text("export --format csv")] == []


def test_a_robots_primes_attacks_and_defences(exp):
    own = {
        "FAMILY": "Robot", "DEX_Prime": 3, "PSTR_Prime": "2", "AR": 850,
        "Attacks": ["Ram: Edge (1d8)", "Strike Vibro: Mace (2d6); +100,+20 DMG", "Gun: Revolver",
                    "Nausea Attack"],
        "Defences": ["Force Field: 25 HPS  (cumulative)", "Force Field: 75 HPS",
                     "Hardened AR: new AR is 850"],
    }  # fmt: skip
    (sal,) = exp(saved({**ANTHRO, **own}))["characters"]
    weapons, effects = gear(sal)
    assert (weapons["ram-edge"], weapons["vibro mace"], len(weapons)) == ("d8", "2d6+20", 3)
    assert (effects, sal["combat"]["def"]) == ({"force-field": 100}, 850)
    assert (sal["primes"], "Nausea Attack" in sal["notes"]) == ({"DEX": 3, "INT": 1, "PSTR": 2}, True)


def test_mutations_become_effects_weapons_or_notes_and_another_familys_attacks_nothing(exp):
    mutations = {"Absorption": "Fast Crushing (B, C)", "Heat Generation": None, "Weather Tell": None}
    (ann,) = exp(saved({**ANTHRO, "Mutations": mutations, "Attacks": ["Ram: Edge (1d8)"]}))["characters"]
    assert gear(ann) == ({"heat-generation": "3d6+1"}, {"absorption-crushing-fast": None})
    assert "Mutation: Weather Tell" in ann["notes"]


def test_an_update_keeps_the_weapons_that_play_gave_her_and_grows_her_own(exp):
    record = {**ANTHRO, "Mutations": {"Heat Generation": None}}
    exp(saved(record), "arm Ann club damage=2d4", saved({**record, "Level": 4}) + " --update")
    assert gear(exp.sheet("Ann"))[0] == {"heat-generation": "3d6+4", "club": "2d4"}
    assert exp.sheet("Ann")["notes"] == "Mutation: Heat Generation"
