"""Reads plain text and PGN."""

import re
from typing import Final, final

from hivecli.diagnostics.edits import Span
from hivecli.diagnostics.findings import ReadError, header_error
from hivecli.formats.escapes import COMMENT_BREAK, unescape
from hivecli.formats.near_misses import near_miss
from hivecli.formats.record import Record, WrittenMove
from hivecli.formats.results import state_result
from hivecli.formats.syntax.complaints import no_game
from hivecli.formats.syntax.parser import STRAY, Parser, Token, grammar
from hivecli.formats.syntax.plies import (
    MoveReader,
    check_depth,
    check_items,
    drop_unfinished_move,
    is_annotation,
)
from hivecli.formats.syntax.tables import END
from hivecli.formats.tags import TagReader
from hivecli.formats.text.errors import not_a_move, out_of_place, tag_value
from hivecli.formats.text.prose import check_title, is_numbered
from hivecli.formats.text.scan import Scanner, field_of, tag_parts

SOLUTION_COMMENT: Final = "Solution"
DRAW_DECLINED: Final = "A draw was offered and declined."

# Other programs' PGN readers take nothing but moves and comments, so the rest goes in a comment.
_PACKED: Final = (
    r"(?s)\{(?: (?P<words>(?:[^\[{}]++|\[(?!%(?:nag|var|solution)))*+))?"
    r"(?:\[%nag (?P<annotation>[!?#+$0-9 ]+)\] ?)?"
    r"(?:\[%var (?P<variations>\(.*\))\] ?)?"
    r"(?P<solution>\[%solution\])?\}"
)


def recognises(lines: list[str]) -> bool:
    """A tag, or a numbered move, before any sign of another format."""
    starts = grammar("text").pattern(r"<TAG>|1\. *<PIECE>(?! *;)").match
    for line in lines:
        if starts(line):
            return True
        if ";" in line or "," in line or line[0] in "([{:":
            break
    return False


def read(text: str) -> Record:
    reader = _Reader(text, False)
    record = reader.record
    reader.read()
    # A line such as `Date: today` is found in any prose, and does not make a game.
    found = reader.found_a_game or "GameType" in record.tags or reader.tags.has_a_position()
    if not found and record.error is None:
        record.error = no_game()
    reader.tags.finish(read_moves)
    for start, end in reader.titles if found else []:
        check_title(record, text[start:end], (start, end))
    return record


def read_moves(text: str) -> list[WrittenMove]:
    """Moves alone, with their comments and variations. Raises ReadError for anything else."""
    reader = _Reader(text, True)
    reader.read()
    record = reader.record
    if record.error is not None:
        raise record.error
    if record.moves and record.comments:
        record.moves[0].annotate().before = record.comments
    return record.moves


