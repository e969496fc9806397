"""Options that several commands share. Each is written once, so it has one name and one help."""

import os
from collections.abc import Callable
from functools import partial, wraps
from typing import Any

import click

from hivecli.cli.command import (
    INPUT,
    OUTPUT,
    SEARCH,
    Decorator,
    as_one,
    expanded,
    option,
    read_by,
    together,
)
from hivecli.collection.stream import Ranges
from hivecli.diagnostics.codes import NOTICE_CODES
from hivecli.formats.registry import FORMATS, WRITTEN_FORMATS
from hivecli.game.model import arguments
from hivecli.jobs.options import Input, Output

PATH = click.Path(readable=False, allow_dash=True)
_FOLDER = click.Path(file_okay=False)
_FORMAT_BY_EXTENSION = {
    ".json": "json",
    ".jsonl": "json",
    ".csv": "csv",
    ".xml": "junit",
    ".md": "markdown",
    ".svg": "svg",
    ".png": "png",
    ".html": "html",
    ".htm": "html",
}
_OTHER_TABLES = (".tsv", ".xls", ".xlsx", ".ods", ".parquet")


def _games(texts: tuple[str, ...]) -> Ranges | None:
    return Ranges(",".join(texts)) if texts else None


def _shard(text: str) -> tuple[int, int]:
    part, _, whole = text.partition("/")
    if not (part.isdecimal() and whole.isdecimal()):
        raise ValueError("expected K/N with K from 1 to N, such as 2/4")
    return int(part), int(whole)


def _new_tags(texts: tuple[str, ...]) -> tuple[tuple[str, str], ...]:
    if not all("=" in text for text in texts):
        raise ValueError("expected NAME=VALUE")
    return tuple((text.partition("=")[0], text.partition("=")[2]) for text in texts)


def _txt_as_text(format: str) -> str:
    return "text" if format == "txt" else format


_input = partial(option, heading=INPUT)
_notice_code = partial(_input, multiple=True, type=click.Choice(NOTICE_CODES), metavar="CODE")

# How a file is opened. These are all of the options for input that `edit` has.
opening = together(
    _input(
        "--from",
        "source_format",
        type=click.Choice([*FORMATS, "txt"], case_sensitive=False),
        callback=read_by(_txt_as_text),
        metavar="FORMAT",
        help=f"Read as this format, whatever the text looks like: {', '.join(FORMATS)}.",
    ),
    _input("--encoding", metavar="NAME", help="For text that is not UTF-8, such as cp1252."),
    _input(
        "--rules",
        type=click.Choice(["standard", "tournament"]),
        default="standard",
        help="Tournament rules bar the queen on a first turn, number bugs in order, "
        "and draw on repetition.",
    ),
    _input(
        "--game",
        multiple=True,
        metavar="N[-M][,...]",
        callback=read_by(_games),
        help="Read only these games of the input, such as 2-4,9. May be repeated.",
    ),
)
# The command gets these as `source`, an Input.
reading = together(
    opening,
    _input(
        "--shard",
        metavar="K/N",
        callback=read_by(_shard),
        help="Read every Nth game, starting from the Kth.",
    ),
    _notice_code("--ignore", help=f"Silence a notice: {', '.join(NOTICE_CODES)}. May be repeated."),
    _notice_code("--deny", help="Make this notice fail the run. May be repeated."),
    _input("--strict", is_flag=True, help="Fail on notices and unsupported games too."),
    _input(
        "--jobs",
        "-j",
        type=int,
        metavar="N",
        help="Processes to use. By default all cores, once the work is big enough.",
    ),
    _input(
        "--verbose",
        "-v",
        is_flag=True,
        help="Name each file that is skipped, and each game or notice that is otherwise counted.",
    ),
    _input("--quiet", "-q", is_flag=True, help="Show only the result, and what fails the run."),
    as_one("source", Input),
)


def paths(metavar: str = "PATH...") -> Decorator:
    return click.argument(
        "paths", metavar=metavar, nargs=-1, required=True, type=PATH, callback=read_by(expanded)
    )


inputs = together(paths(), reading)

_output = partial(option, heading=OUTPUT)

output_file = _output(
    "--output",
    "-o",
    metavar="OUT",
    type=click.Path(dir_okay=False, readable=False, allow_dash=True),
    help="Write the result to this file, whole or not at all.",
)
force = _output(
    "--force", is_flag=True, help="Replace a file that is in the way, whatever is lost by it."
)
out_dir = _output(
    "--out-dir",
    metavar="DIR",
    type=_FOLDER,
    help="Write into this folder: a record for each input file, or a picture for each game.",
)

