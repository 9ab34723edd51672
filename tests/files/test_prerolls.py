"""The rulebook's ready-made personas. Those written here are our own, in its layout."""

import re
from pathlib import Path

import pytest

SCORES = {"awe": 10, "cha": 10, "con": 10, "dex": 12, "int": 14, "mnd": 10, "str": 16, "hpm": 30}
ANTHRO = {"persona_name": "Pim", "family": "Anthro", "genus": "Feline", "age": 30, "level": 1, **SCORES}
ENDS = {"child_age": 0.5, "adol_age": 2.5, "adult_age": 9, "older_age": 18, "life_span": 20}
ALIEN = {**ANTHRO, **ENDS, "family": "Alien", "genus": "Felinus", "vocation": "Alien", "age": 9}
ROBOT = {**ANTHRO, "family": "Robot", "genus": "", "mnd": "--", "age": "unknown", "int_prime": 3, "level": 2}


def saved(keys, name="pim.adoc", **more):
    lines = (f":{key}: {value}" for key, value in (keys | more).items())
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_text("\n".join(["= A page", "", "// HEADER", *lines, "include::x[]"]), encoding="utf-8")
    return f"import {name}"


def names(gear):
    return [one["name"] for one in gear]


def test_she_is_the_referees_own_and_what_has_no_key_is_in_her_notes(exp):
    exp(saved(ANTHRO, wate=47, wate_suffix="kgs", image_file="pim.png", skill_1="Juggling", comments="Hm"))
    pim = exp.sheet("Pim")
    assert (pim["side"], pim["visible"], exp.scores("Pim")) == ("foes", "hidden", (*SCORES.values(),))
    assert pim["notes"] == "Comments: Hm\nSkills: Juggling\nAlso: wate: 47 kgs"


@pytest.mark.parametrize(
    ("keys", "age", "unit"),
    [
        ({**ALIEN, "age": 3, "age_suffix": "months"}, 3, "months"),
        ({**ANTHRO, "age": 18, "age_suffix": "months"}, 1.5, "years"),
        ({**ROBOT, "age_suffix": "years"}, None, "years"),
    ],
)
def test_an_age_is_in_its_unit(exp, keys, age, unit):
    (pim,) = exp(saved(keys))["characters"]
    assert (pim["age"], pim["age_unit"], pim["status"]) == (age, unit, "healthy")


def test_each_age_ends_the_stage_that_it_names_and_the_age_beats_the_category(exp):
    done = exp(saved(ALIEN, age_cat="Adult", life_span=20.5))
    (pim,) = done["characters"]
    assert (pim["stages"], pim["genus"]) == ([0.5, 2.5, 9, 18, 21.5], "Felinus")
    assert done["warnings"] == ["Pim is elder at 9 years, though the file says adult."]
    assert exp(saved(ALIEN, age_cat="Older", persona_name="Pom"))["warnings"] == []


def test_someone_far_past_expiry_comes_with_a_warning(exp):
    done = exp(saved(ANTHRO, age=15034, age_cat="Adult"))
    assert (done["characters"][0]["status"], "far past expiry" in done["warnings"][0]) == ("healthy", True)


def test_a_printed_figure_wins_and_one_that_the_formula_gives_still_follows_her(exp):
    exp(
        saved(ANTHRO, strike_skill=5, strike_max="--", fling_raw="--", **{"def": 500 + 6 * 12}),
        "set Pim dex=20",
    )
    combat = exp.sheet("Pim")["combat"]
    assert (combat["def"], combat["strike"]) == (620, {"skilled": 5, "raw": 0, "max": None, "force": 8})


def test_a_control_factor_below_the_formulas_wins_in_copies_too_and_moves_with_her_brain(exp):
    exp(saved(ROBOT, control_factor=15), "add Pom --like Pim", "set Pim int=12")
    assert [exp.sheet(name)["control_factor"] for name in ("Pom", "Pim")] == [15, 13]


