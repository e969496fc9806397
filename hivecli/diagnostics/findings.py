"""What is wrong with a record, and where."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from hivecli.rules.history import History

ERROR = "error"
NOTICE = "notice"

NOTICE_CODES = (
    "duplicate",
    "header-mismatch",
    "no-goal",
    "piece-order",
    "repetition",
    "result-mismatch",
    "second-solution",
    "shorter-win",
    "unsupported",
)

Span = tuple[int, int]  # offsets into the text of one game


class HiveError(Exception):
    """The job cannot be done. The message says why, in words meant for the user."""


class ReadError(Exception):
    """Ends the reading of one game. The moves read before it are still replayed."""

    def __init__(self, message: str, span: Span, code: str = "syntax", hint: str = "") -> None:
        super().__init__(message)
        self.message = message
        self.span = span
        self.code = code
        self.hint = hint
        self.in_moves = True

    def as_finding(self) -> Finding:
        return Finding(
            ERROR, self.code, self.message, self.span, None, [self.hint] * bool(self.hint)
        )


def header_error(message: str, span: Span, code: str = "syntax") -> ReadError:
    """An error that is not about a move, and so has no ply."""
    error = ReadError(message, span, code)
    error.in_moves = False
    return error


class Finding:
    """One error or notice. `line`, `column` and `ply` count from 1."""

    def __init__(
        self,
        severity: str,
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


class Evidence:
    """The position in which a move was refused, for drawing."""

    def __init__(self, history: History, piece: int, target: int, blockers: Sequence[int]) -> None:
        self.history = history
        self.piece = piece
        self.target = target
        self.blockers = blockers
