"""Runs a grammar's tables a token at a time, so that a reader keeps all that precedes an error."""

import re
import sys
from typing import Any, Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from hivecli.diagnostics.edits import Span
from hivecli.formats.syntax.tables import END, tables

STRAY: Final = "STRAY"  # text that is no token here
MORE: Final = -1  # from a splitter: the end may lie beyond the text that has been read so far
_NO_ACTION: Final = -1_000_000


@final
class Token:
    def __init__(self, kind: str, start: i64, end: i64) -> None:
        self.kind = kind
        self.start = start
        self.end = end

    def span(self) -> Span:
        return int(self.start), int(self.end)


@final
class Lexer:
    def __init__(self, source: str) -> None:
        pattern = re.compile(source, re.ASCII)
        self._match: Final[Any] = pattern.match
        self._kinds: Final = ["" for _ in range(pattern.groups + 1)]
        for kind, group in pattern.groupindex.items():
            self._kinds[group] = sys.intern(kind)

    def token_at(self, text: str, at: i64, end: i64) -> Token | None:
        found = self._match(text, at, end)
        if found is None:
            return None
        group: int = found.lastindex
        span: tuple[int, int] = found.span(group)
        return Token(self._kinds[group], span[0], span[1])


@final
class Grammar:
    def __init__(self, name: str) -> None:
        loaded = tables(name)
        self.terminals: Final = loaded.terminals
        self.ignored: Final = loaded.ignored
        self.rows: Final = loaded.actions
        names = sorted({name for row in loaded.actions for name in row})
        # The same as numbers, for speed. Interned names are compared by address.
        self.symbols: Final = {sys.intern(name): number for number, name in enumerate(names)}
        self.width: Final[i64] = len(names)
        self.actions: Final = vec[i64]([row.get(n, _NO_ACTION) for row in self.rows for n in names])
        self.made: Final = vec[i64]([self.symbols[name] for name, _ in loaded.rules])
        self.lengths: Final = vec[i64]([length for _, length in loaded.rules])
        self.start: Final = loaded.start
        self.accept: Final[i64] = loaded.accept
        self._lexers: Final[list[Lexer | None]] = [None for _ in loaded.actions]
        self._patterns: Final[dict[str, re.Pattern[str]]] = {}

    def pattern(self, template: str) -> re.Pattern[str]:
        """A regular expression in which <PIECE> stands for the terminal of that name."""
        pattern = self._patterns.get(template)
        if pattern is None:
            source = template
            for name, terminal in self.terminals.items():
                source = source.replace(f"<{name}>", f"(?:{terminal})")
            pattern = self._patterns[template] = re.compile(source, re.ASCII)
        return pattern

    def lexer(self, kinds: list[str], skip: bool = True) -> Lexer:
        """For the first of these terminals that fits. With `skip` it passes over spaces."""
        choices = [
            f"(?P<{kind}>{self.terminals[kind]})" for kind in self.terminals if kind in kinds
        ]
        if not skip:
            return Lexer("|".join(choices))
        return Lexer(f"(?:{self.terminals['SPACE']})*+(?:{'|'.join(choices)}|(?P<{STRAY}>))")

    def lexer_in(self, state: i64) -> Lexer:
        lexer = self._lexers[state]
        if lexer is None:
            ignored = [kind for kind in self.ignored if kind != "SPACE"]
            lexer = self._lexers[state] = self.lexer([*self.rows[state], *ignored])
        return lexer


_GRAMMARS: Final[dict[str, Grammar]] = {}


def grammar(name: str) -> Grammar:
    if name not in _GRAMMARS:
        _GRAMMARS[name] = Grammar(name)
    return _GRAMMARS[name]


@final
class Parser:
    """Says whether tokens come in an order that the grammar allows."""

    def __init__(self, name: str) -> None:
        self.grammar: Final = grammar(name)
        self._state: i64 = self.grammar.start
        self._stack = vec[i64]([self._state])
        self._depth: i64 = 0  # where the state is in the stack, which never shrinks

    def _push(self, state: i64) -> None:
        self._depth += 1
        if self._depth == len(self._stack):
            self._stack = append(self._stack, state)
        self._stack[self._depth] = self._state = state

    def accepts(self, kind: str) -> bool:
        """Take a token. After False the parser is good only for `expected`."""
        grammar = self.grammar
        symbol: i64 = grammar.symbols.get(kind, -1)
        while symbol >= 0:
            action = grammar.actions[self._state * grammar.width + symbol]
            if action == _NO_ACTION:
                return self._state == grammar.accept and kind == END
            if action >= 0:
                self._push(action)
                return True
            rule = -1 - action
            self._depth -= grammar.lengths[rule]
            self._push(
                grammar.actions[self._stack[self._depth] * grammar.width + grammar.made[rule]]
            )
        return False

    def expected(self) -> list[str]:
        """The terminals that could come next."""
        return [kind for kind in self.grammar.rows[self._state] if kind.isupper()]

    def next(self, text: str, at: i64, end: i64) -> Token:
        """Take the next token, as Lark's contextual lexer would find it.

        It is STRAY if none that is expected stands there, and END at the end of the span.
        """
        token = self.grammar.lexer_in(self._state).token_at(text, at, end)
        assert token is not None
        if token.kind == STRAY:
            if token.start == end:
                token.kind = END
        elif token.kind != "REMARK" and not self.accepts(token.kind):
            token.kind = STRAY
        return token