def test_an_aliens_dice_are_a_weapon_with_no_further_force(exp):
    exp(
        saved(ALIEN, fling_force="2d8", fling_freq=2, level=3, shoot_force=4, shoot_freq="--"),
        "add Bo hpm=99",
    )
    exp("attack Pim --at Bo --roll attack=900 --roll damage=5 --roll attack=900 --roll damage=7")
    assert (exp.health("Bo"), exp.sheet("Pim")["combat"]["shoot"]["force"]) == (("injured", 87), 4)


def test_a_robots_lines_become_gear_and_all_stay_in_her_notes(exp):
    lines = {
        "attack_1": "Tea Jet", "attack_1_desc": "Fling; 1d4 units to refill; 2d4 damage",
        "attack_2": "Edge", "attack_2_desc": "to ram, 9d8 + 1d8 @ 3h/u",
        "attack_3": "Stern Look", "attack_3_desc": "unsettling",
        "defence_1": "Force Field", "defence_1_desc": "absorb 75 HPS",
        "defence_2": "Polish", "defence_2_desc": "",
        "peripheral_1": "Urn, large", "peripheral_1_desc": "holds tea",
        "peripheral_2": "", "peripherals": "yes",
    }  # fmt: skip
    (pim,) = exp(saved(ROBOT | lines))["characters"]
    assert {one["name"]: one["damage"] for one in pim["weapons"]} == {"tea jet": "2d4", "ram-edge": "10d8"}
    assert [(one["name"], one["absorbs"]) for one in pim["effects"]] == [("force-field", 75)]
    assert pim["peripherals"] == ["Urn, large"]
    assert [text for text in lines.values() if text not in pim["notes"]] == ["yes"]
    exp("add Bo")
    assert "with tea jet" in exp.text("attack Pim --at Bo")


@pytest.mark.parametrize(
    ("name", "detail"),
    [
        ("Ram edge", "1d8"),
        ("Blunt Flat", "must win CF to ram; 1d4"),
        ("Ram spike", "2d6"),
        ("Prow", "1d6 to ram"),
    ],
)
def test_a_ram_is_raw_and_adds_no_force(exp, name, detail):
    figures = {"strike_skill": 300, "strike_raw": 0, "strike_force": 20}
    exp(saved(ROBOT | figures, attack_1=name, attack_1_desc=detail), "add Bo hpm=99 def=600")
    exp("attack Pim --at Bo --roll attack=500")
    assert exp.health("Bo") == ("healthy", 99)
    exp("attack Pim --at Bo --roll attack=700 --roll damage=4")
    assert exp.health("Bo") == ("injured", 95)


@pytest.mark.parametrize("heading", ["mutation", "attack"])
@pytest.mark.parametrize(
    ("detail", "damage"),
    [
        ("12h range; 1d8 damage 11 quills", "11d8"),
        ("4 quills", "4d8"),
        ("3 quills, 1d6 damage each", "3d6"),
        ("5d8 damage 5 quills", "5d8"),
        ("1d8 damage", "7d8"),
    ],
)
def test_one_die_is_the_damage_of_each_quill(exp, heading, detail, damage):
    lines = {f"{heading}_1": "Launchable Quills", f"{heading}_1_desc": detail}
    (pim,) = exp(saved(ANTHRO | lines))["characters"]
    assert [one["damage"] for one in pim["weapons"]] == [damage]


DECAY = [
    # AWE CHA CON DEX INT STR HPM
    "10 10 10 12 14  2 30 None",
    "10 10 10 12 12  2 27 Brain",
    " 9 10 10 12 12  2 24 Articulation",
    " 8  9 10 10 11  1 21 Control",
    "-- -- -- -- --  0 18 Power",
]


