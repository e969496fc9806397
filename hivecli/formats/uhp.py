"""Reads UHP game strings strictly by uhp.lark, and writes them, alone or in a link."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, Final, final

from hivecli.diagnostics.findings import HiveError, ReadError, Span, header_error
from hivecli.diagnostics.words import listed
from hivecli.formats.hop import hop_of
from hivecli.formats.notation import turn_name
from hivecli.formats.record import NO_REFERENCE_NUMBER, UNSTATED, Record, StatedResult, WrittenMove
from hivecli.formats.results import RESULT_WORDS
from hivecli.formats.syntax.complaints import bad_move, expected_here, no_game
from hivecli.formats.syntax.parser import Token, UnexpectedError, grammar, parse
from hivecli.formats.syntax.plies import MoveBuilder, Worded, check_items
from hivecli.formats.tags import parse_game_type, set_goal
from hivecli.formats.view import require_white_start
from hivecli.rules.pieces import GAME_TYPE_NAMES

if TYPE_CHECKING:
    from hivecli.game.model.tree import GameTree

_SHAPE: Final = "a game string is a game type, a state, a turn and moves, parted by semicolons"
_STATES: Final = "a state (NotStarted, InProgress, WhiteWins, BlackWins or Draw)"
# A header, a first move and a semicolon, or any two fields and a turn.
_START: Final = (
    r"(?:<GAME_TYPE>|<STATE>) *;|<PIECE>(?: \.)? *; *(?:$|<PIECE>)|[^;]{0,20};[^;]{0,20}; *<TURN>"
)
_NO_POSITION = "a UHP game string cannot start from a position; use text, pgn, json or hop"
ANALYSIS_BOARD = "https://hivegame.com/analysis"


def is_a_game_string(text: str) -> bool:
    """Whether a text starts like a game string."""
    return ";" in text and grammar("uhp").pattern(_START).match(text) is not None


def holds_a_game_string(text: str) -> bool:
    """Whether the header of a game string stands anywhere in a text."""
    return ";" in text and grammar("uhp").pattern("; *<STATE> *; *<TURN>").search(text) is not None


def misplaced_string(text: str, span: Span) -> ReadError | None:
    """The error, if the line on which a reader has stopped holds a game string."""
    if not holds_a_game_string(text[text.rfind("\n", 0, span[0]) + 1 :].partition("\n")[0]):
        return None
    error = header_error("a game string stands here, where it is not looked for", span)
    error.hint = (
        "put it on a line of its own, in backticks or in a cell's quotes; "
        "under moves or a long text, it needs --from uhp"
    )
    return error


def read_string(record: Record, text: str, start: int, end: int, line: list[WrittenMove]) -> None:
    """Read a span of text into a record, its moves into `line`. Raises ReadError."""
    builder = _Builder(record, text, line)
    try:
        parse("uhp", builder, text, start, end)
    except UnexpectedError as error:
        if error.at == end:
            raise no_game("expected a game string here", (start, end)) from None
        raise builder.refusal(error.at, error.expected) from None


def read_goal(record: Record, word: str, at: int) -> None:
    plies = int(word.split()[-1].partition(".")[0])
    set_goal(record, plies, (at, at + len(word)), word[0] in "dD")


@final
class _Builder(MoveBuilder):
    """Fills in a record, with a method for each rule of uhp.lark."""

    def __init__(self, record: Record, text: str, line: list[WrittenMove]) -> None:
        super().__init__(text, line)
        self.record: Final = record

    def start(self) -> None:
        pass

    def game_type(self, token: Token) -> None:
        self.record.game_type = parse_game_type(self.word(token), token.span())
        self.record.game_type_span = token.span()

    def state(self, token: Token) -> None:
        self.record.state, self.record.state_span = self.word(token), token.span()

    def turn(self, token: Token) -> None:
        self.record.turn, self.record.turn_span = self.word(token), token.span()

    def annotation(self, token: Token) -> None:
        self.line[-1].annotate().annotation = self.word(token)

    def remark(self, token: Token) -> None:
        self.record.comments += filter(None, [self.word(token)[1:].strip()])
        check_items(len(self.record.comments), token.start)

    def goal(self, token: Token) -> None:
        last = self.line[-1] if self.line else None
        if last and last.omitted & NO_REFERENCE_NUMBER and last.end + 1 == token.start:
            raise self.refusal(token.start, ["_SEPARATOR"])  # as in `bQ -bG 1`
        if self.record.goal:
            raise self.refusal(token.start, ["_SEPARATOR"])
        read_goal(self.record, self.word(token), token.start)
        self.line = self.record.solution

    def result(self, score: Worded) -> None:
        self.record.results.append(StatedResult(score[0], score[1].span()))

    def refusal(self, at: int, expected: list[str]) -> ReadError:
        text, record = self.text, self.record
        word = text[at : at + 80].partition(";")[0].strip()
        is_before_it = not self.plies and re.match(r"(?i).+\bbase(?:\+\w+)?$", word)
        if is_before_it and (error := misplaced_string(text, (at, at + 1))):
            return error  # as in `My game: Base;InProgress;White[1]`
        if self.plies or "PIECE" not in expected or len(word) < 4 or " " in word:
            return bad_move(self.line, text, at, expected)
        if record.game_type == UNSTATED and not record.state:
            return expected_here(
                f"a game type ({listed(GAME_TYPE_NAMES, 'or')}) or a move", text, at
            )
        if not record.state:
            return expected_here(_STATES, text, at, _SHAPE)
        if not record.turn:
            return expected_here("a turn such as White[3], or a move", text, at, _SHAPE)
        return bad_move(self.line, text, at, expected)


def _game_string(game: GameTree) -> str:
    require_white_start(game, "a UHP game string")
    moves = [node.move for node in game.main_line()]
    turn = turn_name(game.history) if moves else "White[1]"
    return ";".join([game.game_type, _state(game), turn, *moves])


def _state(game: GameTree) -> str:
    """The state of the board, as engines give it. But a result that was read from here stays."""
    return RESULT_WORDS[game.result] if game.result and game.origin.result_in_state else game.state


def write(game: GameTree) -> str:
    if game.has_setup:
        raise HiveError(_NO_POSITION)
    if not game.goal:
        return _game_string(game) + "\n"
    goal = f"defend {game.goal}" if game.defends else game.goal
    solution = ";".join(node.move for node in game.solution_line())
    return f"{_game_string(game)}\t{goal}\t{solution}".rstrip() + "\n"


def write_link(game: GameTree) -> str:
    """A link that opens the game on hivegame.com. From a set-up, it has the last position."""
    name, value = ("hop", hop_of(game.history)) if game.has_setup else ("uhp", _game_string(game))
    encoded = re.sub(r"[^A-Za-z0-9-]", lambda character: f"%{ord(character[0]):02X}", value)
    return f"{ANALYSIS_BOARD}?{name}={encoded}\n"
