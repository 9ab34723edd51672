"""All that a game needs of Sickbay, and the only module of ours that it imports. Every name is a promise."""

from typing import Any

from sickbay.commands.declaration import Change, Option, Query
from sickbay.commands.draft import Draft
from sickbay.commands.growing import with_gear_in_step
from sickbay.commands.report import Figure, Kept, Report
from sickbay.core.amounts import parse_dice, repeated
from sickbay.core.asking import Choice, Labels, Roll, Target, at_least, at_most, one_of
from sickbay.core.character import SCENE_LENGTH, Character, Ref, Status, Statuses, later, stunned_if_out
from sickbay.core.common_fields import AGES
from sickbay.core.context import Context
from sickbay.core.dice import Dice, Throw, d
from sickbay.core.durations import (
    DAY,
    HOUR,
    MINUTE,
    SECONDS_IN,
    WEEK,
    YEAR,
    Seconds,
    soonest,
    spoken,
    until_next,
)
from sickbay.core.effect import Effect, figures_of, rest_multiplier, shift_of
from sickbay.core.errors import BadFields, Illegal, Malformed, OverLimit
from sickbay.core.events import (
    Advised,
    Altered,
    Event,
    Hinted,
    Noted,
    Rolled,
    Tone,
    Treated,
    Unhelped,
    Warned,
)
from sickbay.core.fields import Field, Values, flag, number, optional, picked, read_list, whole, yes_or_no
from sickbay.core.game import Game
from sickbay.core.parts.fighting import AMMO, REST, Attacks, EffectKey, Effects, Initiative, shift
from sickbay.core.parts.files import Files, Paper
from sickbay.core.parts.health import Aim, Attempt, Drains, Locations, NonLethal, Saves, Treatments, Wounds
from sickbay.core.parts.keys import Keys
from sickbay.core.parts.odds import Chances, FastOdds, Lifespan, Saving
from sickbay.core.parts.part import Part
from sickbay.core.parts.time import AgeAdjustment, Ageing, Time
from sickbay.core.rows import Batch, Importer, Row
from sickbay.core.scores import marked_scores, shared_out
from sickbay.core.sheet import Bar, BodyPart, Button, Prospects, Sheet, Table
from sickbay.core.specs import gear_cell
from sickbay.core.weapon import Fumble, Harm, Terms, Weapon
from sickbay.core.words import count, fold, listed, quoted, shifts
from sickbay.mechanics.blows import least_blow
from sickbay.mechanics.catalogue import look_up
from sickbay.mechanics.events import Ended

__all__ = [  # noqa: RUF022 (grouped as in the reference)
    # A game and its character
    "Game", "Character", "Status", "Statuses", "stunned_if_out", "Bar", "Sheet", "Button", "Prospects",
    "Table", "BodyPart",
    # Its parts
    "Part", "Keys", "Wounds", "Saves", "Drains", "NonLethal", "Treatments", "Attempt", "Locations", "Aim",
    "Effects", "Attacks", "Initiative", "Time", "Ageing", "AgeAdjustment", "Files", "Paper", "FastOdds",
    "Chances", "Saving", "Lifespan", "Importer", "Batch", "Row", "look_up", "gear_cell",
    # Rolling and choosing
    "Context", "Dice", "Throw", "d", "parse_dice", "repeated", "Labels", "Roll", "Target", "at_least",
    "at_most", "Choice", "one_of",
    # Telling
    "Event", "Tone", "Noted", "Advised", "Warned", "Hinted", "Altered", "Rolled", "Treated", "Unhelped",
    "Ended", "count", "listed", "quoted", "shifts", "fold", "Illegal", "Malformed", "OverLimit",
    "BadFields",
    # Keys
    "Field", "Values", "number", "yes_or_no", "picked", "whole", "flag", "optional", "AGES",
    "read_list", "marked_scores", "shared_out",
    # Effects and weapons
    "Effect", "shift_of", "figures_of", "rest_multiplier", "EffectKey", "shift", "REST", "Weapon", "Terms",
    "Harm", "Fumble", "AMMO", "least_blow",
    # Time
    "Seconds", "SECONDS_IN", "MINUTE", "HOUR", "DAY", "WEEK", "YEAR", "soonest", "until_next", "spoken",
    "later", "SCENE_LENGTH",
    # Commands of its own
    "Change", "Query", "Option", "Ref", "Draft", "Report", "Figure", "Kept", "with_gear_in_step",
    # Checking it
    "check",
]  # fmt: skip


def check(rules: str | type[Game[Any]], *, seed: int = 0) -> list[str]:
    """Play a game, given by its class or its rule set's name, and return the faults found in it."""
    from sickbay.checker import verdicts  # which stands above all else, and is not for every start-up

    return [fault for _, faults in verdicts(rules, seed) for fault in faults]
