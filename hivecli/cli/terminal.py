"""What an output stream can show. None stands for a file."""

import io
import os
import sys
from typing import TextIO


def prepare_streams() -> None:
    """What is redirected gets the same bytes as a file of -o, on every system and in any locale."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            if not stream.isatty():
                encoding = None if os.environ.get("PYTHONIOENCODING") else "utf-8"
                stream.reconfigure(encoding=encoding, newline="\n")
            stream.reconfigure(errors="backslashreplace")
    if sys.platform == "win32":
        import colorama

        colorama.just_fix_windows_console()


def is_terminal(stream: TextIO | None) -> bool:
    return stream is not None and stream.isatty()


def wants_colour(stream: TextIO | None) -> bool:
    return (
        is_terminal(stream) and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    )


def width_of(stream: TextIO | None) -> int:
    """A file or a pipe gets 80 columns, unless COLUMNS says otherwise."""
    known = is_terminal(stream) or "COLUMNS" in os.environ
    return max(_size().columns, 20) if known else 80


def height_of_terminal() -> int:
    return _size().lines


def _size() -> os.terminal_size:
    import shutil  # it loads three compression libraries, which slows the start

    return shutil.get_terminal_size()


def needs_ascii(stream: TextIO | None) -> bool:
    return stream is not None and not (stream.encoding or "").lower().startswith("utf")
