"""What an output stream can show."""

import os
import shutil
from typing import TextIO

from hivecli.report.model import Screen


def is_terminal(stream: TextIO | None) -> bool:
    return stream is not None and stream.isatty()


def wants_colour(stream: TextIO) -> bool:
    return (
        is_terminal(stream) and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    )


def width_of(stream: TextIO) -> int:
    """A file or a pipe gets 80 columns, unless COLUMNS says otherwise."""
    known = is_terminal(stream) or "COLUMNS" in os.environ
    return max(shutil.get_terminal_size().columns, 20) if known else 80


def screen_of(stream: TextIO) -> Screen | None:
    return (
        Screen(width_of(stream), shutil.get_terminal_size().lines) if is_terminal(stream) else None
    )


def needs_ascii(stream: TextIO) -> bool:
    return not (stream.encoding or "").lower().startswith("utf")
