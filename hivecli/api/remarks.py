"""What a command would say on standard error, as Python warnings."""

import warnings

from hivecli.jobs.run import Run


def warn(run: Run) -> None:
    """Call it from the public function, so that a warning points at the caller's own line."""
    for message in run.listener.warnings:
        warnings.warn(message, stacklevel=3)
