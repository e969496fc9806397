"""What is wrong with text or PGN where the grammar stops, in words."""

import re

from hivecli.diagnostics.findings import ReadError, Span, header_error
from hivecli.diagnostics.words import quoted
from hivecli.formats.record import WrittenMove
from hivecli.formats.results import DEFEAT
from hivecli.formats.syntax.complaints import (
    REMARK_HINT,
    WORDS_HINT,
    bad_move,
    drop_unfinished_move,
)
from hivecli.formats.syntax.parser import grammar
from hivecli.formats.tags import unescape

_CHESS = r"\b1\.\s*(?:[a-h][34]|N[acfh]3)\b"
_NULL_MOVE = r"(?:--|Z0|@@@@|null)(?![^\s,;)])"  # as chess programs write it
_ANOTHER_TAG = r'\]\s*\[\s*[\w-]+\s*"'
_VICTORY = r"(?i)\b(?:wins?|won|winner|victory|drawn?)\b"
_SGF_RESULT = r"[WB]\+[A-Za-z]*"
_RESULT_HINT = (
    "write a result as 1-0, `Black resigns`, `White wins on time` or `Draw agreed`, "
    "and put other words in braces, {like this}"
)


def tag_value(name: str, value: str, span: Span) -> str:
    """Unescape a tag's value. Raises ReadError if it has run on into the next tag."""
    if "]" in value and re.search(_ANOTHER_TAG, value):
        raise header_error(f"expected a quote to close the {name} tag before the next tag", span)
    if "\\" in value:
        value = re.sub(r'\\([\\"])', r"\1", value)
    return unescape(value)


def not_a_move(text: str, span: Span, what: str = "a move") -> ReadError:
    message = f"expected {what}, but found {quoted(text[span[0] : span[1]])}"
    return ReadError(message, span, hint=WORDS_HINT)


def words_at(text: str, at: int) -> str:
    """The rest of a line, up to any comment."""
    found = re.compile(r"[\[{].*|[^\n{]*").match(text, at)
    return found[0].rstrip() if found else ""


def out_of_place(line: list[WrittenMove], text: str, at: int, expected: list[str]) -> ReadError:
    """The error for text that the grammar refuses. An unfinished move is dropped from `line`."""
    error = _other_than_a_move(text, at, expected)
    if error is None:
        error = bad_move(line, text, at, expected)
        words = words_at(text, text.rfind("\n", 0, at) + 1)
        tells_the_end = re.search(DEFEAT, words) or re.search(_VICTORY, words)
        if (REMARK_HINT in error.hint and tells_the_end) or re.fullmatch(_SGF_RESULT, words):
            error.hint = _RESULT_HINT
        return error
    drop_unfinished_move(line, text, error.span[0])
    return error


def _other_than_a_move(text: str, at: int, expected: list[str]) -> ReadError | None:
    found = words_at(text, at)
    span = at, at + len(found)
    if at == len(text):
        what = "`)` to close a variation" if "_RIGHT_BRACKET" not in expected else "`]`"
        end = len(text.rstrip())
        return ReadError(f"expected {what}, but the game ends", (max(end - 1, 0), end))
    if re.search(_CHESS, text[max(at - 8, 0) : at + 16]):
        return ReadError("this is a chess game, not a Hive game", span, "not-hive")
    move = grammar("text").pattern("<THROWER>|<PIECE>|<PASS>").match(found)
    if move and "PIECE" not in expected and "DRAWN" in expected:
        message = "the game is over: a result is given before this move"
        return ReadError(message, (at, at + move.end()), "game-over")
    if null := re.match(_NULL_MOVE, found):
        message = f"a null move, `{null[0]}`, is not read: a side may pass only if it has no move"
        hint = "give a threat as a comment, {like this}, and write a forced pass as `pass`"
        return ReadError(message, (at, at + null.end()), hint=hint)
    if found.startswith(")"):
        return ReadError("expected a move, but found `)` with no variation open", (at, at + 1))
    if found.startswith("{") and "COMMENT" in expected:
        return ReadError("expected `}` to close this comment", (at, at + 1))
    if text[at - 1 : at] == "[" and re.match(r'[A-Z][a-z]{2}|[A-Za-z]{3}.*"', found):
        message = f'expected a tag such as [White "name"], but found {quoted("[" + found)}'
        return header_error(message, (at - 1, span[1]))
    return None
