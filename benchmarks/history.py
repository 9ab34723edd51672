"""A long history costs nothing, and an import costs what its rows cost."""

from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.measure import SICKBAY, process, report, side_by_side, timed
from sickbay import Campaign

ROUNDS = 21


def played(commands: int, path: Path) -> Path:
    with Campaign.new("exp-classic") as campaign:
        campaign.add("Guard", {"hpm": 1000}, count=10)
        for number in range(commands - 1):
            (campaign.heal if number % 2 else campaign.hit)(f"Guard {number // 2 % 10 + 1}", 3)
        return campaign.backup(path)


def _import(path: Path) -> float:
    return timed(partial(Campaign.new("exp-classic").import_files, path))


def run() -> None:
    with TemporaryDirectory() as folder:
        long, short = (played(commands, Path(folder, f"{commands}.sickbay")) for commands in (100_000, 10))
        for line in (("hit", "Guard 1", "1d6"), ("show",), ("undo",), ("log",)):
            ours, peer = (partial(process, SICKBAY, *line, "--campaign", path) for path in (long, short))
            report(f"{line[0]}: 100,000 commands / 10, as processes", *side_by_side(ours, peer, ROUNDS), 1.2)

        files = [Path(folder, f"{rows}.csv") for rows in (10_000, 1_000)]
        for path in files:
            rows = (f"Persona {number},feline,20,11,9/26" for number in range(int(path.stem)))
            path.write_text("\n".join(["Name,Genus,Age,CON,Hit Points", *rows]), encoding="utf-8")
        report(
            "import of 10,000 rows / 1,000, in memory",
            *side_by_side(*(partial(_import, path) for path in files), 5),
            12,
        )
