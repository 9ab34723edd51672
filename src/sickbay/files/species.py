"""Sheets give a character's family under many headings, such as Species, and the cell shows what is meant."""

import re
from collections.abc import Mapping, Sequence

from sickbay.core.fields import Field, key_form
from sickbay.core.words import fold, listed, quoted

_OF_HER_SPECIES = re.compile(r"species|race")
_OF_ANY_SORT = re.compile(r"(?:(?:persona|character|creature|family)_)?(?:type|kind|category)")
_KEYS_THAT_MAY_SAY = ("genus", "vocation")
_FIRST_WORD = re.compile(r"([a-z]+?)s?( *[(:,/].*| - .*)?")


class Species:
    """For one header. A known column goes by its key, and any other by its heading."""

    def __init__(self, fields: Mapping[str, Field], columns: Sequence[str]) -> None:
        self._families = fields["family"].choices if "family" in fields else ()
        self._genus = fields.get("genus")
        self.headings = [
            heading
            for heading in (columns if self._families else ())
            if _OF_HER_SPECIES.fullmatch(key_form(heading)) or _OF_ANY_SORT.fullmatch(key_form(heading))
        ]

    def read(self, row: Mapping[str, str]) -> tuple[dict[str, str], set[str], tuple[str, ...]]:
        """The keys that the row gives in this way, the columns that have no more to say, and any warning."""
        found: dict[str, str] = {}
        used: set[str] = set()
        for column in (*self.headings, *_KEYS_THAT_MAY_SAY):
            word = _FIRST_WORD.fullmatch(fold(row.get(column, "")))
            if word and word[1] in self._families and "family" not in row and "family" not in found:
                found["family"] = word[1]
                used |= set() if word[2] else {column}
        family = found.get("family") or fold(row.get("family", ""))
        unused = [heading for heading in self.headings if heading in row and heading not in used]
        if self._genus and "genus" not in row and family in ("", *self._genus.families):
            for heading in unused:
                if (genus := fold(row[heading])) in self._genus.suggestions:
                    return found | {"genus": genus}, used | {heading}, ()
        doubts = (
            f"has {quoted(row[heading])} for {heading}, which is not {listed(self._families, 'or')}. "
            f"Unless she is an {self._families[0]}, set her family"
            for heading in unused
            if not family and "genus" not in row and _OF_HER_SPECIES.fullmatch(key_form(heading))
        )
        return found, used, tuple(doubts)
