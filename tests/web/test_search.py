"""What a few typed letters mean in a catalogue."""

import pytest

from sickbay.mechanics.catalogue import Entry
from sickbay.web.search import search

ENTRIES = [
    Entry("fall", numbers=(("height", "3"),), about="Hurts one who was prone to slip."),
    Entry("force-field", (("absorbs", "50"),), aliases=("bubble",)),
    Entry("force-field-75", (("absorbs", "75"),)),
    Entry("poison", (("intensity", "18"),)),
    Entry("poison-gland"),
    Entry("spit-poison"),
]


@pytest.mark.parametrize(
    ("typed", "name", "pairs"),
    [
        ("POI", "poison", ()),
        ("sp poi", "spit-poison", ()),
        ("bub", "force-field", ()),
        ("force field 75", "force-field-75", ()),
        ("force field 7", "force-field", (("absorbs", "7"),)),
        ("force 30", "force-field", (("absorbs", "30"),)),
        ("poi 2d6 secret=yes", "poison", (("intensity", "2d6"), ("secret", "yes"))),
        ("fall 9", "fall", (("height", "9"),)),
        ("prone", "prone", ()),
        ("curse 2", "curse 2", ()),
    ],
)
def test_what_enter_gives(typed, name, pairs):
    found = search(ENTRIES, typed)
    assert (found.chosen.name, found.pairs) == (name, pairs)


def test_with_nothing_typed_all_are_listed_and_none_is_chosen():
    found = search(ENTRIES, "")
    assert (found.entries, found.chosen) == (ENTRIES, None)


def test_a_mention_and_the_letters_themselves_can_be_chosen():
    assert search(ENTRIES, "prone", "fall").chosen == ENTRIES[0]
    assert search(ENTRIES, "spit", "spit").chosen == Entry("spit")