def decaying(rows=DECAY, numbers=(0, 1, 2, 3, 4)):
    line = saved(ROBOT, str=2)
    keys = ("awe", "cha", "con", "dex", "int", "str", "hpm", "part")
    with Path("pim.adoc").open("a", encoding="utf-8") as page:
        for number, row in zip(numbers, rows, strict=True):
            page.writelines(
                f"\n:{key}_{number:02}: {cell}" for key, cell in zip(keys, row.split(), strict=True)
            )
    return line


@pytest.mark.parametrize("numbers", [(0, 1, 2, 3, 4), (0, 1, 2, 3, 3)])
def test_a_robot_falls_apart_as_its_page_prints(exp, numbers):
    assert exp(decaying(numbers=numbers))["warnings"] == []
    exp("hit Pim 57")
    assert exp.scores("Pim") == (9, 10, 10, 12, 12, 0, 2, 24)
    exp("hit Pim 44")
    assert (exp.scores("Pim"), exp.health("Pim")) == ((8, 9, 10, 10, 11, 0, 1, 21), ("injured", 1))
    exp("hit Pim 1")
    assert exp.health("Pim")[0] == "dead"


def test_a_printed_table_reaches_a_copy_from_the_bestiary_and_goes_through_a_csv(exp):
    exp(decaying() + " --bestiary", "add Pom --like Pim", "hit Pom 30", "export --output out.csv")
    exp("remove Pom", "import out.csv", "hit Pom 51")
    assert exp.scores("Pom") == (8, 9, 10, 10, 11, 0, 1, 21)


def test_a_new_roll_puts_the_printed_table_aside(exp):
    exp(decaying(), "decay Pim --reroll --seed 1")
    assert "decay_table" not in exp.text("export --format csv")


def test_a_slip_in_a_printed_table_gives_way_to_the_rules_with_a_warning(exp):
    rows = [DECAY[0], "10 10 10 11 12 2 27 Brain", "9 10 10 11 12 2 25 Articulation", *DECAY[3:]]
    assert "at levels 1, 2 and 3" in exp(decaying(rows))["warnings"][0]
    exp("hit Pim 30")
    assert exp.scores("Pim") == (10, 10, 10, 12, 12, 0, 2, 27)


def test_a_printed_total_that_does_not_add_up_is_a_slip_too(exp):
    line = saved(ROBOT, ttl_00=30, hpm_00=30, ttl_01=47, hpm_01=27, part_01="Peripheral")
    assert "at level 1." in exp(line)["warnings"][0]


def test_a_table_that_cannot_be_read_is_not_dropped_in_silence(exp):
    done = exp(decaying([*DECAY[:4], "0 0 0 0 0 0 18 Gizzard"]))
    assert '"Gizzard" is not a system' in done["warnings"][0]


@pytest.mark.parametrize("table", ["Brain DEX-1", "Brain INT-3", "Liver"])
def test_a_typed_table_must_be_one_that_the_dice_could_give(exp, table):
    assert table in exp.refuses(["add", "Sal", "family=robot", f"decay_table={table}"])


def test_items_never_move_a_figure_and_a_drug_is_only_carried(exp):
    items = (
        "armour_powered_1990_01",
        "armour_concussion",
        "guns_revolver",
        "grenades_fusion",
        "pharma_narcotic",
    )
    lines = {f"item_{at}": f"toy_{item}.adoc" for at, item in enumerate((*items, "_null"), 1)}
    exp(saved(ANTHRO | lines | {"def": 520}), "add Bo")
    pim = exp.sheet("Pim")
    assert (pim["combat"]["def"], exp.scores("Pim")) == (520, (*SCORES.values(),))
    assert (names(pim["effects"]), len(pim["weapons"])) == (["concussion-armour"], 2)
    assert ("powered (armour)" in pim["notes"], "narcotic (pharma)" in pim["notes"]) == (True, True)
    assert "null" not in pim["notes"]
    assert "with revolver" in exp.text("attack Pim --at Bo")


