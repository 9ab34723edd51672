"""The files that EXP's referees have. Their readers are imported only when there is a file to read."""

from sickbay.gamekit import Files, Importer, Row
from sickbay.games.exp.persona import Persona
from sickbay.games.exp.time import stages


class ExpFiles(Files[Persona]):
    doubt_about_age = staticmethod(stages.doubt_about_age)

    def importers(self) -> tuple[Importer, ...]:
        from sickbay.games.exp.importers import generator, prerolls

        return generator.importer(self.game), prerolls.importer(self.game)

    def with_gear_from_notes(self, row: Row) -> Row:
        from sickbay.games.exp.importers.gear_columns import with_gear

        return with_gear(self.game, row)
