"""A mob's attacks in one line."""

from collections.abc import Sequence

from sickbay.commands.draft import Draft
from sickbay.commands.turns import mob_names
from sickbay.core.character import ON_HER_FEET, Character
from sickbay.core.events import Died, Entry, Event, Foregone, Hinted, Rolled, StatusChanged, Tone
from sickbay.core.game import Game
from sickbay.core.parts.fighting import ATTACK
from sickbay.core.words import count, shifts
from sickbay.mechanics.attacks import Attacked


class Volley(Event, frozen=True):
    """What a whole mob's attacks came to."""

    type = "volley"
    for_players = False
    attackers: str
    hits: int
    rolls: int
    results: tuple[str, ...]
    worst: Tone

    @property
    def tone(self) -> Tone:
        return self.worst

    def tell(self, name: str) -> str:
        score = f": {self.hits} of {count(self.rolls, 'roll')} hit" if self.rolls else ""
        return ". ".join([f"{self.attackers} attack{score}", *self.results]) + "."


def volley(
    attackers: Sequence[Character],
    targets: Sequence[Character],
    entries: list[Entry],
    draft: Draft[Character],
) -> Volley:
    game, now = draft.game, [draft.latest(target.id) for target in targets]
    rolls = [event for entry in entries if (event := _roll_in(entry, ATTACK))]
    grades = {game.grade(after) for before, after in zip(targets, now, strict=True) if before != after}
    return Volley(
        mob_names(attackers),
        sum(bool(roll.passed) for roll in rolls),
        len(rolls),
        tuple(_what_became_of(game, before, after) for before, after in zip(targets, now, strict=True)),
        "grave" if grades & {"dead", "critical"} else "bad" if grades else "plain",
    )


def _roll_in(entry: Entry, label: str) -> Rolled | None:
    return entry.event if isinstance(entry.event, Rolled) and entry.event.roll.label == label else None


def _is_a_save_or_a_mishap(event: Event) -> bool:
    if isinstance(event, Rolled | Foregone) and event.roll.label == "save":
        return True
    return event.is_fumble if isinstance(event, Rolled) else event.type == "ammunition"


def worth_telling(entries: Sequence[Entry]) -> set[int]:
    """By their places: each blow that felled someone, from its roll on; each save; and any fumble."""
    places, blow_began, hints = set[int](), 0, set[Event]()
    for at, entry in enumerate(entries):
        event = entry.event
        if isinstance(event, Attacked) or _roll_in(entry, ATTACK):
            blow_began = at
        if isinstance(event, Died) or (
            isinstance(event, StatusChanged) and event.statuses[event.after] not in ON_HER_FEET
        ):
            places.update(range(blow_began, at + 1))
        elif _is_a_save_or_a_mishap(event):
            places.add(at)
        elif isinstance(event, Hinted) and event not in hints:
            hints.add(event)
            places.add(at)
    return places


def _what_became_of(game: Game[Character], before: Character, after: Character) -> str:
    def numbers(character: Character) -> dict[str, int]:
        pools = {effect.name: 0 for effect in before.effects if effect.absorbs}
        pools |= {effect.name: effect.absorbs for effect in character.effects if effect.absorbs}
        return pools | {bar.label: bar.value for bar in game.bars(character)}

    changes = shifts(numbers(before), numbers(after))
    if before == after:
        return f"{after.name} takes no harm"
    return f"{after.name} is {game.status_of(after)}" + (f" ({changes})" if changes else "")
