"""Reads plain text and PGN."""

import re
from typing import Final, final

from hivecli.diagnostics.findings import ReadError, Span, header_error
from hivecli.formats.escapes import unescape
from hivecli.formats.record import (
    AGREEMENT,
    BLACK_WON,
    DRAWN,
    ON_TIME,
    ON_TOP,
    REPETITION,
    RESIGNATION,
    WHITE_WON,
    Record,
    StatedResult,
    WrittenMove,
    every_move,
)
from hivecli.formats.syntax.parser import tokens
from hivecli.formats.syntax.plies import (
    check_depth,
    check_plies,
    drop_unfinished_move,
    is_annotation,
    read_plies,
    relocate,
)
from hivecli.formats.syntax.tables import unit_pattern
from hivecli.formats.tags import TagReader, parse_result

SOLUTION_COMMENT: Final = "Solution"
DRAW_DECLINED: Final = "A draw was offered and declined."
_ENDINGS: Final = {
    "time": ON_TIME,
    "resign": RESIGNATION,
    "accept": AGREEMENT,
    "agree": AGREEMENT,
    "repetition": REPETITION,
}


def read(text: str) -> Record:
    reader = _Reader(text)
    reader.read()
    # A line such as `Date: today` is found in any prose, and does not make a game.
    tags = reader.record.tags
    found = reader.found_a_game or "GameType" in tags or "Position" in tags
    if not found and reader.record.error is None:
        from hivecli.formats.syntax.complaints import no_game

        reader.record.error = no_game()
    finish_tags(reader.tags)
    return reader.record


def read_moves(text: str) -> list[WrittenMove]:
    """Moves alone, with their comments and variations. Raises ReadError for anything else."""
    reader = _Reader(text)
    reader.moves_only = True
    reader.read()
    record = reader.record
    if record.error is not None:
        raise record.error
    if record.moves and record.comments:
        record.moves[0].annotate().before = record.comments
    return record.moves


def finish_tags(tags: TagReader) -> None:
    """Apply a game's tags, a solution given in one included."""
    tags.finish()
    record = tags.record
    if not record.goal or record.error is not None:
        return
    if "Solution" in record.tags:
        span = tags.spans["Solution"]
        try:
            if record.solution:
                raise ReadError("the solution is also given among the moves: keep one", span)
            record.solution = read_moves(record.tags.pop("Solution"))
            relocate(every_move(record.solution), span[0], span[1])
            record.solution_may_be_in_moves = False
        except ReadError as error:
            record.error = header_error(f"in the Solution tag, {error.message}", span, error.code)
    elif record.solution_may_be_in_moves and record.setup is not None:
        record.solution, record.moves = record.moves, []
        record.solution_may_be_in_moves = False


