"""The keys for a persona's own attack figures, and for what she knows of medicine."""

from msgspec.structs import astuple, replace

from sickbay.core.fields import NOTHING, Field, Values, number, read_list, whole
from sickbay.exp.attack_table import KINDS, attack_table, bare_defence
from sickbay.exp.persona import Persona
from sickbay.exp.treatment import read_treatment

_BY_THE_FORMULA = "auto"
_figure = whole(-100_000, 100_000)
_COLUMNS = {"": "Skilled", "_raw": "Raw", "_max": "Max", "_force": "Force"}


def _own_figure(key: str, label: str, *aliases: str) -> Field:
    def read(text: str) -> int | str | None:
        if text.casefold() in ("", _BY_THE_FORMULA):
            return _BY_THE_FORMULA
        return None if key.endswith("_max") and text.casefold() in (*NOTHING, "none") else _figure(text)

    return Field(key, label, read, aliases, rollable=True, group="Fight", or_notes=True)


_FIGURES = (
    _own_figure("def", "Defence Rating", "ar", "defence_rating", "defense_rating", "armour_rating"),
    *(
        _own_figure(f"{kind}{column}", f"{kind.title()} {label}", *(() if column else (f"{kind}_skill",)))
        for kind in KINDS
        for column, label in _COLUMNS.items()
    ),
)
FIELDS = (
    *_FIGURES,
    number("dex_prime", "DEX prime", 1, 4, families=("robot",), or_notes=True, group="Fight"),
    number("str_prime", "PSTR prime", 1, 4, "pstr_prime", families=("robot",), or_notes=True, group="Fight"),
    number("interest", "Interest in treatment", 0, 100, or_notes=True, group="Medicine"),
    number("expertise", "Expertise", 0, 100, or_notes=True, group="Medicine"),
    Field(
        "gifts",
        "Gifts",
        lambda text: tuple(map(read_treatment, read_list(text))),
        or_notes=True,
        group="Medicine",
    ),
)
COPIED = ("dex_prime", "str_prime", "interest", "expertise", "gifts")


def with_own_figures(persona: Persona, values: Values) -> Persona:
    own = dict(persona.own_figures) | {
        field.key: values[field.key] for field in _FIGURES if field.key in values
    }
    kept = (
        (field.key, own[field.key])
        for field in _FIGURES
        if own.get(field.key, _BY_THE_FORMULA) != _BY_THE_FORMULA
    )
    return replace(persona, own_figures=tuple(kept))


def own_figures(persona: Persona) -> Values:
    """Only those that are her own have a value, so that the rest go on following her scores."""
    own = {key: "none" if figure is None else figure for key, figure in persona.own_figures}
    return {field.key: own.get(field.key) for field in _FIGURES}


def present_figures(persona: Persona) -> Values:
    figures = {
        f"{kind}{column}": figure
        for kind, row in attack_table(persona).items()
        for column, figure in zip(_COLUMNS, astuple(row), strict=True)
    }
    return {"def": bare_defence(persona), **figures}
