"""Cuts text and PGN into tokens, a line at a time. Both reading and splitting start from these."""

from typing import Any, Final, final

from mypy_extensions import i64

from hivecli.formats.syntax.parser import STRAY, Token, grammar, match_token
from hivecli.formats.syntax.plies import PLACES
from hivecli.formats.text.prose import could_be_move, could_be_result, is_title

_LONGEST_LINE: Final = 10_000  # in tokens; a longer line comes in parts
_LEXERS: Final[list[Any]] = []


def _lexers() -> list[Any]:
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
        if self.at < end and text[self.at] in " \t":
            self._indented_remark(tokens)
        while self.at < end and len(tokens) < _LONGEST_LINE:
            if text[self.at] == "\n":
                self.at += 1
                break
            token = match_token(self._any, text, self.at, end)
            assert token is not None
            kind = token.kind
            if kind == "NEWLINE" or token.start == end:
                self.at = token.end
                break
            if kind == "PIECE":
                tokens.append(token)
                token = match_token(self._place, text, token.end, end) or tokens.pop()
            elif kind == STRAY or self._is_misread(token, tokens):
                token = self._judge(token.start, tokens)
            tokens.append(token)
            self.at = token.end
        if len(tokens) > 1 and tokens[0].kind == "NUMBER" and tokens[1].kind == "NUMBER":
            self._numbers_alone(tokens)
        return tokens

    def _indented_remark(self, tokens: list[Token]) -> None:
        found = grammar("text").pattern("<REMARK>").match(self.text, self.at, self.end)
        if found:
            tokens.append(Token("REMARK", self.at, found.end()))
            self.at = found.end()

    def _numbers_alone(self, tokens: list[Token]) -> None:
        """`1 0` is a mistyped result, not two move numbers."""
        if all(token.kind == "NUMBER" for token in tokens):
            start, end = tokens[0].start, tokens[-1].end
            if could_be_result(self.text[start:end]):
                tokens[:] = [Token(STRAY, start, end)]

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
