"""Finds the plies in BoardSpace's commands, a log of what the players did with the mouse."""

from __future__ import annotations

from typing import Final, final

from librt.strings import isspace
from mypy_extensions import i64

from hivecli.diagnostics.findings import ReadError, Span
from hivecli.diagnostics.words import quoted
from hivecli.formats.notation import PIECE_BY_NAME
from hivecli.formats.record import (
    AGREEMENT,
    AT_COORDINATES,
    COLOURS,
    DRAWN,
    ON_TIME,
    PASSING,
    RESIGNATION,
    Record,
    StatedResult,
    WrittenMove,
    written_pass,
)
from hivecli.formats.syntax.complaints import unread
from hivecli.formats.syntax.parser import grammar
from hivecli.formats.syntax.plies import check_plies, piece_named
from hivecli.formats.tags import START_TAGS
from hivecli.formats.text.read import DRAW_DECLINED
from hivecli.rules.pieces import NO_PIECE, NO_SIDE, side_of

CENTRE: Final = 13  # N 13, where BoardSpace puts the first piece, is (0, 0)

PUT_DOWN: Final = {"dropb", "pdropb", "move", "pmove", "movedone", "pmovedone"}
# These use no ply, and each waits for a Done of its own.
_ENDINGS: Final = {"resign", "offerdraw", "acceptdraw", "declinedraw"}
_ACTIONS: Final = {*_ENDINGS, "swap", "playwhite", "playblack"}
_WITHDRAWN: Final = "withdrawn"


def no_such_command(text: str, span: Span) -> ReadError:
    message = f"expected a command such as `Dropb wA1 N 13 .` or `Done`, but found {quoted(text)}"
    return ReadError(message, span)


def _after_a_number(text: str, start: i64, end: i64) -> i64:
    """Where the verb of a command starts: after its running number, if it has one and a verb."""
    first = _after_spaces(text, start, end)
    at = first
    while at < end and ord("0") <= ord(text[at]) <= ord("9"):
        at += 1
    verb = _after_spaces(text, at, end)
    return verb if at < verb < end else first


def _after_spaces(text: str, at: i64, end: i64) -> i64:
    while at < end and isspace(ord(text[at])):
        at += 1
    return at


def _is_a_number(word: str) -> bool:
    return len(word) < 7 and word.isascii() and word.isdigit()


def _column(name: str) -> int | None:
    """The number of a column, from A as 0. Left of A come 1A, 2A and so on, and right of Z, 1Z."""
    letter = (ord(name[-1]) | 32) - ord("a")
    if len(name) == 1:
        return letter if 0 <= letter < 26 else None
    if letter not in (0, 25) or not _is_a_number(name[:-1]):
        return None
    return letter + int(name[:-1]) if letter else -int(name[:-1])


@final
class Turn:
    """What a player has done that a Done has yet to commit."""

    def __init__(self) -> None:
        self.move: WrittenMove | None = None
        self.mover: i64 = 0
        self.lifted = False
        self.action = ""
        self.actor: i64 = 0
        self.span: Span = (0, 0)
        self.editing = False

    def copy(self) -> Turn:
        other = Turn()
        other.action, other.actor, other.span = self.action, self.actor, self.span
        other.lifted, other.mover, other.editing = self.lifted, self.mover, self.editing
        if self.move is not None:
            other.move = self.move.bare_copy()
        return other


