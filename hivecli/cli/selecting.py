"""The options that choose and order games, and the loop that applies them."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import click

from hivecli.cli.options import checked, together
from hivecli.cli.run import Run
from hivecli.collection import filters
from hivecli.collection.entries import Entry
from hivecli.collection.ranges import Ranges
from hivecli.collection.selection import UNIQUE_BY, Choice, Repeats, Selection, in_order
from hivecli.diagnostics.codes import ERROR
from hivecli.diagnostics.words import counted
from hivecli.game.model.arguments import game_type_number
from hivecli.game.model.copies import prefix
from hivecli.game.model.tree import INVALID, VALID, Game
from hivecli.report.model import GameReport, Reporter

Job = Callable[[Game], Any]


def _tag(text: str) -> tuple[str, str]:
    name, equals, pattern = text.partition("=")
    return name.strip(), pattern if equals else "*"


def _unique_by(text: str) -> tuple[str, ...]:
    words = tuple(word.strip() for word in text.split(","))
    if not set(words) <= set(UNIQUE_BY):
        raise ValueError("expected players, date or players,date")
    return words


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
        callback=checked(game_type_number),
        help="Games of this type, such as Base+MLP. May be repeated.",
    ),
    click.option(
        "--since", metavar="DATE", callback=checked(filters.day), help="From this day on."
    ),
    click.option(
        "--until", metavar="DATE", callback=checked(filters.day), help="Up to and on this day."
    ),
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
        callback=checked(filters.opening_game),
        help="Games that start with these moves, rotated or mirrored too: 'wL;bL wL-'.",
    ),
    click.option(
        "--position",
        metavar="HOP",
        callback=checked(filters.position_game),
        help="Games that reach this position, rotated or mirrored too.",
    ),
    click.option(
        "--tag",
        "tags",
        multiple=True,
        metavar="NAME[=VALUE]",
        callback=checked(_tag),
        help="Games with this tag; * in the value stands for any text. May be repeated.",
    ),
    click.option(
        "--goal",
        metavar="N[-M]",
        callback=checked(Ranges),
        help="Puzzles whose goal has this many plies.",
    ),
    click.option(
        "--unique",
        is_flag=True,
        help="Drop repeats of a game, in any spelling, orientation or numbering.",
    ),
    click.option(
        "--unique-by",
        metavar="players,date",
        callback=checked(_unique_by),
        help="As --unique, but a repeat must also have the same players, the same day, or both.",
    ),
    click.option("--show-dropped", is_flag=True, help="Name each repeat that is dropped."),
)

sort_options = together(
    click.option(
        "--sort",
        multiple=True,
        metavar="KEY",
        help="Sort by date, length, goal or a tag. May be repeated, or parted by commas.",
    ),
    click.option("--reverse", is_flag=True, help="Sort from the greatest down."),
)


def selection_of(options: dict[str, Any]) -> Selection:
    fields = {name: options[name] for name in filters.Filter._fields}
    fields["opening"] = options["opening"] and filters.opening_shapes(options["opening"])
    fields["position"] = options["position"] and filters.position_shapes(options["position"])
    try:
        filter = filters.Filter(**fields).check()
    except ValueError:
        raise click.UsageError("--colour, and --result win or loss, need a --player") from None
    unique = bool(options["unique"] or options["unique_by"])
    if options["show_dropped"] and not unique:
        raise click.UsageError("--show-dropped needs --unique")
    keys = tuple(key.strip() for text in options.get("sort", ()) for key in text.split(","))
    if options.get("reverse") and not keys:
        raise click.UsageError("--reverse needs --sort")
    wanted = None if filter == filters.Filter() else filter
    return Selection(wanted, unique, options["unique_by"] or (), keys, bool(options.get("reverse")))


class _Chooser(NamedTuple):
    reporter: Reporter
    tournament: bool
    selection: Selection
    keep_prefix: bool
    job: Job

    def choose(self, entry: Entry) -> tuple[GameReport, Choice | None, Any]:
        """There is no choice to make of a game that is not legal."""
        game = entry.check(self.tournament)
        report = self.reporter.report(game)
        if self.keep_prefix and game.status == INVALID and game.history.moves:
            game = prefix(game, len(game.history.moves))
        choice = self.selection.choose(game) if game.is_a_game else None
        if choice and not choice.chosen:
            errors = [shown for shown in report.findings if shown.finding.severity == ERROR]
            report = report._replace(findings=errors, fails_silently=False)
        if choice is None or not game.is_valid:
            return report, None, None
        return report, choice, self.job(game) if choice.chosen else None


def select(
    run: Run, options: dict[str, Any], job: Job, keep_prefix: bool = False
) -> Iterator[tuple[GameReport, Any]]:
    """What `job` makes of each legal game that is chosen, in the order asked for."""
    selection = selection_of(options)
    chooser = _Chooser(run.reporter, run.tournament, selection, keep_prefix, job)
    chosen = _chosen(run, chooser, options["show_dropped"])
    return in_order(chosen, selection.reverse) if selection.sort else (pair for _, pair in chosen)


def _chosen(
    run: Run, chooser: _Chooser, show_dropped: bool
) -> Iterator[tuple[tuple[Any, ...], tuple[GameReport, Any]]]:
    repeats = Repeats(show_dropped) if chooser.selection.unique else None
    chosen = dropped = undated = 0
    for report, choice, product in run.results(chooser.choose):
        run.account(report)
        if choice is None:
            continue
        name = f"{report.source}, game {report.game}"
        if not choice.chosen:
            undated += choice.undated
            run.stream.passed_over += 1
        elif repeats and (first := repeats.first_of(choice.identity, name)) is not None:
            dropped += 1
            if show_dropped:
                run.note(f"dropped {name}: it repeats {first}")
        else:
            chosen += 1
            yield choice.order, (report, product)
    if undated:
        run.note(
            f"left out {counted(undated, 'game')} with no date, or one that could mean two days"
        )
    if dropped:
        run.note(f"dropped {counted(dropped, 'repeated game')}")
    if not chosen and run.tally.statuses[VALID]:
        run.note("no game passes the filters")
