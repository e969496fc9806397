"""Writes text and PGN."""

from typing import Final

from hivecli.formats.escapes import escape
from hivecli.formats.notation import move_text
from hivecli.formats.record import Notes, Record, WrittenMove, pieces_used
from hivecli.formats.tags import RESULT_WORDS, ROSTER, other_tags
from hivecli.formats.text.read import SOLUTION_COMMENT
from hivecli.rules.pieces import GAME_TYPE_NAMES

# In a comment: braces, and what would pass for one of this format's own comments or a new game.
_UNSAFE: Final = r"[{}]|\A\[(?=%(?:var|nag))|(?i:\As(?=olution\Z))"
_UNSAFE_ON_ONE_LINE: Final = _UNSAFE + r"|\n"


def write_text(record: Record) -> str:
    """For people: no more header than the game needs, and variations in parentheses."""
    tags = [(name, record.tags[name]) for name in ROSTER if name in record.tags]
    result = RESULT_WORDS.get(record.result(), "")
    others = other_tags(record)
    if result and (tags or others):
        tags.append(("Result", result))
    tags += others
    if tags or record.comments or not record.moves or record.game_type != pieces_used(record):
        tags.insert(0, ("GameType", GAME_TYPE_NAMES[record.game_type]))
    lines = _tag_lines(tags) + _movetext(record, False)
    if result or not (record.moves or record.solution):
        lines += ["", result or "*"]
    return "\n".join(lines) + "\n"


def write_pgn(record: Record) -> str:
    """For Mzinga, which reads one move a line, and comments on lines of their own."""
    result = RESULT_WORDS.get(record.result(), record.state)
    tags = [("GameType", GAME_TYPE_NAMES[record.game_type])]
    tags += [(name, record.tags.get(name, "")) for name in ROSTER]
    tags.append(("Result", result))
    lines = _tag_lines(tags + other_tags(record)) + _movetext(record, True)
    if lines[-1]:
        lines.append("")
    lines.append(result)
    return "\n".join(lines) + "\n"


def _tag_lines(tags: list[tuple[str, str]]) -> list[str]:
    lines = [f'[{name} "{_tag_value(value)}"]' for name, value in tags]
    return [*lines, ""] if lines else lines


def _tag_value(value: str) -> str:
    return escape(value, r"\n").replace("\\", "\\\\").replace('"', '\\"')


def _movetext(record: Record, for_mzinga: bool) -> list[str]:
    lines = _comments(record.comments, _UNSAFE)
    _add_moves(lines, record.moves, 1, for_mzinga)
    if record.goal and (record.solution or record.moves):
        lines.append(f"{{{SOLUTION_COMMENT}}}" if for_mzinga else f"{SOLUTION_COMMENT}:")
        _add_moves(lines, record.solution, len(record.moves) + 1, for_mzinga)
    return lines


def _comments(comments: list[str], unsafe: str) -> list[str]:
    return [f"{{{escape(comment, unsafe)}}}" for comment in comments]


def _add_moves(lines: list[str], moves: list[WrittenMove], ply: int, for_mzinga: bool) -> None:
    for move in moves:
        notes = move.notes
        if notes is None:
            lines.append(f"{ply}. {move_text(move)}")
        elif for_mzinga:
            lines += _comments(notes.before, _UNSAFE)
            lines.append(f"{ply}. {move_text(move)}")
            if notes.annotation:
                lines.append(f"{{[%nag {notes.annotation}]}}")
            lines += [f"{{[%var ({one_line(line, ply)})]}}" for line in notes.variations]
            lines += _comments(notes.comments, _UNSAFE)
        else:
            lines += _comments(notes.before, _UNSAFE)
            lines.append(
                " ".join([_annotated(move, notes, ply), *_comments(notes.comments, _UNSAFE)])
            )
            lines += [f"    ({one_line(line, ply)})" for line in notes.variations]
        ply += 1


def _annotated(move: WrittenMove, notes: Notes, ply: int) -> str:
    gap = " " if notes.annotation.startswith("$") else ""
    return f"{ply}. {move_text(move)}{gap}{notes.annotation}"


def one_line(moves: list[WrittenMove], ply: int) -> str:
    """Moves with their comments and variations, numbered from `ply`."""
    words = []
    for move in moves:
        notes = move.notes or Notes()
        words += _comments(notes.before, _UNSAFE_ON_ONE_LINE)
        words.append(_annotated(move, notes, ply))
        words += _comments(notes.comments, _UNSAFE_ON_ONE_LINE)
        words += [f"({one_line(line, ply)})" for line in notes.variations]
        ply += 1
    return " ".join(words)
