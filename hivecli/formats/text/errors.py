"""What is wrong with a token of text or PGN, in words."""

import re

from hivecli.diagnostics.edits import Span
from hivecli.diagnostics.findings import ReadError, header_error
from hivecli.diagnostics.words import quoted
from hivecli.formats.escapes import unescape
from hivecli.formats.syntax.complaints import WORDS_HINT, bad_move
from hivecli.formats.syntax.parser import STRAY, Token
from hivecli.formats.syntax.tables import END
from hivecli.formats.text.prose import could_be_move, could_be_result, label_of

_CHESS = r"\b1\.\s*(?:[a-h][34]|N[acfh]3)\b"
_ANOTHER_TAG = r'\]\s*\[\s*[\w-]+\s*"'


def tag_value(name: str, value: str, span: Span) -> str:
    """A value that holds a backslash, a bracket or an ampersand, as it is meant."""
    if "]" in value and re.search(_ANOTHER_TAG, value):
        raise header_error(f"expected a quote to close the {name} tag before the next tag", span)
    if "\\" in value:
        value = re.sub(r'\\([\\"])', r"\1", value)
    return unescape(value)


def not_a_move(text: str, span: Span, what: str = "a move") -> ReadError:
    message = f"expected {what}, but found {quoted(text[span[0] : span[1]])}"
    return ReadError(message, span, hint=WORDS_HINT)


def out_of_place(text: str, token: Token, expected: list[str]) -> ReadError:
    """For a token that the grammar does not allow where it stands."""
    kind, (start, end) = token.kind, token.span()
    found = text[start:end]
    if kind == END:
        what = "`)` to close a variation" if "RIGHT_BRACKET" not in expected else "`]`"
        return ReadError(f"expected {what}, but the game ends", (max(start - 1, 0), start))
    if re.search(_CHESS, text[max(start - 8, 0) : start + 16]):
        return ReadError("this is a chess game, not a Hive game", (start, end), "not-hive")
    if kind in ("PIECE", "PASS", "THROWER") and "PIECE" not in expected and "SCORE" in expected:
        message = "the game is over: a result is given before this move"
        return ReadError(message, (start, end), "game-over")
    if kind == "CLOSE":
        return ReadError("expected a move, but found `)` with no variation open", (start, end))
    if found.startswith("{") and kind == STRAY:
        return ReadError("expected `}` to close this comment", (start, start + 1))
    after_a_bracket = text[start - 1 : start] == "[" and re.match("[A-Za-z]{3}", found)
    if after_a_bracket and not could_be_move(found.partition("]")[0].partition('"')[0]):
        message = f'expected a tag such as [White "name"], but found {quoted("[" + found)}'
        return header_error(message, (start - 1, end))
    if kind == STRAY and label_of(found) == "Solution":
        return header_error(f"expected `Solution:`, but found {quoted(found)}", (start, end))
    if kind == STRAY and could_be_result(found):
        message = f"expected a result such as 1-0 or `Black resigns`, but found {quoted(found)}"
        return header_error(message, (start, end))
    if kind == STRAY and re.match("(?i)(?:white|black) ?[:=]", found):
        return ReadError(f"expected a name, but {quoted(found)} looks like a move", (start, end))
    return bad_move(text, start, expected)
