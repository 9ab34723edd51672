"""Sickbay as a process: its streams, its signals and the shell's Tab key."""

import io
import os
import signal
import sys
from contextlib import suppress
from pathlib import Path
from types import FrameType

from sickbay.cli.app import run, sickbay
from sickbay.cli.console import Console


def run_process() -> int:
    # A stream that the shell has closed is None.
    sys.stdout, sys.stderr = (stream or Path(os.devnull).open("w") for stream in (sys.stdout, sys.stderr))  # noqa: SIM115
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    if sys.platform == "win32":
        import colorama

        colorama.just_fix_windows_console()
        # On an old console colorama leaves its converter here, which is not a whole stream.
        sys.stdout, sys.stderr = (getattr(stream, "stream", stream) for stream in (sys.stdout, sys.stderr))
    if "_SICKBAY_COMPLETE" in os.environ:
        sickbay.main(prog_name="sickbay")

    console = Console(sys.stdout, sys.stderr)

    def interrupt(number: int, frame: FrameType | None) -> None:
        """Only once, and not when the command is over, so that nothing cuts short the last word."""
        if not console.is_ending:
            console.is_ending = True
            raise KeyboardInterrupt

    signal.signal(signal.SIGINT, interrupt)
    status = run(sys.argv[1:], console)
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except OSError:  # which has been told; Python must not try again as it exits
            with suppress(OSError):
                os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
    return status
