"""Takes the move numbers as evidence of missing plies, and keeps them counting after a repair."""

from hivecli.diagnostics.findings import Edit, Passage
from hivecli.formats.record import (
    ILLEGIBLE,
    NOWHERE,
    ON_TOP,
    PASSING,
    Record,
    Smudge,
    WrittenMove,
    every_move,
)
from hivecli.game.model.tree import GameTree
from hivecli.game.referee.numbering import Count, nodes_of
from hivecli.game.repair.changes import Change
from hivecli.game.repair.slips import SWAP_COST, SWAPPED, Slip, alike
from hivecli.rules.pieces import BLACK, NO_PIECE, PIECES, side_of

LONGEST_GAP = 3  # plies. With one more there are millions of ways to fill it.

# The row number of each missing ply, by the index of the move that they stand before.
Gaps = dict[int, list[int]]


def gaps_in(record: Record, text: str) -> Gaps:
    """The gaps in the main line's numbers. Only the board tells which are forced passes.

    A gap that is too long to fill is cut short, one ply past the limit.
    """
    line = record.moves
    count = Count(line, text, {})
    gaps: Gaps = {}
    if count.width and _starts_late(record):
        missing = range(min((line[0].number - 1) * count.width, LONGEST_GAP + 1))
        gaps[0] = [1 + ply // count.width for ply in missing]
    for at, row in enumerate(count.rows[:-1] if count.width else []):
        missing = range(min(count.missing_after(at), LONGEST_GAP + 1))
        numbers = [row.number + (row.size + ply) // count.width for ply in missing]
        first = line[row.start]
        is_blacks = first.piece != PASSING and side_of(first.piece) == BLACK
        if numbers[:1] == [row.number] and is_blacks:  # it is White's half that the row lacks
            gaps.setdefault(row.start, []).append(numbers.pop(0))
        if numbers:
            gaps.setdefault(row.start + row.size, []).extend(numbers)
    return gaps


def _starts_late(record: Record) -> bool:
    """As with `3. wQ /wS1` on an empty table, where a first move would have no neighbour."""
    first = record.moves[0]
    is_numbered_late = bool(first.number_end) and first.number > 1
    return record.setup is None and is_numbered_late and first.place <= ON_TOP


def with_copies_blank(line: list[WrittenMove], text: str) -> list[WrittenMove]:
    """The line with each copied row made illegible: in 7, 7, 9 with like 7s, row 8 is lost."""
    count, blanked = Count(line, text, {}), line.copy()
    for at in count.mistyped:
        copy = line[at : at + count.width]
        rows = (row.start for row in count.rows if row.number == line[at].number)
        if any(all(map(alike, copy, line[start:])) for start in rows):
            blanked[at : at + count.width] = [_blank(move.start, move.end) for move in copy]
    return blanked


def _blank(start: int, end: int) -> WrittenMove:
    move = WrittenMove(PASSING, ILLEGIBLE, NO_PIECE, start, end)
    places = [(place, piece) for place in range(ON_TOP + 1) for piece in PIECES]
    move.smudge = Smudge([*PIECES, PASSING], [*places, (NOWHERE, NO_PIECE)])
    return move


def with_holes(line: list[WrittenMove], gaps: Gaps) -> list[WrittenMove]:
    """The line with a hole, a move of which nothing can be read, for each missing ply.

    A hole starts where the next move does, and has no end. A lone one may be a skipped number.
    """
    holed = []
    for at, move in enumerate(line):
        for number in gaps.get(at, []):
            hole = _blank(move.start, 0)
            hole.number, hole.optional = number, len(gaps[at]) == 1
            holed.append(hole)
        holed.append(move)
    return holed


def rows_in_order(line: list[WrittenMove], text: str) -> tuple[list[WrittenMove], list[Slip]]:
    """The line with two rows put back that the numbers show to be swapped, and those slips."""
    rows = Count(line, text, {}).rows
    in_order = sorted(rows, key=lambda row: row.number)
    misplaced = [row for row, other in zip(rows, in_order, strict=True) if row is not other]
    if len(misplaced) != 2 or misplaced[0].size != misplaced[1].size:
        return line, []
    ordered, slips = line.copy(), []
    for ply in range(misplaced[0].size):
        a, b = (row.start + ply for row in misplaced)
        ordered[a], ordered[b] = line[b], line[a]
        slips.append(Slip(SWAPPED, line[a], line[b], "", SWAP_COST))
    return ordered, slips


def numbers_retyped(line: list[WrittenMove], passage: Passage) -> list[Change]:
    changes = []
    for at, right in Count(line, passage.text, {}).mistyped.items():
        move = line[at]
        message = f"the move number {move.number} should be {right}"
        edit = Edit(move.number_start, move.number_end, str(right))
        changes.append(Change(*passage.place(edit.start), "number", message, [edit]))
    return changes


def renumbering(record: Record, game: GameTree, width: int) -> list[Edit]:
    """Makes the main line count steadily again. Variations and a solution shift with it."""
    line = record.moves
    plies = [node.ply for node in nodes_of(line, game.main_line())]
    first = next(at for at, move in enumerate(line) if move.number_end)
    half = plies[first] % 2 == game.root.history().position.side  # whether Black has that move

    def shifts(counted: list[int]) -> list[int]:
        start = line[first].number * width + (half if width == 2 else 0) - counted[first]
        return [
            (start + ply) // width - move.number for move, ply in zip(line, counted, strict=True)
        ]

    def changed(shifts: list[int]) -> int:
        return sum(bool(move.number_end and by) for move, by in zip(line, shifts, strict=True))

    # A sheet may count the passes that it leaves out, or not.
    edits, shift = [], 0
    fewest = min(shifts(list(range(len(line)))), shifts(plies), key=changed)
    for move, by in zip(line, fewest, strict=True):
        shift = by if move.number_end else shift
        edits += _shifted([move], shift)
    goes_on = bool(record.solution) and record.solution[0].number > 1
    return edits + _shifted(record.solution if goes_on else [], shift)


def _shifted(line: list[WrittenMove], by: int) -> list[Edit]:
    return [
        Edit(move.number_start, move.number_end, str(max(move.number + by, 1)))
        for move in every_move(line)
        if move.number_end and by
    ]
