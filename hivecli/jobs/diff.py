"""Compares two games, or two collections."""

from functools import partial
from typing import NamedTuple

from hivecli.collection.matching import Matching, card
from hivecli.game.model.compare import Comparison, Criteria, compare
from hivecli.game.model.tree import GameTree
from hivecli.jobs.run import Run


class TwoGames(NamedTuple):
    a: GameTree
    b: GameTree
    comparison: Comparison


def diff_games(a: GameTree, b: GameTree, criteria: Criteria) -> TwoGames:
    """Compare two games. Raises HiveError if either is not valid."""
    comparison = compare(a.require_valid(), b.require_valid(), criteria)
    return TwoGames(criteria.subject(a), criteria.subject(b), comparison)


def diff_collections(a: Run, b: Run, criteria: Criteria) -> Matching:
    left, right = (
        [made for _, made in run.products(run.outcomes(partial(card, criteria)))] for run in (a, b)
    )
    return Matching(left, right, criteria, a.tournament)


def diff(a: Run, b: Run, criteria: Criteria) -> TwoGames | Matching | None:
    """Compare two inputs: as two games if neither has more, and else as collections.

    Returns None if there is nothing that can be compared.
    """
    matching = diff_collections(a, b, criteria)
    if a.tally.exit_code() == 2 or b.tally.exit_code() == 2:
        return None
    if a.has_several or b.has_several:
        return matching
    games = [side.game(a.tournament) for side in (*matching.left, *matching.right)]
    return diff_games(games[0], games[1], criteria) if len(games) == 2 else None
