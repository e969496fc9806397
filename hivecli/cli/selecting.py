"""The options that choose and order games. A command gets them as `selection`."""

from functools import partial

import click

from hivecli.cli.command import SELECTION, as_one, option, read_by, together
from hivecli.collection.selection import KEEP, RESULTS, Selection
from hivecli.formats.record import COLOURS

_option = partial(option, heading=SELECTION)


def _tags(texts: tuple[str, ...]) -> tuple[tuple[str, str], ...]:
    parts = (text.partition("=") for text in texts)
    return tuple((name.strip(), pattern if equals else "*") for name, equals, pattern in parts)


def words(texts: tuple[str, ...]) -> tuple[str, ...]:
    """The values of an option that may be repeated, or have several parted by commas."""
    return tuple(word.strip() for text in texts for word in text.split(",") if word.strip())


_tag_option = partial(_option, multiple=True, metavar="NAME[=VALUE]", callback=read_by(_tags))

_where = together(
    _option(
        "--player",
        "players",
        multiple=True,
        metavar="NAME",
        help="Games of this player, in any letter case. Twice: games between the two.",
    ),
    _option(
        "--colour",
        "--color",
        type=click.Choice(COLOURS, case_sensitive=False),
        help="The colour that the first --player had.",
    ),
    _option("--white", metavar="NAME", help="Games in which this player had White."),
    _option("--black", metavar="NAME", help="Games in which this player had Black."),
    _option(
        "--result",
        "results",
        multiple=True,
        type=click.Choice(RESULTS, case_sensitive=False),
        metavar="RESULT",
        help=f"Games with this result: {', '.join(RESULTS)}. "
        "A win or a loss is the first --player's. May be repeated.",
    ),
    _option(
        "--game-type",
        "game_types",
        multiple=True,
        metavar="TYPE",
        help="Games of this type, such as Base+MLP. May be repeated.",
    ),
    _option("--since", metavar="DATE", help="Games from this day on."),
    _option("--until", metavar="DATE", help="Games up to and on this day."),
    _option("--min-plies", type=int, default=0, metavar="N", help="Games at least this long."),
    _option("--max-plies", type=int, metavar="N", help="Games at most this long."),
    _option(
        "--opening",
        metavar="MOVES",
        help="Games that start with these moves, rotated or mirrored too: 'wL;bL wL-'.",
    ),
    _tag_option(
        "--tag", "tags", help="Games with this tag; * in the value is any text. May be repeated."
    ),
    _tag_option("--without-tag", "without_tags", help="The opposite of --tag. May be repeated."),
    _option("--goal", metavar="N[-M]", help="Puzzles whose goal has this many plies."),
)
_position = _option(
    "--position", metavar="HOP", help="Games that reach this position, rotated or mirrored too."
)
_repeats = together(
    _option(
        "--unique", is_flag=True, help="Drop repeats, in any spelling, orientation or numbering."
    ),
    _option(
        "--unique-by",
        multiple=True,
        metavar="players,date",
        callback=read_by(words),
        help="Drop a repeated game only if it also has the same players, the same day, or both.",
    ),
    _option(
        "--keep",
        type=click.Choice(KEEP),
        help="Which copy of a game stays: the first, or the one with the most notes and tags.",
    ),
    _option("--show-dropped", is_flag=True, help="Name each repeated game that is dropped."),
)
_order = together(
    _option(
        "--sort",
        multiple=True,
        metavar="KEY",
        callback=read_by(words),
        help="Sort by date, length, goal or a tag. May be repeated, or parted by commas.",
    ),
    _option("--reverse", is_flag=True, help="Sort from the greatest down."),
)
_as_one = as_one("selection", Selection)

filters = together(_where, _position, _repeats, _as_one)
filters_and_order = together(_where, _position, _repeats, _order, _as_one)
# `fix` has broken games, which cannot be told from their repeats.
filters_of_broken_games = together(_where, _position, _as_one)
# `diff` has a --position of its own.
filters_of_diff = together(_where, _repeats, _as_one)
