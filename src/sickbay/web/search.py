"""What a few typed letters mean in a catalogue. The list and Enter both ask here, so they agree."""

import re
from collections.abc import Sequence

from msgspec import Struct

from sickbay.core.character import Character
from sickbay.core.fields import Pairs
from sickbay.core.game import Game
from sickbay.core.specs import read_spec
from sickbay.mechanics.catalogue import Entry, slug
from sickbay.mechanics.entry_words import numbers_asked_in

_MAIN_PARTS = ("intensity", "absorbs", "armour", "damage", "heal")
_ENDS_IN_AN_AMOUNT = re.compile(r"(.+) (\+?\d[\dd+-]*)%?")
_WORDS_FOR_COVER = ("take-cover", "behind-cover", "half-cover", "in-cover")
_DEGREES_OF_COVER = {
    "no-cover": ("0", "leave-cover", "in-the-open"),
    "quarter-cover": ("25",),
    "three-quarters-cover": ("75", "three-quarter-cover"),
    "full-cover": ("100", "total-cover"),
}
_OUT, _UNTIL_CLEARED = (("out", "yes"),), "She cannot act until it is cleared."

# What an everyday word means in any game whose catalogue has nothing of that name.
EVERYDAY = (
    Entry("stunned", (*_OUT, ("for", "scene")), about="She cannot act.", everyday=("stun",)),
    Entry("asleep", _OUT, about=_UNTIL_CLEARED),
    Entry("paralysed", _OUT, about=_UNTIL_CLEARED, everyday=("paralyzed",)),
    Entry("unconscious", _OUT, about=_UNTIL_CLEARED, everyday=("knocked-out",)),
    Entry(
        "antidote",
        (("cures", "poison"),),
        about="It ends any poison.",
        everyday=("cure", "cure-poison", "antitoxin"),
    ),
    Entry("extinguish", (("cures", "fire"),), about="It puts out any fire.", everyday=("put-out", "douse")),
    Entry("armour", (("armour", "1"),), about="It takes so much off each hit.", everyday=("armor",)),
)


def positions(game: Game[Character]) -> list[Entry]:
    """Such as cover, which is her own key and no effect, but is looked for here."""
    about = "Where she stands, until it is changed or the scene ends. 0 takes it away."
    degrees = [
        Entry(name, numbers=(("cover", share),), about=about, everyday=tuple(words))
        for name, (share, *words) in _DEGREES_OF_COVER.items()
    ]
    own = [
        Entry(
            one.key,
            numbers=((one.key, one.example),),
            about=about,
            everyday=_WORDS_FOR_COVER * (one.key == "cover"),
        )
        for one in game.own_fields
        if one.group == "Position"
    ]
    return own + degrees * any(one.name == "cover" for one in own)


class Found(Struct, frozen=True):
    entries: list[Entry]  # the likeliest first
    chosen: Entry | None
    as_typed: Entry | None  # a new one under the very name typed, if the catalogue has none so called
    pairs: Pairs
    fault: str = ""  # why the chosen one cannot be given as typed
    tags_fault: str = ""  # why it cannot, if it is an effect and gets no part


def search(entries: Sequence[Entry], typed: str, picked: str = "") -> Found:
    """Keys may follow the letters, as in the terminal. A bare amount, as in "poi 12", is the main number."""
    spec, amount = read_spec(typed), ""
    name, named = spec.name, _by_name(entries, spec.name)
    is_new = name and not (named and slug(name) in (slug(named[0].name), *named[0].aliases))
    split = _ENDS_IN_AN_AMOUNT.fullmatch(name) if is_new else None
    if split and (alike := _by_name(entries, split[1])):
        named, amount = (
            [one for one in alike if _meanings(one, split[2]) or is_called(one, split[1])] or alike,
            split[2],
        )
    as_typed = Entry(name) if is_new else None
    # One that guards against the word, or only mentions it, is never what Enter alone would give.
    guarding = [one for one in named if as_typed and _guards_against(one, name)]
    mentioning = [one for one in entries if name and slug(name) in slug(one.about) and one not in named]
    listed = [
        *(one for one in named if one not in guarding),
        *filter(None, [as_typed]),
        *guarding,
        *mentioning,
    ]
    chosen = next((one for one in listed if one.name == picked), listed[0] if name else None)
    if split and chosen is as_typed and not spec.pairs:
        doubt = f"A plain tag has no number for {split[2]} to be. Give {split[1]} a part, or make your own."
        return Found(listed, chosen, as_typed, (), tags_fault=doubt)
    if not (chosen and amount and chosen in named):
        return Found(listed, chosen, as_typed, spec.pairs)
    match [key for key in _meanings(chosen, amount) if key not in dict(spec.pairs)]:
        case [key]:
            return Found(listed, chosen, as_typed, ((key, as_meant(chosen, key, amount)), *spec.pairs))
        case []:
            fault = f"{chosen.name} has no number for {amount} to be. Leave that out, or make your own."
        case _:
            fault = f"{chosen.name} has several numbers that {amount} could be. Give it in its box instead."
    return Found(listed, chosen, as_typed, spec.pairs, fault)


def _guards_against(entry: Entry, name: str) -> bool:
    is_protection = "against" in dict(entry.parts) and not is_called(entry, name)
    return is_protection and slug(name) in slug(entry.name).split("-")[1:]


def is_called(entry: Entry, name: str) -> bool:
    return slug(name) in (slug(entry.name), *entry.aliases, *entry.everyday)


def _by_name(entries: Sequence[Entry], name: str) -> list[Entry]:
    if not (wanted := slug(name)):
        return list(entries)

    def likeness(entry: Entry) -> tuple[bool, ...]:
        own = slug(entry.name)
        return (
            own == wanted,
            wanted in entry.everyday,
            wanted in entry.aliases,
            own.startswith(wanted),
            all(f"-{word}" in f"-{own}" for word in wanted.split("-")),
            any(alias.startswith(wanted) for alias in (*entry.aliases, *entry.everyday)),
        )

    alike = (entry for entry in entries if any(likeness(entry)))
    return sorted(alike, key=lambda one: (likeness(one)[:4], one.is_kept, -len(one.name)), reverse=True)


def _meanings(entry: Entry, amount: str) -> list[str]:
    """The keys that a bare amount may be for: its main one, and any that its note asks for."""
    parts = dict(entry.parts)
    numbers = (key for key, text in entry.numbers if "{" not in text)  # the others follow from her scores
    main = [*numbers, *(key for key in _MAIN_PARTS if key in parts)][:1]
    if amount.isdigit() and "magazine" in parts:
        main.append("shots")
    elif amount.isdigit() and "shots" in parts:
        main = ["shots"]  # so that "grenade 3" is three of them
    return [*dict.fromkeys((*main, *numbers_asked_in(entry.note)))]


def as_meant(entry: Entry, key: str, text: str) -> str:
    """Where the entry's own figure is a plus, so is one that is given in its place."""
    is_a_plus = dict(entry.parts).get(key, "").startswith("+") and text[:1].isdigit()
    return f"+{text}" if is_a_plus else text
