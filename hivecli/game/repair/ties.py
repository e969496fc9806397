"""The repairs that fit one line as they are offered: each with its changes and its board."""

from collections.abc import Sequence

from hivecli.formats.record import UNSTATED, Record
from hivecli.game.referee.start import starting_setup
from hivecli.game.repair.changes import Change, Offer, Repair
from hivecli.game.repair.header import game_type_change, result_change
from hivecli.game.repair.rewrite import Rewriter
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


def offers_of(
    repairs: list[Repair], as_written: Sequence[int], record: Record, rewriter: Rewriter
) -> list[Offer]:
    """`as_written` is the game that the sheet makes, as far as it is legal."""
    offers, start = [], starting_setup(record, False, _ALL_BUGS)
    for repair in repairs[:MOST_TIES]:
        others = [other.moves for other in repairs[:MOST_SHOWN] if other is not repair]
        plies = max(_plies_to_differ(repair.moves, other) for other in others or [as_written])
        offers.append(offer(changes_of(repair, record, rewriter), start, repair.moves[:plies]))
    return offers


def offer(changes: list[Change], start: Setup, moves: Sequence[int]) -> Offer:
    setup = start.game_type, start.pieces, start.side, start.last, start.absent
    return Offer(changes, list(moves), setup)


def _plies_to_differ(one: Sequence[int], other: Sequence[int]) -> int:
    plies = enumerate(zip(one, other, strict=False), 1)
    return next((ply for ply, (a, b) in plies if a != b), len(other) + 1)
