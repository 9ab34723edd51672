"""Text as other systems keep it."""

import pytest


def roster(name, encoding):
    return f"Name,HPM\r\n{name},12\r\n".encode(encoding)


@pytest.mark.parametrize("name", ["Zoë", "Zoës", "K’tha", "Æsa Müller-Ñ"])
@pytest.mark.parametrize("encoding", ["cp1252", "utf-8", "utf-8-sig", "utf-16", "utf-32"])
def test_the_usual_encodings_need_no_naming(classic, importing, name, encoding):
    done = classic(importing(roster(name, encoding)))
    assert done["characters"][0]["name"] == name
    assert ["Windows-1252" in text for text in done["warnings"]] == [True] * (encoding == "cp1252")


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
        (b"Name\nAnn", "--encoding hex", "not text in hex"),
        ("Name\nZoë".encode("utf-16-le"), "", "--encoding"),
        ("Name\nZoë".encode("utf-8-sig"), "--encoding cp1252", "marked as UTF-8, but cp1252 was named"),
        (b"\xef\xbb\xbfName\nZo\xeb", "", "marked as UTF-8, but not all of it is"),
    ],
)
def test_the_wrong_encoding_is_refused_as_such(classic, importing, content, flags, cause):
    assert cause in classic.refuses(f"{importing(content)} {flags}")
