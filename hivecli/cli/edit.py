import sys
from dataclasses import replace

import click

from hivecli.cli import options
from hivecli.cli.command import as_one, command
from hivecli.cli.console import is_terminal
from hivecli.diagnostics.findings import HiveError
from hivecli.jobs.options import Input


@command("edit")
@click.argument("path", metavar="FILE", type=click.Path(readable=False))
@options.opening
@as_one("source", Input)
def main(path: str, source: Input) -> int:
    """Record, browse and correct a game on a board in the terminal.

    A FILE that does not exist is a new game. No notation is needed, and F1 shows the keys.

    \b
    Examples:
      hive edit new.txt
      hive edit 'games.pgn, game 2'
    """
    if not (is_terminal(sys.stdin) and is_terminal(sys.stdout)):
        raise HiveError("edit needs a terminal: in a script, use validate, fix, convert or print")
    from hivecli.editor.app import edit  # no other command loads Textual

    return edit(replace(source, paths=(path,)))
