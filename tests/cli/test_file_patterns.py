"""Windows' shells hand * and ? to the program as they were typed, as these tests do."""

from pathlib import Path


def names(sickbay):
    return [one["name"] for one in sickbay("show")["characters"]]


def test_import_expands_a_pattern_in_order(classic):
    Path("foes [old]").mkdir()
    for file, name in (("b.csv", "Bob"), ("a.csv", "Ann"), ("c.tsv", "Cy"), ("foes [old]/d1.csv", "Dag")):
        Path(file).write_text(f"name\n{name}\n")
    classic(["import", "*.csv", "foes [old]/d?.csv"])
    assert names(classic) == ["Ann", "Bob", "Dag"]
    assert "*.ods" in classic.refuses(["import", "*.ods"])


def test_a_group_of_names_is_never_taken_for_files(classic):
    Path("Rats.csv").touch()
    classic("add Rat --count 2", "add Ann", ["remove", "Rat*"])
    assert names(classic) == ["Ann"]