def test_an_items_own_page_goes_before_the_catalogue(exp):
    exp(saved(ANTHRO, item_1="toy_guns_flotto_lazer.adoc", item_2="toy_guns_gauss_pistol.adoc"))
    roster = exp.text("export --format csv")
    assert ("accuracy=+50 burst=yes" in roster, "gauss-pistol damage=5d10" in roster) == (True, True)


@pytest.mark.parametrize(
    ("mutation", "detail", "effects", "weapons"),
    [
        ("Carapace", "total", ["carapace-total"], []),
        ("Absorption", "of something unheard of", [], []),
        ("Dermatofortia", "plates", [], []),
        ("Mental Blast", "", [], []),
        ("Electric Shock", "", ["electrocusis"], ["electrocusis"]),
    ],
)
def test_only_a_mutation_that_is_always_at_work_is_an_effect(exp, mutation, detail, effects, weapons):
    (pim,) = exp(saved(ANTHRO, mutation_1=mutation, mutation_1_desc=detail, **{"def": 700}))["characters"]
    assert (names(pim["effects"]), names(pim["weapons"]), pim["combat"]["def"]) == (effects, weapons, 700)
    assert mutation in pim["notes"]


def test_a_veterinarian_keeps_her_gifts_and_her_interest_in_treatment(exp):
    (pim,) = exp(saved(ANTHRO, gift_1="Quick Fix", gift_2="Humming", interest_1="Treatment-4"))["characters"]
    assert (pim["gifts"], pim["interest"]) == (["quick-fix"], 4)


@pytest.mark.parametrize(
    ("changes", "says"),
    [
        ({"dex": "nimble"}, 'dex: "nimble"'),
        ({"str": ""}, "str: is missing"),
        ({"def": "chain"}, 'def: "chain"'),
        ({"adult_age": ""}, "adult_age: is missing"),
        ({"adult_age": 1}, "child_age: the stages' ages do not rise"),
        ({"HPM": 31}, "hpm: is given twice"),
        ({"pstr": 3}, "pstr: means the same as str"),
    ],
)
def test_a_fault_names_the_file_and_the_key(exp, changes, says):
    assert f"pim.adoc, {says}" in exp.refuses(saved(ALIEN | changes))


@pytest.mark.parametrize("flags", ["", "--bestiary", "--dry-run"])
def test_a_folder_skips_an_ai_a_blank_form_and_an_index_with_a_line_each(exp, flags):
    saved(ANTHRO, "book/pim.adoc")
    saved({"family": "AI", "int": 30}, "book/ai.adoc")
    saved({**dict.fromkeys(ANTHRO, ""), "family": "Anthro", "level": 1}, "book/blank.adoc")
    Path("book/index.adoc").write_text("= Index\n\n|===\n|01-05\n|xref:pim.adoc[Pim]\n|===", encoding="utf-8")
    skipped = [
        re.findall(r"^Skipped .*?(\w+)\.adoc", text) for text in exp(f"import book {flags}")["warnings"]
    ]
    assert skipped == [["ai"], ["blank"], ["index"]]
    assert names(exp("show")["characters"]) == ([] if flags else ["Pim"])
    assert names(exp("bestiary")["bestiary"]) == (["Pim"] if flags == "--bestiary" else [])


def test_an_update_takes_away_nothing_that_play_gave_her(exp):
    exp(
        saved(ANTHRO, item_1="toy_guns_revolver.adoc"), "arm Pim axe", "apply Pim prone", "set Pim referee=no"
    )
    exp(saved(ANTHRO, item_1="toy_guns_revolver.adoc", item_2="toy_guns_needler.adoc", hpm=40) + " --update")
    pim = exp.sheet("Pim")
    assert (set(names(pim["weapons"])), names(pim["effects"])) == ({"revolver", "axe", "needler"}, ["prone"])
    assert (pim["hps_max"], pim["side"]) == (40, "party")
    exp("add Bo")
    assert "with axe" in exp.text("attack Pim --at Bo")


def test_hyperlite_takes_none(hyperlite):
    assert "ready-made personas" in hyperlite.refuses(saved(ANTHRO))


