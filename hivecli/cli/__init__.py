"""The command line: one thin module a command, imported only when it is run."""

import importlib
import os
import sys
from typing import Any

import click

from hivecli import __version__
from hivecli.cli.console import prepare_streams
from hivecli.diagnostics.findings import HiveError, for_the_command_line
from hivecli.diagnostics.words import printable
from hivecli.rules import position

GROUPS = {
    "Record a game": ["edit"],
    "Check and repair": ["validate", "fix", "diff"],
    "Convert and survey collections": ["convert", "list", "stats", "explore"],
    "Study a game": ["print", "moves", "annotate", "perft"],
    "Make puzzles": ["verify", "solve", "mine", "book"],
}
COMMANDS = [name for names in GROUPS.values() for name in names]
_INTERRUPTED = 130
_PIPE_CLOSED = 141


def _abandon_output() -> None:
    """Drop output that can no longer be written.

    Python would otherwise try to flush it again on the way out, and complain.
    """
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


class _Hive(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return COMMANDS

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = importlib.import_module(f"hivecli.cli.{cmd_name}").main
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        width = max(map(len, COMMANDS))
        for job, names in GROUPS.items():
            commands = [(name, self.get_command(ctx, name)) for name in names]
            with formatter.section(job):
                formatter.write_dl(
                    [(n.ljust(width), c.get_short_help_str(200)) for n, c in commands if c]
                )

    def invoke(self, ctx: click.Context) -> Any:
        prepare_streams()
        try:
            code = super().invoke(ctx)
            sys.stdout.flush()
        except KeyboardInterrupt:
            code = _INTERRUPTED
        except BrokenPipeError:
            code = _PIPE_CLOSED
        except (HiveError, OSError) as error:
            click.echo(f"hive: {printable(_reason(error))}", err=True)
            code = 2
        _abandon_output()
        ctx.exit(code or 0)


def _reason(error: Exception) -> str:
    if isinstance(error, OSError) and error.strerror:
        return f"cannot write {error.filename or 'the output'}: {error.strerror}"
    return for_the_command_line(error)


def _version(ctx: click.Context, _: click.Parameter, wanted: bool) -> None:
    if wanted and not ctx.resilient_parsing:
        core = "interpreted" if position.__file__.endswith(".py") else "compiled"
        click.echo(f"hive {__version__} ({core})")
        ctx.exit()


@click.group(cls=_Hive, context_settings={"help_option_names": ["-h", "--help"]})
@click.option(
    "--version",
    is_flag=True,
    is_eager=True,
    expose_value=False,
    callback=_version,
    help="Show the version, and whether the rules core is compiled.",
)
def cli() -> None:
    """Check, repair, convert, draw and prove records of the board game Hive.

    A PATH is a file, a folder, a zip or gzip file, or - for standard input. Any address that hive
    prints is a PATH too, such as 'games.zip!one.sgf' or 'games.pgn, game 2'. A ply is one move by
    one player.

    The exit code is 0 if all is well, 1 for a bad game, a failed puzzle or a difference, and 2 if
    the job could not be done.

    \b
    Examples:
      hive validate game.txt
      hive convert game.sgf -o game.pgn
    """
