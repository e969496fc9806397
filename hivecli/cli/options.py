"""Options that several commands share."""

import codecs
from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar

import click

from hivecli.collection.ranges import Ranges
from hivecli.diagnostics import limits
from hivecli.diagnostics.codes import NOTICE_CODES
from hivecli.diagnostics.findings import HiveError
from hivecli.formats.notation import PIECE_BY_NAME
from hivecli.formats.registry import FORMATS
from hivecli.search.budget import Budget

Command = TypeVar("Command", bound=Callable[..., Any])

PATH = click.Path(readable=False, allow_dash=True)
MOST_JOBS = 256


def together(*decorators: Callable[[Any], Any]) -> Callable[[Command], Command]:
    def decorate(command: Command) -> Command:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return decorate


def checked(convert: Callable[[str], Any]) -> Callable[[click.Context, click.Parameter, Any], Any]:
    """A callback that converts an option's text. An error's message is shown to the user."""

    def callback(ctx: click.Context, _: click.Parameter, value: Any) -> Any:
        if value is None or ctx.resilient_parsing:
            return None
        try:
            return tuple(map(convert, value)) if isinstance(value, tuple) else convert(value)
        except (ValueError, HiveError) as error:
            raise click.BadParameter(str(error)) from None

    return callback


def _encoding(name: str) -> str:
    try:
        "".encode(name)
    except LookupError:
        raise ValueError(f"there is no text encoding called {name}") from None
    return codecs.lookup(name).name


def _games(ctx: click.Context, parameter: click.Parameter, texts: tuple[str, ...]) -> Any:
    return checked(Ranges)(ctx, parameter, ",".join(texts) if texts else None)


def _shard(text: str) -> tuple[int, int]:
    part, _, whole = text.partition("/")
    if not (part.isdecimal() and whole.isdecimal() and 1 <= int(part) <= int(whole)):
        raise ValueError("expected K/N with K from 1 to N, such as 2/4")
    return int(part), int(whole)


def _piece(name: str) -> int:
    if name not in PIECE_BY_NAME:
        raise ValueError(f"expected a piece such as wA1 or bQ, but found {name}")
    return PIECE_BY_NAME[name]


reading = together(
    click.option(
        "--from",
        "source_format",
        type=click.Choice(list(FORMATS), case_sensitive=False),
        help="The input format. By default it is recognised from the content.",
    ),
    click.option(
        "--encoding",
        metavar="NAME",
        callback=checked(_encoding),
        help="The input encoding, if it is not Unicode or Windows-1252.",
    ),
    click.option(
        "--rules",
        type=click.Choice(["standard", "tournament"]),
        default="standard",
        show_default=True,
        help="Tournament rules bar the queen on a first turn, number bugs in order, "
        "and draw on repetition.",
    ),
    click.option(
        "--game",
        multiple=True,
        metavar="N[-M][,...]",
        callback=_games,
        help="Take only these games of the input, such as 2-4,9. May be repeated.",
    ),
    click.option(
        "--ignore",
        multiple=True,
        type=click.Choice(NOTICE_CODES),
        metavar="CODE",
        help=f"Silence a notice: {', '.join(NOTICE_CODES)}. May be repeated.",
    ),
    click.option(
        "--deny",
        multiple=True,
        type=click.Choice(NOTICE_CODES),
        metavar="CODE",
        help="Make this notice fail the run. May be repeated.",
    ),
)

jobs = click.option(
    "--jobs",
    "-j",
    type=click.IntRange(1, MOST_JOBS),
    metavar="N",
    help="Processes to use. By default all cores, once the work is big enough.",
)

collection = together(
    click.argument("paths", metavar="PATH...", nargs=-1, required=True, type=PATH),
    reading,
    click.option("--strict", is_flag=True, help="Fail on notices and unsupported games too."),
    jobs,
    click.option(
        "--shard",
        metavar="K/N",
        callback=checked(_shard),
        help="Take every Nth game, starting from the Kth.",
    ),
)

ply = click.option(
    "--ply",
    type=int,
    metavar="N",
    help="The position after N plies; a negative N counts back from the end. By default the last.",
)


def piece(help: str) -> Callable[[Command], Command]:
    return click.option("--piece", metavar="P", callback=checked(_piece), help=help)


def plies(default: int | None, help: str) -> Callable[[Command], Command]:
    return click.option(
        "--plies",
        type=click.IntRange(1, limits.PROOF_PLIES),
        default=default,
        show_default=True,
        metavar="K",
        help=help,
    )


def output_file(help: str) -> Callable[[Command], Command]:
    path = click.Path(dir_okay=False, readable=False, allow_dash=True)
    return click.option("--output", "-o", metavar="OUT", type=path, help=help)


def output_format(*names: str) -> Callable[[Command], Command]:
    """The first name is the default."""
    return click.option(
        "--format",
        "style",
        type=click.Choice(names),
        default=names[0],
        show_default=True,
        help="How to write the result.",
    )


def search_limits(seconds: float, nodes: int, each: str) -> Callable[[Command], Command]:
    """The command takes the two as one `budget`."""

    def as_a_budget(command: Callable[..., Any]) -> Callable[..., Any]:
        @wraps(command)
        def run(*, time_limit: float, node_limit: int, **others: Any) -> Any:
            return command(budget=Budget(time_limit, node_limit), **others)

        return run

    return together(
        click.option(
            "--time-limit",
            type=click.FloatRange(0),
            default=seconds,
            metavar="SECONDS",
            help=f"For each {each}; 0 means none.  [default: {seconds:g}]",
        ),
        click.option(
            "--node-limit",
            type=click.IntRange(0, 10**18),
            default=nodes,
            metavar="N",
            help=f"Moves to try for each {each}; 0 means no limit.  [default: {nodes}]",
        ),
        as_a_budget,
    )


report = together(
    output_format("text", "json", "github", "junit", "markdown"),
    click.option(
        "--baseline",
        metavar="FILE",
        type=click.Path(dir_okay=False),
        help="Accept the failures that this file lists.",
    ),
    click.option("--update-baseline", is_flag=True, help="Write the failures into that file."),
    click.option("--verbose", "-v", is_flag=True, help="In text, give a line for every game."),
)
