"""What the search found of a puzzle's claim."""

from collections.abc import Sequence
from typing import Any, Final, NamedTuple

from hivecli.diagnostics.codes import VERDICTS
from hivecli.diagnostics.findings import Finding
from hivecli.diagnostics.values import Verdict

PROVED: Final = "proved"
UNDECIDED: Final = "undecided"


def verdict_of(findings: Sequence[Finding]) -> Verdict:
    """The first finding decides."""
    return VERDICTS[VERDICTS.index(findings[0].code)] if findings else PROVED


class _Fields(NamedTuple):
    verdict: Verdict
    plies: int
    shortest: int | None
    winning_moves: list[str]
    line: list[str]


class Proof(_Fields):
    """Moves are in their canonical spelling. `findings` is the evidence for a failed claim."""

    findings: Sequence[Finding] = ()
    holding_moves: list[str] | None = None  # for a defence
    searched: int | None = None  # for `undecided`: the plies to which the search was complete

    def as_dict(self) -> dict[str, Any]:
        extra = {"holding_moves": self.holding_moves, "searched": self.searched}
        return self._asdict() | {name: value for name, value in extra.items() if value is not None}
