"""Games as files for people to look at."""

import os
import warnings
from collections.abc import Iterable

from hivecli.game.model.tree import Game
from hivecli.jobs.print import Print
from hivecli.jobs.print import publish as publish_games
from hivecli.jobs.run import Run
from hivecli.render.site import DEFAULT_TITLE


def publish(
    games: Game | Iterable[Game],
    folder: str | os.PathLike[str],
    format: str = "html",
    *,
    title: str = DEFAULT_TITLE,
    ply: int | None = None,
    bare: bool = False,
    force: bool = False,
) -> int:
    """Write what `hive print --out-dir` does. Gives the number of games that are written."""
    run, wanted = Run.of(games), Print(format, ply, bare=bool(bare), title=title)
    written = publish_games(run, wanted, os.fsdecode(folder), bool(force))
    for message in run.listener.warnings:
        warnings.warn(message, stacklevel=2)
    return written
