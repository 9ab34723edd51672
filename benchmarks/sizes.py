"""What large campaigns take in memory and on disk."""

from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.history import played
from benchmarks.measure import SICKBAY, process, report, report_memory, report_peak, side_by_side
from sickbay import Campaign

TOO_EVENTFUL = {
    "certain events": ("exp-classic", {"hps": "1/2000"}, 1),
    "the rolls that come up": ("exp-classic", {"genus": "feline", "age": 20, "con": 18}, 15),
}


def run() -> None:
    with TemporaryDirectory() as name:
        folder = Path(name)
        with Campaign.new("exp-classic") as campaign:
            campaign.add("Guard", {"genus": "feline", "age": 20}, count=20)
            for _ in range(2000):
                campaign.wait("1u")
            size = campaign.backup(folder / "waits").stat().st_size
        report_memory("the file after 2,000 waits with 20 characters", size, None)

        with Campaign.new("exp-classic", folder / "crowd") as campaign:
            for mob in "Guard", "Rat":
                campaign.add(mob, {"genus": "feline", "age": 20}, count=1000)
        printing = ("print", "--output", folder / "crowd.pdf", "--campaign", folder / "crowd")
        report_peak("print 2,000 characters, peak memory", [printing], 500)

        for why, (rules, fields, thousands) in TOO_EVENTFUL.items():
            with Campaign.new(rules, folder / why) as campaign:
                for _ in range(thousands):
                    campaign.add("Guard", fields, count=1000)
            resting = ("rest", "300y", "--campaign", folder / why)
            report_peak(f"a rest refused for {why}, peak memory", [resting], 150, status=2)
            refusing = partial(process, SICKBAY, *resting, status=2)
            showing = partial(process, SICKBAY, "show", "Guard 1", "--campaign", folder / why)
            report("the time to refuse it / show one character", *side_by_side(refusing, showing, 3), None)

        long = ("--campaign", played(200_000, folder / "long"))
        for line in ("log --all", "export", "export --format markdown", "backup"):
            report_peak(f"{line} after 200,000 commands, peak memory", [(*line.split(), *long)], None)
