"""Rows from any kind of file become characters here, all or none."""

from collections.abc import Iterator
from contextlib import nullcontext, suppress

from msgspec.structs import replace

from sickbay.commands.bestiary import KeptDice, in_the_bestiary
from sickbay.commands.declaration import Change
from sickbay.commands.draft import Draft
from sickbay.commands.enlisting import differences, enlist, override
from sickbay.commands.equipping import gear_lost
from sickbay.core import limits
from sickbay.core.amounts import has_dice
from sickbay.core.asking import Unanswered
from sickbay.core.character import Character
from sickbay.core.errors import BadFields, FaultsInFiles, Malformed, OverLimit, SickbayError
from sickbay.core.events import Advised, Rolled, Warned
from sickbay.core.fields import Field, Values, read_fields, read_name, written
from sickbay.core.game import Game
from sickbay.core.rows import Row
from sickbay.core.specs import read_specs
from sickbay.core.words import count, listed, name_key, quoted
from sickbay.mechanics.catalogue import slug
from sickbay.mechanics.keying import values_of

_MOST_FAULTS_TOLD = 500


class Import(Change, frozen=True):
    """It declares no parameters: each front end gets at the files its own way, and hands over the rows."""

    called = "import"
    secret = True
    told_as = "arrivals"

    rows: tuple[Row, ...]
    faults: tuple[str, ...] = ()  # found in reading the files, to be told with those found here
    remarks: tuple[str, ...] = ()
    update: bool = False
    bestiary: bool = False
    creatures: tuple[Row, ...] = ()  # for the bestiary, while the rows go to the roster
    is_typed: bool = False  # so that gear which cannot be made out is refused, and not noted

    def run(self, draft: Draft[Character]) -> None:
        draft.title = f"import {count(len(self.rows), 'creature' if self.bestiary else 'character')}"
        with in_the_bestiary(draft) if self.bestiary else nullcontext(draft) as taking:
            self._take_all(taking)
        if self.creatures:
            with in_the_bestiary(draft) as pen:
                Import(self.creatures, bestiary=True)._take_all(pen)

    def _take_all(self, draft: Draft[Character]) -> None:
        if len(self.rows) > limits.ROSTER:
            raise OverLimit(f"A roster holds at most {limits.ROSTER:,} characters. Import fewer.")
        faults, is_done = list(self.faults), False
        first_seen: dict[str | int, str] = {}
        with suppress(Unanswered):  # faults are told before anyone is asked to roll
            draft.context.each(self.rows, lambda row: faults.extend(self._take(row, first_seen, draft)))
            is_done = True
        if faults:
            raise _refusal(
                faults, clashes=not self.update and any(isinstance(key, int) for key in first_seen)
            )
        for remark in self.remarks if is_done else ():
            draft.context.log(None, Warned, remark)

    def _take(self, row: Row, first_seen: dict[str | int, str], draft: Draft[Character]) -> list[str]:
        """`first_seen` has the row of each newcomer by her name, and of each known character by her id."""
        if draft.progress:
            draft.progress()
        faults = {}
        try:
            name = read_name(row.cells.get("name", ""))
            known = draft.roster.named(name) if name_key(name) not in first_seen else None
            first = first_seen.setdefault(known.id if known else name_key(name), row.source)
            if first is not row.source:
                raise Malformed(f"{name} is also in {first}. Rename one, or leave it out.")
            if known and not self.update:
                where = "in the bestiary" if self.bestiary else "on the roster"
                raise Malformed(f"{name} is already {where}. Rename her, or update from the file.")
        except SickbayError as fault:
            faults["name"] = str(fault)
            name, known = f"\0{draft.last_id}", None  # a stand-in, so that the row's other faults are found
        try:
            character = self._put(name, known, row, draft)
        except BadFields as fault:
            faults |= fault.faults
        else:
            _warn(character, row, draft)
        return [row.fault(key, message) for key, message in faults.items()]

    def _put(self, name: str, known: Character | None, row: Row, draft: Draft[Character]) -> Character:
        if known and self.bestiary and (self.is_typed or known.template or _has_dice(row, draft)):
            draft.remove(known)
            return self._add(known.name, _over(known, row, draft), draft)
        return _update(draft.find(known.id), row, draft) if known else self._add(name, row, draft)

    def _add(self, name: str, row: Row, draft: Draft[Character]) -> Character:
        """A creature for whom anything is rolled keeps her cells, so that each copy can roll again."""
        pairs, exported = tuple(_cells(row, "", draft).items()), _is_exported(row, draft)
        referee, first = (
            (self.bestiary or row.is_referees) and "referee" not in row.cells,
            len(draft.context.entries),
        )
        character = enlist(
            draft,
            name,
            pairs,
            referee=referee,
            exported=exported,
            if_dead=row.if_dead,
            from_a_file=not self.is_typed,
        )
        events = (entry.event for entry in draft.context.entries[first:])
        rolled = dict.fromkeys(
            event.roll.stake.removeprefix("for ") for event in events if isinstance(event, Rolled)
        )
        if rolled and self.bestiary:
            draft.put(character := replace(character, template=pairs))
            draft.context.log(
                character, KeptDice, f"keeps her dice for {listed(rolled)}, and each copy rolls them"
            )
        elif rolled:
            draft.context.log(character, Advised, f"has had dice rolled for {listed(rolled)}")
        return character


def kept_creature(name: str, cells: dict[str, str], pen: Draft[Character]) -> Character:
    """A new one, or one of the bestiary with these cells in place of hers."""
    typed = Import((), bestiary=True, is_typed=True)
    return typed._put(name, pen.roster.named(name), Row("", cells, {}), pen)


def _has_dice(row: Row, draft: Draft[Character]) -> bool:
    return any(draft.game.fields[key].rollable and has_dice(text) for key, text in row.cells.items())


