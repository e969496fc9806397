"""The `hive` command, and `python -m hivecli`."""

import gc
import signal
import sys

from hivecli.collection.workers import ending_signals


def _terminated(number: int, _: object) -> None:
    sys.exit(128 + number)  # as an exception, so that unfinished files are removed


def main() -> None:
    # Imports make many objects and no garbage. Collecting among them slows a small run by a tenth.
    gc.disable()
    for number in ending_signals():
        signal.signal(number, _terminated)
    try:
        from hivecli.cli import cli

        gc.freeze()
        gc.enable()
        cli(prog_name="hive", windows_expand_args=False)  # the commands expand only PATHs
    except KeyboardInterrupt:
        sys.exit(128 + signal.SIGINT)
    finally:
        gc.freeze()


if __name__ == "__main__":
    main()
