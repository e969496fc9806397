"""Holds back a repair that blames a move for what may be a fault in the rows."""

from collections.abc import Sequence

from hivecli.formats.record import WrittenMove
from hivecli.game.referee.numbering import NEAR, Break, Count, breaks
from hivecli.game.repair.slips import DOUBLED, SWAPPED, Slip, is_a_hole
from hivecli.game.repair.typos import Typos


def doubt_about(
    slips: Sequence[Slip], line: list[WrittenMove], text: str, refused: int, typos: Typos
) -> str:
    """Names the break in the numbers that casts doubt on these slips, if one does.

    `refused` is the index of the first move that cannot be played as the line is written.
    """
    index = {move.start: at for at, move in enumerate(line)}
    guesses = [index[s.written.start] for s in slips if _is_a_guess(s, typos)]
    count = Count(line, text, {})
    near = NEAR * count.width
    for found in breaks(count, line) if guesses else []:
        if _is_accounted_for(found, slips, index, count.width):
            continue
        # A row too many may be legal, and do its harm much later.
        reach = near if found.missing or found.at in count.mistyped else len(line)
        if any(-near <= at - found.at <= reach for at in [refused, *guesses]):
            return f"the fault may be in the rows and not in a move ({found.message})"
    return ""


def _is_a_guess(slip: Slip, typos: Typos) -> bool:
    """Whether it changes or adds a move where nothing on the sheet shows one to be wrong."""
    written, other = slip.written, slip.other
    if slip.kind == SWAPPED:
        return not 0 < other.number < written.number
    return slip.kind != DOUBLED and written.smudge is None and written.start not in typos


def _is_accounted_for(
    found: Break, slips: Sequence[Slip], index: dict[int, int], width: int
) -> bool:
    """By a row that is doubled or swapped. One ply that is not filled in is a forced pass."""
    here = [slip for slip in slips if abs(index[slip.written.start] - found.at) <= width]
    if found.missing:
        return found.missing == 1 and not any(is_a_hole(slip.written) for slip in here)
    return any(s.kind in (DOUBLED, SWAPPED) and not _is_a_guess(s, {}) for s in here)
