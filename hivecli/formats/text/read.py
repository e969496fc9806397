"""Reads plain text and PGN, strictly by text.lark."""

import re
from itertools import pairwise
from typing import Final, final

from mypy_extensions import i64

from hivecli.diagnostics.findings import ReadError, Span, header_error
from hivecli.formats.record import (
    AGREEMENT,
    BLACK_WON,
    DRAWN,
    NOWHERE,
    ON_TIME,
    REPETITION,
    RESIGNATION,
    TITLE,
    WHITE_WON,
    Leftover,
    Record,
    StatedResult,
    WrittenMove,
)
from hivecli.formats.results import is_a_score
from hivecli.formats.syntax.complaints import no_game
from hivecli.formats.syntax.parser import Token, UnexpectedError, parse
from hivecli.formats.syntax.plies import (
    MoveBuilder,
    Worded,
    check_depth,
    check_items,
    is_annotation,
)
from hivecli.formats.tags import COMMENT_BREAK, SPELLINGS, WINNER, TagReader, near_miss, unescape
from hivecli.formats.text.errors import not_a_move, out_of_place, tag_value
from hivecli.formats.text.queries import settle, stands_apart

SOLUTION_COMMENT: Final = "Solution"
DRAW_DECLINED: Final = "A draw was offered and declined."

# Other programs' PGN readers take nothing but moves and comments, so the rest goes in a comment.
_PACKED: Final = (
    r"(?s)\{(?: (?P<words>(?:[^\[{}]++|\[(?!%(?:nag|var|solution)))*+))?"
    r"(?:\[%nag (?P<annotation>[^\]]+)\] ?)?"
    r"(?:\[%var (?P<variations>\(.*\))\] ?)?"
    r"(?P<solution>\[%solution\])?\}"
)
_CURLY_QUOTES: Final = 0x2000  # a tag's name and brackets are all below these


def read(text: str, labelled: str) -> Record:
    """Read one game. `labelled` is the text, or a copy with titles and the like covered."""
    builder = _Builder(text, labelled, False)
    record = builder.record
    builder.read()
    # A line such as `Date: today` is found in any prose, and does not make a game.
    found = builder.found_a_game or "GameType" in record.tags or builder.tags.has_a_position()
    if not found:
        record.error = record.error or no_game()
        record.leftovers.clear()
    builder.tags.finish(read_moves)
    return record


def read_moves(text: str) -> list[WrittenMove]:
    """Read moves with their comments and variations. Raises ReadError for anything else."""
    builder = _Builder(text, text, True)
    builder.read()
    record = builder.record
    if record.error is not None:
        raise record.error
    if record.moves and record.comments:
        record.moves[0].annotate().before = record.comments
    return record.moves


def tag_parts(text: str, tag: Token) -> tuple[str, str]:
    """The name of a TAG token, and its value as it is written."""
    first, last = tag.start, tag.end - 1
    while ord(text[first]) != ord('"') and ord(text[first]) < _CURLY_QUOTES:
        first += 1
    while ord(text[last]) != ord('"') and ord(text[last]) < _CURLY_QUOTES:
        last -= 1
    return text[tag.start + 1 : first].strip(), text[first + 1 : last]


def header_parts(line: str) -> tuple[str, str]:
    """The tag and the value of `White: name` or `white=name`. No tag if it is none of ours."""
    label = line.replace("=", ":", 1).partition(":")[0]
    name = label.replace(" ", "").lower() if label != line else ""
    return SPELLINGS.get("result" if name == WINNER else name, ""), line[len(label) + 1 :].strip()


def headers_in(line: str) -> list[tuple[str, str]]:
    """The tags and values of `White: Ann, Black: Bob, 0-1`."""
    parts, scores = line.split(","), []
    if header_parts(parts[0])[0] in ("White", "Black"):
        while len(parts) > 1 and is_a_score(parts[-1].strip()):
            scores.append(("Result", parts.pop().strip()))
    return _labelled(",".join(parts)) + scores[::-1]


def _labelled(line: str) -> list[tuple[str, str]]:
    labels = re.finditer(r"(?<=[\s,;|])[A-Za-z]+ ?[:=]", line)
    own = len(re.split("[:=]", line)[0])  # the first label may be of several words
    starts = [0] + [at.start() for at in labels if at.start() > own and header_parts(at[0])[0]]
    parts = [line[start:end].rstrip(" \t,;|") for start, end in pairwise(starts)]
    return [header_parts(part) for part in [*parts, line[starts[-1] :]]]


