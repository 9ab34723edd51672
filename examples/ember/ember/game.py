"""Ember, as Sickbay sees it."""

from msgspec.structs import replace

from ember import fight, flame
from ember.keeper import FIELDS, Keeper
from ember.kindle import Kindle
from ember.rest import Rest
from sickbay.gamekit import Bar, Button, Context, Game, Labels, Sheet, Throw


class Ember(Game[Keeper]):
    title = "Ember"
    character_type = Keeper
    own_fields = FIELDS
    statuses = {"bright": "well", "dim": "hurt", "snuffed": "down", "dead": "dead"}  # noqa: RUF012
    labels = Labels(players_rolls=("gutter",), players_choices=("yield",))
    parts = (Rest, fight.Blows, fight.Aiming, fight.Brightest)
    commands = (Kindle,)

    def status(self, keeper: Keeper) -> str:
        if keeper.snuffed:
            return "snuffed"
        return "bright" if keeper.flame == keeper.flame_max else "dim"

    def fatal_number(self, keeper: Keeper) -> str | None:
        return "flame at 0" if keeper.flame == 0 else None

    def bars(self, keeper: Keeper) -> tuple[Bar, ...]:
        return (Bar("Flame", keeper.flame, keeper.flame_max),)

    def hit(self, keeper: Keeper, damage: Throw, kind: str, context: Context) -> Keeper:
        return flame.gutter(keeper, damage.total, context)

    def heal(self, keeper: Keeper, points: int, context: Context) -> Keeper:
        return flame.feed(keeper, points, context)

    def sheet(self, keeper: Keeper, plain: Sheet) -> Sheet:
        return replace(plain, buttons=(Button("kindle", "Kindle"),))
