"""The public names, which `hivecli` exports."""

from hivecli.analysis.marks import Analysis, Mark
from hivecli.api.board import Board, Key
from hivecli.api.commands import (
    annotate,
    book,
    diff,
    diff_collections,
    explore,
    fix,
    fix_file,
    mine,
    position_rows,
    publish,
    rows,
    select,
    solution_tree,
    statistics,
)
from hivecli.api.reading import parse, read
from hivecli.diagnostics.findings import Finding, HiveError
from hivecli.game.model.compare import Comparison
from hivecli.game.model.node import Node
from hivecli.game.model.tree import GameTree as Game
from hivecli.game.model.tree import Ply
from hivecli.game.referee.legal import IllegalMoveError
from hivecli.game.repair.changes import Fix, Fixed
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
