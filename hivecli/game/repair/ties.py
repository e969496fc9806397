"""Several repairs that fit one line: their changes, and what they have in common."""

from hivecli.formats.notation import move_text
from hivecli.formats.record import UNSTATED, Record, WrittenMove
from hivecli.game.repair.changes import Change, Repair, Tie
from hivecli.game.repair.header import game_type_change, result_change
from hivecli.game.repair.rewrite import Rewriter
from hivecli.game.repair.slips import DOUBLED, MISSING, Slip
from hivecli.rules.pieces import GAME_TYPE_NAMES
from hivecli.rules.setup import Setup

_ALL_BUGS = GAME_TYPE_NAMES.index("Base+MLP")  # a board shows no hands, so any type will do
MOST_TIES = 200  # that are listed: more than the legal moves of nearly any position
MOST_SHOWN = 12  # in text


def changes_of(repair: Repair, record: Record, rewriter: Rewriter) -> list[Change]:
    changes = rewriter.changes(repair.slips)
    if repair.game_type != UNSTATED:
        changes.append(game_type_change(rewriter.passage, record, repair.game_type))
    if repair.result:
        changes.append(result_change(rewriter.passage, record, repair.result))
    return sorted(changes)


def ties_of(repairs: list[Repair], record: Record, rewriter: Rewriter) -> list[Tie]:
    ties = []
    for repair in repairs[:MOST_TIES]:
        rivals = [other for other in repairs[:MOST_SHOWN] if other is not repair]
        plies = max((_plies_to_differ(repair, other) for other in rivals), default=None)
        start = record.setup or Setup(_ALL_BUGS)
        setup = start.game_type, start.pieces, start.side, start.last, start.absent
        ties.append(Tie(changes_of(repair, record, rewriter), list(repair.moves[:plies]), setup))
    return ties


def _plies_to_differ(one: Repair, other: Repair) -> int:
    plies = enumerate(zip(one.moves, other.moves, strict=False), 1)
    return next((ply for ply, (a, b) in plies if a != b), len(one.moves))


def shared_slips(repairs: list[Repair], line: list[WrittenMove]) -> list[Slip]:
    """Those in every repair. One that adds or removes a ply waits for the rest, since on its own
    it could leave a gap in the move numbers, and so mislead the next run. So does one in a
    copied row, which is known only while it is whole."""
    shared = set.intersection(*({_key(slip) for slip in repair.slips} for repair in repairs))
    in_place = [slip for slip in repairs[0].slips if slip.kind not in (MISSING, DOUBLED)]
    return [slip for slip in in_place if _key(slip) in shared and slip.written in line]


def _key(slip: Slip) -> tuple[str, int, int, str]:
    return slip.kind, slip.written.start, slip.other.start, move_text(slip.other)
