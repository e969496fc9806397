"""Cuts text and PGN into tokens, a line at a time. Both reading and splitting start from these."""

from typing import Final, final

from mypy_extensions import i64

from hivecli.formats.syntax.known import add_known_move, is_known_move, remember_move
from hivecli.formats.syntax.parser import STRAY, Lexer, Token, grammar
from hivecli.formats.syntax.plies import PLACES
from hivecli.formats.text.prose import could_be_move, could_be_result, is_title, names_an_event

_LONGEST_LINE: Final = 10_000  # in tokens; a longer line comes in parts
# Each move number that has been met at the start of a line, with the space after it.
_NUMBERS: Final[set[str]] = set()
_MOST_NUMBERS: Final = 5000
_SHORT_LINE: Final = 24
_CURLY_QUOTES: Final = 0x2000  # a tag's name and brackets are all below these
_LEXERS: Final[list[Lexer]] = []


def _lexers() -> list[Lexer]:
    """For any token but a place, and for a place, which only a piece can have."""
    if not _LEXERS:
        text = grammar("text")
        others = [kind for kind in text.terminals if kind not in PLACES and kind != "SPACE"]
        _LEXERS.extend([text.lexer(others), text.lexer(PLACES, skip=False)])
    return _LEXERS


def field_of(header: str) -> tuple[str, str]:
    """The name and the value of `White: name` or `white=name`."""
    name = header.replace("=", ":", 1).partition(":")[0]
    return name.replace(" ", ""), header[len(name) + 1 :].strip()


def tag_parts(text: str, tag: Token) -> tuple[str, str]:
    """The name of a TAG token, and its value as it is written."""
    first, last = tag.start, tag.end - 1
    while ord(text[first]) != ord('"') and ord(text[first]) < _CURLY_QUOTES:
        first += 1
    while ord(text[last]) != ord('"') and ord(text[last]) < _CURLY_QUOTES:
        last -= 1
    return text[tag.start + 1 : first].strip(), text[first + 1 : last]