@final
class _Reader:
    def __init__(self, text: str) -> None:
        self.text = text
        self.record = Record()
        self.record.solution_may_be_in_moves = True
        self.tags = TagReader(self.record)
        self.line = self.record.moves
        self.outer: list[list[WrittenMove]] = []
        self.opening: list[str] = []  # comments that wait for the first move of their line
        self.plies = 0
        self.title: Span | None = None
        self.found_a_game = False
        self.moves_only = False

    def read(self) -> None:
        try:
            for kind, start, end in tokens("text", self.text):
                self._token(kind, start, end)
        except ReadError as error:
            drop_unfinished_move(self.line, self.text, error)
            self.record.error = error
        self.record.comments += self.opening

    def _token(self, kind: str, start: int, end: int) -> None:
        if kind == "PLIES":
            self._plies(start, end)
            return
        text, span = self.text[start:end], (start, end)
        if kind == "COMMENT":
            self._braces(text[1:-1].strip(), span)
        elif kind == "REMARK":
            self._comment(text.strip().lstrip("#%/;").strip())
        elif kind == "ANNOTATION":
            self._annotation(text.removeprefix("{[%nag").removesuffix("]}").strip(), span)
        elif kind == "OPEN":
            self._open(span)
        elif kind == "CLOSE":
            self.line = self.outer.pop()
        elif kind == "RESULT" and self.outer:
            self._comment(text)
        elif self.moves_only:
            raise ReadError(f"expected a move, but found `{text.strip()[:40]}`", span)
        else:
            self._about_the_game(kind, text, span)

    def _about_the_game(self, kind: str, text: str, span: Span) -> None:
        if kind == "TITLE":
            self._title(text.strip(), span)
            return
        if kind == "TAGS":
            self.found_a_game = True
            self._tags(span[0], span[1])
        elif kind == "HEADER":
            name, _, value = text.partition(":")
            self.tags.add(name.replace(" ", ""), value.strip(), span)
        elif kind == "GAME_TYPE":
            self.tags.add("GameType", text, span)
        elif kind == "SOLUTION":
            self._solution(span)
        elif kind == "OFFER":
            self._comment(DRAW_DECLINED if text[0] in "dD" else "")
        else:
            self._result(text.lower(), span)

    def _plies(self, start: int, end: int) -> None:
        line = self.line
        count = len(line)
        self.found_a_game = True
        read_plies(unit_pattern("text", "PLIES"), self.text, start, end, line)
        self.plies += len(line) - count
        check_plies(self.plies, start)
        if self.opening:
            line[count].annotate().before = self.opening
            self.opening = []
        title, self.title = self.title, None
        if title is not None and not count and line[0].place <= ON_TOP:
            # No game starts with a place, so what passed for a title was the first move.
            line.clear()
            found = self.text[title[0] : title[1]].strip()[:40]
            raise ReadError(f"expected the first move, such as `wS1`, but found `{found}`", title)

    def _title(self, text: str, span: Span) -> None:
        if not self.plies and "Position" in self.record.tags:
            hint = "words among the moves go in braces, {like this}"
            raise ReadError(f"expected a move, but found `{text[:40]}`", span, hint=hint)
        if not self.plies:
            self.title = span
        self._comment(text)

    def _tags(self, start: int, end: int) -> None:
        self.title = None
        match = unit_pattern("text", "TAGS").match
        while start < end:
            found = match(self.text, start)
            assert found is not None
            value: str = found.group(2)
            if "\\" in value:
                value = re.sub(r'\\([\\"])', r"\1", value)
            self.tags.add(found.group(1), unescape(value), (start, found.end(2) + 2))
            start = found.end()

    def _is_a_puzzle(self) -> bool:
        return "WinIn" in self.record.tags or "WinInPlies" in self.record.tags

    def _braces(self, text: str, span: Span) -> None:
        marks_solution = text.lower() == SOLUTION_COMMENT.lower() and self._is_a_puzzle()
        if marks_solution and self.line is self.record.moves:
            self._solution(span)
        else:
            self._comment(unescape(text))

    def _solution(self, span: Span) -> None:
        if not self._is_a_puzzle():
            message = 'expected a goal such as [WinIn "2"] among the tags of a game with a solution'
            raise header_error(message, span)
        if self.line is self.record.solution:
            raise ReadError("expected one solution: give alternatives in parentheses", span)
        self.line = self.record.solution
        self.title = None
        self.record.solution_may_be_in_moves = False

    def _comment(self, text: str) -> None:
        if not text:
            return
        if self.line:
            self.line[-1].annotate().comments.append(text)
        elif self.line is self.record.moves:
            self.record.comments.append(text)
        else:
            self.opening.append(text)

    def _annotation(self, text: str, span: Span) -> None:
        if not self.line:
            raise ReadError(f"expected a move before the annotation `{text}`", span)
        notes = self.line[-1].annotate()
        notes.annotation = f"{notes.annotation} {text}".strip()
        if not is_annotation(notes.annotation):
            raise ReadError("expected a move, or an annotation such as !? or $1", span)

    def _open(self, span: Span) -> None:
        if not self.line:
            raise ReadError("expected a move before this variation, for it to replace", span)
        check_depth(len(self.outer) + 1, span[0])
        variation: list[WrittenMove] = []
        self.line[-1].annotate().variations.append(variation)
        self.outer.append(self.line)
        self.line = variation

    def _result(self, text: str, span: Span) -> None:
        record = self.record
        for word, termination in _ENDINGS.items():
            if word in text:
                record.termination = termination
        result = parse_result(text)
        if result is None and "draw" in text:
            result = DRAWN
        elif result is None and text[:5] in (WHITE_WON, BLACK_WON):
            resigns = text[5:].lstrip().startswith("resign")
            result = WHITE_WON if (text[:5] == WHITE_WON) != resigns else BLACK_WON
        if result:
            record.results.append(StatedResult(result, span))
