"""The filters that `convert`, `stats` and `mine` share, and the loop that applies them."""

from collections.abc import Callable, Iterator
from datetime import date
from typing import Any, NamedTuple

import click

from hivecli.cli.options import checked, together
from hivecli.cli.run import Run
from hivecli.collection import filters
from hivecli.collection.entries import Entry
from hivecli.diagnostics.findings import ReadError
from hivecli.diagnostics.words import counted
from hivecli.formats.dates import parse_date
from hivecli.formats.tags import parse_game_type
from hivecli.game.identity import Seen, game_key
from hivecli.game.tree import INVALID, VALID, Replay
from hivecli.report.model import GameReport, Reporter

Job = Callable[[Entry, Replay], Any]


def _date(text: str) -> date:
    day = parse_date(text)
    if day is None:
        raise ValueError(f"expected a date such as 2024-04-30, but found {text}")
    return day


def _game_type(text: str) -> int:
    try:
        return parse_game_type(text, (0, 0))
    except ReadError as error:
        raise ValueError(error.message) from None


filter_options = together(
    click.option(
        "--player",
        "players",
        multiple=True,
        metavar="NAME",
        help="Games of this player, in any letter case. Twice: games between the two.",
    ),
    click.option(
        "--colour",
        "--color",
        type=click.Choice(["white", "black"], case_sensitive=False),
        help="The colour that the first --player had.",
    ),
    click.option("--white", metavar="NAME", help="Games in which this player had White."),
    click.option("--black", metavar="NAME", help="Games in which this player had Black."),
    click.option(
        "--result",
        "results",
        multiple=True,
        type=click.Choice(filters.RESULTS, case_sensitive=False),
        help="Games with this result; win and loss are the first --player's. May be repeated.",
    ),
    click.option(
        "--game-type",
        "game_types",
        multiple=True,
        metavar="TYPE",
        callback=checked(_game_type),
        help="Games of this type, such as Base+MLP. May be repeated.",
    ),
    click.option("--since", metavar="DATE", callback=checked(_date), help="From this day on."),
    click.option("--until", metavar="DATE", callback=checked(_date), help="Up to and on this day."),
    click.option(
        "--min-plies",
        type=click.IntRange(0),
        default=0,
        metavar="N",
        help="Games at least this long.",
    ),
    click.option(
        "--max-plies", type=click.IntRange(0), metavar="N", help="Games at most this long."
    ),
    click.option(
        "--opening",
        metavar="MOVES",
        callback=checked(filters.opening_shapes),
        help="Games that start with these moves, however turned: 'wL;bL wL-'.",
    ),
    click.option(
        "--position",
        metavar="HOP",
        callback=checked(filters.position_shapes),
        help="Games that reach this position, however turned.",
    ),
    click.option(
        "--unique",
        is_flag=True,
        help="Drop repeats of a game, however it is spelled, turned or numbered.",
    ),
)


class _Choice(NamedTuple):
    report: GameReport
    chosen: bool = False
    product: Any = None
    key: bytes = b""
    undated: bool = False


class _Chooser(NamedTuple):
    reporter: Reporter
    filter: filters.Filter | None
    unique: bool
    keep_prefix: bool
    job: Job

    def choose(self, entry: Entry) -> _Choice:
        game = entry.check(self.reporter.tournament)
        report = self.reporter.report(entry, game)
        if self.keep_prefix and game.status == INVALID and game.line.moves:
            game = game.prefix(len(game.line.moves))
        if game.status != VALID:
            return _Choice(report)
        if self.filter is not None and not self.filter.accepts(game):
            return _Choice(report, undated=self.filter.lacks_date(game))
        return _Choice(report, True, self.job(entry, game), game_key(game) if self.unique else b"")


def select(
    run: Run, options: dict[str, Any], job: Job, keep_prefix: bool = False
) -> Iterator[tuple[GameReport, Any]]:
    """What `job` makes of each legal game that passes the filters."""
    wanted = filters.Filter(*(options[name] for name in filters.Filter._fields))
    if not wanted.players and (wanted.colour or {"win", "loss"} & set(wanted.results)):
        raise click.UsageError("--colour, and --result win or loss, need a --player")
    filter = None if wanted == filters.Filter() else wanted
    chooser = _Chooser(run.reporter, filter, options["unique"], keep_prefix, job)
    seen = Seen() if options["unique"] else None
    chosen = repeats = undated = 0
    for choice in run.results(chooser.choose):
        run.account(choice.report)
        undated += choice.undated
        run.passed_over += not choice.chosen and choice.report.status == VALID
        if choice.chosen and seen and not seen.add(choice.key):
            repeats += 1
        elif choice.chosen:
            chosen += 1
            yield choice.report, choice.product
    if undated:
        run.note(
            f"left out {counted(undated, 'game')} with no date, or one that could mean two days"
        )
    if repeats:
        run.note(f"dropped {counted(repeats, 'repeated game')}")
    if not chosen and run.tally.statuses[VALID]:
        run.note("no game passes the filters")
