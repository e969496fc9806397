"""Works out where a record's play starts: on which table, and with which colour."""

from hivecli.diagnostics.findings import Finding
from hivecli.formats.record import NO_COLOUR, PASSING, UNSTATED, Record, WrittenMove, pieces_used
from hivecli.rules.pieces import (
    BLACK,
    BUG,
    NO_PIECE,
    PIECE_NAMES,
    SIDE_NAMES,
    WHITE,
    other_colour,
    side_of,
)
from hivecli.rules.setup import Setup


def starting_setup(record: Record, tournament: bool, game_type: int = UNSTATED) -> Setup:
    """The record's own position, or else an empty table with the colour that starts to move.

    `game_type` stands in for the record's own. Under tournament rules White starts.
    """
    if record.setup is not None:
        return record.setup
    if game_type == UNSTATED:
        game_type = pieces_used(record) if record.game_type == UNSTATED else record.game_type
    opening = record.moves[:2] + record.solution[:2]
    return Setup(game_type, side=WHITE if tournament else starting_side(opening))


def starting_side(line: list[WrittenMove]) -> int:
    """The colour that starts a line on an empty table, which is that of its first piece.

    The second move names that piece again, and is believed where the first move is missing, has
    no colour, or has a mistyped one. So White starts `bG1 -wS1`, and `S1; G1 -wS1` too.
    """
    if not line:
        return WHITE
    first = line[0]
    if first.reference != NO_PIECE:
        return side_of(first.reference)
    if has_a_colour(first):
        return side_of(other_colour(first.piece) if _first_is_miscoloured(line) else first.piece)
    return side_of(line[1].reference) if line[1:] and line[1].reference != NO_PIECE else WHITE


def has_a_colour(move: WrittenMove) -> bool:
    """Whether a move gives the colour of its piece."""
    return move.piece != PASSING and not move.omitted & NO_COLOUR


def reword_first_move(finding: Finding, line: list[WrittenMove]) -> None:
    """Say more plainly why the first move of a game is out of turn."""
    if _first_is_miscoloured(line):
        meant = other_colour(line[0].piece)
        finding.message = (
            f"{PIECE_NAMES[line[0].piece]} has the wrong colour: the next move is "
            f"{SIDE_NAMES[side_of(line[1].piece)]}'s and is put by "
            f"{PIECE_NAMES[line[1].reference]}, so {SIDE_NAMES[side_of(meant)]} started"
        )
    elif starting_side(line) == BLACK:
        finding.help = [
            "under --rules standard either colour may start, and "
            "`hive convert --swap-colours` makes this a game that White starts"
        ]


def _first_is_miscoloured(line: list[WrittenMove]) -> bool:
    """Whether the second move shows that the first has the wrong colour, as in `bS1; bG1 -wS1`."""
    if len(line) < 2 or line[0].reference != NO_PIECE or line[1].reference == NO_PIECE:
        return False
    first, second = line[0].piece, line[1]
    if not (has_a_colour(line[0]) and has_a_colour(second)):
        return False
    is_the_same_bug = BUG[second.reference] == BUG[first]
    return is_the_same_bug and side_of(second.piece) == side_of(first) != side_of(second.reference)
