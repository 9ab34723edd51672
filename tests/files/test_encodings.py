"""Text as other systems keep it."""

import pytest


def roster(name, encoding):
    return f"Name,HPM\r\n{name},12\r\n".encode(encoding)


@pytest.mark.parametrize("name", ["Zoë", "Zoës", "K’tha", "Æsa Müller-Ñ", "Bjørn", "X™"])
@pytest.mark.parametrize("encoding", ["cp1252", "utf-8", "utf-8-sig", "utf-16", "utf-32"])
def test_the_usual_encodings_need_no_naming(classic, importing, name, encoding):
    done = classic(importing(roster(name, encoding)))
    assert done["characters"][0]["name"] == name
    assert ["Windows-1252" in text for text in done["warnings"]] == [True] * (encoding == "cp1252")


@pytest.mark.parametrize("name", ["★Rex★", "Nguyễn Thị", "Ann·Жук"])
def test_utf_8_is_read_as_such_however_odd_it_looks(classic, importing, name):
    done = classic(importing(f"Name,Notes\n{name},charset=cp1252"))
    assert (done["characters"][0]["name"], done["warnings"]) == (name, [])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
def test_an_export_that_a_shell_or_an_editor_saved_again_is_restored(classic, importing, encoding):
    classic("add Bjørn")
    line = importing(classic.text("export").encode(encoding), "again.json")
    classic(f"{line} --campaign b")
    assert classic.text("export --campaign b") == classic.text("export")


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("紅狐", "shift_jis"),
        ("Łucja", "Windows-1250"),
        ("Жук", "KOI8-R"),
        ("Zoë", "macroman"),
        ("Zoë", "latin1"),
        ("Zoë", "cp1252"),
        ("Zoë", "utf-16-le"),
        ("Zoë", "utf-8-sig"),
        ("Zoë", "utf-7"),
        ("Zoë", "cp858"),
        ("Жук", "koi8-u"),
        ("Zoë", "mac-croatian"),
        ("Zoë", "palmos"),
    ],
)
def test_a_named_encoding_is_used(classic, importing, name, encoding):
    done = classic(f"{importing(roster(name, encoding))} --encoding {encoding}")
    assert (done["characters"][0]["name"], done["warnings"]) == (name, [])


@pytest.mark.parametrize(
    ("content", "flags", "cause"),
    [
        (b"Name\nAnn", "--encoding bogus", '"bogus" is not an encoding'),
        (b"Name\nZo\xeb", "--encoding utf8", "not text in utf-8"),
        (b"Name\nAnn", "--encoding hex", '"hex" is not an encoding'),
        ("Name\nZoë".encode("utf-16-le"), "", "--encoding"),
        (b"Name\nAnn", "--encoding undefined", '"undefined" is not an encoding'),
    ],
)
def test_the_wrong_encoding_is_refused_as_such(classic, importing, content, flags, cause):
    assert cause in classic.refuses(f"{importing(content)} {flags}")


def test_a_file_that_is_not_all_as_it_is_marked_is_refused(classic, importing):
    assert "as it is marked" in classic.refuses(importing(b"\xef\xbb\xbfName\nZo\xc3\xab\nBj\xf8rn\n"))
