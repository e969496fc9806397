"""Reads UHP game strings, and the puzzle lists that are made of them."""

from typing import Final

from hivecli.diagnostics.findings import ReadError, header_error
from hivecli.diagnostics.words import listed, quoted
from hivecli.formats.record import Record, WrittenMove
from hivecli.formats.results import state_result
from hivecli.formats.syntax.complaints import bad_move, expected_here, no_game
from hivecli.formats.syntax.known import add_known_move, remember_move
from hivecli.formats.syntax.parser import STRAY, Parser, Token
from hivecli.formats.syntax.plies import PLACES, MoveReader, check_items, drop_unfinished_move
from hivecli.formats.syntax.tables import END
from hivecli.formats.tags import parse_game_type, set_goal
from hivecli.rules.pieces import GAME_TYPE_NAMES

_LONGEST_MOVE: Final = 16
_SHAPE: Final = "a game string is a game type, a state, a turn and moves, parted by semicolons"


def read_string(record: Record, text: str, start: int, end: int, line: list[WrittenMove]) -> None:
    """Read a span of text into a record, its moves into `line`. Raises ReadError."""
    parser, moves = Parser("uhp"), MoveReader(text)
    last = token = parser.next(text, start, end)
    try:
        while token.kind != STRAY and token.kind != END:
            if token.kind != "SEPARATOR" and not moves.take(token, line):
                line = _field(record, text, token, line)
            at = token.end
            if token.kind == "SEPARATOR":
                at = _known_moves(text, at, end, parser, moves, line)
            elif (
                last.kind == "PIECE"
                and token.kind != "DOT"
                and token.kind in PLACES
                and text[at : at + 1] == ";"
            ):
                remember_move(text, last, token)
            last, token = token, parser.next(text, at, end)
        if token.kind == STRAY:
            raise _syntax_error(text, token.start, parser.expected())
        if not parser.accepts(END):
            raise no_game("expected a game string here", (start, end))
    except ReadError as error:
        drop_unfinished_move(line, text, error)
        raise


def _known_moves(
    text: str, at: int, end: int, parser: Parser, moves: MoveReader, line: list[WrittenMove]
) -> int:
    """Take the moves from here on that have been met before, each with its semicolon."""
    tokens: list[Token] = []
    stop = text.find(";", at, min(at + _LONGEST_MOVE, end))
    while stop > 0 and add_known_move(text, at, stop, tokens):
        for token in tokens:
            if not parser.accepts(token.kind):
                raise _syntax_error(text, token.start, parser.expected())
            moves.take(token, line)
        parser.accepts("SEPARATOR")
        tokens.clear()
        at = stop + 1
        stop = text.find(";", at, min(at + _LONGEST_MOVE, end))
    return at


def _field(record: Record, text: str, token: Token, line: list[WrittenMove]) -> list[WrittenMove]:
    """Gives the line that the next moves belong to."""
    kind, word, span = token.kind, text[token.start : token.end], token.span()
    if kind == "GAME_TYPE":
        record.game_type = parse_game_type(word, span)
    elif kind == "STATE":
        record.state, record.state_span = word, span
    elif kind == "TURN":
        record.turn, record.turn_span = word, span
    elif kind == "ANNOTATION":
        line[-1].annotate().annotation = word
    elif kind == "SCORE":
        state_result(record, word, span)
    elif kind == "GOAL":
        if record.goal:
            raise header_error(f"expected one goal, but found another, {quoted(word)}", span)
        read_goal(record, word, token.start)
        return record.solution
    elif word[1:].strip():
        record.comments.append(word[1:].strip())
        check_items(len(record.comments), token.start)
    return line


def read_goal(record: Record, word: str, at: int) -> None:
    plies = int(word.split()[-1].partition(".")[0])
    set_goal(record, plies, (at, at + len(word)), word[0] in "dD")


def _syntax_error(text: str, at: int, expected: list[str]) -> ReadError:
    word = text[at : at + 80].partition(";")[0].strip()
    if "GAME_TYPE" in expected and len(word) > 3 and " " not in word:
        return expected_here(f"a game type ({listed(GAME_TYPE_NAMES, 'or')}) or a move", text, at)
    if "TURN" in expected and len(word) > 3 and " " not in word:
        return expected_here("a state such as InProgress, a turn or a move", text, at, _SHAPE)
    return bad_move(text, at, expected)
