"""Checks options and arguments, because the compiled core trusts its own."""

import re
from collections.abc import Collection, Iterable

from hivecli.diagnostics.codes import Word
from hivecli.diagnostics.findings import HiveError, OptionError, ReadError
from hivecli.formats.hop import read_hop
from hivecli.formats.notation import PIECE_BY_NAME
from hivecli.formats.record import UNSTATED
from hivecli.formats.registry import FORMATS, WRITTEN_FORMATS
from hivecli.formats.setup_tag import read_setup
from hivecli.formats.tags import parse_game_type
from hivecli.rules.history import History
from hivecli.rules.pieces import ALL_EXPANSIONS, like_pieces
from hivecli.rules.position import Position
from hivecli.rules.setup import Setup
from hivecli.search.budget import Budget

_ANY_NUMBER = 32  # past every piece. Added to a first bug, it stands for any of its like.


def one_of(name: str, value: Word, choices: Collection[str]) -> Word:
    if value not in choices:
        raise OptionError(f"{name} must be one of {', '.join(choices)}, not {value!r}")
    return value


def within(name: str, value: int, least: int, most: int) -> int:
    if not isinstance(value, int):
        raise TypeError(f"{OptionError(name)} must be an int, not {type(value).__name__}")
    if not least <= value <= most:
        bounds = f"from {least} to {most}" if most < 10**9 or value > most else f"at least {least}"
        raise OptionError(f"{name} must be {bounds}, not {value}")
    return int(value)


def text(name: str, value: str) -> str:
    if not isinstance(value, str):
        raise TypeError(f"{name} must be a str, not {type(value).__name__}")
    return str.__str__(value)


def texts(name: str, values: Iterable[str]) -> list[str]:
    if isinstance(values, str):
        raise TypeError(f"{name} must be a list of strings, such as [{values!r}]")
    return [text(f"each of {name}", value) for value in values]


def is_tournament(rules: str) -> bool:
    return one_of("rules", rules, ("standard", "tournament")) == "tournament"


def read_format(format: str) -> str:
    return one_of("format", format, FORMATS)


def written_format(format: str) -> str:
    return one_of("format", format, WRITTEN_FORMATS)


def piece_or_bug(name: str | None) -> int | None:
    """What `--piece` names, for `pieces_meant`. As in a file, `wA` may lack its number."""
    if name is None or name in PIECE_BY_NAME:
        return PIECE_BY_NAME.get(name or "")
    if not isinstance(name, str) or name + "1" not in PIECE_BY_NAME:
        raise OptionError(f"--piece must be a piece such as wA1 or bQ, not {name!r}")
    return PIECE_BY_NAME[name + "1"] + _ANY_NUMBER


def pieces_meant(named: int, position: Position) -> list[int]:
    """The piece that was named. With no number, its like on the table and the next in hand."""
    if named < _ANY_NUMBER:
        return [named]
    like = like_pieces(named - _ANY_NUMBER)
    in_hand = [piece for piece in like if position.in_hand(piece)]
    return [piece for piece in like if position.on_table(piece)] + in_hand[:1] or like[:1]


def moves_of(named: int | None, history: History) -> list[int]:
    """The legal moves of what `--piece` names, or all of them if it names nothing."""
    if named is None:
        return history.legal_moves()
    pieces = pieces_meant(named, history.position)
    return [move for piece in pieces for move in history.moves_of(piece)]


def budget(time_limit: float, node_limit: int) -> Budget:
    if not float(time_limit) >= 0:
        raise OptionError(f"--time-limit must be at least 0, not {time_limit}")
    return Budget(float(time_limit), within("--node-limit", node_limit, 0, 10**18))


def game_type_number(name: str) -> int:
    try:
        return parse_game_type(text("game_type", name), (0, 0))
    except ReadError as error:
        raise HiveError(error.message) from None


def start(game_type: str | None, position: str | None) -> tuple[Setup, dict[str, str]]:
    """Where a game starts, and the tag that says so. `position` is a HOP string or a set-up."""
    number = UNSTATED if game_type is None else game_type_number(game_type)
    if position is None:
        return Setup(ALL_EXPANSIONS if number == UNSTATED else number), {}
    position = text("position", position).strip()
    try:
        if re.search(r"(?i), *[wb][0-5]?m?\Z", position):
            return read_hop(position, number), {"Position": position}
        return read_setup(position, number), {"Setup": position}
    except ReadError as error:
        raise HiveError(error.message) from None