@final
class Scanner:
    """Text that is no token becomes a TITLE or a REMARK if it is prose, and STRAY if not."""

    def __init__(self, text: str, start: i64, end: i64) -> None:
        self.text: Final = text
        self.at = start
        self.end: Final = end
        self._any: Final = _lexers()[0]
        self._place: Final = _lexers()[1]

    def line(self) -> list[Token]:
        """The tokens up to the next line break that is outside a comment."""
        text, end = self.text, self.end
        tokens: list[Token] = []
        start = self.at
        if self._known_line(tokens):
            return tokens
        if self.at < end and text[self.at] in " \t":
            self._indented_remark(tokens)
        while self.at < end and len(tokens) < _LONGEST_LINE:
            if text[self.at] == "\n":
                self._remember(start, tokens)
                self.at += 1
                break
            token = self._any.token_at(text, self.at, end)
            assert token is not None
            kind = token.kind
            if kind == "NEWLINE" or token.start == end:
                self.at = token.end
                break
            if kind == "PIECE":
                tokens.append(token)
                token = self._place.token_at(text, token.end, end) or tokens.pop()
            elif kind == STRAY or self._is_misread(token, tokens):
                token = self._judge(token.start, tokens)
            tokens.append(token)
            self.at = token.end
        if len(tokens) > 1 and tokens[1].kind == "NUMBER":
            self._without_a_move(tokens)
        return tokens

    def _remember(self, start: i64, tokens: list[Token]) -> None:
        """Most lines are a number, perhaps, and one move."""
        if not 2 <= len(tokens) <= 3 or tokens[-1].kind not in ("BEFORE", "AFTER", "ON_TOP"):
            return
        piece = tokens[-2]
        remember_move(self.text, piece, tokens[-1])
        number = tokens[0]
        is_plain = number.start == start and self.text[number.end : piece.start] == " "
        if number.kind == "NUMBER" and is_plain and len(_NUMBERS) < _MOST_NUMBERS:
            _NUMBERS.add(self.text[start : piece.start])

    def _after_number(self, end: i64) -> i64:
        """Where the rest of the line starts, if a known number is first on it."""
        if not ord("0") <= ord(self.text[self.at]) <= ord("9"):
            return self.at
        rest: i64 = self.text.find(" ", self.at, end) + 1
        return rest if rest and self.text[self.at : rest] in _NUMBERS else self.at

    def _end_of_short_line(self) -> i64:
        return self.text.find("\n", self.at, min(self.at + _SHORT_LINE, self.end))

    def _known_line(self, tokens: list[Token]) -> bool:
        end = self._end_of_short_line()
        if end < 0:
            return False
        start = self._after_number(end)
        if start > self.at:
            tokens.append(Token("NUMBER", self.at, start - 1))
        if not add_known_move(self.text, start, end, tokens):
            tokens.clear()
            return False
        self.at = end + 1
        return True

    def skip_known_lines(self) -> bool:
        """Pass over lines that are each a move with a place. True if there were any."""
        start = self.at
        end = self._end_of_short_line()
        while end >= 0 and is_known_move(self.text, self._after_number(end), end):
            self.at = end + 1
            end = self._end_of_short_line()
        return self.at > start

    def _indented_remark(self, tokens: list[Token]) -> None:
        found = grammar("text").pattern("<REMARK>").match(self.text, self.at, self.end)
        if found:
            tokens.append(Token("REMARK", self.at, found.end()))
            self.at = found.end()

    def _without_a_move(self, tokens: list[Token]) -> None:
        """`1 0` is a mistyped result and `WM 2024` a title, though their tokens could be play."""
        start, end = tokens[0].start, tokens[-1].end
        if all(token.kind == "NUMBER" for token in tokens):
            if could_be_result(self.text[start:end]):
                tokens[:] = [Token(STRAY, start, end)]
        elif len(tokens) == 2 and names_an_event(self.text[start:end]):
            tokens[:] = [Token("TITLE", start, end)]

    def _is_misread(self, token: Token, before: list[Token]) -> bool:
        """Whether a token only looks like one, where it stands."""
        kind = token.kind
        if kind == "NUMBER":
            return (
                len(before) > 0
                and before[-1].end == token.start
                and before[-1].kind == "ANNOTATION"
            )
        if kind == "HEADER":
            name, value = field_of(self.text[token.start : token.end])
            if name.lower() in ("white", "black"):
                return could_be_move(value) or value.lower() in ("pass", "resign", "resigns")
        elif kind == "OPEN" and before:
            return before[-1].kind == "SCORE" or before[-1].kind == "OUTCOME"  # 1-0 (on time)
        elif kind == "OUTCOME" and before:
            return self.text[before[-1].start] == "*"  # a row of stars
        return False

    def _end_of_words(self, at: i64) -> i64:
        """Words run to the end of the line, or up to a comment."""
        rest = r"[^\n]*" if self.text[at] in "[{" else r"[^\n{]*"
        found = grammar("text").pattern(rest).match(self.text, at, self.end)
        assert found is not None
        return at + len(found[0].rstrip()) or at + 1

    def _judge(self, at: i64, tokens: list[Token]) -> Token:
        """The token for unreadable text. The tokens before it may turn out to be part of it."""
        text = self.text
        end = max(self._end_of_words(at), at + 1)
        first = len(tokens)
        while first and tokens[first - 1].kind not in ("COMMENT", "TAG", "SCORE", "TITLE", STRAY):
            first -= 1
        if text[at] not in "[{":
            start = tokens[first].start if first < len(tokens) else at
            after_a_result = text[at] == "(" and first < len(tokens)
            if not after_a_result and self._is_title(start, end, tokens, first):
                del tokens[first:]
                return Token("TITLE", start, end)
            if after_a_result and is_title(text[at:end]):
                return Token("TITLE", at, end)
            since = tokens[first - 1].end if first else text.rfind("\n", max(start - 80, 0), start)
            mark = max(text.rfind(";", max(since, 0), at), text.rfind("# ", max(since, 0), at))
            if mark >= 0 and is_title(text[mark + 1 : end]):
                while tokens and tokens[-1].start >= mark:
                    tokens.pop()
                return Token("REMARK", mark, end)
        return Token(STRAY, at, end)

    def _is_title(self, start: i64, end: i64, tokens: list[Token], first: int) -> bool:
        if first and tokens[first - 1].kind == "SCORE":
            return not could_be_move(self.text[start:end])
        return is_title(self.text[start:end])
