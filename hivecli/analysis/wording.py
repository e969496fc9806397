"""The phrases that the notes in a game and its account have in common."""

from hivecli.analysis.marks import LastPosition
from hivecli.diagnostics.words import counted, length_text, listed
from hivecli.rules.pieces import SIDE_NAMES

_MOST_NAMED = 3


def horizon(plies: int) -> str:
    return f"within {length_text(plies)}"


def some_of(moves: list[str]) -> str:
    more = len(moves) - _MOST_NAMED
    return listed([*moves[:_MOST_NAMED], counted(more, "other")] if more > 0 else moves, "or")


def lost_from_text(loser: int, ply: int) -> str:
    """For a loss that was traced back to a ply, and to no turning point."""
    if not ply:
        return f"{SIDE_NAMES[1 - loser]} had a forced win from the start, and kept it."
    return (
        f"{SIDE_NAMES[1 - loser]} had a forced win after ply {ply}, and kept it. The search "
        "reached its limit before it could trace the loss further back."
    )


def last_position_text(loser: int, last: LastPosition) -> str:
    name, within = SIDE_NAMES[loser], horizon(last.plies)
    if last.verdict == "undecided":
        return f"The last position is undecided: the search for a win {within} reached its limit."
    if last.verdict == "open":
        return f"The last position is not proved lost for {name}, by a search for wins {within}."
    winner = SIDE_NAMES[loser if last.verdict == "won" else 1 - loser]
    if last.line:
        how = f"{winner} can force a win {horizon(len(last.line))}, by {'; '.join(last.line)}"
    else:
        how = f"no move stops {winner} from winning {within}"
    return f"The last position is {last.verdict} for {name}: {how}."
