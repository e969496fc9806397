"""Prepares a game of text or PGN for the strict reader, by covering what the grammar lacks."""

import re
from itertools import pairwise
from typing import Final

from hivecli.diagnostics import limits
from hivecli.diagnostics.findings import Edit, ReadError, edited, header_error
from hivecli.diagnostics.words import quoted
from hivecli.formats.guess.cutting import STARTING_TAGS
from hivecli.formats.guess.likeness import (
    is_a_mistyped_ending,
    is_near_a_piece,
    is_numbered,
    label_of,
    starts_like_a_piece,
)
from hivecli.formats.guess.lines import (
    AFTERTHOUGHT,
    BEFORE_A_MOVE,
    END,
    HEADER,
    MOVES,
    RESULT,
    TAGS,
    WORDS,
    Line,
    is_finished,
    line_after,
    line_at,
    with_players_as_sides,
)
from hivecli.formats.record import NOWHERE, PASSING, Record, every_move
from hivecli.formats.syntax.complaints import no_game
from hivecli.formats.syntax.parser import grammar
from hivecli.formats.syntax.plies import LIKE_A_PIECE, too_many_items
from hivecli.formats.text import read as strict
from hivecli.formats.text.errors import not_a_move
from hivecli.formats.uhp import misplaced_string
from hivecli.rules.pieces import BUG_NAMES

# As text.lark has them.
_COVERS: Final = {WORDS: "\ufdd0", HEADER: "\ufdd1", AFTERTHOUGHT: "\ufdd2"}
_NO_TOKEN: Final = "\0"
_PIECE_IN_WORDS: Final = rf"(?i)(?:white|black|w|b) +(?:{'|'.join(BUG_NAMES)})\b"


def recognises(lines: list[str]) -> bool:
    """Whether a tag or a numbered move comes before any sign of another format."""
    for line in lines:
        if line[0] in "[1" and grammar("text").pattern(r"<TAG>|1\. *<PIECE>(?! *;)").match(line):
            return True
        if ";" in line or "," in line or line[0] in "([{:":
            break
    return False


def read(text: str) -> Record:
    """Read one game. Only what the grammar refuses as it stands is guessed at, line by line."""
    record = strict.read(text, text)
    if record.error is not None or _has_a_piece_alone(record):
        return _read_by_lines(text)
    return record


def _has_a_piece_alone(record: Record) -> bool:
    """Whether a move after the first has no place, which may then be on the next line."""
    moves = every_move(record.moves + record.solution)[1:]
    return any(move.place == NOWHERE and move.piece != PASSING for move in moves)


def _read_by_lines(text: str) -> Record:
    sided = with_players_as_sides(text)
    lines = [line_at(sided, 0)]
    while lines[-1].kind != END and len(lines) <= limits.ITEMS:
        lines.append(line_after(sided, lines[-1]))
    misplaced, why = _misplaced(text, lines)
    covers = []
    for line in lines:
        if line is misplaced:
            # If it starts like a move, the reader finds where it stops being one.
            words = text[line.first : line.last]
            if why is not None or not (is_numbered(words) or starts_like_a_piece(words)):
                covers.append(Edit(line.first, line.first + 1, _NO_TOKEN))
            break
        covers += _covers(text, line)
    record = strict.read(text, edited(sided, covers) if covers else sided)
    error = record.error
    if error is not None and error.code == "syntax":
        for line in lines:
            if line.start <= error.span[0] < line.end:
                record.error = (why if line is misplaced else None) or _cause(text, line) or error
        record.error = misplaced_string(text, error.span) or record.error
    elif error is not None and error.code == "no-game" and "hivegame.com/game/" in text:
        record.error = no_game("this link names a game on hivegame.com, and holds no moves")
        record.error.hint = "open the link, and download the game's PGN"
    return record


def _covers(text: str, line: Line) -> list[Edit]:
    """The edits that cover a line for the grammar. They keep its length, so spans still hold."""
    if line.kind in _COVERS:
        return [Edit(line.first, line.last, _COVERS[line.kind] * (line.last - line.first))]
    return [
        Edit(mover.end, place.start, " " * (place.start - mover.end))
        for mover, place in pairwise(line.tokens)
        if mover.kind == "MOVER" and "\n" in text[mover.end : place.start]
    ]


def _misplaced(text: str, lines: list[Line]) -> tuple[Line | None, ReadError | None]:
    """The first words that stand where a move must, and the error if the reader's will not do.

    Words are a title above the first move, and a note under a result or set apart under the last.
    """
    if lines[-1].kind != END:
        return lines[-1], too_many_items(lines[-1].first)
    if WORDS not in [line.kind for line in lines]:
        return None, None
    play = [at for at, line in enumerate(lines) if line.kind == MOVES or line.kind == RESULT]
    moves = [at for at in play if lines[at].kind == MOVES]
    titles, has_a_position = [], False
    for line in lines[: play[0] if play else None]:
        has_a_position = has_a_position or not STARTING_TAGS.isdisjoint(line.names)
        if line.kind == WORDS and has_a_position:
            return line, not_a_move(text, line.span())
        if line.kind == WORDS:
            titles.append(line)
    if titles and moves and not has_a_position and _has_a_place(lines[moves[0]]):
        # No game starts with a place, so what passed for a title was the first move. But that
        # would have a number if the others do.
        title, row = titles[-1], text[lines[moves[0]].start : lines[moves[0]].end].lstrip()
        words = text[title.first : title.last]
        if is_numbered(words) or not is_numbered(row) or re.search(rf"\b{LIKE_A_PIECE}$", words):
            return title, not_a_move(text, title.span(), "the first move, such as `wS1`")
    for line in titles if not moves and TAGS in [line.kind for line in lines] else []:
        words = text[line.first : line.last]
        names_a_piece = re.search(rf"\b{LIKE_A_PIECE}", words) or re.match(_PIECE_IN_WORDS, words)
        if is_numbered(words) or is_near_a_piece(words) or names_a_piece:
            return line, not_a_move(text, line.span())
    for at in range(play[0], len(lines)) if play else range(0):
        line = lines[at]
        if is_finished(line):
            break
        if line.kind == WORDS and (line.blanks <= 0 or is_numbered(text[line.first : line.last])):
            return line, None
        if line.kind == WORDS:
            return (line, not_a_move(text, line.span())) if at < moves[-1] else (None, None)
    return None, None


def _has_a_place(line: Line) -> bool:
    skipped = ["NUMBER", *BEFORE_A_MOVE]
    kinds = [token.kind for token in line.tokens[:4] if token.kind not in skipped]
    return not kinds or kinds[0] == "MOVER"


def _cause(text: str, line: Line) -> ReadError | None:
    """A better error for a refused line that was meant for something other than a move."""
    for start in (line.start, line.first):
        words = text[start : line.last].rstrip()
        span = int(start), int(start + len(words))
        found = quoted(words)
        if label_of(words) == "Solution" and not words.lower().startswith("solution:"):
            return header_error(f"expected `Solution:`, but found {found}", span)
        if is_a_mistyped_ending(words) and not words.lower().startswith("p"):
            message = f"expected a result such as 1-0 or `Black resigns`, but found {found}"
            return header_error(message, span)
        name = strict.header_parts(words)[0]
        if line.kind == MOVES and name in ("White", "Black"):
            return ReadError(f"expected a name, but {found} looks like a move", span)
        if line.kind == MOVES and name and name != "Solution":
            return ReadError(f"expected the {name} alone on this line, but moves follow it", span)
    return None
