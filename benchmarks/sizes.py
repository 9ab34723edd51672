"""What large campaigns take in memory and on disk."""

from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.history import played
from benchmarks.measure import report_memory, report_peak
from sickbay import Campaign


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

        with Campaign.new("exp-classic", folder / "ageless") as campaign:
            campaign.add("Old", {"genus": "feline", "age": 65, "con": 30, "hpm": 50}, count=1000)
            campaign.add("Patient", {"hps": "1/100000"}, count=5)
        resting = ("rest", "300y", "--campaign", folder / "ageless")
        report_peak("a rest that is refused for its events, peak memory", [resting], 150, status=2)

        long = ("--campaign", played(200_000, folder / "long"))
        for line in ("log --all", "export", "export --format markdown", "backup"):
            report_peak(f"{line} after 200,000 commands, peak memory", [(*line.split(), *long)], None)
