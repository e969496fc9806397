"""Options that several commands share."""

import codecs
from collections.abc import Callable
from typing import Any, TypeVar

import click

from hivecli.diagnostics.findings import NOTICE_CODES, HiveError
from hivecli.formats import FORMATS
from hivecli.formats.notation import PIECE_BY_NAME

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
        "--game", type=click.IntRange(1), metavar="N", help="Take only the Nth game of the input."
    ),
    click.option(
        "--ignore",
        multiple=True,
        type=click.Choice(NOTICE_CODES),
        metavar="CODE",
        help=f"Silence a notice: {', '.join(NOTICE_CODES)}. May be repeated.",
    ),
)

collection = together(
    click.argument("paths", metavar="PATH...", nargs=-1, required=True, type=PATH),
    reading,
    click.option("--strict", is_flag=True, help="Fail on notices and unsupported games too."),
    click.option(
        "--jobs",
        "-j",
        type=click.IntRange(1, MOST_JOBS),
        metavar="N",
        help="Processes to use. By default all cores, once the work is big enough.",
    ),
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
    )


report = together(
    output_format("text", "json", "github", "junit"),
    click.option("--verbose", "-v", is_flag=True, help="In text, give a line for every game."),
)
