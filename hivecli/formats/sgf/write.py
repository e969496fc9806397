"""Writes BoardSpace SGF."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Final

from hivecli.formats.dates import MONTHS, parse_date
from hivecli.formats.record import AGREEMENT, COLOURS, DRAWN, ON_TIME, PASSING, RESIGNATION
from hivecli.formats.sgf.header import (
    EXPANSION_LETTERS,
    JOINS_COMMENTS,
    NO_NAME,
    PLAYER_FIELDS,
    TAG_NAMES,
    is_clear,
    result_sentence,
    site_sentence,
)
from hivecli.formats.sgf.turns import CENTRE
from hivecli.formats.tags import COMMENT_BREAK, ROSTER, escape, on_one_line
from hivecli.formats.text.write import one_line
from hivecli.formats.view import alternatives, line_from, other_tags
from hivecli.rules.pieces import PIECE_NAMES, SIDE_NAMES, expansion_of, side_of

if TYPE_CHECKING:
    from hivecli.game.model.node import Node
    from hivecli.game.model.tree import GameTree

# Mzinga reads by the line, and takes one that ends in a parenthesis for the end of the game.
_UNSAFE: Final = rf"\)(?=\s*\n)|{COMMENT_BREAK}"
_UNSAFE_IN_A_NAME: Final = r"\n|\A\?\Z"
# By the side that plays, then the piece. BoardSpace numbers the expansion bugs.
_VERBS: Final = [
    [
        f"{'Move' if side_of(piece) == side else 'PMove'} {'WB'[side_of(piece)]} {name}"
        + ("1" if expansion_of(piece) else "")
        for piece, name in enumerate(PIECE_NAMES)
    ]
    for side in range(2)
]


def _value(text: str, unsafe: str = "") -> str:
    escaped = escape(text, unsafe) if unsafe else on_one_line(text)
    return escaped.replace("\\", "\\\\").replace("[", "\\[").replace("]", "\\]")


def _comment(comments: Sequence[str]) -> str:
    """Join comments into one property, since BoardSpace keeps one a node."""
    return f"C[{f' {COMMENT_BREAK} '.join(_value(text, _UNSAFE) for text in comments)}]"


def write(game: GameTree) -> str:
    tags = {name: game.tags[name] for name in ROSTER if name in game.tags}
    tags.update(other_tags(game))
    ending = [(side, word, "") for side, word in _ending(game)]
    if ending:
        ending[-1] = (*ending[-1][:2], game.root.clock[1])
    if ending and tags["Termination"] == game.termination:
        del tags["Termination"]
    if solution := game.solution_line():
        tags["Solution"] = one_line(solution)
    lines = [f"; P0[0 Start P{game.history.setup.side}]"]  # BoardSpace keeps no comment before this
    if game.comments:
        lines.append(_comment(game.comments))
    main_line = game.main_line()
    dx, dy = (0, 0) if game.has_setup else _shift(main_line)
    _add_line(lines, main_line, 1, dx + CENTRE, dy + CENTRE, ending)
    moves = "\n".join(lines)
    header = _header(game, tags) + ([f"{JOINS_COMMENTS}[1]"] if COMMENT_BREAK in moves else [])
    return "\n".join([*header, moves, ")\n"])


def _header(game: GameTree, tags: dict[str, str]) -> list[str]:
    letters = "".join(key for key in EXPANSION_LETTERS if key.upper() in game.game_type)
    lines = ["(;", "GM[27]VV[1]CA[UTF-8]", f"SU[hive-{letters}]" if letters else "SU[hive]"]
    _spell_date(tags)
    lines += [
        f"{key}[{_value(tags.pop(name))}]" for key, name in TAG_NAMES.items() if tags.get(name)
    ]
    names = [tags.get(side, "") for side in SIDE_NAMES]
    result, sentence = game.result or "", tags.get("ResultText", "")
    standard = result_sentence(result, names) if result else ""
    own = result and sentence in (standard, site_sentence(result, names))
    if sentence and not own and is_clear(sentence, result, names):
        lines.append(f"RE[{_value(tags.pop('ResultText'))}]")
    elif result:
        lines.append(f"RE[{_value(standard)}]")
    for player, side in enumerate(SIDE_NAMES):
        name = _value(tags.pop(side), _UNSAFE_IN_A_NAME) if side in tags else NO_NAME
        lines.append(f'P{player}[id "{name}"]')
        for field, suffix in PLAYER_FIELDS.items():
            if suffix and tags.get(side + suffix, "").replace(":", "").isdigit():
                lines.append(f"P{player}[{field} {tags.pop(side + suffix)}]")
    return lines + [f"XT[{name}:{_value(value)}]" for name, value in tags.items()]


def _spell_date(tags: dict[str, str]) -> None:
    day = parse_date(tags.get("Date", ""))
    if day is None or ":" in tags["Date"]:
        return
    text = tags.get("DateText", "")
    if ":" in text and parse_date(text) == day:
        tags["Date"] = tags.pop("DateText")
    else:
        tags["Date"] = f"{day.day} {MONTHS[day.month - 1]} {day.year:04}"


def _ending(game: GameTree) -> list[tuple[int, str]]:
    """The commands that end a game away from the board, each with its player.

    BoardSpace takes `Resign` and `WinOnTime` for the side to move's, whoever gives them. So an
    ending out of turn has no command, and stands in the header alone.
    """
    side = game.history.position.side
    if game.result == DRAWN and game.termination == AGREEMENT:
        return [(side, "OfferDraw"), (side, "Done"), (1 - side, "AcceptDraw"), (1 - side, "Done")]
    if game.result == COLOURS[1 - side] and game.termination == RESIGNATION:
        return [(side, "Resign"), (side, "Done")]
    if game.result == COLOURS[side] and game.termination == ON_TIME:
        return [(side, "WinOnTime")]
    return []


def _shift(nodes: Sequence[Node]) -> tuple[int, int]:
    """The offset that keeps a game within A to Z and 1 to 26, the only cells Mzinga reads."""
    xs, ys = [node.x for node in nodes] or [0], [node.y for node in nodes] or [0]
    return max(min(0, 12 - max(xs)), -13 - min(xs)), max(min(0, 13 - max(ys)), -12 - min(ys))


def _column(index: int) -> str:
    if index < 0:
        return f"{-index}A"
    return f"{index - 25}Z" if index > 25 else chr(ord("A") + index)


def _command(node: Node, dx: int, dy: int) -> str:
    if node.piece == PASSING:
        return "Pass"
    place = node.move.partition(" ")[2].replace("\\", "\\\\") or "."
    return f"{_VERBS[node.side][node.piece]} {_column(node.x + dx)} {node.y + dy} {place}"


def _add_line(
    lines: list[str],
    nodes: Sequence[Node],
    index: int,
    dx: int,
    dy: int,
    ending: list[tuple[int, str, str]],
) -> None:
    """Write a line of moves, and then its variations: it is the first subtree of each fork."""
    forks = []
    for node in nodes:
        side, is_plain = node.side, node.is_plain
        if not is_plain and alternatives(node):
            forks.append((alternatives(node), index))
            lines.append("(")
        if not is_plain and node.before:
            lines.append(f"; {_comment(node.before)}")
        put_at, done_at = node.clock
        lines.append(
            f"; P{side}[{index} {_command(node, dx, dy)}]{put_at and f'TM[{put_at}]'}\n"
            f"; P{side}[{index + 1} Done]{done_at and f'TM[{done_at}]'}"
        )
        if not is_plain and node.annotation:
            lines.append(f"XA[{node.annotation}]")
        if not is_plain and node.comments:
            lines.append(_comment(node.comments))
        index += 2
    for number, (side, word, time) in enumerate(ending, index):
        lines.append(f"; P{side}[{number} {word}]{time and f'TM[{time}]'}")
    for others, start in reversed(forks):
        lines.append(")")
        for other in others:
            lines.append("(")
            _add_line(lines, line_from(other), start, dx, dy, [])
            lines.append(")")
