import json
import sys
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import Any

import click

from hivecli.cli import options
from hivecli.cli.run import Run
from hivecli.cli.terminal import needs_ascii, wants_colour, width_of
from hivecli.collection.entries import Entry
from hivecli.collection.matching import Matching, card
from hivecli.game.model.compare import Criteria, compare
from hivecli.game.model.tree import VALID, Game
from hivecli.report.differences import boards, collections_dict, collections_text, sentences


@click.command("diff")
@click.argument("a", type=options.PATH)
@click.argument("b", type=options.PATH)
@click.option(
    "--exact", is_flag=True, help="Count rotation, mirroring and renumbering as differences."
)
@click.option("--tags", is_flag=True, help="Compare tags and results too.")
@click.option("--position", is_flag=True, help="Compare only the final positions.")
@click.option("--ascii", is_flag=True, help="Draw the boards in ASCII, without colour.")
@options.output_format("text", "json")
@options.reading
def command(
    a: str, b: str, exact: bool, tags: bool, position: bool, ascii: bool, style: str, **common: Any
) -> int:
    """Compare two records, or two collections, by what was played.

    The exit code is 0 if they are the same, and 1 if not.

    \b
    Examples:
      hive diff game.sgf game.pgn
      hive diff --tags old.pgn new.pgn
    """
    if a == b == "-":
        raise click.UsageError("only one side can be standard input")
    criteria = Criteria(exact, tags, position)
    runs = [Run([path], common) for path in (a, b)]
    streams = [run.stream.entries() for run in runs]
    heads = [list(islice(stream, 2)) for stream in streams]
    sides = [
        _valid_games(run, chain(head, rest), criteria)
        for run, head, rest in zip(runs, heads, streams, strict=True)
    ]
    if all(len(head) == 1 for head in heads):
        games = [game for side in sides for _, game in side]
        same = len(games) == 2 and _two_games(games[0], games[1], criteria, style, ascii)
    else:
        left, right = ([card(entry, game, criteria) for entry, game in side] for side in sides)
        if any(run.tally.exit_code() == 2 for run in runs):
            return max(run.finish() for run in runs)
        matching = Matching(left, right, criteria, runs[0].tournament)
        as_json = style == "json"
        click.echo(
            json.dumps(collections_dict(matching)) if as_json else collections_text(matching)
        )
        same = matching.all_same
    return max(int(not same), *(run.finish() for run in runs))


def _valid_games(
    run: Run, entries: Iterable[Entry], criteria: Criteria
) -> Iterator[tuple[Entry, Game]]:
    for entry in entries:
        game = run.check(entry)
        if game.status == VALID:
            yield entry, criteria.subject(game)


def _two_games(a: Game, b: Game, criteria: Criteria, style: str, ascii: bool) -> bool:
    comparison = compare(a, b, criteria)
    if style == "json":
        click.echo(json.dumps(comparison.as_dict()))
        return comparison.same
    click.echo("\n".join(sentences(comparison, criteria.position)))
    if comparison.relation != "same":
        out = sys.stdout
        colour, ascii = wants_colour(out) and not ascii, ascii or needs_ascii(out)
        out.write("\n" + boards(a, b, comparison, width_of(out), colour, ascii))
    return comparison.same
