"""Findings and errors, which say what is wrong with a record and where, and edits of its text."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, NamedTuple

from hivecli.diagnostics.codes import ERROR, Severity

if TYPE_CHECKING:
    from hivecli.rules.history import History

Span = tuple[int, int]  # offsets into the text of one game


class Edit(NamedTuple):
    """New text for a span. An empty span is an insertion."""

    start: int
    end: int
    text: str


def edited(text: str, edits: Iterable[Edit]) -> str:
    """The text with some edits made, which must not overlap."""
    parts = []
    at = 0
    for edit in sorted(edits):
        parts += [text[at : edit.start], edit.text]
        at = edit.end
    return "".join([*parts, text[at:]])


class HiveError(Exception):
    """An error that stops a job. The message says why, in words meant for the user."""


class OptionError(HiveError, ValueError):
    """A bad option. It is worded for the command line, and Python's wording follows from that."""

    def __str__(self) -> str:
        """The message as Python has it, where ``--min-plies`` becomes ``min_plies``."""
        return re.sub(r"(?<!\S)--([a-z-]+)", lambda flag: flag[1].replace("-", "_"), self.args[0])


class UndecidedError(HiveError):
    """An error for a search that reached its limit: the job is not done, whatever else it found."""


def for_the_command_line(error: Exception) -> str:
    return str(error.args[0] if isinstance(error, OptionError) else error)


@contextmanager
def option_named(flag: str) -> Iterator[None]:
    """Blames an option for a value that cannot be read."""
    try:
        yield
    except (ValueError, HiveError) as error:
        raise OptionError(f"{flag}: {for_the_command_line(error)}") from None


class ReadError(Exception):
    """An error that ends the reading of one game. The moves before it are still replayed."""

    def __init__(self, message: str, span: Span, code: str = "syntax", hint: str = "") -> None:
        super().__init__(message)
        self.message = message
        self.span = span
        self.code = code
        self.hint = hint  # a blank line parts one piece of help from the next
        self.in_moves = True

    def as_finding(self) -> Finding:
        hints = self.hint.split("\n\n") if self.hint else []
        return Finding(ERROR, self.code, self.message, self.span, None, hints)


def header_error(message: str, span: Span, code: str = "syntax") -> ReadError:
    """An error that is not about a move, and so has no ply."""
    error = ReadError(message, span, code)
    error.in_moves = False
    return error


class Finding:
    """One error or notice. `line`, `column` and `ply` count from 1."""

    def __init__(
        self,
        severity: Severity,
        code: str,
        message: str,
        span: Span = (0, 0),
        ply: int | None = None,
        help: Sequence[str] = (),
    ) -> None:
        self.severity = severity
        self.code = code
        self.message = message
        self.ply = ply
        self.help = list(help)
        self.line = 1
        self.column = 1
        self.move: str | None = None
        self.fix: str | None = None
        self.span = span
        self.evidence: Evidence | None = None

    def __repr__(self) -> str:
        return f"<Finding {self.line}:{self.column}: {self.severity}[{self.code}]: {self.message}>"

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "evidence": None}  # a history cannot be pickled

    def as_dict(self) -> dict[str, Any]:
        """The finding as `hive validate --format json` prints it."""
        return {
            "severity": self.severity,
            "code": self.code,
            "ply": self.ply,
            "line": self.line,
            "column": self.column,
            "move": self.move,
            "message": self.message,
            "help": self.help,
            "fix": self.fix,
        }


class Passage(NamedTuple):
    """The text of one game, and where it starts in its file."""

    text: str
    line: int = 1
    column: int = 1
    format: str = ""  # that it was read as
    heading: str = ""  # the line that names the columns, if its file is a table

    def place(self, offset: int) -> tuple[int, int]:
        line_start = self.text.rfind("\n", 0, offset) + 1
        line = self.line + self.text.count("\n", 0, line_start)
        return line, offset - line_start + (1 if line_start else self.column)

    def locate(self, finding: Finding) -> Finding:
        """Fill in a finding's line, column and move from its span."""
        start, end = finding.span
        finding.line, finding.column = self.place(start)
        if finding.ply is not None and finding.move is None:
            finding.move = self.text[start : min(end, start + 80)] or None
        return finding


class Evidence:
    """The position in which a move was refused, for drawing."""

    def __init__(self, history: History, piece: int, target: int, blockers: Sequence[int]) -> None:
        self.history = history
        self.piece = piece
        self.target = target
        self.blockers = blockers
