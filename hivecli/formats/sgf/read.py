"""Reads BoardSpace SGF: a log of what the players did with the mouse."""

from __future__ import annotations

import re
from typing import Any, Final, final

from hivecli.diagnostics.findings import ReadError, Span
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
from hivecli.formats.sgf.header import Header, property_text
from hivecli.formats.syntax.parser import tokens
from hivecli.formats.syntax.plies import check_depth, check_plies, is_annotation, piece_named
from hivecli.formats.syntax.tables import unit_pattern
from hivecli.formats.text.read import DRAW_DECLINED, finish_tags
from hivecli.formats.text.split import MORE
from hivecli.rules.pieces import NO_PIECE, NO_SIDE

CENTRE: Final = 13  # N 13, where BoardSpace puts the first piece, is (0, 0)

_ROOT: Final = r"\(\s*;\s*(?:[A-Z]+\[[^\]\[]{0,200}\]\s*){0,12}?(?:GM|SU)\[[\w -]+\]"
_JUDGEMENTS: Final = {"TE1": "!", "TE2": "!!", "BM1": "?", "BM2": "??", "IT": "!?", "DO": "?!"}
_WITHDRAWN: Final = "withdrawn"
_CLOCKS: Final = "the clock time of each move"


def end_of_game(text: str, start: int, final: bool) -> int:
    """A game runs up to the next root node, so one that is cut short does not hide the next."""
    search = re.compile(_ROOT, re.IGNORECASE).search
    found = search(text, start)
    if found is not None and text.find("]", start, found.start()) < 0:
        found = search(text, found.end())
    if found is not None:
        return int(found.start())
    return len(text) if final else MORE


def read(text: str) -> Record:
    reader = _Reader(text)
    try:
        for kind, start, end in tokens("sgf", text):
            reader.token(kind, start, end)
    except ReadError as error:
        reader.record.error = error
    return reader.finish()


def _column(name: str) -> int:
    """Left of A come 1A, 2A and so on, and right of Z, 1Z."""
    letter = ord(name[-1].upper()) - ord("A")
    if len(name) == 1:
        return letter
    return letter + int(name[:-1]) if letter else -int(name[:-1])


@final
class _Turn:
    """What a player has done that a Done has yet to commit."""

    def __init__(self) -> None:
        self.move: WrittenMove | None = None
        self.lifted = False
        self.word = ""  # an action that uses no ply
        self.player = 0
        self.span: Span = (0, 0)

    def copy(self) -> _Turn:
        other = _Turn()
        other.word, other.player, other.span = self.word, self.player, self.span
        other.lifted = self.lifted
        if self.move is not None:
            other.move = self.move.bare_copy()
        return other


@final
class _Fork:
    """A tree that is open. Its first subtree goes on with its line, and the rest are variations."""

    def __init__(self, line: list[WrittenMove], depth: int) -> None:
        self.line = line
        self.depth = depth
        self.subtrees = 0
        self.at = 0  # how many moves the line had at the fork
        self.turn = _Turn()


