"""Repairing score sheets."""

import os
import warnings

from hivecli.diagnostics.findings import HiveError
from hivecli.diagnostics.values import Rules
from hivecli.game.model import arguments
from hivecli.game.repair.fix import Fix, Fixed
from hivecli.jobs.fix import Repairs, fix_string
from hivecli.jobs.fix import fix as fix_games
from hivecli.jobs.listener import Listener
from hivecli.jobs.options import Input, Selection
from hivecli.jobs.run import Run


def fix(
    text: str,
    *,
    rules: Rules = "standard",
    tries: int = Repairs.tries,
    choose: int | None = None,
    guess: bool = False,
) -> Fixed:
    """Repair the games in a string, as `hive fix` does.

    `choose` takes one of the ties, counted from 1, or with 1 a proposal. `guess` takes every
    proposal.
    """
    run = Run(Input(rules=rules), Selection(), Listener())
    return fix_string(run, arguments.text("text", text), Repairs(tries, choose=choose, guess=guess))


def fix_file(
    path: str | os.PathLike[str],
    *,
    rules: Rules = "standard",
    tries: int = Repairs.tries,
    encoding: str | None = None,
    choose: int | None = None,
    guess: bool = False,
) -> list[Fix]:
    """Repair one file in place, as `hive fix --write` does."""
    name = os.fsdecode(path)
    if not os.path.isfile(name):
        raise FileNotFoundError(f"{name}: no such file")
    run = Run(Input((name,), encoding=encoding, rules=rules), Selection(), Listener())
    fixes = []
    for batch in fix_games(run, Repairs(tries, choose=choose, guess=guess, write=True)):
        if batch.obstacle:
            raise HiveError(f"{name} is not written: {batch.obstacle}")
        fixes += [done for done, _ in batch.games]
    for message in run.listener.warnings:
        warnings.warn(message, stacklevel=2)
    return fixes
