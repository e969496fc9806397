"""What `hive fix` did, and could not decide, in words."""

from collections import Counter

from hivecli.diagnostics.words import counted, printable
from hivecli.game.repair.changes import Change, Fix, Offer
from hivecli.game.repair.offers import MOST_SHOWN
from hivecli.render.scene import Scene
from hivecli.render.terminal import Look, fitted_picture
from hivecli.rules.history import History
from hivecli.rules.setup import Setup

_MOST_BOARDS = 4
_BOARD_HEIGHT = 16
_ENDINGS = {"untouched": "with nothing to fix", "gave-up": "given up", "unfixed": "not fixed"}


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


def offers_text(fix: Fix, look: Look, every_board: bool = False) -> str:
    """A game's proposal or its ties, with their boards."""
    first = fix.offers[0].changes[0]
    place = f"{printable(fix.entry.source)}:{first.line}:{first.column}"
    if fix.proposal:
        lines = [f"{place}: proposed: this repair fits best, but {printable(fix.reason)}"]
        lines += [f"  {_with_its_line(change)}" for change in fix.proposal.changes]
        lines.append(_board(fix.proposal, look))
    else:
        lines = _ties(fix, place, look, every_board)
    return "".join(line + "\n" for line in lines)


def how_to_take(fix: Fix) -> str:
    if fix.proposal:
        return (
            "  It is a guess, and is not made. To take it, run this again with --write --guess.\n"
        )
    return "  To take one, run this again with --write --choose N.\n"


def _with_its_line(change: Change) -> str:
    return f"line {change.line}: {printable(change.message)}"


def _ties(fix: Fix, place: str, look: Look, every_board: bool) -> list[str]:
    count = counted(fix.tie_count, "repair fits", "repairs fit")
    why = f", but {fix.reason}" if fix.reason else " equally well"
    lines = [f"{place}: tie: {count}{why}, so none is made"]
    for number, tie in enumerate(fix.ties[:MOST_SHOWN], 1):
        lines.append(f"  {number}. {'; '.join(map(_with_its_line, tie.changes))}")
        if every_board or number <= _MOST_BOARDS:
            lines.append(_board(tie, look))
    if fix.tie_count > MOST_SHOWN:
        listed = "them all" if fix.tie_count == len(fix.ties) else f"the first {len(fix.ties)}"
        lines.append(f"  and {fix.tie_count - MOST_SHOWN:,} more: --format json lists {listed}")
    return lines


def _board(offer: Offer, look: Look) -> str:
    history = History(Setup(*offer.setup), False)
    for move in offer.moves:
        history.push(move)
    scene, (width, colour, ascii) = Scene.after(history), look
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