def test_a_page_of_labelled_lines_is_still_a_roster(exp):
    assert names(exp(saved({"name": "Bo", "con": 12}))["characters"]) == ["Bo"]


@pytest.fixture
def book():
    """The real pages, which are not ours to ship."""
    folder = Path(__file__).parents[3] / "shared" / "personas"
    if not folder.is_dir():
        pytest.skip("no folder of the book's personas beside the project")
    return folder


def test_every_real_persona_has_her_printed_figures_and_loses_no_line(exp, book):
    done = exp(["import", str(book)])
    pages = (
        {key: text.strip() for key, text in re.findall(r"(?m)^:(\w+):(.*)", path.read_text(encoding="utf-8"))}
        for path in book.glob("*.adoc")
    )
    by_name = {page["persona_name"]: page for page in pages if "hpm" in page}
    assert len(done["characters"]) == len(by_name) == 33
    assert sum(text.startswith("Skipped") for text in done["warnings"]) == 4
    for one in done["characters"]:
        page, combat = by_name[one["name"]], one["combat"]
        found = {"def": combat["def"], "hpm": one["hps"], "level": one["level"]}
        found |= {key: one["attributes"][key.upper()] for key in ("awe", "cha", "con", "dex", "int")}
        found |= {"str": one["attributes"]["PSTR"], "mnd": one["attributes"]["MSTR"] or "--"}
        found |= {key: one[key] for key in ("control_factor",) if key in page}
        for kind in ("strike", "fling", "shoot"):
            found |= {f"{kind}_{column[:5]}": figure for column, figure in combat[kind].items()}
        for key, figure in found.items():
            assert page[key] == str("--" if figure is None else figure) or (
                figure == 0
                and page[key] in [re.sub("^d", "1d", arm["damage"] or "") for arm in one["weapons"]]
            )
        listed = (
            page[key] for key in page if re.fullmatch(r"(attack|defence|mutation|periph)\w*\d(_desc)?", key)
        )
        assert [text for text in listed if " ".join(text.split()) not in one["notes"]] == []


def test_the_real_personas_survive_an_update_and_an_export(classic, book):
    before = classic(["import", str(book)])["characters"]
    classic(
        ["import", str(book), "--update"], "export --output all.csv", "new --rules exp-classic --campaign b"
    )
    classic("import all.csv --campaign b")
    assert classic("show")["characters"] == classic("show --campaign b")["characters"] == before


def test_every_real_robot_is_scrap_at_the_last_row_of_its_printed_table(revised, book):
    for path in sorted(book.glob("rp_robot_*.adoc")):
        (robot,) = revised(["import", str(path)])["characters"]
        _, *parts = re.findall(r"(?m)^:part_\d+: *(\w{5}|None)", path.read_text(encoding="utf-8"))
        _, *rows = revised(["decay", robot["name"]])["rows"]
        assert [row["system"][:5] for row in rows] == parts


def test_a_personas_weapon_skills_go_to_the_weapons_that_they_name(revised):
    scores = "".join(f":{key}: 9\n" for key in ("awe", "cha", "con", "dex", "int", "mnd", "str", "hpm"))
    items = ":item_1: toy_guns_lazer_rifle.adoc\n:item_2: toy_guns_lazer_pistol.adoc\n:skill_1: Rifle-4\n"
    Path("pim.adoc").write_text(f":persona_name: Pim\n:family: Anthro\n{scores}{items}", encoding="utf-8")
    revised("import pim.adoc", "add Foe def=700", "set Pim shoot=100")
    rifle, pistol = (
        revised.rolls(f"attack Pim --at Foe --with lazer-{gun} --roll attack=1")[0][2]
        for gun in ("rifle", "pistol")
    )
    assert (rifle, pistol) == (700 - 100 - 100 - 3 * 42, 700 - 100 - 60)  # their accuracies are 100 and 60
