"""Says why a repair may be wrong, though the game that it makes is legal."""

from collections.abc import Sequence

from hivecli.diagnostics.findings import Passage
from hivecli.formats.notation import move_text
from hivecli.formats.record import WrittenMove
from hivecli.game.referee.numbering import NEAR, Break, Count, breaks
from hivecli.game.repair.rivals import RivalSearch
from hivecli.game.repair.search import Reading, SlipSearch
from hivecli.game.repair.slips import DOUBLED, LOOK_ALIKE, SWAPPED, Slip, is_a_hole
from hivecli.game.repair.typos import Typos

UNCHECKED = "the search for another explanation reached its limit, which --tries raises"


def is_a_guess(slip: Slip) -> bool:
    """Whether it changes or adds a move in a way that the sheet does not show.

    The sheet shows a look-alike character, a doubled move, a smudge, a gap in the numbers, and
    two moves whose numbers are out of order.
    """
    written = slip.written
    if slip.kind == SWAPPED:
        return not 0 < slip.other.number < written.number
    return slip.kind != DOUBLED and written.smudge is None and slip.why != LOOK_ALIKE


def other_explanation(
    search: SlipSearch, line: list[WrittenMove], repair: Reading, passage: Passage, tries: int
) -> str:
    """Names what explains a line as well as its likeliest repair does, if anything does.

    A repair with several guesses is not looked into, since it is never safe.
    """
    guesses = [slip for slip in repair.slips if is_a_guess(slip)]
    if repair.runners_up and any(slip.written.smudge for slip in repair.slips):
        return "other moves fit what is lost, though they are less likely"
    if len(guesses) != 1:
        return ""
    blamed = {slip.written.start for slip in repair.slips}
    for slip in (slip for other in repair.runners_up for slip in other.slips):
        if slip.written.start not in blamed:
            return f"the slip may be in {_named(slip.written, passage)} instead"
    rivals = RivalSearch(search, line, repair, guesses[0], tries)
    if rival := rivals.find():
        return f"{rival.fault} {_named(rival.move, passage)} instead"
    return UNCHECKED if rivals.gave_up() else ""


def _named(move: WrittenMove, passage: Passage) -> str:
    """Quote a move, with its line. One that has been put right has none."""
    place = f" on line {passage.place(move.start)[0]}" if move.end else ""
    return f"`{move_text(move)}`{place}"


def doubt_about_rows(
    slips: Sequence[Slip], line: list[WrittenMove], text: str, refused: int, typos: Typos
) -> str:
    """Names the break in the numbers that casts doubt on these slips, if one does.

    `refused` is the index of the first move that cannot be played as the line is written.
    """
    index = {move.start: at for at, move in enumerate(line)}
    guesses = [
        index[s.written.start] for s in slips if is_a_guess(s) and s.written.start not in typos
    ]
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


def _is_accounted_for(
    found: Break, slips: Sequence[Slip], index: dict[int, int], width: int
) -> bool:
    """Whether a doubled or swapped row explains a break, or a forced pass its one missing ply."""
    here = [slip for slip in slips if abs(index[slip.written.start] - found.at) <= width]
    if found.missing:
        return found.missing == 1 and not any(is_a_hole(slip.written) for slip in here)
    return any(s.kind in (DOUBLED, SWAPPED) and not is_a_guess(s) for s in here)
