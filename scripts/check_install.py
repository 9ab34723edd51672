"""Install Sickbay outside the checkout, with only its declared dependencies, and play it.

Usage: python -m scripts.check_install. It tries a freshly built wheel, then the checkout's git URL.
"""

import json
import subprocess
import sys
import venv
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urljoin
from urllib.request import urlopen

ROOT = Path(__file__).parents[1]
PACKAGE = ROOT / "src" / "sickbay"


def check(requirement: str, folder: Path) -> None:
    venv.create(folder, with_pip=True)
    programs = folder / ("Scripts" if sys.platform == "win32" else "bin")

    def run(program: str, *arguments: object, status: int = 0) -> str:
        done = subprocess.run(
            [programs / program, *arguments], cwd=folder, capture_output=True, encoding="utf-8"
        )
        assert done.returncode == status, done.stderr
        return done.stdout + done.stderr

    run("python", "-m", "pip", "install", "--constraint", ROOT / "requirements-dev.txt", requirement)
    installed = Path(run("python", "-c", "import sickbay; print(sickbay.__file__)").strip()).parent
    ours = (path for path in PACKAGE.rglob("*.*") if path.suffix != ".pyc")
    assert folder.resolve() in installed.resolve().parents
    assert not [path for path in ours if not (installed / path.relative_to(PACKAGE)).exists()]

    run("sickbay", "new", "--rules", "exp-classic", "--sample")
    assert "stunned" in run("sickbay", "hit", "Tabitha", "17", "--roll", "shock=39")
    assert "dead" in run("sickbay", "odds", "hit", "Tabitha", "4d12")
    run("sickbay", "add", "Raider", "--like", "Raider", "--count", "3")
    assert "force-field" in run("sickbay", "apply", "Moss", "force-field")
    run("sickbay", "attack", "Raider*", "--at", "Bruna")
    assert "d1000" in run("sickbay", "log")
    assert json.loads(run("sickbay", "forecast", "--fights", "3000", "--json"))["fights"] == 3000
    assert "pip install" in run("sickbay", "print", status=2)
    run("sickbay", "export", "--output", "party.csv"), run("sickbay", "import", "party.csv", "--update")

    run("python", "-m", "pip", "install", ROOT / "examples" / "ember")
    ember = ("--campaign", "ember.sickbay")
    run("sickbay", "new", "--rules", "ember", "--sample", *ember)
    assert "poker" in run("sickbay", "arm", "Ada", "poker", *ember)
    assert "snuffed" in run("sickbay", "hit", "Bo", "4", "--roll", "gutter=1", *ember)
    assert "bright" in run("sickbay", "kindle", "Bo", "--roll", "healing=4", *ember)
    assert "FAILED" not in run("python", "-m", "sickbay.gamekit", "ember")
    run("python", "-m", "pip", "uninstall", "--yes", "sickbay-ember")
    assert "sickbay-ember" in run("sickbay", "show", *ember, status=2)

    serve = [programs / "sickbay", "serve", "--json", "--no-browser", "--port", "0"]
    with subprocess.Popen(serve, cwd=folder, stdout=subprocess.PIPE) as server:
        try:
            link = json.loads(server.stdout.readline())["url"]
            for page in ("", "print", "panel/sheet?who=1"):
                assert b"Tabitha" in urlopen(link + page).read()
            for path in (PACKAGE / "web" / "static").rglob("*.*"):
                assert urlopen(urljoin(link, f"/{path.relative_to(PACKAGE / 'web').as_posix()}")).read()
        finally:
            server.terminate()
    print(f"Installed from {requirement.rpartition('/')[2]}: it plays, forecasts, takes a game and serves.")


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        subprocess.run(
            [sys.executable, "-m", "build", "--outdir", scratch, ROOT], check=True, capture_output=True
        )
        check(next(Path(scratch).glob("*.whl")).as_posix(), Path(scratch, "from-wheel"))
        check(f"git+{ROOT.as_uri()}", Path(scratch, "from-git"))
