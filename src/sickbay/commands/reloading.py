"""The `reload` command."""

from typing import Annotated

from sickbay.commands import turns
from sickbay.commands.attacking import Acted, WithWeapon, pass_after
from sickbay.commands.declaration import Change, Option, Refs
from sickbay.commands.draft import Draft, names_of
from sickbay.commands.gear import held
from sickbay.core.character import Character
from sickbay.core.errors import Illegal
from sickbay.core.events import Noted
from sickbay.core.weapon import Weapon
from sickbay.mechanics import ammunition, attacks
from sickbay.mechanics.ammunition import Firing


class Reload(Change, frozen=True):
    """Fill a weapon from a spare, and clear a jam. It takes her turn, and needs the house rule ammo=on.

    Those of a group who cannot reload are passed over.
    """

    called = "reload"
    section = "Attacks and turns"
    examples = ("reload Tabitha --next", 'reload "Guard*"')

    who: Refs
    weapon: WithWeapon = None
    next: Annotated[bool, Option("Then pass the turn, past everyone who reloaded.")] = False
    acted: Acted = False

    def run(self, draft: Draft[Character]) -> None:
        if "ammo" not in draft.game.house:
            raise Illegal(f"{draft.game.title} does not count ammunition, so there is nothing to reload.")
        if not ammunition.is_counted(draft.game):
            raise Illegal(f"{ammunition.NOT_COUNTED}.")
        if self.next or self.acted:
            turns.the_order(draft)
        everyone = draft.targets(self.who)
        reasons = {one.id: why for one in everyone if (why := self._why_not(one, draft))}
        if not (able := [one for one in everyone if one.id not in reasons]):
            raise Illegal(f"{everyone[0].name} {reasons[everyone[0].id]}.")
        if reasons:
            idle = names_of([one for one in everyone if one.id in reasons])
            draft.caution(f"Passed over, with no reloading to do: {idle}")
        draft.title = f"reload for {names_of(able)}"
        for one in able:
            (firing := Firing(draft.game, self._weapon_of(one, draft))).reload()
            draft.put(ammunition.holding(one, firing.weapon))
            state = ammunition.shots_in_words(firing.weapon) or "it is clear"
            draft.context.log(one, Noted, f"reloads her {firing.weapon.name}: {state}")
        if self.next:
            pass_after(able, draft)
        elif self.acted:
            turns.use_their_turns(able, draft)

    def _weapon_of(self, one: Character, draft: Draft[Character]) -> Weapon:
        return (
            held(self.weapon, "weapon", [(one, one.weapons)], draft)[0][1] if self.weapon else one.weapons[-1]
        )

    def _why_not(self, one: Character, draft: Draft[Character]) -> str | None:
        if reason := attacks.why_no_attack(draft.game, one):
            return f"{reason}, and cannot reload"
        if Firing(draft.game, weapon := self._weapon_of(one, draft)).can_reload:
            return None
        if weapon.daily or not weapon.magazine:
            return f"has {weapon.name}, which {'returns with rest' if weapon.daily else 'has no magazine'}"
        return f"has {'a full' if weapon.shots == weapon.magazine else 'no spare for her'} {weapon.name}"
