"""Fight figures, weapons and effects in spreadsheets, exports and the sample campaigns."""

import csv
import json
from pathlib import Path

import pytest

from sickbay import games
from sickbay.mechanics.catalogue import Catalogue


def names(gear):
    return [one["name"] for one in gear]


def stored(sickbay, flags=""):
    """But for formulas, of which a spreadsheet has only the results."""
    return json.loads(
        sickbay.text(f"export {flags}"),
        object_hook=lambda one: {key: one[key] for key in one if key != "formula"},
    )


def through_csv(sickbay):
    rules = stored(sickbay)["head"]["rules"]
    sickbay("export --output out.csv", f"new --rules {rules} --campaign b", "import out.csv --campaign b")
    return stored(sickbay, "--campaign b")["characters"]


def test_the_fight_columns(exp, importing):
    sheet = (
        "Name,Family,AR,Side,DEX Prime,strike_skill,Strike Max,Control Factor,Weapons,Effects\n"
        "Sal,robot,910,Bank,3,77,800,9,axe; saw damage=2d4,force-field absorbs=20"
    )
    (sal,) = exp(importing(sheet))["characters"]
    found = sal["combat"]["def"], sal["side"], sal["primes"]["DEX"], sal["control_factor"]
    assert (found, sal["combat"]["strike"]["skilled"], sal["combat"]["strike"]["max"]) == (
        (910, "bank", 3, 9),
        77,
        800,
    )
    assert (set(names(sal["weapons"])), sal["effects"][0]["absorbs"], sal["notes"]) == (
        {"axe", "saw"},
        20,
        "",
    )


@pytest.mark.parametrize(
    ("heading", "cell"),
    [
        ("AR", "chain"),
        ("Strike", "1d8"),
        ("Shoot", "badly"),
        ("DEX Prime", "9"),
        ("Control Factor", "12"),
        ("Side", "undecided"),
        ("Weapons", "her wits"),
        ("Effects", "poison"),
        ("Interest", "birds"),
        ("Interest", "20d20"),
        ("AR", "2d6x9999999"),
        ("Side", "#N/A"),
        ("Weapons", "#REF!"),
        ("Alien Genus", "Felinus"),
    ],
)
@pytest.mark.parametrize("family", ["", "anthro"])
def test_what_is_no_such_figure_goes_to_the_notes_and_is_named(exp, importing, family, heading, cell):
    _, *shown = exp.run(importing(f"Name,Family,{heading}\nAnn,{family},{cell}"))
    assert exp.sheet("Ann")["notes"] == f"{heading}: {cell}"
    assert "notes" in "".join(shown)


def test_a_status_column_does_not_make_prose_under_weapons_a_fault(exp, importing):
    prose = "whatever comes to hand " * 6 + "and more"
    exp(importing(f"Name,Status,Weapons\nAnn,healthy,{prose}"))
    assert exp.sheet("Ann")["notes"] == f"Weapons: {prose}"


def test_two_headings_for_one_figure_do_not_stop_a_sheet(exp, importing):
    exp(importing("Name,AR,Def,Weapon,Weapons\nAnn,chain,640,axe,dagger\nBo,600,700,,"))
    found = [(one["combat"]["def"], one["notes"], len(one["weapons"])) for one in exp("show")["characters"]]
    assert found == [(640, "AR: chain", 2), (600, "Def: 700", 0)]


def test_attacks_defences_and_mutations_in_words(exp, importing):
    sheet = (
        "Name,Family,strike_force,strike_freq,Attacks,Defences,Mutations\n"
        'Zed,alien,3d10,2,"Sting (shoot, 2d4), Howl",Force Field: 30 HPS,"Weather Tell, Regeneration."'
    )
    (zed,) = exp(importing(sheet))["characters"]
    assert {one["name"]: one["damage"] for one in zed["weapons"]} == {
        "natural strike": "3d10",
        "sting": "2d4",
    }
    assert (names(zed["effects"]), "Howl" in zed["notes"]) == (["force-field", "regeneration"], True)