# The command gets these as `output`, an Output.
writing = together(
    _output(
        "--to",
        type=click.Choice([*WRITTEN_FORMATS, "txt"], case_sensitive=False),
        callback=read_by(_txt_as_text),
        metavar="FORMAT",
        help=f"Write games in this format: {', '.join(WRITTEN_FORMATS)}. "
        "By default the extension of -o says, and a file written in place keeps its own.",
    ),
    output_file,
    _output("--split", metavar="DIR", type=_FOLDER, help="Write one file a game into this folder."),
    out_dir,
    force,
    _output(
        "--set-tag",
        "set_tags",
        multiple=True,
        metavar="NAME=VALUE",
        callback=read_by(_new_tags),
        help="Set a tag in every game. May be repeated.",
    ),
    _output(
        "--drop-tag",
        "drop_tags",
        multiple=True,
        metavar="NAME",
        help="Drop a tag from every game; * stands for any text. May be repeated.",
    ),
    _output(
        "--detach",
        is_flag=True,
        help="Start from the last position, or a puzzle's, without the moves that led there.",
    ),
    _output("--renumber", is_flag=True, help="Number like bugs in the order they are placed."),
    _output(
        "--swap-colours",
        is_flag=True,
        help="Make White Black and Black White, with the players and the result.",
    ),
    _output(
        "--drop-notes",
        is_flag=True,
        help="Leave out comments, annotations and variations. A puzzle keeps its solution.",
    ),
    as_one("output", Output),
)
in_place = option("--write", is_flag=True, help="Change each input file in place, in its format.")


def style(*names: str) -> Decorator:
    """The option --format. The command gets `style`, which is None if it is not given."""
    return _output(
        "--format",
        "style",
        type=click.Choice(names),
        help="How to write the result. By default the first of these, or what fits the name of -o.",
    )


def style_for(output: str | None, names: tuple[str, ...]) -> str:
    by_extension = _FORMAT_BY_EXTENSION.get(os.path.splitext(output or "")[1].lower())
    return by_extension if by_extension in names else names[0]


def _foreign_extension(output: str | None, names: tuple[str, ...]) -> str:
    """The extension of -o, if it promises a format that the command does not write."""
    extension = os.path.splitext(output or "")[1].lower()
    is_a_format = extension in _FORMAT_BY_EXTENSION or extension in _OTHER_TABLES
    return extension if is_a_format and _FORMAT_BY_EXTENSION.get(extension) not in names else ""


def result(*names: str) -> Decorator:
    """The options for a result that is no game. The command gets `output` and `style`."""

    def with_a_style(function: Callable[..., Any]) -> Callable[..., Any]:
        @wraps(function)
        def run(*, style: str | None, output: str | None, **others: Any) -> Any:
            extension = _foreign_extension(output, names)
            if extension and not (style or others["quiet"]):
                formats = f"--format takes {', '.join(names)}"
                click.echo(f"hive: writing text, not {extension}: {formats}", err=True)
            return function(style=style or style_for(output, names), output=output, **others)

        return run

    return together(style(*names), output_file, with_a_style)


def search_limits(seconds: float, nodes: int) -> Decorator:
    """The options --time-limit and --node-limit, which the command gets as one `budget`."""

    def as_a_budget(function: Callable[..., Any]) -> Callable[..., Any]:
        @wraps(function)
        def run(*, time_limit: float, node_limit: int, **others: Any) -> Any:
            return function(budget=arguments.budget(time_limit, node_limit), **others)

        return run

    limit = partial(option, heading=SEARCH, show_default=True)
    return together(
        limit(
            "--time-limit",
            type=float,
            default=seconds,
            metavar="SECONDS",
            help="Give up a position or a puzzle after this long; 0 means never.",
        ),
        limit(
            "--node-limit",
            type=int,
            default=nodes,
            metavar="N",
            help="Give up a position or a puzzle after trying this many moves; 0 means never.",
        ),
        as_a_budget,
    )


def plies(default: int | str | None, **settings: Any) -> Decorator:
    settings = {"type": int, "metavar": "N", **settings}
    return option(
        "--plies",
        default=default,
        show_default=True,
        help="The length of the wins to look for, in plies: a win in 2 moves takes 3 plies.",
        **settings,
    )


def title(default: str) -> Decorator:
    return option("--title", default=default, show_default=True, help="The title on the page.")


def top(default: int) -> Decorator:
    help = "Show only the N commonest of each kind; 0 means all."
    return option("--top", type=int, default=default, show_default=True, metavar="N", help=help)


ply = option(
    "--ply",
    type=int,
    metavar="N",
    help="The position after N plies, by default the last. A negative N counts back from the end, "
    "and one past a puzzle's end steps into its solution.",
)
piece = option("--piece", metavar="P", help="Show the moves of this piece, such as wA1.")
defend = option("--defend", is_flag=True, help="Look for moves that hold, not for moves that win.")
ascii = option("--ascii", is_flag=True, help="Draw boards in ASCII and without colour, for logs.")
