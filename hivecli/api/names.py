"""The public names, which `hivecli` exports."""

from hivecli.analysis.marks import Analysis, Mark
from hivecli.api.collections import (
    diff,
    diff_collections,
    explore,
    position_rows,
    rows,
    select,
    statistics,
)
from hivecli.api.publishing import publish
from hivecli.api.repairs import fix, fix_file
from hivecli.api.studies import annotate, book, mine, solution_tree
from hivecli.collection.reading import parse, read
from hivecli.diagnostics.findings import Finding, HiveError
from hivecli.game.model.board import Board, Key
from hivecli.game.model.compare import Comparison
from hivecli.game.model.legal import IllegalMoveError
from hivecli.game.model.node import Node
from hivecli.game.model.tree import Game, Ply
from hivecli.game.repair.fix import Fix, Fixed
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
