"""The JSON of `show --as` and `log --as`: what a phone is shown, and no more."""

from msgspec.structs import asdict

from sickbay.campaign.players import Glimpse, PlayersLog, PlayerView, someone_in
from sickbay.core.character import Ref
from sickbay.present import documents
from sickbay.present.documents import Document

_REFEREES_KEYS = ("notes", "referee", "visible")


def own(view: PlayerView) -> Document:
    whole = documents.character(view.game, view.character, view.clock)
    whole["effects"] = _unhidden(whole["effects"])
    return {key: value for key, value in whole.items() if key not in _REFEREES_KEYS}


def _unhidden(effects: list[Document]) -> list[Document]:
    return [effect for effect in effects if not effect.pop("secret")]


def glimpse(seen: Glimpse) -> Document:
    document: Document = {"name": seen.name} | ({"status": seen.status} if seen.status else {})
    for bar in seen.bars:
        key = bar.label.lower()
        document |= {"condition": seen.condition, key: bar.value, f"{key}_max": bar.maximum}
    if seen.effects:
        document["effects"] = [
            {"name": one.name, "seconds_left": one.seconds_left, "absorbs": one.absorbs, "does": one.does}
            for one in seen.effects
        ]
    return document


def shown(view: PlayerView, who: Ref | None, *, exact: bool) -> Document:
    if who is None:
        return campaign(view)
    other = someone_in(view, who, exact=exact)
    return glimpse(other) if other else own(view)


def campaign(view: PlayerView) -> Document:
    """It has no revision, which would count the referee's secret commands."""
    return {
        "clock_seconds": view.clock,
        "characters": [own(view), *map(glimpse, view.others)],
        "order": list(view.turns.order) if view.turns else [],
        "turn": view.turns and view.turns.turn,
        "holding": list(view.turns.holding) if view.turns else [],
        "questions": [documents.question(asked) for asked in view.questions],
        "waiting": [
            {
                "told": [line.text for line in pause.told],
                "answer": pause.typed and asdict(pause.typed),
                "for": list(pause.waiting_for),
            }
            for pause in view.pauses
        ],
    }


def log(page: PlayersLog) -> Document:
    events = [documents.event(record) for records in reversed(page.commands) for record in records]
    return {"events": events, "earlier": page.earlier}
