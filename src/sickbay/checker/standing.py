"""What must be so after every command, whatever it was."""

import json
from collections.abc import Iterator
from itertools import chain

from sickbay import games
from sickbay.checker.table import CLUB, Table, attempt, characters, doing, move, take_in
from sickbay.core.character import ON_HER_FEET, Character
from sickbay.core.game import Game
from sickbay.library.campaign import Campaign
from sickbay.mechanics.sheets import full_sheet

_CAMPAIGNS = 6
_MOVES = 30
_FOE, _CURSE = "Qzhidden", "qzsecret"


def faults_in_the_rules(table: Table) -> Iterator[str]:
    game = table.game
    sample = take_in(Campaign.new(table.rules), "sample.csv", games.sample_party(game).encode())
    yield from (f"Its sample party earns a warning: {warning}" for warning in sample["warnings"])
    for _ in range(_CAMPAIGNS):
        campaign = table.party()
        victim = table.random.choice(characters(campaign))
        beating = [move("hit", who=victim.id, amount=table.damage(victim, 1))] * 6
        for one in chain(table.moves(campaign, _MOVES), beating):
            for event in (attempt(campaign, one, seed=table.seed()) or {}).get("events", ()):
                if "roll" in event and (label := event["roll"]["label"]) not in game.labels.rolls:
                    yield f"It rolls for {label!r}, which is not among its labels, so nobody can type it."
            for character in characters(campaign):
                with doing(f"After {one}, {character.name}'s sheet"):
                    yield from (f"After {one.command}, {fault}" for fault in _faults_in(game, character))
    with doing("A forecast"):
        _two_sides(table).forecast(fights=5, units=20, seed=0)


def _faults_in(game: Game[Character], character: Character) -> Iterator[str]:
    if (status := game.status_of(character)) not in game.statuses:
        yield f"{character.name} is {status!r}, which is not among the statuses."
        return
    if not character.death and (fatal := game.fatal_number(character)):
        yield f"{character.name} lives with {fatal}. End each change with context.settle."
    sheet = full_sheet(game, character, 0)
    for button in sheet.buttons:
        if button.command not in (command.called for command in game.commands):
            yield f"a sheet has a button for {button.command!r}, which is none of its commands."
    for bar in sheet.bars:
        if bar.value > bar.maximum:
            yield f"{character.name}'s {bar.label} is above its maximum."


def _two_sides(table: Table) -> Campaign:
    campaign = table.party()
    campaign.set(characters(campaign)[-1].id, {"side": "trial foes"})
    return campaign


def faults_in_stunning(table: Table) -> Iterator[str]:
    for status, grade in table.game.statuses.items():
        if status in ("stunned", "unconscious", "dying") and grade in ON_HER_FEET:
            yield f"{status!r} has the grade {grade!r}, so someone {status} is on her feet."
    campaign = table.party()
    for attacker in characters(campaign):
        target = next(one for one in characters(campaign) if one.id != attacker.id)
        attempt(campaign, move("apply", who=attacker.id, effect="trial daze", parts={"out": "yes"}))
        if attempt(campaign, move("attack", who=attacker.id, at=target.id), seed=0):
            yield f"{attacker.name} has an effect by which she cannot act, and attacks."
        attempt(campaign, move("clear", who=attacker.id, effect="trial daze"))


def faults_in_secrecy(table: Table) -> Iterator[str]:
    """A hidden foe joins in, and everyone else has a secret effect. Neither name may reach a player."""
    for _ in range(_CAMPAIGNS // 2):
        campaign = table.party()
        players = [one.id for one in characters(campaign)]
        campaign.set(players[-1], {"name": _FOE, "referee": "yes", "visible": "hidden"})
        foe = players.pop()
        curse = {"secret": "yes", "damage": "1d6", "every": "1d", "armour": 1}
        attempt(campaign, move("apply", who=players, effect=_CURSE, parts=curse))
        for player in players:
            attempt(campaign, move("attack", who=foe, at=player, weapon=CLUB), seed=table.seed())
        for one in table.moves(campaign, _MOVES):
            attempt(campaign, one, seed=table.seed())
        for player in players:
            with doing("A player's view"):
                said = [event["text"] for event in campaign.log(seen_by=player)["events"]]
                said += json.dumps(campaign.show(seen_by=player), indent=0).splitlines()
            for secret, what in ((_FOE, "a hidden foe"), (_CURSE, "a secret effect")):
                yield from (f"A player is told of {what}: {text!r}" for text in said if secret in text)
