"""The command line: parse, call the campaign, show."""

import io
import os
import sys

from sickbay.cli.app import run
from sickbay.cli.console import Console


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        status = run(sys.argv[1:], Console(sys.stdout, sys.stderr))
        sys.stdout.flush()
    except BrokenPipeError:  # as after `sickbay log | head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        status = 0
    sys.exit(status)
