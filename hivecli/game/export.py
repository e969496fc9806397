"""A checked game as text in a format, and what that format had no room for."""

from hivecli import formats
from hivecli.formats.record import Record, every_move
from hivecli.game.canonical import canonical
from hivecli.game.outcome import board_result
from hivecli.game.tree import Replay


def export(game: Replay, format: str, renumber: bool = False) -> tuple[str, list[str]]:
    """Raises HiveError if the format cannot hold the moves at all."""
    # Engines refuse bugs that are placed out of order.
    record = canonical(game, renumber or format == "uhp")
    lost = record.unkept
    if not formats.FORMATS[format].annotated:
        lost = lost + _beyond_the_moves(game, record, format)
    return formats.write(format, record), lost


def _beyond_the_moves(game: Replay, record: Record, format: str) -> list[str]:
    lost = [f"the {name} tag" for name in record.tags if name != "Position"]
    if game.result != board_result(game.history.state()):
        lost.append("a result that the board does not show")
    if record.termination:
        lost.append("how the game ended")
    notes = [move.notes for move in every_move(record.moves + record.solution) if move.notes]
    if record.comments or any(note.comments or note.before for note in notes):
        lost.append("comments")
    if any(note.annotation for note in notes):
        lost.append("annotations")
    if any(note.variations for note in notes):
        lost.append("variations")
    if format == "hop":
        lost += ["the moves"] * bool(record.moves) + ["the puzzle's claim"] * bool(record.goal)
    return lost
