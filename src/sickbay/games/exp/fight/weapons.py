"""The keys that only EXP's weapons have."""

from sickbay.gamekit import Dice, Field, Malformed, Values, flag, fold, one_of, parse_dice, whole
from sickbay.games.exp.persona import Armament

POWERS = {"extra-low": "xlp", "low": "lp", "medium": "mp", "high": "hp", "extra-high": "xhp"}


def _power(text: str) -> str:
    spelled = "-".join(fold(text).replace("_", " ").split())
    return next((name for name, short in POWERS.items() if spelled == short), None) or one_of(
        spelled, tuple(POWERS)
    )


def _powers(text: str) -> str:
    damages = [damage.strip() for damage in text.split(",")]
    if len([*map(parse_dice, damages)]) != len(POWERS):
        raise Malformed("takes five damages, from the lowest power to the highest, apart by commas.")
    return ", ".join(damages)


FIELDS = (
    Field("accuracy", "Accuracy", whole(-10_000, 10_000), group="Numbers", example="+50"),
    Field("burst", "Full automatic", flag, choices=("no", "yes")),
    Field("launched", "Launched", flag, choices=("no", "yes")),
    Field("aerosol", "Aerosol", flag, choices=("no", "yes")),
    Field("skilled", "Skilled", flag, choices=("yes", "no"), tick="Trained in it"),
    Field("force", "Adds Force", flag, choices=("yes", "no")),
    Field("hex", "Hex's Defence Rating", whole(0, 10_000)),
    Field("range", "Range in hexes", whole(0, 1_000_000), example="120"),
    Field("decay", "Off for each hex beyond", whole(0, 10_000), example="230"),
    Field("skill", "Level of skill", whole(0, 100), shown_with="range", example="2"),
    Field("power", "Power", _power, choices=tuple(POWERS), shown_with="powers"),
    Field("powers", "Its five damages", _powers, group=None),
    Field("through_pools", "Passes through pools", flag, choices=("no", "yes")),
    Field("through_cover", "Its blast ignores cover", flag, choices=("no", "yes"), group=None),
    Field("on_a_fumble", "On a natural 42", str, group=None, words=True),
    Field("on_a_hit", "On a hit", str, group=None, words=True),
    Field("on_armour", "Against armour", str, group=None, words=True),
)


def _damage_at(power: str, powers: str) -> Dice:
    return parse_dice(powers.split(",")[list(POWERS).index(power)].strip())


def completed(values: Values) -> Values:
    """A power picks its damage, and a level of skill says whether she is skilled."""
    if power := values.get("power"):
        values = values | {"damage": _damage_at(power, values["powers"])}
    return values | ({"skilled": values["skill"] > 0} if "skill" in values else {})


def faults_in(values: Values) -> dict[str, str]:
    if "power" in values and "powers" not in values:
        return {"power": "is for a gun that the catalogue gives five powers. For this one, give its damage."}
    if "power" in values and "damage" in values:
        picked = (_damage_at(power, values["powers"]) for power in ("medium", values["power"]))
        if values["damage"] not in picked:
            return {"power": "picks the damage, which is also given. Keep one of the two."}
    if "decay" in values and "range" not in values:
        return {"decay": "needs a range to go with it."}
    if values.get("kind") == "area":
        return {"burst": "cannot go with the `kind` area."} if values.get("burst") else {}
    return {
        key: "is for the `kind` area."
        for key in ("launched", "aerosol", "hex")
        if values.get(key, False) is not False
    }


def describe(weapon: Armament) -> tuple[str, ...]:
    return (
        "aerosol" if weapon.aerosol else "launched area" if weapon.launched else weapon.kind,
        "full automatic" if weapon.burst else "",
        f"accuracy {weapon.accuracy:+}" if weapon.accuracy else "",
        "" if weapon.hex is None else f"at Defence Rating {weapon.hex}",
        f"{weapon.power} power" if weapon.power else "",
        "" if weapon.range is None else f"range {weapon.range}",
        f"decay {weapon.decay}" if weapon.decay else "",
        "through pools" if weapon.through_pools else "",
        "not skilled" if not weapon.skilled else f"skill {weapon.skill}" if weapon.skill else "",
        "" if weapon.force else "no Force",
    )


def document(weapon: Armament) -> Values:
    """`needs` is Hyperlite's, but the JSON has promised it for these weapons too."""
    return {
        **{
            key: getattr(weapon, key)
            for key in ("burst", "accuracy", "skilled", "force", "hex", "range", "decay")
        },
        "needs": None,
    }
