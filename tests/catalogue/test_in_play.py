"""Every entry can be played, and those that work together do."""

import pytest

from sickbay import Campaign

EVERYONE = ("Subject", "Alien", "Robot")


def names(campaign, catalogue):
    return [entry["name"] for entry in getattr(campaign, catalogue)()[catalogue]]


def effects_on(campaign, who="Subject"):
    return [effect["name"] for effect in campaign.show(who)["effects"]]


def test_every_effect_survives_a_long_wait_and_an_undo(edition):
    for who in EVERYONE:
        edition.set(who, {"hpm": 40, "hps": 30})  # so that endless damage soon kills
    before = edition.show()["characters"]
    for name in names(edition, "effects"):
        assert edition.apply(EVERYONE, name, seed=1)["warnings"] == [], name
        waited = edition.wait("1y", seed=1)
        assert not [one for who in waited["characters"] for one in who["effects"] if one["seconds_left"]], (
            name
        )
        edition.undo()
        edition.undo()
        assert edition.show()["characters"] == before, name


def test_every_weapon_attacks_in_any_hands(edition):
    for name in names(edition, "weapons"):
        assert edition.arm(EVERYONE, name)["warnings"] == [], name
        for attacker, target in zip(EVERYONE, (*EVERYONE[1:], EVERYONE[0]), strict=True):
            summary = edition.attack(attacker, at=target, bonus=1000, seed=1)["summary"]
            assert f"{attacker} attacks {target} with {name}." in summary
            edition.undo()
        edition.undo()


def test_every_weapon_comes_back_from_a_spreadsheet_as_it_was(table, tmp_path):
    weapons = names(table, "weapons")
    for name in weapons:
        table.add(name, {"level": 3, "weapons": name})

    def attacks():
        for name in weapons:
            yield table.attack(name, at="Subject", bonus=1000)["summary"]
            table.undo()

    before = list(attacks())
    (tmp_path / "roster.csv").write_bytes(table.export("csv"))
    table.remove([*EVERYONE, *weapons])
    table.import_files(tmp_path / "roster.csv")
    assert list(attacks()) == before


@pytest.mark.parametrize(
    ("name", "units_awake", "units_out"),  # the book's examples, for a CON of 12
    [("drowning", 24, 90), ("anoxia", 12, 90), ("vacuum", 3, 12), ("decompression", 3, 12)],
)
def test_want_of_air_kills_on_time_even_one_who_saves(name, units_awake, units_out):
    with Campaign.new("exp-revised") as campaign:
        campaign.add("Ann", {"con": 12, "mstr": 18, "level": 4, "hps": 500})
        campaign.apply("Ann", name, seed=1)
        for units, statuses in [
            (units_awake - 1, ("healthy", "injured")),
            (1, ("stunned",)),
            (units_out - 1, ("stunned",)),
            (1, ("dead",)),
        ]:
            campaign.wait(f"{units}u")
            assert campaign.show("Ann")["status"] in statuses


@pytest.mark.parametrize(
    ("harm", "cure"),
    [
        ("drowning", "fresh-air"),
        ("anoxia", "fresh-air"),
        ("vacuum", "fresh-air"),
        ("decompression", "fresh-air"),
        ("drowning", "breath-ball"),
        ("burning", "thermal-cure"),
        ("burning", "phasemorphia-solid"),
        ("paralysis-gas", "toxin-cure"),
        ("needler-nausea", "rejuv-chamber"),
        ("spit-poison", "mitosis"),
        ("neuroemesis", "psionics-cure"),
        ("gyrokinesis", "psionics-cure"),
        ("seizure-projection", "psionic-break"),
        ("ink-producing-organ", "eye-cleanser"),
        ("flash-blindness", "eye-cleanser"),
    ],
)
def test_a_cure_ends_what_it_is_for(table, harm, cure):
    table.apply("Subject", harm)
    (affliction,) = effects_on(table)
    table.apply("Subject", cure)
    assert affliction not in effects_on(table)


@pytest.mark.parametrize(
    ("guard", "harm"),
    [
        ("arespirosis", "drowning"),
        ("air-producing-organ", "anoxia"),
        ("florian-held-breath", "drowning"),
        ("civilian-vac-suit", "decompression"),
        ("military-vac-suit", "vacuum"),
        ("respirator", "death-gas"),
        ("hibernation", "poison"),
        ("diminished-sixth-sense", "myokinesis"),
    ],
)
def test_a_guard_keeps_off_what_it_is_for(table, guard, harm):
    table.apply("Subject", guard)
    before = table.show("Subject")
    table.apply("Subject", harm)
    assert table.show("Subject") == before


def test_spent_ablative_armour_keeps_its_defence_rating(table):
    table.apply("Subject", "ablative", {"absorbs": 300})
    table.hit("Subject", 310, type="laser")
    sheet = table.show("Subject")
    assert (sheet["hps"], sheet["combat"]["def"]) == (1790, 625 + (6 - 2) * 14)


@pytest.mark.parametrize(
    ("power", "dice"),
    [("XLP", "d10"), ("low", "2d8"), ("MP", "2d10"), ("HP", "3d10"), ("extra-high", "4d10")],
)
def test_a_power_picks_among_a_guns_five_damages(revised, power, dice):
    (ann,) = revised("add Ann", f"arm Ann lazer-pistol power={power}")["characters"]
    assert ann["weapons"][0]["damage"] == dice


@pytest.mark.parametrize(
    "weapon", ["lazer-pistol power=high damage=9", "sword power=high", "revolver power=max"]
)
def test_a_power_that_cannot_count_is_refused(revised, weapon):
    revised("add Ann")
    assert "power" in revised.refuses(f"arm Ann {weapon}")
