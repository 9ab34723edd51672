"""The command line: parse, call the campaign, show."""

import gc
import sys

INTERRUPTED = 130


def main() -> None:
    try:
        # Modules live as long as the process, so looking among them for garbage is time lost, also at exit.
        gc.disable()
        from sickbay.cli.process import run_process  # in here, so that even an early Ctrl-C gets its line

        gc.freeze()
        gc.enable()
        status = run_process()
    except KeyboardInterrupt:
        print("Interrupted: not saved.", file=sys.stderr)
        status = INTERRUPTED
    sys.exit(status)
