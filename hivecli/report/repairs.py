"""What `hive fix` did, and could not decide, in words."""

from hivecli.diagnostics.words import printable
from hivecli.game.repair.fix import Fix
from hivecli.game.repair.moves import Alternative
from hivecli.render.scene import Scene
from hivecli.render.terminal import fitted_picture
from hivecli.rules.history import History
from hivecli.rules.setup import Setup

_MOST_BOARDS = 4
_MOST_TIES = 12
_BOARD_HEIGHT = 16


def fix_text(fix: Fix, width: int, colour: bool, ascii: bool) -> str:
    source = printable(fix.entry.source)
    lines = [f"{source}:{c.line}:{c.column}: fix: {printable(c.message)}" for c in fix.changes]
    if fix.ties:
        line, column = fix.ties[0].changes[0][:2] if fix.ties[0].changes else (fix.entry.line, 1)
        tie_text = f"{len(fix.ties)} repairs fit equally well, so none is made"
        lines.append(f"{source}:{line}:{column}: tie: {tie_text}")
    for number, tie in enumerate(fix.ties[:_MOST_TIES], 1):
        changes = "; ".join(
            f"line {change.line}: {printable(change.message)}" for change in tie.changes
        )
        lines.append(f"  {number}. {changes}")
        if number <= _MOST_BOARDS:
            lines.append(
                fitted_picture(_scene(tie), width, _BOARD_HEIGHT, colour, ascii)
                or fitted_picture(_scene(tie), width, 999, colour, ascii)
            )
    if len(fix.ties) > _MOST_TIES:
        lines.append(f"  and {len(fix.ties) - _MOST_TIES} more, which --format json lists")
    if fix.gave_up and not fix.is_sound:
        place = f"{source}:{fix.entry.line}:1"
        lines.append(f"{place}: the search gave up on game {fix.entry.number}, at its limit")
    return "".join(line + "\n" for line in lines)


def _scene(tie: Alternative) -> Scene:
    history = History(Setup(*tie.setup), False)
    for move in tie.moves:
        history.push(move)
    return Scene.after(history)
