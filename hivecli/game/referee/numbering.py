"""Checks that the move numbers of a sheet count steadily, and finds where the count breaks.

A sheet counts by ply (`1. wS1 2. bG1 -wS1`) or by pair (`1. wS1 bG1 -wS1`). The moves under one
number are a row.
"""

from typing import Final, NamedTuple, final

from mypy_extensions import i64

from hivecli.diagnostics.codes import NOTICE
from hivecli.diagnostics.findings import Finding
from hivecli.diagnostics.words import counted
from hivecli.formats.record import PASSING, WrittenMove
from hivecli.game.model.node import Node
from hivecli.rules.pieces import WHITE, side_of

NUMBERING: Final = "numbering"
NEAR: Final = 3  # rows within which a fault in the numbers may lie from where it shows


class Break(NamedTuple):
    at: int  # the index of the move at whose number it shows
    message: str
    missing: int = 0  # plies


@final
class Row:
    def __init__(self, start: i64, number: i64) -> None:
        self.start = start  # the index of its first move in the line
        self.size: i64 = 1
        self.number = number
        self.repeat: i64 = 0  # the index of the last move that has this number written again


@final
class Count:
    """The rows of a line. `passes` has the forced passes left out before each move, if known."""

    def __init__(self, line: list[WrittenMove], text: str, passes: dict[int, int]) -> None:
        self.rows = _rows(line, text, {})
        self._passes: Final = passes
        steps, likely = len(self.rows) - 1, _likely_passes(line) | passes
        by_ply, by_pair = self._steady_steps(1, likely), self._steady_steps(2, likely)
        steady = max(by_ply, by_pair)
        # The plies to a number, or 0 if the count is not steady.
        self.width: i64 = 0
        # What each mistyped number should be, by the index of its move. The rows have it right.
        self.mistyped: dict[int, int] = {}
        # Two steps in three must be steady, or all but one, as in 1, 2, 5.
        if steady > 0 and (3 * steady >= 2 * steps or steady == steps - 1):
            self.width = 2 if (by_pair, self.rows[0].size) > (by_ply, 1) else 1
            self.mistyped = _mistyped(line, self.width)
        if self.mistyped:
            self.rows = _rows(line, text, self.mistyped)

    def _steady_steps(self, width: i64, passes: dict[int, int]) -> i64:
        return sum([self._is_steady(at, width, passes) for at in range(len(self.rows) - 1)])

    def _lacks(self, at: i64, width: i64) -> i64:
        row = self.rows[at]
        return width * (self.rows[at + 1].number - row.number) - row.size

    def _is_steady(self, at: i64, width: i64, passes: dict[int, int]) -> bool:
        """Whether a row has as many plies as the step to the next number calls for.

        A sheet may count the passes that it leaves out, or not. By pair, one may open a row.
        """
        lacks, row = self._lacks(at, width), self.rows[at]
        if lacks <= 0:
            return lacks == 0
        moves = range(row.start + int(width == 1), row.start + row.size + 1)
        return lacks <= sum([passes.get(move, 0) for move in moves])

    def is_steady(self, at: i64) -> bool:
        """Whether the count runs on steadily from a row to the next."""
        return self._is_steady(at, self.width, self._passes)

    def missing_after(self, at: i64) -> i64:
        """Count the plies missing after a row. 2, 4, 3, 5 lacks none: it is only out of order."""
        rows = self.rows
        if self.is_steady(at):
            return 0
        before = max([row.number for row in rows[max(at - NEAR, 0) : at + 1]])
        after = min([row.number for row in rows[at + 1 : at + 2 + NEAR]])
        if before > rows[at].number or after < rows[at + 1].number:
            return 0
        return max(self._lacks(at, self.width), 0)


def _likely_passes(line: list[WrittenMove]) -> dict[int, int]:
    """Guess a pass, with no board, before each move of the same colour as the last."""
    sides = [-1 if move.piece == PASSING else side_of(move.piece) for move in line]
    return {at: 1 for at in range(1, len(line)) if sides[at] == sides[at - 1]}


