"""A player takes her own turn: what she is offered, and the referee's command that her choice comes to."""

from collections.abc import Mapping, Sequence

from msgspec import Struct

from sickbay.campaign.state import State
from sickbay.commands.attacking import Attack
from sickbay.commands.declaration import Change, Parameter, options_in
from sickbay.commands.reloading import Reload
from sickbay.commands.turns import Hold, Next
from sickbay.core.character import Character
from sickbay.core.errors import Illegal, SickbayError
from sickbay.mechanics.ammunition import firing
from sickbay.mechanics.attacks import can_act
from sickbay.mechanics.gear_words import weapon_badge
from sickbay.mechanics.secrets import known_weapon


class Choices(Struct, frozen=True):
    """All of it is what she knows already."""

    mark: str  # of this turn, so that a late tap does not spend her next
    weapons: tuple[tuple[str, str], ...]  # names and labels, the one in her hand first
    targets: tuple[str, ...]  # foes first
    catches_several: bool
    can_reload: bool
    can_hold: bool
    options: tuple[Parameter, ...]  # the game's own for a whole fight, such as the range


def choices_of(id: int, state: State) -> Choices | None:
    """None unless it is her turn, and she can take it."""
    game, order, own = state.game, state.order, state.roster.by_id[id]
    if not order or order.turn != id or not can_act(game, own):
        return None
    weapons = own.weapons[::-1]
    marks = (one for one in state.characters if _is_a_mark(one, id) and one.id not in order.left)
    seen = sorted(marks, key=lambda one: not one.referee)
    return Choices(
        mark=f"{state.head.clock} {id in order.have_held}",
        weapons=tuple((one.name, str(weapon_badge(game, known_weapon(one)))) for one in weapons),
        targets=tuple(one.name for one in seen),
        catches_several=any(one.kind == "area" for one in weapons),
        can_reload=any((hers := firing(game, one)) and hers.can_reload for one in weapons),
        can_hold=id not in order.have_held,
        options=options_in(game.attacks.forecast_terms_type),
    )


def _is_a_mark(other: Character, id: int) -> bool:
    """One whom she knows only by name stays, since she cannot tell that she is dead."""
    return other.id != id and other.visible != "hidden" and (other.visible == "name" or not other.death)


def command_for(
    id: int, state: State, action: str, weapon: str, targets: Sequence[str], options: Mapping[str, object]
) -> Change:
    """A refusal from here tells only of her own things, and so may be shown to her."""
    if not (choices := choices_of(id, state)):
        raise not_her_turn()
    if action in ("hold", "pass"):
        return Hold() if action == "hold" else Next()
    own = state.roster.by_id[id]
    if action not in ("attack", "reload") or not (held := [one for one in own.weapons if one.name == weapon]):
        raise Illegal("Pick one of your weapons, and attack, reload, hold or pass.")
    state_of_it = firing(state.game, held[0])
    if action == "reload":
        if not (state_of_it and state_of_it.can_reload):
            raise Illegal(f"Your {weapon} cannot be reloaded now.")
        return Reload((id,), weapon, acted=True)
    if state_of_it and (why := state_of_it.why_unable()):
        raise Illegal(f"{own.name} {why}")
    if not targets or not set(targets) <= set(choices.targets):
        raise Illegal("Pick a target from the list.")
    if targets[1:] and held[0].kind != "area":
        raise Illegal(f"Your {weapon} takes one target. Pick just one.")
    marks = [one for one in state.characters if one.name in targets]
    aim = {"at": tuple(one.id for one in marks), "unaware": any(one.visible == "name" for one in marks)}
    command = Attack.of({"who": (id,), "weapon": weapon, "acted": True, **aim, **options})
    terms = command.with_options(state.game.attacks.terms_type, state.game)
    state.game.attacks.require_possible(held[0], terms)
    return command


def not_her_turn() -> SickbayError:
    return Illegal("That is not for you to do just now. Wait for your turn, or ask the referee.")
