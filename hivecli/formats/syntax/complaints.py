"""Syntax errors in words: what a grammar expected where it stopped, and the likely cause."""

import re
from collections.abc import Iterable

from hivecli.diagnostics.codes import NOTICE
from hivecli.diagnostics.findings import Finding, ReadError, Span, header_error
from hivecli.diagnostics.words import PLACES_PICTURE, listed, quoted
from hivecli.formats.record import NOWHERE, ON_TOP, PASSING, WrittenMove
from hivecli.formats.syntax.parser import grammar
from hivecli.rules.pieces import BUG_LETTERS, BUG_NAMES, PIECE_NAMES

REMARK_HINT = "words among the moves go in braces, {like this}"
_PIECES_HINT = "a piece is w or b, a bug (Q S B G A M L P) and, for S, B, G and A, a number"
_MOVE = (
    "a move is a piece and its place: `bS1 wA1-` puts Black's first spider right of White's first "
    "ant. The first move is a piece alone: `wA1`."
)
_BUGS = ", ".join(f"{letter} {name}" for letter, name in zip(BUG_LETTERS, BUG_NAMES, strict=True))
_EDITOR = "`hive edit FILE` records a game on a board, with no notation to type"
_PLACES_HINT = "\n\n".join([_MOVE, PLACES_PICTURE, _EDITOR])
# For someone who may have written a move in words.
WORDS_HINT = "\n\n".join(
    [_MOVE, f"the bugs are {_BUGS}", PLACES_PICTURE, _EDITOR, f"other {REMARK_HINT}"]
)
_OTHER_NOTATIONS = {
    r"\*[-|/\\]": "this notation, with `*` and bars, belongs to one program and is not read",
    r"\[-?\d+, ?-?\d+": "moves by coordinates are not read: name a piece beside the place",
}
# Terminals that are worth naming in a message, in words.
_TERMINALS = {
    "PIECE": "a move, such as `wA1 -bQ`",
    "PASS": "`pass`",
    "CLOSE": "`)`",
    "_RIGHT_BRACKET": "`]`",
    "_SEPARATOR": "`;`",
}
_NEARBY = 80


def in_words(expected: Iterable[str], names: dict[str, str]) -> str:
    """Name the terminals that a parser expected, as far as `names` has words for them."""
    words = [name for kind, name in names.items() if kind in expected]
    return listed(dict.fromkeys(words), "or") if words else "the end of the game"


def expected_here(what: str, text: str, at: int, hint: str = "") -> ReadError:
    word = re.match(r"(?s)[^\s;,]+|.?", text[at : at + _NEARBY])
    end = at + (word.end() if word else 0)
    found = quoted(text[at:end]) if text[at:end].strip() else "nothing"
    return ReadError(f"expected {what}, but found {found}", (at, end), hint=hint)


def no_game(why: str = "", span: Span = (0, 0)) -> ReadError:
    """The error for text that holds no game. With no reason given, it is all words."""
    message = f"no game found: {why or 'there are no moves and no tags here'}"
    error = header_error(message, span, "no-game")
    error.hint = "" if why else WORDS_HINT
    return error


def unread(message: str, span: Span) -> Finding:
    return Finding(NOTICE, "unread", message, span)


def no_such_piece(name: str, span: Span) -> ReadError:
    """The error for a word that only has the shape of a piece, such as wA or wS3."""
    stem = name[:2] if name[1:2].isalpha() else "w" + name[0]
    like = [other for other in PIECE_NAMES if other.lower().startswith(stem.lower())]
    if not like:
        return ReadError(f"expected a piece, but found {quoted(name)}", span, hint=_PIECES_HINT)
    if not name[-1].isdigit():
        return ReadError(f"expected a number after {name}: {listed(like, 'or')}", span)
    message = f"there is no {name}: a side has only {listed(like)}"
    return ReadError(message, span, "piece-not-in-game")


def drop_unfinished_move(line: list[WrittenMove], text: str, at: int) -> str:
    """Drop the last move if an error cuts it short. Gives its text, if it is a piece alone.

    In `wQ wX1-` the grammar takes `wQ` for a whole move, and only then meets the typo.
    """
    if not line or line[-1].end > at:
        return ""
    move = line[-1]
    gap = text[move.end : at]
    could_go_on = ON_TOP <= move.place <= NOWHERE and move.piece != PASSING
    if gap and not (could_go_on and not gap.strip(" \t\u00a0")):
        return ""
    line.pop()
    return text[move.start : move.end] if could_go_on and move.place == NOWHERE else ""


def bad_move(line: list[WrittenMove], text: str, at: int, expected: list[str]) -> ReadError:
    """The error for stray text among the moves of any format. `line` has the moves before it."""
    pattern = grammar("text").pattern
    mover = drop_unfinished_move(line, text, at)
    before, after = text[max(at - _NEARBY, 0) : at], text[at : at + _NEARBY]
    word = re.split(r"[\s;,]", after)[0]
    is_prose = re.match(r"[A-Za-z][a-z]* [a-z]{2,}\b(?![-/\\])|[A-Za-z][a-z]{4}", after) is not None
    for sign, hint in _OTHER_NOTATIONS.items():
        if re.match(sign, after) and before[-1:].isalnum():
            return expected_here("a place", text, at, hint)
    if pattern(r"<MARK><NAME>\Z").search(before) and pattern("<MARK>").match(word):
        return expected_here("one mark, before or after the piece", text, at, _PLACES_HINT)
    if apart := _mark_apart(text, at, bool(mover)):
        return apart
    if mover and not is_prose:
        names_a_piece = pattern("<PIECE>").search(word) or not word.strip("-/\\")
        hint = _PLACES_HINT if names_a_piece else _PIECES_HINT
        return expected_here(f"a place after {mover}", text, at, hint)
    if pattern("<BESIDE>").fullmatch(word):
        hint = "a move is a piece, then a place"
        return expected_here("a piece before this place", text, at, hint)
    if "MOVER" in expected and "PIECE" not in expected:
        return expected_here("the piece that is thrown, and its place", text, at, _PLACES_HINT)
    if "_SEPARATOR" in expected and "PIECE" not in expected and pattern("<PIECE>").match(word):
        return expected_here("`;` before the next move", text, at)
    hint = _PIECES_HINT
    if is_prose or re.search("[a-z]{4}", word) or (word.isalpha() and len(word) > 2):
        follows_a_move = line and not mover and not text[line[-1].end : at].strip(" \t")
        hint = REMARK_HINT if follows_a_move else WORDS_HINT
    return expected_here(in_words(expected, _TERMINALS), text, at, hint)


def _mark_apart(text: str, at: int, is_before_its_piece: bool) -> ReadError | None:
    """The error for a space between a mark and its piece, as in `bS1 wA1 -` or `bS1 - wA1`."""
    pattern = grammar("text").pattern
    if is_before_its_piece:
        found = pattern(r"<MARK>[^\S\n]+<NAME>(?![^\s;,)])").match(text, at)
    elif pattern(r"<MARK>(?![^\s;,)])").match(text, at):
        found = pattern(r"(?<=\s)<NAME>[^\S\n]+<MARK>\Z").search(text, max(at - _NEARBY, 0), at + 1)
    else:
        return None
    if found is None:
        return None
    place = "".join(found[0].split())
    message = f"expected `{place}`, with no space at the mark, but found `{found[0]}`"
    return ReadError(message, (at, at + 1), hint=_PLACES_HINT)
