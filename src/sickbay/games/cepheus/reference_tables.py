"""The referee's screen, drawn from the tables that the rules use."""

from sickbay.gamekit import Table, listed
from sickbay.games.cepheus.ageing import FIRST_ROLL, LOSSES, TERM
from sickbay.games.cepheus.attacks import BURSTS, COVER, EFFECT_PAST_ARMOUR
from sickbay.games.cepheus.checks import UNSKILLED
from sickbay.games.cepheus.healing import CARE_ALONE, ON_HERSELF
from sickbay.games.cepheus.person import FATIGUE_DM, TARGET, modifier
from sickbay.games.cepheus.ranges import BANDS, DIFFICULTIES


def _signed(dm: int | None) -> str:
    return "–" if dm is None else f"{dm:+}".replace("-", "−")


def reference_tables() -> tuple[Table, ...]:
    return _attacks(), _damage(), _ranges(), _cover(), _bursts(), _healing(), _ageing(), _modifiers()


def _attacks() -> Table:
    rows = (
        ("Initiative", "2D6 + DEX DM, once. A tie goes to the higher DEX."),
        ("To hit", f"2D6 + skill + DEX DM + range + cover ≥ {TARGET}. Melee may use STR."),
        ("Unskilled", f"{_signed(UNSKILLED)}, or 0 with another skill of the same cascade."),
        ("Effect", f"The total − {TARGET}. It adds to the damage, but not to a grenade's."),
        ("Armour", f"Comes off the damage. With Effect {EFFECT_PAST_ARMOUR} or more, 1 gets through."),
    )
    return Table("Attacks", (), rows, "A round is six seconds.")


def _ranges() -> Table:
    header = ("Metres", *(str(most or "more") for most in BANDS.values()))
    rows = tuple((name.partition("-")[0].title(), *map(_signed, dms)) for name, dms in DIFFICULTIES.items())
    return Table("Range", header, rows, f"The bands are {listed(BANDS)}.")


def _cover() -> Table:
    shares = [share for share in COVER if share]
    row = ("To hit", *(_signed(COVER[share]) for share in shares))
    return Table("Cover", ("Hidden", *(f"{share}%" for share in shares)), (row,))


def _bursts() -> Table:
    rows = tuple((str(rounds), _signed(dm), f"+{extra}") for rounds, (dm, extra) in BURSTS.items() if dm)
    return Table("Bursts", ("Rounds", "To hit", "or damage"), rows)


def _modifiers() -> Table:
    lows = range(0, 18, 3)
    row = ("DM", *(_signed(modifier(low)) for low in lows))
    return Table(
        "Characteristics", ("Score", *(f"{low}–{low + 2}" for low in lows)), (row,), "By the present score."
    )


def _damage() -> Table:
    rows = (
        ("Undamaged", "It goes on END, and what is over on STR or DEX."),
        ("Later", "It goes where she chooses, and what is over on the next."),
        ("All three hurt", "Seriously wounded: 1.5 metres a round, no minor action."),
        ("Two at 0", "Unconscious: an END check each minute, +1 for each failure."),
        ("Three at 0", "Dead."),
        ("Fatigue", f"{_signed(FATIGUE_DM)} until she rests 3 − END DM hours. A second knocks her out."),
    )
    return Table("Damage", (), rows)


def _healing() -> Table:
    rows = (
        (
            "First aid",
            f"2 × Effect in 5 minutes, 1 × in the hour. On herself {_signed(ON_HERSELF['first-aid'])}.",
        ),
        (
            "Surgery",
            f"2 × Effect, and a failure takes the Effect. On herself {_signed(ON_HERSELF['surgery'])}.",
        ),
        ("A day of rest", "1D6 + END DM; if seriously wounded, the DM alone."),
        ("An active day", "1 + END DM."),
        ("Medical care", f"{CARE_ALONE} + END DM + Medicine more, evenly, for a day in a hospital bed."),
    )
    return Table(
        "Healing", (), rows, f"A check is 2D6 + Medicine + EDU DM ≥ {TARGET}. A day below 0 is a loss."
    )


def _ageing() -> Table:
    rows = tuple(
        (_signed(total), *(", ".join(f"−{loss}" for loss in losses) or "–" for losses in row))
        for total, row in reversed(LOSSES.items())
    )
    return Table(
        "Ageing", ("2D6 − terms", "Physical", "Mental"), rows, f"At {FIRST_ROLL}, and every {TERM} years."
    )
