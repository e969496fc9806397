import json
from dataclasses import replace

import click

from hivecli.cli import options, selecting
from hivecli.cli.command import command, option
from hivecli.cli.console import Console, needs_ascii, wants_colour, width_of
from hivecli.collection.matching import Matching
from hivecli.collection.selection import Selection
from hivecli.diagnostics.findings import OptionError
from hivecli.game.model.compare import Criteria
from hivecli.jobs.diff import TwoGames, diff
from hivecli.jobs.options import Input
from hivecli.report.differences import boards, collections_dict, collections_text, sentences


@command("diff")
@click.argument("a", type=options.PATH)
@click.argument("b", type=options.PATH)
@option(
    "--all",
    "everything",
    is_flag=True,
    help="Count every difference: tags, result, goal, comments, annotations and variations.",
)
@option("--exact", is_flag=True, help="Count rotation, mirroring and renumbering as differences.")
@option("--tags", "with_tags", is_flag=True, help="Compare tags and results too.")
@option("--position", "final_position", is_flag=True, help="Compare only the final positions.")
@options.ascii
@options.result("text", "json")
@options.force
@options.reading
@selecting.filters_of_diff
def main(
    a: str,
    b: str,
    everything: bool,
    exact: bool,
    with_tags: bool,
    final_position: bool,
    ascii: bool,
    style: str,
    output: str | None,
    force: bool,
    source: Input,
    selection: Selection,
) -> int:
    """Compare two records, or two collections, by what was played.

    The exit code is 1 if the moves differ, or if two results or two goals contradict each other.
    Whatever else differs is named, and counts with --all.

    \b
    Examples:
      hive diff game.sgf game.pgn
      hive diff --all old.pgn new.pgn
    """
    if a == b == "-":
        raise OptionError("only one side can be standard input")
    criteria = Criteria(exact, with_tags, final_position, everything)
    with Console(
        replace(source, paths=(a, b)), selection, output, force, counts_notices=True
    ) as console:
        left, right = (console.another_run(replace(source, paths=(path,))) for path in (a, b))
        found = diff(left, right, criteria)
        console.count_skipped(left)
        console.count_skipped(right)
        may_be_empty = bool(left.done or right.done)
        code = max(left.exit_code(may_be_empty), right.exit_code(may_be_empty))
        if isinstance(found, Matching):
            is_json = style == "json"
            text = json.dumps(collections_dict(found)) if is_json else collections_text(found)
            console.result(text + "\n")
            return console.finish(max(code, int(not found.all_same)))
        if found:
            _show_two(console, found, style, final_position, ascii)
        return console.finish(max(code, int(not (found and found.comparison.same))))


def _show_two(console: Console, two: TwoGames, style: str, position: bool, ascii: bool) -> None:
    if style == "json":
        console.result(json.dumps(two.comparison.as_dict()) + "\n")
        return
    console.result("\n".join(sentences(two.comparison, position)) + "\n")
    if two.comparison.relation != "same":
        out = console.out
        colour, ascii = wants_colour(out) and not ascii, ascii or needs_ascii(out)
        console.result("\n" + boards(*two, width_of(out), colour, ascii))