def _mistyped(line: list[WrittenMove], width: int) -> dict[int, int]:
    """The right value of each mistyped number, by the index of its move.

    A number is mistyped if the count runs on steadily across it, as in 3, 44, 5 or 7, 7, 9. Two
    that have each other's place are not: their rows may be swapped.
    """
    numbered = [at for at, move in enumerate(line) if move.number_end]
    mistyped: dict[int, int] = {}
    for before, at, after in zip(numbered, numbered[1:], numbered[2:], strict=False):
        right = line[before].number + 1
        runs_on = at - before == width == after - at and line[after].number == right + 1
        if runs_on and line[at].number != right and before not in mistyped:
            mistyped[at] = right
    written = {(line[at].number, right) for at, right in mistyped.items()}
    return {at: right for at, right in mistyped.items() if (right, line[at].number) not in written}


def _rows(line: list[WrittenMove], text: str, mistyped: dict[int, int]) -> list[Row]:
    rows: list[Row] = []
    # Board Game Arena, which puts each move in brackets, numbers its own log and not the plies.
    if line and text[line[-1].end : line[-1].end + 2].lstrip().startswith("]"):
        return rows
    for at, move in enumerate(line):
        number = mistyped.get(at, move.number)
        if move.number_end and not (rows and rows[-1].number == number):
            rows.append(Row(at, number))
        elif rows:
            rows[-1].size += 1
            if move.number_end:
                rows[-1].repeat = at
    return rows


def _counts_plainly(line: list[WrittenMove]) -> bool:
    """Whether a line has no numbers, or 1, 2, 3 and so on, as most do."""
    return all(not move.number_end or move.number == at + 1 for at, move in enumerate(line))


def nodes_of(line: list[WrittenMove], played: list[Node]) -> list[Node]:
    """The node of each move of a line, as far as it was played."""
    starts = {move.start for move in line}
    return [node for node in played if node.span != (0, 0) and node.span[0] in starts]


def numbering_notices(line: list[WrittenMove], text: str, end: Node) -> list[Finding]:
    """The notices on the numbers of a main line that was played as far as `end`.

    Later breaks wait, as later errors do, unless they are near enough to be the cause, and no
    forced pass could explain them.
    """
    if _counts_plainly(line):
        return []
    nodes = nodes_of(line, end.path())
    plies = [node.ply for node in nodes] + [end.ply + 1]
    passes = {at: ply - (plies[at - 1] if at else 0) - 1 for at, ply in enumerate(plies)}
    if nodes and nodes[0].side != WHITE:  # from a position, the first row may have no first half
        passes[0] = 1
    count = Count(line, text, passes)
    notices = []
    for at, message, missing in breaks(count, line):
        beyond = at - len(nodes)
        if beyond <= 0 or (beyond <= NEAR * count.width and missing != 1):
            move = line[at]
            span = int(move.number_start), int(move.number_end)
            ply = plies[at] if beyond <= 0 else plies[-1] + beyond
            notices.append(Finding(NOTICE, NUMBERING, message, span, ply))
            notices[-1].move = text[move.start : move.end]
    return notices


def breaks(count: Count, line: list[WrittenMove]) -> list[Break]:
    found = [
        Break(at, f"the move number {line[at].number} stands where {right} should")
        for at, right in count.mistyped.items()
    ]
    rows, is_in_order = count.rows if count.width else [], True
    for at, row in enumerate(rows):
        if row.repeat and row.size > count.width:
            found.append(Break(row.repeat, f"the move number {row.number} is used again"))
        if at + 1 == len(rows) or count.is_steady(at):
            is_in_order = True
            continue
        after, missing = rows[at + 1], count.missing_after(at)
        lacking = counted(missing, "ply seems", "plies seem") + " to be missing"
        if missing and after.number == row.number + 1:
            short = f"move {row.number} has one ply and not two"
            found.append(Break(row.start, f"{short}: {lacking}", missing))
        elif missing:
            jump = f"the move numbers jump from {row.number} to {after.number}"
            found.append(Break(after.start, f"{jump}: {lacking}", missing))
        elif is_in_order and _is_out_of_order(row, after):
            found.append(Break(after.start, f"the move number {after.number} follows {row.number}"))
            is_in_order = False
    return sorted(found)


def _is_out_of_order(row: Row, after: Row) -> bool:
    """Whether the next number is out of order. An extra move, or a fresh start at 1, is not."""
    return after.number != 1 and not 0 < after.number - row.number <= row.size
