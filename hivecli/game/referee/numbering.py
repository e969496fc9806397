"""What the move numbers of a sheet say: whether they count steadily, and where the count breaks.

A sheet counts by ply (`1. wS1 2. bG1 -wS1`) or by pair (`1. wS1 bG1 -wS1`). The moves under one
number are a row.
"""

from typing import Final, final

from mypy_extensions import i64

from hivecli.diagnostics.codes import NOTICE
from hivecli.diagnostics.findings import Finding
from hivecli.diagnostics.words import counted
from hivecli.formats.record import WrittenMove
from hivecli.game.model.node import Node
from hivecli.rules.pieces import WHITE

NUMBERING: Final = "numbering"
_NEAR: Final = 3  # rows within which a number that seems skipped may still turn up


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
        self.rows: Final = _rows(line, text)
        self._passes: Final = passes
        steps = len(self.rows) - 1
        by_ply, by_pair = self._steady_steps(1), self._steady_steps(2)
        # The plies to a number, or 0 if fewer than two steps in three are steady.
        self.width: i64 = 0
        if steps > 0 and 3 * max(by_ply, by_pair) >= 2 * steps:
            self.width = 1 if by_ply >= by_pair else 2

    def _steady_steps(self, width: i64) -> i64:
        return sum([self._is_steady(at, width) for at in range(len(self.rows) - 1)])

    def _lacks(self, at: i64, width: i64) -> i64:
        row = self.rows[at]
        return width * (self.rows[at + 1].number - row.number) - row.size

    def _is_steady(self, at: i64, width: i64) -> bool:
        """A sheet may count the passes that it leaves out, or not. By pair, one may open a row."""
        lacks, row = self._lacks(at, width), self.rows[at]
        if lacks <= 0:
            return lacks == 0
        moves = range(row.start + int(width == 1), row.start + row.size + 1)
        return lacks <= sum([self._passes.get(move, 0) for move in moves])

    def is_steady(self, at: i64) -> bool:
        """From a row to the next."""
        return self._is_steady(at, self.width)

    def missing_after(self, at: i64) -> i64:
        """The plies that are missing between a row's number and the next. In 3, 44, 5 and in
        2, 4, 3, 5 there are none: a number is wrong, or out of order."""
        rows = self.rows
        if self.is_steady(at):
            return 0
        before = max([row.number for row in rows[max(at - _NEAR, 0) : at + 1]])
        after = min([row.number for row in rows[at + 1 : at + 2 + _NEAR]])
        if before > rows[at].number or after < rows[at + 1].number:
            return 0
        return max(self._lacks(at, self.width), 0)


def _rows(line: list[WrittenMove], text: str) -> list[Row]:
    rows: list[Row] = []
    # Board Game Arena, which puts each move in brackets, numbers its own log and not the plies.
    if line and text[line[-1].end : line[-1].end + 2].lstrip().startswith("]"):
        return rows
    for at, move in enumerate(line):
        if move.number_end and not (rows and rows[-1].number == move.number):
            rows.append(Row(at, move.number))
        elif rows:
            rows[-1].size += 1
            if move.number_end:
                rows[-1].repeat = at
    return rows


def _counts_plainly(line: list[WrittenMove]) -> bool:
    """Most records have no numbers, or 1, 2, 3 and so on. They are told at a glance."""
    return all(not move.number_end or move.number == at + 1 for at, move in enumerate(line))


def nodes_of(line: list[WrittenMove], played: list[Node]) -> list[Node]:
    """The node of each move of a line, as far as it was played."""
    starts = {move.start for move in line}
    return [node for node in played if node.span != (0, 0) and node.span[0] in starts]


def numbering_notices(line: list[WrittenMove], text: str, end: Node) -> list[Finding]:
    """For a main line that was played as far as `end`. Later breaks wait, as later errors do."""
    if _counts_plainly(line):
        return []
    nodes = nodes_of(line, end.path())
    plies = [node.ply for node in nodes] + [end.ply + 1]
    passes = {at: ply - (plies[at - 1] if at else 0) - 1 for at, ply in enumerate(plies)}
    if nodes and nodes[0].side != WHITE:  # from a position, the first row may have no first half
        passes[0] = 1
    count = Count(line, text, passes)
    notices = []
    for at, message in _breaks(count) if count.width else []:
        if at < len(plies):
            move = line[at]
            span = int(move.number_start), int(move.number_end)
            notices.append(Finding(NOTICE, NUMBERING, message, span, plies[at]))
            notices[-1].move = text[move.start : move.end]
    return notices


def _breaks(count: Count) -> list[tuple[int, str]]:
    """Each with the index of the move at whose number it shows."""
    breaks: list[tuple[int, str]] = []
    rows = count.rows
    for at, row in enumerate(rows):
        if row.repeat - row.start >= count.width:
            breaks.append((row.repeat, f"the move number {row.number} is used again"))
        if at + 1 == len(rows) or count.is_steady(at):
            continue
        after, missing = rows[at + 1], count.missing_after(at)
        lacking = counted(missing, "ply seems", "plies seem") + " to be missing"
        if missing and after.number == row.number + 1:
            breaks.append((row.start, f"move {row.number} has one ply and not two: {lacking}"))
        elif missing:
            jump = f"the move numbers jump from {row.number} to {after.number}"
            breaks.append((after.start, f"{jump}: {lacking}"))
        elif _is_out_of_order(row, after) and (at == 0 or count.is_steady(at - 1)):
            breaks.append((after.start, f"the move number {after.number} follows {row.number}"))
    return breaks


def _is_out_of_order(row: Row, after: Row) -> bool:
    """A row with an extra move that has no number is in order, and so is a fresh start at 1."""
    return after.number != 1 and not 0 < after.number - row.number <= row.size
