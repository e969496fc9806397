import os
import sys
from typing import Any

import click

from hivecli.cli import options
from hivecli.cli.run import Run, ply_in
from hivecli.cli.terminal import needs_ascii, wants_colour, width_of
from hivecli.cli.writing import PICTURES, refuse_to_replace
from hivecli.io.output import write_file
from hivecli.render.pictures import View, draw
from hivecli.render.terminal import Look

_BY_EXTENSION = {".svg": "svg", ".html": "html", ".htm": "html"}


@click.command("print")
@click.argument("path", type=options.PATH)
@options.ply
@options.piece("Mark where this piece can go, such as wA1.")
@click.option("--all", "every_ply", is_flag=True, help="Show every ply, up to --ply.")
@click.option("--ascii", is_flag=True, help="Use only ASCII and no colour, for logs.")
@click.option(
    "--format",
    "style",
    type=click.Choice(["text", "svg", "html"]),
    help="By default text, or what the extension of -o says.",
)
@options.output_file("Write to this file.")
@options.reading
def command(
    path: str,
    ply: int | None,
    piece: int | None,
    every_ply: bool,
    ascii: bool,
    style: str | None,
    output: str | None,
    **common: Any,
) -> int:
    """Draw a position: terminal, SVG, or an HTML replay.

    A --ply past the last move of a puzzle steps into its solution.

    \b
    Examples:
      hive print game.txt --ply 12 --piece wA1
      hive print game.txt -o replay.html
    """
    output = None if output == "-" else output
    extension = os.path.splitext(output or "")[1].lower()
    if extension in PICTURES:
        raise click.UsageError(
            f"{extension} pictures are not made: write .svg or .html, and convert that"
        )
    style = style or _BY_EXTENSION.get(extension, "text")
    if every_ply and style == "svg":
        raise click.UsageError("an SVG shows one position; --format html shows every ply")
    refuse_to_replace(output, (path,), "picture")
    run = Run([path], common)
    game = run.one_game()
    if not (game.complete or game.history.moves):
        return run.finish()
    look = Look(ascii=ascii)
    if not output:
        colour = wants_colour(sys.stdout) and not ascii
        look = Look(width_of(sys.stdout), colour, ascii or needs_ascii(sys.stdout))
    view = View(ply_in(game, ply, into_solution=True), piece, every_ply=every_ply)
    text = str(draw(game, style, view, look).content)
    if output:
        write_file(output, text)
    elif style == "text":
        sys.stdout.write(text)
    else:
        sys.stdout.buffer.write(text.encode())
    return run.finish()