@final
class Turns:
    def __init__(self, text: str, record: Record) -> None:
        self.text: Final = text
        self.record: Final = record
        self.line = record.moves
        self.turn = Turn()
        self.opening: list[str] = []  # comments that open a variation
        self.early: list[str] = []  # comments on a ply whose piece is not yet down
        self.white: i64 = 0  # the player who has the white pieces
        self.started = False
        self._swapped = False
        self._ended = False
        self._plies: i64 = 0
        self._unknown: Span | None = None
        self._timed: WrittenMove | None = None  # the move that the last command made or committed
        self._ending = False  # the last command was, or committed, one that ends the game

    def latest(self) -> WrittenMove | None:
        return self.turn.move or (self.line[-1] if self.line else None)

    def command(self, player: i64, start: i64, end: i64) -> None:
        """Take the text between the brackets of a command."""
        text, turn = self.text, self.turn
        at = _after_a_number(text, start, end)
        after = at
        while after < end and not isspace(ord(text[after])):
            after += 1
        verb = text[at:after].lower()
        self.started = True
        self._timed, self._ending = None, False
        if verb == "done":
            self._commit(player, start, end)
        elif verb in PUT_DOWN:
            self._put_down(player, text[after:end].split(), at, end)
            if len(verb) > 7:  # MoveDone and PMoveDone
                self._commit(player, start, end)
        elif verb == "pick" or verb == "pickb":
            turn.lifted = True
        elif verb == "pass" or verb == "passdone":
            self._propose(player, written_pass(at, end))
            if verb == "passdone":
                self._commit(player, start, end)
        else:
            self._other(player, verb, (int(at), int(end)))

    def clock(self, time: str) -> None:
        """Take the time of the last command. That of picking up a piece is no move's."""
        move = self._timed
        if self._ending:
            self.record.ended_at = time
        elif move is not None and move is self.turn.move:
            move.put_at = time
        elif move is not None:
            move.done_at = time

    def _other(self, player: i64, verb: str, span: Span) -> None:
        turn = self.turn
        if verb in ("drop", "reset", "undo"):
            self._keep_comments()
            turn.move, turn.action, turn.lifted = None, "", False
        elif verb in ("start", "edit"):
            turn.editing = verb == "edit"
        elif verb == "winontime":
            self._end(COLOURS[player ^ self.white], ON_TIME, span)
        elif verb == turn.action:
            turn.action = _WITHDRAWN  # a second click on the same button
        else:
            turn.action, turn.actor, turn.span = verb, player, span
            if verb not in _ACTIONS:
                self._unknown_command(span)

    def _unknown_command(self, span: Span) -> None:
        """Note an unknown command. It is an error if it may be a move, or if a move follows it."""
        text = self.text[span[0] : span[1]]
        if grammar("text").pattern(r"\s<PIECE>|\s[A-Z] -?[0-9]").search(text):
            raise no_such_command(text, span)
        self._unknown = self._unknown or span
        self.record.notice(
            unread(f"the command {quoted(text)} is not known, and is not read", span)
        )

    def _put_down(self, player: i64, words: list[str], start: i64, end: i64) -> None:
        """Propose a move, from its words: any colour, the piece, the column, the row."""
        has_a_colour = len(words) > 3 and len(words[0]) == 1 and words[0] in "WBwb"
        colour = words.pop(0) if has_a_colour else ""
        column = _column(words[1]) if len(words) > 2 else None
        if column is None or not _is_a_number(words[2].removeprefix("-")):
            raise no_such_command(self.text[start:end], (start, end))
        if self.turn.editing:
            self._set_up_by_hand((start, end))
            return
        name = words[0]
        if len(name) == 1 or name[1].isdigit():  # old files leave out the colour
            name = (colour or "wb"[player ^ self.white]) + name
        move = WrittenMove(piece_named(name, start), AT_COORDINATES, NO_PIECE, start, end)
        move.x, move.y = column - CENTRE, int(words[2]) - CENTRE
        if not self._plies:
            self._first_piece(player, move)
        elif self._plies == 1 and len(words) > 3:  # this shows a miscoloured first piece
            move.reference = PIECE_BY_NAME.get(words[3].strip("\\/-."), NO_PIECE)
        self._propose(player, move)

    def _set_up_by_hand(self, span: Span) -> None:
        if self.line is self.record.moves:
            raise ReadError(
                "pieces set up by hand in an SGF are not supported", span, "unsupported"
            )
        what = "the part of a variation that was set up by hand"
        if what not in self.record.unkept:
            self.record.not_kept(what)
            self.record.notice(unread(f"{what} is not checked", span))

    def _first_piece(self, player: i64, move: WrittenMove) -> None:
        """Give the player who puts down the first piece its colour."""
        if not self.record.tags.keys().isdisjoint(START_TAGS):
            return  # from a position, either side may start, and with a throw of either colour
        if not self._swapped and not self.turn.move:
            self.white = player ^ side_of(move.piece)

    def _propose(self, player: i64, move: WrittenMove) -> None:
        turn = self.turn
        if self._unknown is not None:
            start, end = self._unknown
            self.record.notices.clear()
            raise no_such_command(self.text[start:end], self._unknown)
        if turn.move is not None:
            if turn.mover != player and not turn.lifted:
                message = "expected `Done` after this move, but the other player moves next"
                raise ReadError(message, turn.move.span())
            move.notes = turn.move.notes
        if self.early:
            move.annotate().comments += self.early
            self.early = []
        # After a swap, records differ on whose name a move goes under.
        move.side = NO_SIDE if self._swapped else player ^ self.white
        turn.move, turn.mover, turn.action, turn.lifted = move, player, "", False
        self._timed = move

    def _commit(self, player: i64, start: i64, end: i64) -> None:
        turn = self.turn
        move, action = turn.move, turn.action
        if move is not None and action:
            # A piece that is put down before a resignation stays there, unless it was taken back.
            move.optional = True
            if turn.lifted:
                self._keep_comments()
            else:
                self._add(move)
        elif move is not None:
            self._add(move)
        elif not (action or self._ended or turn.editing or self._unknown):
            move = written_pass(start, end)
            move.optional = True
            self._propose(player, move)
            self._add(move)
        turn.move, turn.action = None, ""
        if action:
            self._act(action, turn.actor, turn.span)

    def _add(self, move: WrittenMove) -> None:
        if self._ended and self.line is self.record.moves and move.piece != PASSING:
            message = f"the game is over: it ended by {self.record.termination} before this move"
            raise ReadError(message, move.span(), "game-over")
        if self.opening:
            move.annotate().before = self.opening
            self.opening = []
        self.line.append(move)
        self._timed = move
        self._plies += 1
        check_plies(self._plies, move.start)

    def _act(self, action: str, player: i64, span: Span) -> None:
        if action == "resign":
            self._end(COLOURS[player ^ self.white ^ 1], RESIGNATION, span)
        elif action == "acceptdraw":
            self._end(DRAWN, AGREEMENT, span)
        elif action == "declinedraw":
            self.comment([DRAW_DECLINED])
        elif action == "swap":
            self.white ^= 1
            self._swapped = True
        elif action in ("playwhite", "playblack"):
            self.white = player ^ int(action == "playblack")
            self._swapped = True

    def _end(self, result: str, termination: str, span: Span) -> None:
        if self.line is self.record.moves and not self._ended:
            self._ended = self._ending = self.record.ended_by_player = True
            self.record.results.append(StatedResult(result, span, False))
            self.record.termination = termination

    def _keep_comments(self) -> None:
        """Save the comments on a move that is taken back, for the next move."""
        move = self.turn.move
        if move is not None and move.notes is not None:
            self.early += move.notes.comments

    def comment(self, texts: list[str]) -> None:
        move = self.latest()
        if self.turn.lifted and self.turn.move is None:
            self.early += texts
        elif move is not None:
            move.annotate().comments += texts
        elif self.line is self.record.moves:
            self.record.comments += texts
        else:
            self.opening += texts

    def end_line(self, is_a_leaf: bool) -> None:
        """Finish a line at the close of its tree. What is pending at a fork goes on in subtrees."""
        turn = self.turn
        if turn.action == "resign":
            self._commit(turn.actor, 0, 0)
        move = turn.move
        timed_out = self._ended and self.record.termination == ON_TIME
        if is_a_leaf and move is not None and not (turn.lifted or timed_out):
            message = "no `Done` follows this move, so it is not played or checked"
            self.record.notice(unread(message, move.span()))
        self._keep_comments()
        self.turn = Turn()
        if self.early:
            self.comment(self.early)
        self.opening, self.early, self._unknown = [], [], None
