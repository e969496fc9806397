"""Writes what the prover knows into each game or puzzle."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial
from typing import Any, NamedTuple

from hivecli.analysis.commentary import annotate_game
from hivecli.analysis.marks import DEFAULT_NODES, DEFAULT_PLIES, Analysis
from hivecli.analysis.notes import without_own_notes
from hivecli.diagnostics import limits
from hivecli.diagnostics.words import counted
from hivecli.game.model.arguments import within
from hivecli.game.model.tree import GameTree
from hivecli.jobs.run import Run
from hivecli.puzzles.full_solution import annotate_puzzle
from hivecli.puzzles.proof import Proof
from hivecli.report.model import GameReport
from hivecli.search.budget import Budget


@dataclass(frozen=True)
class Annotate:
    plies: int = DEFAULT_PLIES
    budget: Budget = field(default_factory=lambda: Budget(0, DEFAULT_NODES))

    def __post_init__(self) -> None:
        within("--plies", self.plies, 1, limits.PROOF_PLIES)


class Annotated(NamedTuple):
    game: GameTree
    found: Analysis | Proof

    def as_dict(self) -> dict[str, Any]:
        game = self.game
        fields: dict[str, Any] = {"source": game.source, "game": game.number}
        if isinstance(self.found, Analysis):
            return fields | self.found.as_dict()
        themes = [theme for theme in game.tags.get("Themes", "").split(", ") if theme]
        fields |= {"marks": [], "puzzle": self.found.as_dict()}
        return fields | {"difficulty": game.tags.get("Difficulty"), "themes": themes}


def annotate_one(game: GameTree, options: Annotate) -> Analysis | Proof:
    """Write the notes into a game or a puzzle. Raises HiveError if it is not valid."""
    if game.require_valid().goal:
        return annotate_puzzle(game, options.budget.renewed())
    return annotate_game(game, options.plies, options.budget)


def _with_findings(options: Annotate, game: GameTree) -> Annotated:
    found = annotate_one(game, options)
    if isinstance(found, Proof):
        game.findings += found.findings
    return Annotated(game, found)


def annotate(run: Run, options: Annotate) -> Iterator[tuple[GameReport, Annotated]]:
    undecided = deeper = 0
    for report, annotated in run.each(partial(_with_findings, options)):
        if isinstance(annotated.found, Analysis):
            undecided += len(annotated.found.undecided)
            deeper += annotated.found.keeps_deeper_notes
        yield report, annotated
    if undecided:
        positions = counted(undecided, "position")
        run.listener.warn(f"{positions} left undecided at the search limit, and marked so")
    if deeper:
        run.listener.note(
            f"kept the notes of an earlier, deeper search in {counted(deeper, 'game')}"
        )


def authors_part(game: GameTree) -> GameTree:
    """What annotating must keep of a game that it writes in place."""
    return without_own_notes(game.require_valid())