@final
class _Reader:
    def __init__(self, text: str) -> None:
        self.text = text
        self.record = Record()
        self.header = Header(self.record)
        self.line = self.record.moves
        self.forks: list[_Fork] = []
        self.turn = _Turn()
        self.opening: list[str] = []
        self.white = 0  # the player who has the white pieces
        self.swapped = False
        self.editing = False
        self.ended = False
        self.plies = 0

    def token(self, kind: str, start: int, end: int) -> None:
        if kind == "COMMANDS":
            self._commands(start, end)
        elif kind == "PROPERTIES":
            self._properties(start, end)
        elif kind == "OPEN":
            self._open(start)
        elif kind == "CLOSE":
            self._close()
        elif kind == "PROSE":
            self._unkept("text outside the game tree")

    def finish(self) -> Record:
        record = self.record
        self.header.finish(self.white)
        finish_tags(self.header.tags)
        return record

    def _unkept(self, what: str) -> None:
        if what not in self.record.unkept and len(self.record.unkept) < 20:
            self.record.unkept.append(what)

    def _open(self, at: int) -> None:
        depth = 0
        if self.forks:
            fork = self.forks[-1]
            fork.subtrees += 1
            depth = fork.depth
            if fork.subtrees == 1:
                fork.at, fork.turn = len(fork.line), self.turn.copy()
            else:
                depth += 1
                check_depth(depth, at)
                self.turn = fork.turn.copy()
                self.line = self._variation(fork)
        self.forks.append(_Fork(self.line, depth))

    def _variation(self, fork: _Fork) -> list[WrittenMove]:
        variation: list[WrittenMove] = []
        if not fork.line:
            return fork.line
        if fork.at == len(fork.line):
            # The line ended at the fork, so this goes on from a copy of its last move.
            variation.append(fork.line[-1].bare_copy())
        fork.line[min(fork.at, len(fork.line) - 1)].annotate().variations.append(variation)
        return variation

    def _close(self) -> None:
        if self.turn.word == "resign":
            self._commit(self.turn.player, 0, 0)
        self.turn = _Turn()
        self.opening = []
        self.forks.pop()
        if self.forks:
            self.line = self.forks[-1].line

    def _properties(self, start: int, end: int) -> None:
        match = unit_pattern("sgf", "PROPERTIES").match
        while start < end:
            found = match(self.text, start)
            assert found is not None
            name: str = found.group(1)
            values: str = found.group(2)
            self._property(
                name.upper(), values.rstrip()[1:-1], (start, start + len(name + values.rstrip()))
            )
            start = found.end()

    def _property(self, name: str, raw: str, span: Span) -> None:
        if name in ("P0", "P1"):
            self._player_property(int(name[1]), raw, span)
            return
        value = property_text(raw)
        move = self.turn.move or (self.line[-1] if self.line else None)
        if name == "C":
            self._comment(value.strip(), move)
        elif move is not None and name + value in _JUDGEMENTS:
            move.annotate().annotation = _JUDGEMENTS[name + value]
        elif move is not None and name == "XA" and is_annotation(value):
            move.annotate().annotation = value
        elif name == "P-1":
            self._unkept("the viewer's own commands")
        elif name == "TM" and (move is not None or self.header.commands_seen):
            self._unkept(_CLOCKS)
        elif move is not None and name not in ("RE", "XT", "GC"):
            self._unkept(f"the SGF property {name[:8]}")
        else:
            self.header.add(name, value, span)

    def _player_property(self, player: int, raw: str, span: Span) -> None:
        if self.header.add_player(player, raw, span):
            return
        words = raw.split()
        if words and words[0].isalpha() and not self.header.commands_seen:
            self._unkept(f"the players' {words[0][:20]}")
        elif words:
            from hivecli.formats.syntax.complaints import no_such_command

            raise no_such_command(raw, span)

    def _comment(self, text: str, move: WrittenMove | None) -> None:
        if not text:
            return
        if move is not None:
            move.annotate().comments.append(text)
        elif self.line is self.record.moves:
            self.record.comments.append(text)
        else:
            self.opening.append(text)

    def _commands(self, start: int, end: int) -> None:
        match = unit_pattern("sgf", "COMMANDS").match
        self.header.commands_seen = True
        clocked = False
        while start < end:
            found = match(self.text, start)
            assert found is not None
            groups = found.groups()
            player = int(groups[0] == "1")
            word: str | None = groups[7]
            if word is None:
                self._put_down(player, groups, found.start(2))
            else:
                self._word(player, word.lower(), found.start(2), found.end(2))
            if groups[9] is not None:
                self._done(int(groups[9] == "1"), found)
            clocked = clocked or groups[8] is not None
            start = found.end()
        if clocked:
            self._unkept(_CLOCKS)

    def _done(self, player: int, found: re.Match[str]) -> None:
        # Its place in the text matters only if it stands for a pass.
        at: int = found.start(10) - 1 if self.turn.move is None else 0
        self._commit(player, at, self.text.find("]", at) + 1 if at else 0)

    def _put_down(self, player: int, groups: tuple[Any, ...], start: int) -> None:
        command: str = groups[1]
        verb: str = groups[2]
        colour: str | None = groups[3]
        name: str = groups[4]
        end = start + len(command.rstrip())
        if self.editing:
            raise ReadError(
                "pieces set up by hand in an SGF are not supported", (start, end), "unsupported"
            )
        if len(name) == 1 or name[1].isdigit():
            name = (colour or "wb"[player ^ self.white]) + name
        move = WrittenMove(piece_named(name, start), AT_COORDINATES, NO_PIECE, start, end)
        move.x = _column(groups[5]) - CENTRE
        move.y = int(groups[6]) - CENTRE
        if not self.plies and move.piece >= 16 and self.header.colours_reversed:
            message = "a game in which Black moves first is not supported"
            raise ReadError(message, (start, end), "unsupported")
        if player and not self.plies and not self.swapped and move.piece < 16:
            self.white = 1
        self._propose(player, move)
        if len(verb) > 7:  # MoveDone and PMoveDone
            self._commit(player, start, end)

    def _propose(self, player: int, move: WrittenMove) -> None:
        turn = self.turn
        # After a swap, records differ on whose name a move goes under.
        move.side = NO_SIDE if self.swapped else player ^ self.white
        if turn.move is not None:
            move.notes = turn.move.notes
        turn.move = move
        turn.word = ""
        turn.lifted = False

    def _word(self, player: int, word: str, start: int, end: int) -> None:
        turn = self.turn
        if word == "done":
            self._commit(player, start, end)
        elif word in ("pass", "passdone"):
            self._propose(player, written_pass(start, end))
            if word == "passdone":
                self._commit(player, start, end)
        elif word in ("drop", "reset", "undo"):
            self.turn = _Turn()
        elif word in ("start", "edit"):
            self.editing = word == "edit"
        elif word == "winontime":
            self._end(COLOURS[player ^ self.white], ON_TIME, (start, end))
        elif word in ("pick", "pickb"):
            turn.lifted = True
        elif word == turn.word:
            turn.word = _WITHDRAWN  # a second click on the same button
        else:
            turn.word, turn.player, turn.span = word, player, (start, end)

    def _commit(self, player: int, start: int, end: int) -> None:
        turn = self.turn
        move, word = turn.move, turn.word
        if move is not None and word:
            # A piece that is put down before a resignation stays there, unless it was taken back.
            move.optional = True
            if not turn.lifted:
                self._add(move)
        elif move is not None:
            self._add(move)
        elif not (word or self.ended or self.editing):
            move = written_pass(start, end)
            move.optional = True
            self._propose(player, move)
            self._add(move)
        turn.move, turn.word = None, ""
        if word:
            self._act(word, turn.player, turn.span)

    def _add(self, move: WrittenMove) -> None:
        if self.ended and self.line is self.record.moves and move.piece != PASSING:
            message = f"the game is over: it ended by {self.record.termination} before this move"
            raise ReadError(message, move.span(), "game-over")
        if self.opening:
            move.annotate().before = self.opening
            self.opening = []
        self.line.append(move)
        self.plies += 1
        check_plies(self.plies, move.start)

    def _act(self, word: str, player: int, span: Span) -> None:
        last = self.line[-1] if self.line else None
        if word == "resign":
            self._end(COLOURS[player ^ self.white ^ 1], RESIGNATION, span)
        elif word == "acceptdraw":
            self._end(DRAWN, AGREEMENT, span)
        elif word == "declinedraw":
            self._comment(DRAW_DECLINED, last)
        elif word == "swap":
            self.white ^= 1
            self.swapped = True
        elif word in ("playwhite", "playblack"):
            self.white = player ^ int(word == "playblack")
            self.swapped = True

    def _end(self, result: str, termination: str, span: Span) -> None:
        if self.line is self.record.moves and not self.ended:
            self.ended = True
            self.record.results.append(StatedResult(result, span, False))
            self.record.termination = termination