def test_an_update_that_takes_gear_away_says_so(exp, importing):
    exp("add Ann weapons=axe")
    assert "loses axe" in exp(importing("Name,Weapons\nAnn,dagger") + " --update")["warnings"][0]


@pytest.mark.parametrize("kind", ["weapon", "effect"])
def test_the_whole_catalogue_comes_back_from_both_exports(revised, kind):
    entries = Catalogue(games.load("exp-revised")).entries(kind)
    with Path("all.csv").open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows(
            [("name", "hpm", f"{kind}s"), *((one.name, 30, one.name) for one in entries)]
        )
    revised("import all.csv", "export --output all.json", "import all.json --campaign c")
    characters = stored(revised)["characters"]
    assert sum(f"{kind}s" in one for one in characters) > len(entries) / 2
    assert through_csv(revised) == stored(revised, "--campaign c")["characters"] == characters


@pytest.mark.parametrize(
    "line",
    [
        """apply Ann 'a;b "c", d' armour=2 secret=yes for=3u then=burning""",
        "apply Ann force-field absorbs= except=",
        "apply Ann none",
        "apply Ann ward times=1 against=fire",
        "apply Ann ward armour=0 except=gas",
        "apply Ann slow for=2u 'then=burning for='",
        "apply Ann doom for=scene dex=-2 def=700 then=dead",
        "arm Ann '+1 sword; big' damage=1d6 effect=stun-pistol",
        "arm Ann dart 'effect=poison intensity=3 save='",
        "arm Ann trapdoor 'effect=fall height=2d6'",
        "apply Ann slipping for=2u 'then=fall height=1d4+{level}'",
        "apply Ann fall height=9 every=1u for=3u 'then=bruise armour={height}'",
        "apply Ann ebb for=2u 'then=ebb for=1u dex=-1 then='",
        "apply Ann fizzle for=2u 'then=burning for= damage= type='",
        "add Sal family=robot 'weapons=revolver skilled=yes; axe kind=fling type='",
        "set Ann strike_max=none def=0 side=none",
        "add Sal family=robot control_factor=2 str_prime=4",
        "add Zed family=alien alien_genus=Felinus",
    ],
)
def test_awkward_gear_comes_back_from_a_csv(classic, line):
    classic("add Ann hpm=30")
    before = stored(classic)["characters"]
    classic(line)
    assert through_csv(classic) == stored(classic)["characters"] != before


@pytest.mark.parametrize("cell", ["weapons=dart effect={}", "effects=fuse for=2u then={}"])
def test_every_effect_comes_back_from_a_csv_as_one_that_follows(revised, cell):
    heading, _, spec = cell.partition("=")
    entries = Catalogue(games.load("exp-revised")).entries("effect")
    Path("all.csv").write_text(
        "\n".join([f"name,{heading}", *(f"{one.name},{spec.format(one.name)}" for one in entries)]),
        encoding="utf-8",
    )
    revised("import all.csv")
    characters = stored(revised)["characters"]
    assert sum(heading in one for one in characters) == len(entries)
    assert through_csv(revised) == characters


def test_gear_that_the_campaign_keeps_comes_into_one_that_lacks_it(classic):
    classic(
        "add Ann",
        "add Bo",
        "apply Bo burning for=5u type= --keep",
        "apply Bo ward absorbs=9 --keep",
        "arm Ann torch effect=burning",
        "arm Ann dart effect=ward",
    )
    assert through_csv(classic) == stored(classic)["characters"]


def test_gear_typed_into_an_export_is_read_as_in_any_sheet(exp, importing):
    exp(importing("Name,Status,HPM,Effects\nAnn,healthy,30,force-field absorbs=20"), "hit Ann 4 --type gas")
    assert exp.health("Ann") == ("injured", 26)


def test_an_update_from_her_own_export_leaves_her_effects_as_they_stand(classic):
    classic("add Ann", "apply Ann force-field absorbs=20 except=", "hit Ann 5", "export --output out.csv")
    before = stored(classic)["characters"]
    classic("import out.csv --update")
    assert stored(classic)["characters"] == before


