"""The public names, which `hivecli` exports."""

from hivecli.analysis.marks import Analysis, Mark
from hivecli.api.commands import (
    annotate,
    book,
    diff,
    diff_collections,
    explore,
    fix,
    fix_file,
    mine,
    parse,
    position_rows,
    publish,
    read,
    rows,
    select,
    solution_tree,
    statistics,
)
from hivecli.api.game import Board, Game, Key, Node, Ply
from hivecli.diagnostics.findings import Finding, HiveError
from hivecli.game.model.compare import Comparison
from hivecli.game.repair.changes import Fix, Fixed
from hivecli.game.typed_moves import IllegalMoveError
from hivecli.puzzles.proof import Proof
from hivecli.puzzles.solution_tree import SolutionTree
from hivecli.search.budget import OutOfBudget

__all__ = [
    "Analysis",
    "Board",
    "Comparison",
    "Finding",
    "Fix",
    "Fixed",
    "Game",
    "HiveError",
    "IllegalMoveError",
    "Key",
    "Mark",
    "Node",
    "OutOfBudget",
    "Ply",
    "Proof",
    "SolutionTree",
    "annotate",
    "book",
    "diff",
    "diff_collections",
    "explore",
    "fix",
    "fix_file",
    "mine",
    "parse",
    "position_rows",
    "publish",
    "read",
    "rows",
    "select",
    "solution_tree",
    "statistics",
]
