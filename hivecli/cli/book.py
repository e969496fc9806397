import os
from typing import Any, NamedTuple

import click

from hivecli.cli import options
from hivecli.cli.run import Run
from hivecli.cli.selecting import filter_options, select, sort_options
from hivecli.cli.verify import allow
from hivecli.cli.writing import PICTURES, refuse_to_replace, to_standard_output
from hivecli.diagnostics.findings import HiveError
from hivecli.diagnostics.words import counted
from hivecli.game.model.tree import Game
from hivecli.io.output import write_file
from hivecli.puzzles.book import checked_exercise
from hivecli.puzzles.check import PuzzleCheck
from hivecli.render.book import DEFAULT_TITLE, Leaf, book, leaf
from hivecli.report.model import Reporter, Shown
from hivecli.search.budget import DEFAULT_SECONDS, Budget


class _Binder(NamedTuple):
    reporter: Reporter
    check: PuzzleCheck

    def leaf(self, game: Game) -> tuple[Leaf | None, list[Shown]]:
        shown = {id(finding): finding.severity for finding in game.findings}
        exercise = checked_exercise(game, self.check)
        new = [finding for finding in game.findings if shown.get(id(finding)) != finding.severity]
        return exercise and leaf(game, exercise), self.reporter.show(game, new)


@click.command("book")
@options.output_file("The page to write. By default standard output.")
@click.option("--title", default=DEFAULT_TITLE, show_default=True, help="The title of the book.")
@allow
@options.search_limits(DEFAULT_SECONDS, 0, "puzzle")
@options.collection
@filter_options
@sort_options
def command(
    paths: tuple[str, ...],
    output: str | None,
    title: str,
    allow: tuple[str, ...],
    budget: Budget,
    **common: Any,
) -> int:
    """Make one web page on which to solve puzzles. It prints as a booklet.

    A puzzle that fails `hive verify` is left out, and the exit code is 1.

    \b
    Examples:
      hive book puzzles/ -o book.html --title 'Club puzzles' --sort Difficulty
    """
    if os.path.splitext(output or "")[1].lower() in (*PICTURES, ".svg"):
        raise click.UsageError("a book is an .html page; for a PDF, print that from a browser")
    refuse_to_replace(output, paths, "book")
    run = Run(paths, common)
    run.stream.walk.watched = os.stat(output) if output and os.path.isfile(output) else None
    check = PuzzleCheck(budget, allow, trusts_notices="unread-claim" in run.reporter.ignored)
    leaves = []
    for report, (page, findings) in select(run, common, _Binder(run.reporter, check).leaf):
        run.show(report._replace(findings=findings))
        for shown in findings:
            run.tally.add_finding(shown)
        leaves += [page] if page else []
    code = run.finish()
    if run.stream.walk.met_watched:
        raise HiveError(f"{output} is an input, which the book would replace")
    if code == 2 or not leaves:
        run.note("no book is written" + ("" if leaves else ": there is no proved puzzle"))
        return code or 2
    if output and output != "-":
        write_file(output, book(leaves, title))
    else:
        to_standard_output(run, book(leaves, title))
    run.note(f"{counted(len(leaves), 'puzzle')} in the book")
    return code
