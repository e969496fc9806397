"""What `hive fix` did, and could not decide, in words."""

from collections import Counter
from typing import NamedTuple

from hivecli.diagnostics.words import counted, printable
from hivecli.game.repair.changes import Tie
from hivecli.game.repair.fix import Fix
from hivecli.game.repair.ties import MOST_SHOWN
from hivecli.render.scene import Scene
from hivecli.render.terminal import fitted_picture
from hivecli.rules.history import History
from hivecli.rules.setup import Setup

HOW_TO_CHOOSE = "  To take one, run this again with --write --choose N.\n"
_MOST_BOARDS = 4
_BOARD_HEIGHT = 16
_ENDINGS = {"untouched": "with nothing to fix", "gave-up": "given up", "unfixed": "not fixed"}


class Screen(NamedTuple):
    width: int
    colour: bool
    ascii: bool


def changes_text(fix: Fix) -> str:
    source = printable(fix.entry.source)
    return "".join(
        f"{source}:{c.line}:{c.column}: fix: {printable(c.message)}\n" for c in fix.changes
    )


def reason_text(fix: Fix) -> str:
    """Why a game is left with an error."""
    if not fix.reason:
        return ""
    verb = "gave up on" if fix.gave_up else "cannot repair"
    place = f"{printable(fix.entry.source)}:{fix.entry.line}:1"
    return f"{place}: fix {verb} game {fix.entry.number}: {printable(fix.reason)}\n"


def ties_text(fix: Fix, screen: Screen, every_board: bool = False) -> str:
    first = fix.ties[0].changes[0]
    count = counted(fix.tie_count, "repair fits", "repairs fit")
    why = f", but {fix.reason}" if fix.reason else " equally well"
    place = f"{printable(fix.entry.source)}:{first.line}:{first.column}"
    lines = [f"{place}: tie: {count}{why}, so none is made"]
    for number, tie in enumerate(fix.ties[:MOST_SHOWN], 1):
        changes = (f"line {change.line}: {printable(change.message)}" for change in tie.changes)
        lines.append(f"  {number}. {'; '.join(changes)}")
        if every_board or number <= _MOST_BOARDS:
            lines.append(_board(tie, screen))
    if fix.tie_count > MOST_SHOWN:
        listed = "them all" if fix.tie_count == len(fix.ties) else f"the first {len(fix.ties)}"
        lines.append(f"  and {fix.tie_count - MOST_SHOWN:,} more: --format json lists {listed}")
    return "".join(line + "\n" for line in lines)


def _board(tie: Tie, screen: Screen) -> str:
    history = History(Setup(*tie.setup), False)
    for move in tie.moves:
        history.push(move)
    scene, (width, colour, ascii) = Scene.after(history), screen
    small = fitted_picture(scene, width, _BOARD_HEIGHT, colour, ascii)
    return small or fitted_picture(scene, width, 999, colour, ascii)


def ending(fix: Fix, is_blocked: bool) -> str:
    """How the summary counts a game. Only one that is written is "fixed"."""
    if fix.outcome != "fixed" or fix.written:
        return _ENDINGS.get(fix.outcome, fix.outcome)
    return "with a repair that is not written" if is_blocked else "can be fixed with --write"


def summary(endings: Counter[str]) -> str:
    counts = ", ".join(f"{count} {words}" for words, count in sorted(endings.items()))
    return counted(endings.total(), "game") + (f": {counts}" if counts else "")
