"""Read, check, write, draw and solve records of the board game Hive.

The names exported here are the whole public API. They are imported on first use, to keep the
command line's start-up short.
"""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from hivecli.collection.reading import Game, Ply, parse, read
    from hivecli.diagnostics.findings import Finding, HiveError
    from hivecli.game.board import Board, IllegalMoveError
    from hivecli.puzzles.verify import Proof
    from hivecli.search.budget import OutOfBudget

__version__ = "0.1.0"
__all__ = [
    "Board",
    "Finding",
    "Game",
    "HiveError",
    "IllegalMoveError",
    "OutOfBudget",
    "Ply",
    "Proof",
    "parse",
    "read",
]

if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        if name not in __all__:
            raise AttributeError(f"module 'hivecli' has no attribute {name!r}")
        from hivecli.collection import reading as game
        from hivecli.game import board
        from hivecli.puzzles import verify

        return next(getattr(home, name) for home in (board, game, verify) if hasattr(home, name))

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
