from itertools import islice

from hivecli.cli import options, selecting
from hivecli.cli.command import command, option
from hivecli.cli.console import Console
from hivecli.cli.terminal import needs_ascii, wants_colour, width_of
from hivecli.diagnostics.findings import HiveError, OptionError
from hivecli.jobs.options import Input, Selection
from hivecli.jobs.print import Print, pictures
from hivecli.render.terminal import Look
from hivecli.writing.choosing import PICTURES, extension_of


@command("print")
@options.ply
@options.piece
@option("--all", "every_ply", is_flag=True, help="Show every ply, up to --ply.")
@options.ascii
@options.result("text", "svg", "html")
@options.inputs
@selecting.filters_and_order
def main(
    ply: int | None,
    piece: str | None,
    every_ply: bool,
    ascii: bool,
    style: str,
    output: str | None,
    source: Input,
    selection: Selection,
) -> int:
    """Draw a position: terminal, SVG, or an HTML replay.

    \b
    Examples:
      hive print game.txt --ply 12 --piece wA1
      hive print game.txt -o replay.html
    """
    if (extension := extension_of(output)) in set(PICTURES) - {".svg", ".html", ".htm"}:
        raise OptionError(
            f"{extension} pictures are not made: write .svg or .html, and convert that"
        )
    with Console(source, selection, output) as console:
        run, out = console.run, console.out
        look = Look(width_of(out), wants_colour(out) and not ascii, ascii or needs_ascii(out))
        run.only_the_first = not run.picks_games()
        drawn = pictures(run, Print(style, ply, piece, every_ply, look))
        if style == "text":
            for report, text in drawn:
                console.result(console.label(report) + text)
        else:
            found = list(islice(drawn, 2))
            if len(found) > 1:
                raise HiveError(f"one {style} file shows one game, and more are chosen")
            for _, text in found:
                console.exact_result(text)
        code = run.exit_code()
        return console.finish(code) if run.done else code
