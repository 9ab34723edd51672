"""The command line: parse, call the campaign, show."""

import sys

INTERRUPTED = 130


def main() -> None:
    try:
        from sickbay.cli.process import run_process  # in here, so that even an early Ctrl-C gets its line

        status = run_process()
    except KeyboardInterrupt:
        print("Interrupted: not saved.", file=sys.stderr)
        status = INTERRUPTED
    sys.exit(status)