@final
class _Reader:
    def __init__(self, text: str, moves_only: bool) -> None:
        self.text: Final = text
        self.moves_only: Final = moves_only
        self.record: Final = Record()
        self.record.solution_may_be_in_moves = True
        self.parser: Final = Parser("text")
        self.tags: Final = TagReader(self.record)
        self.moves: Final = MoveReader(text)
        self.line = self.record.moves
        self.outer: Final[list[list[WrittenMove]]] = []
        self.opening: list[str] = []  # comments that wait for the first move of their line
        self.titles: Final[list[Span]] = []
        self.closing_note: Span | None = None
        self.found_a_game = False
        self.finished = False
        self.items = 0

    def read(self) -> None:
        try:
            self._scan(0, len(self.text))
            end = len(self.text.rstrip())
            if not self.parser.accepts(END):
                raise out_of_place(self.text, Token(END, end, end), self.parser.expected())
            self._check_titles_alone()
        except ReadError as error:
            drop_unfinished_move(self.line, self.text, error)
            self.record.error = error
        self.found_a_game = self.found_a_game or self.moves.count > 0
        self.record.comments += self.opening

    def _scan(self, start: int, end: int) -> None:
        scanner = Scanner(self.text, start, end)
        parted = False
        while scanner.at < end:
            tokens = scanner.line()
            if parted and tokens and tokens[0].kind == "TITLE":
                self._note_the_end(tokens[0])
            parted = not tokens
            for token in tokens:
                if token.kind == "NUMBER":
                    continue
                if not self.parser.accepts(token.kind):
                    raise self._refusal(token)
                if not self.moves.take(token, self.line):
                    self._note(token)
                elif self.opening or self.moves.count == 1:
                    self._first_of_a_line()

    def _note_the_end(self, token: Token) -> None:
        """Prose that stands apart under the last move is a note, as it is under a result."""
        if self.moves.count and not (self.finished or self.closing_note or self.outer):
            token.kind, self.closing_note = "CLOSING_NOTE", token.span()

    def _refusal(self, token: Token) -> ReadError:
        if self.closing_note is not None and not self.finished and token.kind != STRAY:
            return not_a_move(self.text, self.closing_note)
        # LALR tables share their look-aheads, so they offer `)` outside a variation too.
        expected = [kind for kind in self.parser.expected() if kind != "CLOSE" or self.outer]
        return out_of_place(self.text, token, expected)

    def _first_of_a_line(self) -> None:
        if self.opening and self.line:
            self.line[0].annotate().before = self.opening
            self.opening = []
        has_a_place = bool(self.line) and self.line[0].reference >= 0
        if self.moves.count == 1 and has_a_place and self.titles and not self.tags.has_a_position():
            # No game starts with a place, so what passed for a title was the first move.
            self.line.clear()
            raise not_a_move(self.text, self.titles[-1], "the first move, such as `wS1`")

    def _check_titles_alone(self) -> None:
        for start, end in [] if self.moves.count else self.titles:
            if is_numbered(self.text[start:end]) and self.found_a_game:
                raise not_a_move(self.text, (start, end))

    def _note(self, token: Token) -> None:
        kind, span = token.kind, token.span()
        if kind == "LEFT_BRACKET" or kind == "RIGHT_BRACKET":
            return
        self.items += 1
        check_items(self.items, token.start)
        text = self.text[token.start : token.end]
        if kind == "COMMENT":
            self._braces(text, span)
        elif kind == "REMARK":
            self._comment(text.strip().lstrip("#%/;").strip())
        elif kind == "ANNOTATION":
            self._annotation(text, span)
        elif kind == "OPEN":
            self._open(span)
        elif kind == "CLOSE":
            self.line = self.outer.pop()
        elif self.outer:
            self._comment(text)  # the result of a variation
        elif self.moves_only:
            raise not_a_move(self.text, span)
        else:
            self._about_the_game(kind, text, span)

    def _about_the_game(self, kind: str, text: str, span: Span) -> None:
        if kind == "TAG":
            self.found_a_game = True
            name, value = tag_parts(self.text, Token(kind, span[0], span[1]))
            if "\\" in value or "]" in value or "&" in value:
                value = tag_value(name, value, span)
            self.tags.add(name, value, span)
        elif kind == "HEADER":
            name, value = field_of(text)
            self.tags.add("Result" if name.lower() == "winner" else name, value, span)
        elif kind == "GAME_TYPE":
            self.tags.add("GameType", text, span)
        elif kind == "TITLE" or kind == "CLOSING_NOTE":
            if not (self.moves.count or self.finished) and self.tags.has_a_position():
                raise not_a_move(self.text, span)
            self.titles.append(span)
            self._comment(text)
        elif kind == "SOLUTION":
            self._solution(span)
        elif kind == "DRAW_OFFER":
            self._comment(DRAW_DECLINED if text[0] in "dD" else "")
        else:
            self.finished = True
            state_result(self.record, text, span)

    def _braces(self, text: str, span: Span) -> None:
        packed = re.fullmatch(_PACKED, text) if text[1] in " [" else None
        if packed is not None:
            self._unpack(packed, span)
            return
        words = text[1:-1].strip()
        if words.lower() != SOLUTION_COMMENT.lower() or self.line is not self.record.moves:
            self._comment(unescape(words))
        elif self.tags.has_a_goal():
            self._solution(span)
        else:
            message = "this comment marks a solution, but the record has no goal"
            self.record.notice(near_miss("Solution", message, span))
            self._comment(words)

    def _unpack(self, packed: re.Match[str], span: Span) -> None:
        for words in (packed["words"] or "").split(COMMENT_BREAK):
            self._comment(unescape(words))
        if packed["annotation"]:
            self._annotation(packed["annotation"].strip(), span)
        if packed["variations"]:
            depth = len(self.outer)
            start, end = packed.span("variations")
            self._scan(span[0] + start, span[0] + end)
            if len(self.outer) != depth:
                raise ReadError("expected the parentheses in this comment to match", span)
        if packed["solution"]:
            self._solution(span)

    def _solution(self, span: Span) -> None:
        if not self.tags.has_a_goal():
            message = 'expected a goal such as [WinIn "2"] among the tags of a game with a solution'
            raise header_error(message, span)
        if self.line is not self.record.moves:
            raise ReadError("expected one solution: give alternatives in parentheses", span)
        self.line = self.record.solution
        self.record.solution_may_be_in_moves = False

    def _comment(self, text: str) -> None:
        text = text.strip()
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
