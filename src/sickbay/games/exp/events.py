"""What happens to personas, and the words for it."""

from sickbay.gamekit import Event, Tone, shifts


class Damaged(Event, frozen=True):
    type = "damage"
    points: int
    kind: str
    before: int
    after: int
    hpm: int

    @property
    def tone(self) -> Tone:
        return "bad"

    def tell(self, name: str) -> str:
        damage = f"{self.points} {self.kind + ' ' if self.kind else ''}damage"
        return f"{name} takes {damage}: HPS {self.before} → {self.after} of {self.hpm}."


class Bled(Event, frozen=True):
    type = "bleeding"
    before: int
    after: int
    line: int

    @property
    def tone(self) -> Tone:
        return "bad"

    def tell(self, name: str) -> str:
        return f"{name} bleeds: HPS {self.before} → {self.after} (dead at {self.line})."


class Healed(Event, frozen=True):
    type = "healing"
    how: str
    before: int
    after: int
    hpm: int

    @property
    def tone(self) -> Tone:
        return "good"

    def tell(self, name: str) -> str:
        gain = self.after - self.before
        return f"{name} gains {gain} HPS {self.how}: {self.before} → {self.after} of {self.hpm}."


class Malfunctioned(Event, frozen=True):
    type = "malfunction"
    system: str | None
    before: dict[str, int]
    after: dict[str, int]
    peripheral: str | None
    remark: str

    @property
    def tone(self) -> Tone:
        return "bad"

    def tell(self, name: str) -> str:
        lost = f"; loses its {self.peripheral}" if self.peripheral else ""
        remark = f"; {self.remark}" if self.remark else ""
        system = self.system or "no system fails"
        return f"{name} malfunctions ({system}): {shifts(self.before, self.after)}{lost}{remark}."


class CarriedOver(Event, frozen=True):
    type = "carry-over"
    points: int
    after: int
    hpm: int

    def tell(self, name: str) -> str:
        carried = f", and {self.points} damage carries over: {self.after} left" if self.points else ""
        return f"{name} starts again at {self.hpm} HPS{carried}."


class Experienced(Event, frozen=True):
    type = "experience"
    gained: int
    exps: int
    new_level: int | None
    control_factor: int

    def tell(self, name: str) -> str:
        level = f", and reaches level {self.new_level}: control factor {self.control_factor}"
        return f"{name} gains {self.gained:,} EXPS ({self.exps:,} in all){level if self.new_level else ''}."


class CategoryChanged(Event, frozen=True):
    type = "category"
    milestone = True
    category: str
    age: str
    before: dict[str, int]
    after: dict[str, int]

    def tell(self, name: str) -> str:
        changes = shifts(self.before, self.after)
        return f"{name} becomes {self.category} at {self.age}{': ' + changes if changes else ''}."


class Located(Event, frozen=True):
    type = "location"
    family: str
    roll: int
    location: str
    side: str | None
    fell_on: str
    reachable: tuple[str, ...]
    skilled: bool

    def tell(self, name: str) -> str:
        place = f"{self.location} ({self.side})" if self.side else self.location
        shifted = f", shifted from {self.fell_on}" if self.fell_on != self.location else ""
        others = (
            f" In reach: {', '.join(self.reachable)}." if self.reachable[1:] else " Nothing else is in reach."
        )
        reach = others if self.skilled else ""
        return f"{name + ' is hit' if name else 'Location'}: {place}{shifted}.{reach}"

    def document(self) -> dict[str, object]:
        return {
            "roll": self.roll,
            "location": self.location,
            "side": self.side,
            "reachable": list(self.reachable),
        }
