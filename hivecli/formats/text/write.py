"""Writes text and PGN."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from hivecli.formats.results import RESULT_WORDS
from hivecli.formats.tags import COMMENT_BREAK, ROSTER, escape, on_one_line
from hivecli.formats.text.read import SOLUTION_COMMENT
from hivecli.formats.view import alternatives, line_from, other_tags
from hivecli.rules.pieces import GAME_TYPE_NAMES, expansion_of

if TYPE_CHECKING:
    from hivecli.game.model.node import Node
    from hivecli.game.model.tree import GameTree

# In a comment: braces, and what would pass for one of this format's own comments.
_UNSAFE = r"[{}]|\[(?=%(?:var|nag|solution))|(?i:\As(?=olution\Z))"
_UNSAFE_ON_ONE_LINE = _UNSAFE + r"|\n"
# hivegame.com takes a line for a move if its first word holds a digit.
_UNSAFE_IN_PGN = _UNSAFE + rf"|{COMMENT_BREAK}|\n(?=[^\S\n]*+[^\s0-9]*+[0-9])"


def write_text(game: GameTree) -> str:
    """The game as text for people: only the tags it needs, and variations in parentheses."""
    tags = [(name, game.tags[name]) for name in ROSTER if name in game.tags]
    result = RESULT_WORDS.get(game.result or "", "")
    others = other_tags(game)
    if result and (tags or others):
        tags.append(("Result", result))
    tags += others
    moves, solution = game.main_line(), game.solution_line()
    if tags or game.comments or not moves or game.game_type != _smallest_type(game):
        tags.insert(0, ("GameType", game.game_type))
    lines = _tag_lines(tags) + _comments(game.comments, _UNSAFE) + _text_lines(moves)
    if game.goal and (moves or solution):
        lines += [f"{SOLUTION_COMMENT}:", *_text_lines(solution)]
    if result or not (moves or solution):
        lines += ["", result or "*"]
    return "\n".join(lines) + "\n"


def _smallest_type(game: GameTree) -> str:
    game_type = 0
    for piece in {node.piece for node in game.root.walk()[1:]}:
        game_type |= expansion_of(piece)
    return GAME_TYPE_NAMES[game_type]


def _text_lines(nodes: Sequence[Node]) -> list[str]:
    lines = []
    for node in nodes:
        if node.is_plain:
            lines.append(f"{node.ply}. {node.move}")
            continue
        lines += _comments(node.before, _UNSAFE)
        lines.append(" ".join([_annotated(node), *_comments(node.comments, _UNSAFE)]))
        lines += [f"    ({one_line(line_from(other))})" for other in alternatives(node)]
    return lines


def write_pgn(game: GameTree) -> str:
    """The game as PGN that Mzinga reads: one move a line, and one comment on a line under it."""
    result = RESULT_WORDS.get(game.result or "", game.state)
    tags = [("GameType", game.game_type), *((name, game.tags.get(name, "")) for name in ROSTER)]
    lines = _tag_lines([*tags, ("Result", result), *other_tags(game)])
    moves, solution = game.main_line(), game.solution_line()
    marked = game.end if game.goal and (moves or solution) else None
    for node in [game.root, *moves, *solution]:
        if node.ply:
            if not node.is_plain and node.before:
                lines.append(_packed(node.before, []))
            lines.append(f"{node.ply}. {node.move}")
        if node is marked or not node.is_plain:
            lines += _pgn_comment(node, node is marked)
    if lines[-1]:
        lines.append("")
    return "\n".join([*lines, result]) + "\n"


def _pgn_comment(node: Node, starts_the_solution: bool) -> list[str]:
    parts = [f"[%nag {node.annotation}]"] if node.annotation else []
    if others := alternatives(node):
        parts.append(f"[%var {' '.join(f'({one_line(line_from(other))})' for other in others)}]")
    if not (parts or node.comments):
        return [f"{{{SOLUTION_COMMENT}}}"] if starts_the_solution else []
    return [_packed(node.comments, [*parts, "[%solution]"] if starts_the_solution else parts)]


def _packed(comments: Sequence[str], parts: list[str]) -> str:
    words = f" {COMMENT_BREAK} ".join(escape(comment, _UNSAFE_IN_PGN) for comment in comments)
    return "{" + " ".join([f" {words}", *parts] if words else parts) + "}"


def _tag_lines(tags: list[tuple[str, str]]) -> list[str]:
    lines = [f'[{name} "{_tag_value(value)}"]' for name, value in tags]
    return [*lines, ""] if lines else lines


def _tag_value(value: str) -> str:
    return on_one_line(value).replace("\\", "\\\\").replace('"', '\\"')


def _comments(comments: Sequence[str], unsafe: str) -> list[str]:
    return [f"{{{escape(comment, unsafe)}}}" for comment in comments]


def _annotated(node: Node) -> str:
    gap = " " if node.annotation.partition(" ")[0].strip("!?#+") else ""  # as before `$1` and `=`
    return f"{node.ply}. {node.move}{gap}{node.annotation}"


def one_line(nodes: Sequence[Node]) -> str:
    """Write moves on one line, with their comments and variations."""
    words = []
    for node in nodes:
        words += _comments(node.before, _UNSAFE_ON_ONE_LINE)
        words.append(_annotated(node))
        words += _comments(node.comments, _UNSAFE_ON_ONE_LINE)
        words += [f"({one_line(line_from(other))})" for other in alternatives(node)]
    return " ".join(words)
