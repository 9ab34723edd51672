"""A file's figures, beside those that the rules give for the same scores."""

from msgspec.structs import asdict

from sickbay.core.errors import SickbayError
from sickbay.core.fields import read_fields
from sickbay.gamekit import Character
from sickbay.games.exp.keys import fight_fields
from sickbay.games.exp.keys.fields import FIELDS
from sickbay.games.exp.persona import Attributes, Persona
from sickbay.games.exp.tables import ATTRIBUTES

_BEHIND_THE_FIGURES = ("family", "level", "vocation", "dex_prime", "int_prime", "str_prime")
_SCORES = (*map(str.lower, ATTRIBUTES), "hpm")


def sketch(cells: dict[str, str]) -> Persona | None:
    """Enough of her to work figures out from. None if a cell is wrong, which the import will tell."""
    keys = (*_BEHIND_THE_FIGURES, *_SCORES, *fight_fields.FIGURE_KEYS)
    try:
        values = read_fields(FIELDS, ((key, cells[key]) for key in keys if key in cells))
    except SickbayError:
        return None
    *attributes, hpm = (values.get(key) or 0 for key in _SCORES)
    persona = Persona(
        **asdict(Character(id=0, name="")),
        **{key: values[key] for key in _BEHIND_THE_FIGURES if key in values},
        attributes=Attributes(*attributes),
        hpm=hpm,
        hps=hpm,
    )
    return fight_fields.with_own_figures(persona, values)


def left_to_the_formulas(persona: Persona | None) -> dict[str, str]:
    """The cells for figures that the formulas give anyway, so that those go on following her scores."""
    if not persona:
        return {}
    printed = fight_fields.present_figures(persona)
    by_formula: dict[str, str] = {}
    for key, _ in persona.own_figures:
        cell = {key: fight_fields.BY_THE_FORMULA}
        if fight_fields.present_figures(fight_fields.with_own_figures(persona, cell)) == printed:
            by_formula |= cell
    return by_formula