def _over(creature: Character, row: Row, draft: Draft[Character]) -> Row:
    """The row, with the creature's own cells for whatever it leaves out."""
    game, fields = draft.game, draft.game.fields
    own = creature.template or tuple(
        (key, written(value)) for key, value in values_of(game, creature).items()
    )
    replaced = {*row.cells, *(fields[key].out_of for key in row.cells if "/" in row.cells[key])}
    replaced |= {
        one for key in row.cells for score in fields[key].stands_for for one in (score, fields[score].out_of)
    }
    kept = {key: text for key, text in own if text and replaced.isdisjoint((key, fields[key].out_of))}
    return replace(
        row, cells={key: text for key, text in (kept | row.cells).items() if text and key != "name"}
    )


def _is_exported(row: Row, draft: Draft[Character]) -> bool:
    return row.stated_status.lower() in draft.game.statuses


def _cells(row: Row, notes: str, draft: Draft[Character]) -> dict[str, str]:
    """A Status column that holds no status is one more that goes to the notes."""
    cells = {key: text for key, text in row.cells.items() if key != "name"}
    status = [("Status", row.stated_status)] if row.stated_status and not _is_exported(row, draft) else []
    if loose := [*row.loose_notes, *status]:
        cells["notes"] = _with_lines(cells.get("notes", notes), loose)
    return cells


def _with_lines(notes: str, loose: list[tuple[str, str]]) -> str:
    """Each cell as a line of the notes. It takes the place of an earlier import's line for its heading."""
    earlier, added = notes.split("\n") if notes else [], []
    headings = [heading for heading, _ in loose]
    for heading, cell in loose:
        line = f"{heading}: {cell}" if heading else cell
        if f"\n{line}\n" in f"\n{notes}\n":
            continue
        places = [at for at, old in enumerate(earlier) if heading and old.startswith(f"{heading}: ")]
        if len(places) == headings.count(heading) == 1:
            earlier[places[0]] = line
        else:
            added.append(line)
    return "\n".join([*earlier, *added])


def _update(before: Character, row: Row, draft: Draft[Character]) -> Character:
    game, cells, exported = draft.game, _cells(row, before.notes, draft), _is_exported(row, draft)
    values = read_fields(game.fields, cells.items(), exported=exported)
    after = override(draft, before, values, exported=exported, from_a_file=True, adds_gear=row.adds_gear)
    for doubt in (
        *_doubts_about_scores(game, before, after, values),
        *_doubts_about_the_rest(before, after, row),
    ):
        draft.context.log(after, Warned, doubt)
    return after


def _doubts_about_scores(
    game: Game[Character], before: Character, after: Character, given: Values
) -> Iterator[str]:
    fields, was, now = game.fields, values_of(game, before), values_of(game, after)
    lowered = [key for key in was if not fields[key].out_of and _is_lower(now.get(key), was[key])]
    if wound_back := differences(game, {key: was[key] for key in lowered}, now):
        yield f"is wound back by the file: {wound_back}. If play gave her more, undo"
    if unsure := [key for key in given if _may_be_a_maximum(fields[key], given) and now[key] != was[key]]:
        scores = listed(f"{fields[key].label} {now[key]}" for key in unsure)
        yield f"has {scores} from the file, with no change of maximum. For that, write one like 6/6"


def _doubts_about_the_rest(before: Character, after: Character, row: Row) -> Iterator[str]:
    if row.adds_gear and (armour := _armour_not_in(row.cells.get("effects", ""), before)):
        yield f"still has {listed(armour)}, which the file lacks. If she has taken that off, clear it"
    if gone := gear_lost(before, after):
        yield f"loses {listed(gone)}, which the file lacks. To get that back, undo"
    if lost := [line for line in before.notes.split("\n") if line not in after.notes]:
        what = quoted(lost[0]) + (f" and {count(len(lost) - 1, 'more line')}" if lost[1:] else "")
        yield f"has the file's notes in place of {what}. To get that back, undo"


def _may_be_a_maximum(field: Field, values: Values) -> bool:
    """A column of STR gave a newcomer her maximum too, so someone who corrects it may mean that."""
    return field.out_of == f"{field.key}_max" and field.out_of not in values


def _armour_not_in(cell: str, character: Character) -> list[str]:
    named = {slug(spec.name) for spec in read_specs(cell)}
    worn = (one for one in character.effects if one.armour and one.left is None)
    return [one.name for one in worn if slug(one.name) not in named]


def _is_lower(now: object, was: object) -> bool:
    if isinstance(was, bool) or not isinstance(was, int | float) or not isinstance(now, int | float):
        return False
    return now < was


def _warn(character: Character, row: Row, draft: Draft[Character]) -> None:
    for warning in row.warnings:
        draft.context.log(character, Warned, warning)
    if row.stated_category and (doubt := draft.game.files.doubt_about_age(character, row.stated_category)):
        draft.context.log(character, Warned, doubt)
    stated, status = row.stated_status.lower(), draft.game.status_of(character)
    if _is_exported(row, draft) and stated != status:
        draft.context.log(character, Warned, f"is {status} by the numbers, though the file says {stated}")


def _refusal(faults: list[str], *, clashes: bool) -> Malformed:
    lines = [f"Nothing was imported. Mend {count(len(faults), 'fault')} and try again:"]
    lines += faults[:_MOST_FAULTS_TOLD]
    if len(faults) > _MOST_FAULTS_TOLD:
        lines.append(f"… and {len(faults) - _MOST_FAULTS_TOLD:,} more.")
    message = "\n  ".join(lines)
    flag = "\nTo update those who are already there, give --update." if clashes else ""
    return FaultsInFiles(message + flag, on_page=message)
