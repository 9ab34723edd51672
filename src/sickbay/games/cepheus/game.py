"""Cepheus Engine as the campaign sees it. Each part is beside its rules."""

from collections.abc import Hashable
from typing import ClassVar

from msgspec.structs import replace

from sickbay.gamekit import (
    AMMO,
    Bar,
    Context,
    FastOdds,
    Files,
    Game,
    Importer,
    Labels,
    Lifespan,
    Paper,
    Row,
    Sheet,
    Table,
    Throw,
)
from sickbay.games.cepheus import ageing, attacks, checks, damage, effects, fields, healing, person, timers
from sickbay.games.cepheus.person import CHARACTERISTICS, PHYSICAL, Person, dm


class CepheusOdds(FastOdds[Person]):
    def lifespan(self, character: Person, seconds: int) -> Lifespan:
        return ageing.lifespan(character, seconds)

    def apart_from_wounds(self, one: Person) -> Hashable:
        return one.cover, one.effects, one.fatigued, tuple(dm(one, name) for name in CHARACTERISTICS)


class CepheusFiles(Files[Person]):
    def importers(self) -> tuple[Importer, ...]:
        from sickbay.games.cepheus.importers import twodsix, universal

        return twodsix.importer(self.game), universal.importer(self.game)

    def with_gear_from_notes(self, row: Row) -> Row:
        from sickbay.games.cepheus.importers.equipment import with_equipment

        return with_equipment(self.game, row)


class CepheusPaper(Paper[Person]):
    def targets(self, one: Person) -> Table:
        dms = tuple(f"{dm(one, name):+}".replace("-", "−") for name in CHARACTERISTICS)
        return Table(
            "", ("", *CHARACTERISTICS), (("DM now", *dms),), "A DM is the score ÷ 3, rounded down, − 2."
        )

    def reference_tables(self) -> tuple[Table, ...]:
        from sickbay.games.cepheus.reference_tables import reference_tables

        return reference_tables()


class Cepheus(Game[Person]):
    title = "Cepheus Engine"
    character_type = Person
    own_fields = fields.OWN_FIELDS
    statuses = person.STATUSES
    labels = Labels(
        players_rolls=("recovery", "task", "ageing"), players_choices=("assign", "recover", "lose")
    )
    house_rules: ClassVar = {AMMO: "off"}
    parts = (
        *(
            fields.CepheusKeys,
            damage.CepheusWounds,
            damage.CepheusDrains,
            checks.CepheusSaves,
            healing.Medicine,
        ),
        *(effects.CepheusEffects, attacks.CepheusAttacks, attacks.CepheusInitiative),
        *(timers.CepheusTime, ageing.CepheusAgeing, CepheusOdds, CepheusFiles, CepheusPaper),
    )

    status = staticmethod(person.status)
    fatal_number = staticmethod(person.fatal_number)

    def bars(self, character: Person) -> tuple[Bar, ...]:
        return tuple(map(Bar, PHYSICAL, character.body, character.body_max))

    def hit(self, character: Person, blow: Throw, kind: str, context: Context) -> Person:
        return damage.hit(character, blow.total, kind, self.wounds.names_of(kind), context)

    def heal(self, character: Person, points: int, context: Context) -> Person:
        return healing.recover(character, points, "from aid", context)

    def sheet(self, character: Person, plain: Sheet) -> Sheet:
        skills = [f"{name}-{level}" for name, level in character.skills]
        best = sorted(zip(character.skills, skills, strict=True), key=lambda pair: -pair[0][1])[:2]
        tags = {
            "fatigued": character.fatigued,
            f"cover {character.cover}%": character.cover,
            "hospital": character.hospital,
            f"care {character.care}": character.care is not None,
            "anagathics": character.anagathics_for is not None,
        }
        return replace(
            plain,
            description=", ".join(words for _, words in best),
            attributes=tuple(fields.shown_scores(character).items()),
            facts=(*plain.facts, *[("Skills", ", ".join(skills))] * bool(skills)),
            tags=tuple(tag for tag, applies in tags.items() if applies and not character.death),
        )
