from dataclasses import replace

from hivecli.cli import options, selecting
from hivecli.cli.command import command, option
from hivecli.cli.console import Console, is_terminal, needs_ascii, wants_colour, width_of
from hivecli.collection.selection import Selection
from hivecli.diagnostics.findings import OptionError
from hivecli.diagnostics.words import counted
from hivecli.jobs.options import Input
from hivecli.jobs.print import Print, boards, one_picture, publish, remove_old_diagrams
from hivecli.render.pictures import EXTENSIONS
from hivecli.render.terminal import Look
from hivecli.writing.writer import PICTURES, extension_of

_STYLES = tuple(EXTENSIONS)


@command("print")
@options.ply
@options.piece
@option("--all", "every_ply", is_flag=True, help="Show every ply, up to --ply.")
@option(
    "--arrow",
    "arrows",
    multiple=True,
    metavar="MOVE",
    help="Draw an arrow from a piece to a place, such as 'wA1 bQ-'. May be repeated.",
)
@option(
    "--mark",
    "marks",
    multiple=True,
    metavar="PLACE",
    help="Draw a ring on a cell, such as bQ/ or bQ. May be repeated.",
)
@option("--bare", is_flag=True, help="Leave out the caption and the hands.")
@options.ascii
@options.title("")
@options.style(*_STYLES)
@options.output_file
@options.force
@options.out_dir
@options.inputs
@selecting.filters_and_order
def main(
    ply: int | None,
    piece: str | None,
    every_ply: bool,
    arrows: tuple[str, ...],
    marks: tuple[str, ...],
    bare: bool,
    ascii: bool,
    title: str,
    style: str | None,
    output: str | None,
    force: bool,
    out_dir: str | None,
    source: Input,
    selection: Selection,
) -> int:
    """Draw a position, or publish games: a picture, a replay, an article or a site.

    With --out-dir the format is html unless you name another, and the pages make a site.

    \b
    Examples:
      hive print game.txt --ply 12 --piece wA1
      hive print game.txt --arrow 'wA1 bQ-' -o position.png
      hive print game.txt -o article.md
      hive print games.zip --out-dir site
    """
    if (extension := extension_of(output)) in set(PICTURES) - {*EXTENSIONS.values(), ".htm"}:
        raise OptionError(
            f"{extension} pictures are not made: write .png or .svg, "
            "or for a PDF print an .html page from a browser"
        )
    if output and out_dir:
        raise OptionError("give -o or --out-dir, not both")
    style = style or ("html" if out_dir else options.style_for(output, _STYLES))
    if title and (style == "text" or (out_dir and style != "html")):
        raise OptionError("--title heads a site, or one page, article, SVG or PNG")
    wanted = Print(style, ply, piece, every_ply, arrows, marks, bare, title, Look(ascii=ascii))
    source = source.denying("unsupported") if out_dir else source.first_unless_chosen(selection)
    with Console(source, selection, output, force, counts_notices=bool(out_dir)) as console:
        if out_dir:
            return _to_a_folder(console, wanted, out_dir, force)
        run = console.run
        if style == "text":
            _as_text(console, wanted)
        elif style == "png" and console.out and is_terminal(console.out):
            raise OptionError("a terminal cannot show a PNG: give -o with a file's name")
        elif content := one_picture(run, wanted, None if console.out else output, force):
            console.exact_result(content)
        code = run.exit_code()
        code = console.finish(code) if run.done else code
        if style == "markdown" and output and not console.out and not code:
            remove_old_diagrams(run, output)
        return code


def _as_text(console: Console, wanted: Print) -> None:
    out, ascii = console.out, wanted.look.ascii
    look = Look(width_of(out), wants_colour(out) and not ascii, ascii or needs_ascii(out))
    for report, texts in boards(console.run, replace(wanted, look=look), bool(out)):
        console.result(console.label(report))
        for text in texts:
            console.result(text)


def _to_a_folder(console: Console, wanted: Print, folder: str, force: bool) -> int:
    written, removed, moved = publish(console.run, wanted, folder, force)
    code = console.finish(console.run.exit_code())
    left_out = console.run.tally.statuses.total() - written
    summary = f"{counted(written, 'game')} written to {folder}"
    if not written:
        summary = f"nothing written to {folder}, since no valid game was chosen"
    others = {"left out": written and left_out, "removed": removed, "at a new address": moved}
    say = console.note if written else console.fail
    say(summary + "".join(f", {count} {what}" for what, count in others.items() if count))
    return code if written else code or 2