def test_an_effect_that_is_nothing_to_her_family_is_not_dropped_in_silence(exp, importing):
    exp(importing("Name,Family,Effects\nSal,robot,burning"))
    assert exp.sheet("Sal")["notes"] == "Effects: burning"


@pytest.fixture(params=["exp-classic", "exp-revised", "hyperlite"])
def sample(sickbay, request):
    sickbay(f"new --rules {request.param} --sample")
    return sickbay


def test_the_sample_party_is_armed_and_its_foes_wait_in_the_bestiary(sample):
    party, foes = sample("show")["characters"], sample("bestiary")["bestiary"]
    assert all(one["weapons"] and "notes only" not in one["notes"] for one in (*party, *foes))
    assert ({one["side"] for one in party}, {one["side"] for one in foes}) == ({"party"}, {"foes"})
    sample("add Raider --like Raider --count 4", "initiative")
    assert "attacks Raider 1" in sample.text(["attack", party[0]["name"], "--at", "Raider 1"])


def test_the_bestiary_comes_back_from_a_csv_of_its_own(sample):
    before = stored(sample)
    sample("export --bestiary --output foes.csv", f"new --rules {before['head']['rules']} --campaign b")
    sample("import foes.csv --bestiary --campaign b")
    after = stored(sample, "--campaign b")
    assert (after["extras"], len(after["extras"]), after["characters"]) == (before["extras"], 3, [])
    assert "--format csv" in sample.refuses("export --bestiary --output foes.json")


def test_the_sample_is_one_step_to_undo(sample):
    sample("undo")
    assert (sample("show")["characters"], sample("bestiary")["bestiary"]) == ([], [])


@pytest.fixture
def fight(sickbay):
    """An export from the middle of a fight."""
    sickbay(
        "new --rules exp-classic --sample",
        "add Raider --like Raider --count 2",
        "apply Tabitha ward absorbs=9 dex=+1 for=9u then=burning --keep",
        "arm Tabitha dart damage=1 effect=ward --keep",
        "initiative",
        "next",
    )
    return stored(sickbay)


def test_a_fight_comes_back_whole_from_json(sickbay, fight):
    sickbay("export --output out.json", "import out.json --campaign b")
    assert stored(sickbay, "--campaign b") == fight
    assert {"order", "effect ward", "weapon dart", "creature raider"} <= fight["extras"].keys()


EFFECT, WEAPON = ("characters", 0, "effects", 0), ("characters", 0, "weapons", -1)


@pytest.mark.parametrize(
    ("path", "value"),
    [
        ((*EFFECT, "absorbs"), 10),
        ((*EFFECT, "damage"), "1d6"),
        ((*EFFECT, "left"), None),
        ((*EFFECT, "shifts"), [["luck", 1]]),
        ((*EFFECT, "raises"), [["dex", 30]]),
        ((*EFFECT, "then", "parts"), [["damage", "lots"]]),
        ((*WEAPON, "damage"), "lots"),
        ((*WEAPON, "needs"), 8),
        ((*WEAPON, "name"), "dagger"),
        ((*WEAPON, "aerosol"), True),
        ((*WEAPON, "effect", "parts"), [["colour", "red"]]),
        (("extras", "order", "turn"), 99),
        (("extras", "order", "unit"), 0),
        (("extras", "order", "places"), [[99, 1, 1]]),
        (("extras", "effect ward", "parts"), [["for", "ever"]]),
        (("extras", "creature raider", "hps"), 9999),
    ],
)
def test_an_export_with_impossible_gear_or_order_is_refused(sickbay, fight, path, value):
    part = fight
    for step in path[:-1]:
        part = part[step]
    part[path[-1]] = value
    Path("bad.json").write_text(json.dumps(fight), encoding="utf-8")
    assert "damaged" in sickbay.json("import bad.json --campaign b", expect=2)["error"]["message"]
