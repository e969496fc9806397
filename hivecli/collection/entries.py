"""Cuts sources into the text of single games, which can be checked in any order or process."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from hivecli.diagnostics import limits
from hivecli.diagnostics.findings import Passage, header_error
from hivecli.formats.record import Record
from hivecli.formats.registry import FORMATS, Reader, first_lines, recognise
from hivecli.formats.syntax.plies import holds_a_move
from hivecli.game.model.tree import GameTree
from hivecli.game.model.undecoded import find_undecoded
from hivecli.game.referee.replay import Refused, replay
from hivecli.io.kinds import LIMIT, SourceError
from hivecli.io.walk import Source

# A splitter looks a little past a cut, so one this near the end of what is read is not trusted.
_MARGIN = 2048
_LOOK_AHEAD = 1 << 14


def _suggest(refused: Refused) -> None:
    """Add the likely fix to the finding for a refused move.

    Most runs refuse no move, and start sooner without the repair package.
    """
    from hivecli.game.repair.suggest import suggest

    suggest(refused)


class Entry(NamedTuple):
    """One game's text and where it stands, or the reason why there is none."""

    source: str
    number: int
    format: str = ""
    text: str = ""
    line: int = 1
    column: int = 1
    problem: tuple[str, str] | None = None  # a finding's code and message
    heading: str = ""  # the line that names the columns, if its file is a table

    def record(self) -> Record:
        if self.problem is None:
            return FORMATS[self.format].reader.read(self.text, self.heading)
        record = Record()
        record.error = header_error(self.problem[1], (0, 0), self.problem[0])
        return record

    def passage(self) -> Passage:
        return Passage(self.text, self.line, self.column, self.format, self.heading)

    def check(self, tournament: bool) -> GameTree:
        """Read and replay the game."""
        passage = self.passage()
        game = replay(self.record(), tournament, passage, _suggest)
        game.source, game.number = self.source, self.number
        game.findings += find_undecoded(passage, self.heading)
        return game


def entries(sources: Iterable[Source], format: str | None = None) -> Iterator[Entry]:
    for name, blocks in sources:
        yield from _Cutter(name, blocks).entries(format)


def _opens_a_fence(text: str) -> bool:
    """Whether the text starts with a line of Markdown's backticks.

    Markdown's backticks may have a language after them. In a chat, they may have the game.
    """
    end = text.find("\n", 1) if text.startswith("\n```") else -1
    return end > 0 and ";" not in text[:end] and not holds_a_move(text[:end])


class _Cutter:
    def __init__(self, name: str, blocks: Iterator[str]) -> None:
        self.name = name
        self.blocks = blocks
        self.text = "\n"  # the splitters may look at the character before a game
        self.start = 1
        self.final = False
        self.fenced = False  # pasted from Markdown, between two lines of backticks
        self.failure: SourceError | None = None
        self.number = self.line = self.column = 1

    def fill(self, size: int) -> None:
        """Read until this many characters are in hand, or there are no more."""
        have = len(self.text) - self.start
        if have >= size or self.final:
            return
        parts = [self.text[self.start - 1 :]]
        self.final = True
        try:
            for block in self.blocks:
                parts.append(block)
                have += len(block)
                if have >= size:
                    self.final = False
                    break
        except SourceError as error:
            self.failure = error
        except OSError as error:
            self.failure = SourceError(f"cannot be read: {error.strerror or error}")
        self.text, self.start = "".join(parts), 1
        if self.number == 1 and _opens_a_fence(self.text):
            self.fenced = True
            self.text = "\n" + self.text[self.text.find("\n", 1) :]
        if self.final and self.fenced:
            self.text = self.text.rstrip().removesuffix("```") or "\n"

    def problem(self, code: str, message: str) -> Entry:
        return Entry(self.name, self.number, line=self.line, problem=(code, message))

    def entries(self, format: str | None) -> Iterator[Entry]:
        self.fill(_LOOK_AHEAD)
        if self.final and not self.failure and not self.text.strip():
            yield self.problem("no-game", "no game found: the file is empty")
            return
        head = self.text[1:_LOOK_AHEAD]
        format = format or recognise(first_lines(head))
        reader = FORMATS[format].reader
        heading = reader.heading(head)
        while self.start < len(self.text):
            end = self.end_of_game(reader, heading)
            if end - self.start > limits.GAME_CHARACTERS:
                yield self.problem(
                    LIMIT,
                    f"this game is over the limit of {limits.GAME_CHARACTERS:,} characters, "
                    "so the rest of the file is not read",
                )
                return
            if self.failure and end == len(self.text):
                break
            text = self.text[self.start : end]
            yield Entry(self.name, self.number, format, text, self.line, self.column, None, heading)
            heading = reader.next_heading(text, heading)
            last_line = len(text) - text.rfind("\n")
            self.column = last_line if last_line <= len(text) else self.column + len(text)
            self.line += text.count("\n")
            self.number += 1
            self.start = end
            self.fill(_LOOK_AHEAD)
        if self.failure:
            yield self.problem(self.failure.code, str(self.failure))

    def end_of_game(self, reader: Reader, heading: str) -> int:
        while True:
            have = len(self.text) - self.start
            enough = self.final or have > limits.GAME_CHARACTERS + _MARGIN
            end = reader.end_of_game(self.text, self.start, enough, heading)
            if enough or 0 <= end < len(self.text) - _MARGIN:
                return end
            self.fill(limits.GAME_CHARACTERS + 2 * _MARGIN)
