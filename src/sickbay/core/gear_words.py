"""Effects and weapons in words, for a card or a sheet."""

from msgspec import Struct

from sickbay.core.durations import SECONDS_IN, spoken, spoken_in_beats
from sickbay.core.effect import Effect
from sickbay.core.weapon import Weapon
from sickbay.core.words import listed

_SHIFTED = {"def": "Defence Rating", "attack": "attack rolls"}


class Badge(Struct, frozen=True):
    """An effect or a weapon at a glance."""

    name: str
    reading: str  # its pool and its time left, or a weapon's damage
    does: str
    secret: bool = False
    note: str = ""  # for the referee
    seconds_left: int | None = None
    absorbs: int | None = None

    def __str__(self) -> str:
        return f"{self.name}: {self.reading}" if self.reading else self.name


def effect_badge(effect: Effect, beat: str) -> Badge:
    reading = (f"{effect.absorbs} left" if effect.absorbs else "", time_left(effect, beat))
    does, left = what_it_does(effect, beat), None if effect.for_scene else effect.left
    return Badge(
        effect.name, ", ".join(filter(None, reading)), does, effect.secret, effect.note, left, effect.absorbs
    )


def time_left(effect: Effect, beat: str) -> str:
    if effect.for_scene:
        return "this scene"
    return "" if effect.left is None else spoken_in_beats(effect.left, beat)


def what_it_does(effect: Effect, beat: str) -> str:
    interval = beat if effect.every == SECONDS_IN[beat] else spoken(effect.every).removeprefix("1 ")
    parts = (
        "cannot act" if effect.out else "",
        f"{effect.damage} {effect.type or 'damage'} every {interval}" if effect.damage else "",
        f"heals {effect.heal} every {interval}" if effect.heal else "",
        _protection(effect),
        *(f"{_SHIFTED.get(key, key.upper())} {amount:+}".replace("-", "−") for key, amount in effect.shifts),
        *(f"{_SHIFTED[key]} at least {figure}" for key, figure in effect.raises),
        "" if effect.rest == 1 else f"natural healing × {effect.rest}",
        "" if effect.shock else "no shock rolls",
        _what_follows(effect),
    )
    return "; ".join(filter(None, parts))


def _what_follows(effect: Effect) -> str:
    if not effect.then or "secret" in dict(effect.then.parts):
        return ""
    return "then its next stage" if effect.then.name == effect.name else f"then {effect.then.name}"


def _protection(effect: Effect) -> str:
    above, below = effect.times
    parts = (
        f"absorbs {effect.absorbs}" if effect.absorbs else "",
        f"{effect.armour} off each hit" if effect.armour else "",
        "" if above == below else f"damage × {f'{above}/{below}'.removesuffix('/1')}" if above else "immune",
    )
    limits = (
        f" ({listed(effect.against)} only)" if effect.against else "",
        f" (not {listed(effect.excepted, 'or')})" if effect.excepted else "",
    )
    return ", ".join(filter(None, parts)) + "".join(limits) if effect.protects else ""


def weapon_badge(weapon: Weapon, beat: str) -> Badge:
    harm = (
        f"{weapon.damage} {weapon.type}".strip() if weapon.damage else "",
        weapon.effect and weapon.effect.name,
    )
    parts = (
        "aerosol" if weapon.aerosol else "launched area" if weapon.launched else weapon.kind,
        f"{weapon.attacks} attacks a {beat}" if weapon.attacks > 1 else "",
        f"once in {weapon.every} {beat}s" if weapon.every > 1 else "",
        "full automatic" if weapon.burst else "",
        f"accuracy {weapon.accuracy:+}" if weapon.accuracy else "",
        "" if weapon.needs is None else f"needs {weapon.needs}",
        "" if weapon.skilled else "not skilled",
        "" if weapon.force else "no Force",
    )
    reading = " and ".join(part for part in harm if part and part != weapon.name)
    return Badge(weapon.name, reading, ", ".join(filter(None, parts)), note=weapon.note)
