"""What effects and attacks add to the cost of a hit, a wait and the odds."""

from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.measure import SICKBAY, Timed, on_a_copy, process, report, side_by_side, timed
from benchmarks.passing_time import crowd
from sickbay import Campaign

ROUNDS = 15
PROTECTIONS = {"field": {"absorbs": 5}, "plate": {"armour": 2}, "padding": {"times": "1/2"}}
WITH_A_FORCE_FIELD = {**PROTECTIONS, "field": {"absorbs": 50}}


def _guard(hpm: int, effects: dict[str, dict[str, object]]) -> Campaign:
    campaign = Campaign.new("exp-classic")
    campaign.add("Guard", {"hpm": hpm})
    for name, parts in effects.items():
        campaign.apply("Guard", name, parts)
    return campaign


def _hits(effects: dict[str, dict[str, object]]) -> Timed:
    """Each is undone, off the clock, so that every hit meets a pool, armour and a multiplier."""
    campaign = _guard(1_000, effects)

    def hit() -> float:
        seconds = timed(lambda: campaign.hit("Guard", "4d12+10"))
        campaign.undo()
        return seconds

    return lambda: sum(hit() for _ in range(200)) / 200


def _odds(effects: dict[str, dict[str, object]], **options: object) -> Timed:
    campaign = _guard(200, effects)
    return lambda: timed(lambda: campaign.odds_hit("Guard", "4d12", times=10, **options))


def run() -> None:
    pair = side_by_side(_hits(PROTECTIONS), _hits({}), ROUNDS)
    report("Campaign.hit through three protections / with none", *pair, 2)

    ours, plain = side_by_side(_odds(WITH_A_FORCE_FIELD, save="CON:5", half=True), _odds({}), ROUNDS)
    report("odds of ten hits, three protections and a save / with none", ours, plain, None)
    report("the same / 50 ms", ours, 0.05, 1)

    with TemporaryDirectory() as folder:
        with crowd("exp-classic", 50, path := Path(folder, "idle")) as campaign:
            campaign.apply("Guard*", "knitting", {"heal": 1})
            campaign.apply("Guard*", "plate", {"armour": 2})
        hit = on_a_copy(path, "hit", "Guard 1", "2d6")
        report(
            "wait 100y for 50 with idle effects / hit, as processes",
            *side_by_side(on_a_copy(path, "wait", "100y"), hit, ROUNDS),
            3,
        )

        with crowd("exp-classic", 5, path := Path(folder, "mob")) as campaign:
            campaign.set("Guard*", {"hpm": 400, "hps": 400})
            campaign.add("Rat", count=50, referee=True)
            campaign.arm("Rat*", "spear")
        attack = on_a_copy(path, "attack", "Rat*", "--at", "Guard*")
        pair = side_by_side(attack, on_a_copy(path, "hit", "Guard 1", "2d6"), ROUNDS)
        report("an attack by a mob of 50 / hit, as processes", *pair, 2)
        _odds_as_processes(Path(folder))


def _odds_as_processes(folder: Path) -> None:
    def beside_a_hit(what: str, path: Path, victim: str, *question: str) -> None:
        pair = side_by_side(on_a_copy(path, "odds", *question), on_a_copy(path, "hit", victim, "2d6"), ROUNDS)
        report(f"{what} / hit, as processes", *pair, 3)

    for rules in ("exp-classic", "cepheus"):
        process(SICKBAY, "new", "--rules", rules, "--sample", "--campaign", folder / rules)
        with Campaign.open(folder / rules) as campaign:
            campaign.add("Raider", like="Raider", count=8, referee=True)
            if rules != "cepheus":
                campaign.apply("Tabitha", "burning", {"for": "1min"})
    exp, cepheus = folder / "exp-classic", folder / "cepheus"
    beside_a_hit("odds wait 1min for someone who is burning", exp, "Moss", "wait", "Tabitha", "1min")
    beside_a_hit("odds attack for a mob of eight", exp, "Moss", "attack", "Raider*", "--at", "Moss")
    beside_a_hit(
        "cepheus: odds attack for a rifle shot", cepheus, "Noor", "attack", "Imre", "--at", "Raider 1"
    )
