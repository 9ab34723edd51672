import gc
import importlib
import io
import json
import os
import shlex
import shutil
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from sickbay import games
from sickbay.cli.app import run
from sickbay.cli.console import Console

EMBER = Path(__file__).parents[1] / "examples" / "ember"
MEMORY = Path("/dev/shm")

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def pytest_configure():
    # Each of the hundreds of processes that the tests start would otherwise compile the whole program.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    # Every change waits for the disk, which only the tests of durability need.
    if os.access(MEMORY, os.W_OK) and shutil.disk_usage(MEMORY).free > 2**30:
        os.environ.setdefault("PYTEST_DEBUG_TEMPROOT", str(MEMORY))
    gc.set_threshold(50_000)


def pytest_collection_finish():
    gc.freeze()  # the modules and the tests last to the end, so looking among them for garbage is time lost


class Terminal:
    """Runs `sickbay` lines in this process, on the campaign in the current folder."""

    def run(self, line):
        """The exit status, standard output and standard error."""
        out, err = (
            io.TextIOWrapper(io.BytesIO(), "utf-8", newline="\n", write_through=True) for _ in range(2)
        )
        status = run(shlex.split(line) if isinstance(line, str) else line, Console(out, err))
        return status, out.buffer.getvalue().decode(), err.buffer.getvalue().decode()

    def text(self, line):
        status, out, err = self.run(line)
        assert status == 0, err
        return out

    def json(self, line, expect=0):
        status, out, err = self.run([*(shlex.split(line) if isinstance(line, str) else line), "--json"])
        assert status == expect, err or out
        return json.loads(out)

    def __call__(self, *lines):
        """Runs lines that must succeed with every typed roll used; returns the last one's JSON."""
        for line in lines:
            document = self.json(line)
            assert not [text for text in document.get("warnings", ()) if "unused" in text]
        return document

    def refuses(self, line):
        """Checks that nothing changed, and returns the message."""
        before = self.run("export")
        message = self.json(line, expect=2)["error"]["message"]
        assert self.run("export") == before
        return message

    def asks(self, line):
        return self.json(line, expect=3)["question"]

    def sheet(self, name):
        return self.json(["show", name])

    def health(self, name):
        """Her status, with her HPS or, in Hyperlite, her STR, AGI and END."""
        sheet = self.sheet(name)
        return sheet["status"], sheet["hps"] if "hps" in sheet else tuple(sheet["attributes"].values())[:3]

    def scores(self, name):
        """An EXP persona's attributes in the book's order, then her HPM; or the four Hyperlite maximums."""
        sheet = self.sheet(name)
        return tuple(sheet.get("maximums", {}).values()) or (*sheet["attributes"].values(), sheet["hps_max"])

    def rolls(self, line):
        """The label, dice and target of each roll that a line makes."""
        rolls = (event["roll"] for event in self(line)["events"] if "roll" in event)
        return [(roll["label"], roll["dice"], roll["target"]) for roll in rolls]


@pytest.fixture
def sickbay(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("SICKBAY_CAMPAIGN", raising=False)
    return Terminal()


@pytest.fixture
def classic(sickbay):
    sickbay("new --rules exp-classic")
    return sickbay


@pytest.fixture
def revised(sickbay):
    sickbay("new --rules exp-revised")
    return sickbay


@pytest.fixture(params=["exp-classic", "exp-revised"])
def exp(sickbay, request):
    sickbay(f"new --rules {request.param}")
    return sickbay


@pytest.fixture
def hyperlite(sickbay):
    sickbay("new --rules hyperlite")
    return sickbay


@pytest.fixture
def generator_records():
    """Real files from the persona generator, which are not ours to ship."""
    folder = Path(__file__).parents[2] / "shared" / "records"
    if not folder.is_dir():
        pytest.skip("no folder of real persona records beside the project")
    return folder


@pytest.fixture
def install(tmp_path_factory, monkeypatch):
    """Offers rule sets as pip would, to this process and to those that it starts."""
    site = tmp_path_factory.mktemp("site")
    for folder in (site, EMBER):
        monkeypatch.syspath_prepend(folder)
        monkeypatch.setenv("PYTHONPATH", str(folder), prepend=os.pathsep)

    def forget():
        games._offered.cache_clear()
        games.load.cache_clear()
        importlib.invalidate_caches()

    def install(package, **rule_sets):
        """With no rule sets, it is as good as uninstalled."""
        (record := site / f"{package.replace('-', '_')}-1.0.dist-info").mkdir(exist_ok=True)
        (record / "METADATA").write_text(f"Name: {package}\nVersion: 1.0\n", encoding="utf-8")
        lines = ["[sickbay.games]", *(f"{name} = {target}" for name, target in rule_sets.items())]
        (record / "entry_points.txt").write_text("\n".join(lines), encoding="utf-8")
        forget()

    install.site = site
    yield install
    forget()


@pytest.fixture
def ember(sickbay, install):
    """A campaign of the example game, which is installed."""
    install("sickbay-ember", ember="ember.game:Ember")
    sickbay("new --rules ember --sample")
    return sickbay
