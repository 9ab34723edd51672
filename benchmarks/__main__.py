"""Usage: python -m benchmarks [terminal|time|history|sizes|odds|fights|forecast|web]..."""

import compileall
import os
import platform
import sys
from importlib import import_module
from pathlib import Path

import sickbay

PARTS = {
    "terminal": "terminal",
    "time": "passing_time",
    "history": "history",
    "sizes": "sizes",
    "odds": "odds",
    "fights": "fights",
    "forecast": "forecast",
    "web": "web",
}

if __name__ == "__main__":
    compileall.compile_dir(Path(sickbay.__file__).parent, quiet=1)  # as an install does
    print("Python", platform.python_version(), platform.system(), platform.machine(), os.cpu_count(), "cores")
    for part in sys.argv[1:] or PARTS:
        print(f"\n== {part}", flush=True)
        import_module(f"benchmarks.{PARTS[part]}").run()
