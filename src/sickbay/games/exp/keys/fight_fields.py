"""The keys for a persona's own attack figures, and for what she knows of medicine."""

from msgspec.structs import astuple, replace

from sickbay.core.fields import NOTHING, read_list
from sickbay.gamekit import Field, Values, number, whole
from sickbay.games.exp.experience import ratio_in
from sickbay.games.exp.fight.attack_table import KINDS, attack_table, bare_defence
from sickbay.games.exp.health.robots import control_factor
from sickbay.games.exp.health.treatment import read_treatment
from sickbay.games.exp.persona import Persona

BY_THE_FORMULA = "auto"
_figure = whole(-100_000, 100_000)
_DEFENCE_NAMES = (
    "ar",
    "defence",
    "defense",
    "defence_rating",
    "defense_rating",
    "armour_rating",
    "armor_rating",
)
_COLUMNS = {"": "Skilled", "_raw": "Raw", "_max": "Max", "_force": "Force"}


def _skill_names(kind: str) -> tuple[str, ...]:
    return f"{kind}_skill", f"{kind}_skilled"


def _own_figure(key: str, label: str, *aliases: str) -> Field:
    def read(text: str) -> int | str | None:
        if text.casefold() in ("", BY_THE_FORMULA):
            return BY_THE_FORMULA
        return None if key.endswith("_max") and text.casefold() in (*NOTHING, "none") else _figure(text)

    # Dice under a heading such as Strike are a weapon's damage, and no figure to roll.
    return Field(key, label, read, aliases, rollable=key == "def", group="Fight", or_notes=True)


def _ratio(text: str) -> str:
    return "" if text.casefold() in ("", "none", *NOTHING) else str(ratio_in(text))


def _prime(key: str, label: str, *aliases: str) -> Field:
    return Field(key, label, whole(1, 4), aliases, families=("robot",), group="Fight", or_notes=True)


_FIGURES = (
    _own_figure("def", "Defence Rating", *_DEFENCE_NAMES),
    *(
        _own_figure(f"{kind}{column}", f"{kind.title()} {label}", *(() if column else _skill_names(kind)))
        for kind in KINDS
        for column, label in _COLUMNS.items()
    ),
)
FIGURE_KEYS = tuple(field.key for field in _FIGURES)
FIELDS = (
    *_FIGURES,
    Field("combat_ratio", "Combat Ratio", _ratio, group="Fight", or_notes=True, typed_as=("cr",)),
    _prime("dex_prime", "DEX prime"),
    _prime("str_prime", "PSTR prime", "pstr_prime"),
    replace(_own_figure("control_factor", "Control factor"), families=("robot",)),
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
COPIED = ("combat_ratio", "dex_prime", "str_prime", "interest", "expertise", "gifts")


def with_own_figures(persona: Persona, values: Values) -> Persona:
    own = dict(persona.own_figures) | {
        field.key: values[field.key] for field in _FIGURES if field.key in values
    }
    kept = (
        (field.key, own[field.key])
        for field in _FIGURES
        if own.get(field.key, BY_THE_FORMULA) != BY_THE_FORMULA
    )
    return replace(persona, own_figures=tuple(kept))


def with_own_control_factor(robot: Persona, figure: int | str) -> Persona:
    """It is kept as an offset, so that it still falls with a battered brain and rises with each level."""
    return replace(robot, control_offset=figure - _usual_control(robot) if isinstance(figure, int) else 0)


def _usual_control(robot: Persona) -> int:
    return control_factor(replace(robot, effects=(), control_offset=0, control_bonus=0))


def own_figures(persona: Persona) -> Values:
    """Only those that are her own have a value, so that the rest go on following her scores."""
    own = {key: "none" if figure is None else figure for key, figure in persona.own_figures}
    control = _usual_control(persona) + persona.control_offset if persona.control_offset else None
    return {**{key: own.get(key) for key in FIGURE_KEYS}, "control_factor": control}


def present_figures(persona: Persona) -> Values:
    figures = {
        f"{kind}{column}": figure
        for kind, row in attack_table(persona).items()
        for column, figure in zip(_COLUMNS, astuple(row), strict=True)
    }
    return {"def": bare_defence(persona), **figures}