def _is_queries(word: str) -> bool:
    return not word.strip("? ")


@final
class _Builder(MoveBuilder):
    """Fills in a record, with a method for each rule of text.lark."""

    def __init__(self, text: str, labelled: str, moves_only: bool) -> None:
        record = Record()
        record.solution_may_be_in_moves = True
        super().__init__(text, record.moves)
        self.record: Final = record
        self.tags: Final = TagReader(record)
        self.found_a_game = False
        self._labelled: Final = labelled
        self._moves_only: Final = moves_only
        self._outer: Final[list[list[WrittenMove]]] = []  # the lines that open variations leave
        self._opening: list[str] = []  # comments that wait for the first move of their line
        self._number: Token | None = None  # and a number that waits for its move
        self._items: i64 = 0
        self._queries: Final[set[int]] = set()  # where a `?` may be a ply or an annotation

    def read(self) -> None:
        try:
            self._parse(0, len(self.text), "start")
        except ReadError as error:
            self.record.error = error
        if self._queries:
            self._settle(self.record.moves)
            self._settle(self.record.solution)
        self.found_a_game = self.found_a_game or self.plies > 0
        self.record.comments += self._opening

    def _settle(self, line: list[WrittenMove]) -> None:
        settle(self.text, line, self._queries)
        for move in line:
            for variation in move.notes.variations if move.notes else []:
                self._settle(variation)

    def _parse(self, start: int, end: int, rule: str) -> None:
        try:
            parse("text", self, self._labelled, start, end, rule)
        except UnexpectedError as error:
            # LALR tables share their look-aheads, so they offer `)` and `]` where none is open.
            closed = [] if self._outer else ["CLOSE"]
            before = self._labelled[start : error.at]
            if before.rfind("[") <= before.rfind("]"):
                closed.append("_RIGHT_BRACKET")
            expected = [kind for kind in error.expected if kind not in closed]
            raise out_of_place(self.line, self.text[:end], error.at, expected) from None

    def start(self) -> None:
        pass

    def packed(self) -> None:
        pass

    # Moves

    def number(self, token: Token) -> None:
        self._number = token

    def lost_move(self, token: Token) -> None:
        self.smudged_move(token)

    def smudged_move(self, token: Token) -> None:
        word = self.word(token)
        if self.line and self._number is None and _is_queries(word) and is_annotation(word):
            self._queries.add(token.start)
        super().smudged_move(token)

    def is_at_the_start(self) -> bool:
        replaces_the_first = all(
            len(line) == 1 and line[0].place == NOWHERE for line in self._outer
        )
        is_first = not self.line and self.line is not self.record.solution and replaces_the_first
        return is_first and not self.tags.has_a_position()

    def add(self, move: WrittenMove) -> None:
        super().add(move)
        number = self._number
        if number is not None:
            at = move.number_start = number.start
            while at < number.end and ord("0") <= ord(self.text[at]) <= ord("9"):
                move.number = 10 * move.number + ord(self.text[at]) - ord("0")
                at += 1
            move.number_end, self._number = at, None
        if self._opening:
            move.annotate().before, self._opening = self._opening, []

    # Notes

    def annotation(self, token: Token) -> None:
        word = self._item(token)
        if self.line and _is_queries(word):
            last = self.line[-1]
            if last.end == token.start and self.completes(last, token):
                return
            follows_a_lost_move = _is_queries(self.text[last.start : last.end])
            if follows_a_lost_move or stands_apart(self.text, token.start):
                self.smudged_move(token)
                return
        self._annotate(word, token.span())

    def open(self, token: Token) -> None:
        self._item(token)
        if not self.line:
            message = "expected a move before this variation, for it to replace"
            raise ReadError(message, token.span())
        check_depth(len(self._outer) + 1, token.start)
        variation: list[WrittenMove] = []
        self.line[-1].annotate().variations.append(variation)
        self._outer.append(self.line)
        self.line = variation

    def close(self, _: Token) -> None:
        self.line, self._number = self._outer.pop(), None

    def remark(self, token: Token) -> None:
        self._comment(self._item(token).strip().lstrip("#%/;"))

    def clock(self, token: Token) -> None:
        self._comment(self._item(token))

    def comment(self, token: Token) -> None:
        text, span = self._item(token), token.span()
        packed = re.fullmatch(_PACKED, text) if text[1] in " [" else None
        words = text[1:-1].strip()
        if packed is not None:
            self._unpack(packed, span)
        elif words.lower() != SOLUTION_COMMENT.lower() or self.line is not self.record.moves:
            self._comment(unescape(words))
        elif self.tags.has_a_goal():
            self._start_the_solution(span)
        else:
            message = "this comment marks a solution, but the record has no goal"
            self.record.notice(near_miss("Solution", message, span))
            self._comment(words)

    def title(self, token: Token) -> None:
        text = self._about_the_game(token)
        self.record.leftovers.append(Leftover(TITLE, "", text, token.span()))
        self._comment(text)

    def solution(self, token: Token) -> None:
        self._about_the_game(token)
        self._start_the_solution(token.span())

    def draw_offer(self, token: Token) -> None:
        self._about_the_game(token)

    def draw_declined(self, token: Token) -> None:
        self._about_the_game(token)
        self._comment(DRAW_DECLINED)

    # Tags

    def tag(self, token: Token) -> None:
        self._about_the_game(token)
        self.found_a_game = True
        name, value = tag_parts(self.text, token)
        if "\\" in value or "]" in value or "&" in value:
            value = tag_value(name, value, token.span())
        self.tags.add(name, value, token.span())

    def header(self, token: Token) -> None:
        for name, value in headers_in(self._about_the_game(token)):
            if not name:
                raise not_a_move(self.text, token.span())
            self.tags.add(name, value, token.span())

    def game_type(self, token: Token) -> None:
        self.tags.add("GameType", self._about_the_game(token), token.span())

    # Results

    def result(self, score: Worded, how: Worded | None = None) -> None:
        self._end(score[0], score[1], how)

    def white_resigns(self, token: Token) -> None:
        self._end(BLACK_WON, token, (RESIGNATION, token))

    def black_resigns(self, token: Token) -> None:
        self._end(WHITE_WON, token, (RESIGNATION, token))

    def mover_resigns(self, token: Token) -> None:
        self._end("", token, (RESIGNATION, token))
        self.record.mover_resigns = self.record.mover_resigns or not self._outer

    def draw_accepted(self, token: Token) -> None:
        self._end(DRAWN, token, (AGREEMENT, token))

    def no_result(self, token: Token) -> None:
        self._end("", token, None)

    def on_time(self, token: Token) -> Worded:
        return ON_TIME, token

    def by_resignation(self, token: Token) -> Worded:
        return RESIGNATION, token

    def by_agreement(self, token: Token) -> Worded:
        return AGREEMENT, token

    def by_repetition(self, token: Token) -> Worded:
        return REPETITION, token

    # What the rules share

    def _item(self, token: Token) -> str:
        self._items += 1
        check_items(self._items, token.start)
        return self.word(token)

    def _about_the_game(self, token: Token) -> str:
        if self._moves_only:
            raise not_a_move(self.text, token.span())
        return self._item(token)

    def _end(self, result: str, token: Token, how: Worded | None) -> None:
        words = Token(token.kind, token.start, token.end if how is None else how[1].end)
        if self._outer:
            self._comment(self._item(words))  # a variation's result is not the game's
            return
        self._about_the_game(words)
        if result:
            self.record.results.append(StatedResult(result, words.span()))
        if how is not None:
            self.record.termination, self.record.termination_span = how[0], words.span()

    def _unpack(self, packed: re.Match[str], span: Span) -> None:
        for words in (packed["words"] or "").split(COMMENT_BREAK):
            self._comment(unescape(words))
        if packed["annotation"]:
            self._annotate(packed["annotation"].strip(), span)
        if packed["variations"]:
            start, end = packed.span("variations")
            self._parse(span[0] + start, span[0] + end, "packed")
        if packed["solution"]:
            self._start_the_solution(span)

    def _start_the_solution(self, span: Span) -> None:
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
            self._opening.append(text)

    def _annotate(self, text: str, span: Span) -> None:
        if not self.line:
            raise ReadError(f"expected a move before the annotation `{text}`", span)
        notes = self.line[-1].annotate()
        notes.annotation = f"{notes.annotation} {text}".strip()
        if not is_annotation(notes.annotation):
            raise ReadError("expected a move, or an annotation such as !? or $1", span)
