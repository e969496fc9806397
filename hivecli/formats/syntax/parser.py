"""Parses a text by a grammar, and calls a builder's method for each named rule as it is met.

A method is given the rule's tokens, and what the methods of its parts returned, unless that is
None. Builders fill in a record as they go, so all that precedes an error is kept.
"""

import re
import sys
from types import FunctionType
from typing import Any, Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from hivecli.diagnostics.findings import Span
from hivecli.formats.syntax.tables import END, folder, saved_tables, tables_of

STRAY: Final = "STRAY"  # text that is no token here

# A few thousand spellings of a move make up nearly every record, and looking one up costs far less
# than matching it again. These tokens depend on nothing but the rest of their line or field.
_PLACES: Final = ["WEST", "EAST", "SOUTH_WEST", "NORTH_EAST", "NORTH_WEST", "SOUTH_EAST", "ON_TOP"]
_OF_A_MOVE: Final = {"NUMBER", "PIECE", "MOVER", *_PLACES}
_LONGEST_MOVE: Final = 14
_MOST_KNOWN: Final = 20_000

MORE: Final = -1  # from a splitter: the end may lie beyond the text that has been read so far
_NO_ACTION: Final = -1_000_000


@final
class Token:
    def __init__(self, kind: str, start: i64, end: i64, symbol: i64 = -1) -> None:
        self.kind = kind
        self.start = start
        self.end = end
        self.symbol = symbol  # its kind as a grammar's number, if a lexer made it

    def span(self) -> Span:
        return int(self.start), int(self.end)


class UnexpectedError(Exception):
    """Nothing that the grammar allows stands at `at`. `expected` has the terminals that could."""

    def __init__(self, at: int, expected: list[str]) -> None:
        super().__init__(at)
        self.at = at
        self.expected = expected


@final
class Lexer:
    """Passes over spaces, and takes the first of its terminals that fits."""

    def __init__(
        self, terminals: dict[str, str], kinds: list[str], symbols: dict[str, int]
    ) -> None:
        choices = [f"(?:{source})(?P<{k}>)" for k, source in terminals.items() if k in kinds]
        pattern = re.compile(f"(?:{terminals['SPACE']})*+()(?:\\Z|{'|'.join(choices)}|)", re.ASCII)
        self._match: Final[Any] = pattern.match
        self._kinds: Final = [STRAY for _ in range(pattern.groups + 1)]
        for kind, group in pattern.groupindex.items():
            self._kinds[group] = sys.intern(kind)
        self._symbols: Final = symbols
        self._reads_moves: Final = not _OF_A_MOVE.isdisjoint(kinds)
        self._known: Final[dict[str, Token]] = {}

    def token_at(self, text: str, at: i64, end: i64) -> Token:
        """The next token. Where none fits it is an empty STRAY, at the end of the spaces."""
        rest = _rest_of_a_move(text, at, end) if self._reads_moves else ""
        known = self._known.get(rest) if rest else None
        if known is not None:
            return Token(known.kind, at + known.start, at + known.end, known.symbol)
        found = self._match(text, at, end)
        kind = self._kinds[found.lastindex]
        token = Token(kind, found.end(1), found.end(), self._symbols[kind])
        looks_back = token.kind == "NUMBER" and token.start == at
        is_settled = token.end < at + len(rest) and not looks_back  # by `rest` alone
        if is_settled and token.kind in _OF_A_MOVE and len(self._known) < _MOST_KNOWN:
            self._known[rest] = Token(token.kind, token.start - at, token.end - at, token.symbol)
        return token


def _rest_of_a_move(text: str, at: i64, end: i64) -> str:
    """The text up to the next line break or semicolon, if that could be a move and no more.

    Or a number that starts a line, as far as the space after its dot.
    """
    stop = at + 2
    last = min(at + _LONGEST_MOVE, end - 1)
    while stop < last:
        character = ord(text[stop])
        if character == ord("\n") or character == ord(";"):
            return text[at : stop + 1] if ord(text[stop - 1]) > ord(" ") else ""
        if character == ord("."):
            starts_a_line = ord(text[at]) == ord("\n") and ord("0") <= ord(text[at + 1]) <= ord("9")
            return text[at : stop + 2] if starts_a_line and ord(text[stop + 1]) == ord(" ") else ""
        stop += 1
    return ""


@final
class Grammar:
    def __init__(self, folder: str, name: str) -> None:
        self.folder: Final = folder
        self.name: Final = name
        tables = saved_tables(folder, name) or tables_of(self.lark())
        self.terminals: Final = tables.terminals
        self.starts: Final = tables.starts
        self.openers: Final = tables.openers
        self.methods: Final = [sys.intern(method) for _, _, method in tables.rules]
        # By state, the terminals that may come next.
        self.expected: Final = [sorted(filter(str.isupper, row)) for row in tables.actions]
        self._contexts: Final = {frozenset(row) for row in self.expected}  # most are repeats
        # The automaton as numbers, for speed. Interned names are compared by address.
        names = sorted({STRAY, *(name for row in tables.actions for name in row)})
        self.symbols: Final = {sys.intern(name): number for number, name in enumerate(names)}
        self.width: Final[i64] = len(names)
        self.actions: Final = _flat(tables.actions, self.symbols)
        self.made: Final = vec[i64]([self.symbols[rule[0]] for rule in tables.rules])
        self.lengths: Final = vec[i64]([rule[1] for rule in tables.rules])
        self._lexers: Final[dict[str, Lexer]] = {}
        self._wide: Final[list[Lexer | None]] = [None for _ in tables.actions]
        self._patterns: Final[dict[str, re.Pattern[str]]] = {}

    def lark(self) -> Any:
        from hivecli.formats.syntax.by_lark import lark_of

        return lark_of(self.folder, self.name)

    def pattern(self, template: str) -> re.Pattern[str]:
        """A regular expression in which <PIECE> stands for the terminal of that name.

        A rule or an alias, such as <white_wins>, stands for any terminal that starts it.
        """
        pattern = self._patterns.get(template)
        if pattern is None:
            source = re.sub(r"(?<!\?P)<(\w+)>", self._source_of, template)
            pattern = self._patterns[template] = re.compile(source, re.ASCII)
        return pattern

    def _source_of(self, name: re.Match[str]) -> str:
        kinds = self.openers.get(name[1], [name[1]])
        return f"(?:{'|'.join([self.terminals[kind] for kind in kinds])})"

    def words(self, terminal: str) -> list[str]:
        """The words that a terminal lists."""
        return re.findall("[a-z]{3,}", self.terminals[terminal])

    def lexer(self, kinds: list[str]) -> Lexer:
        key = str(kinds)
        if key not in self._lexers:
            self._lexers[key] = Lexer(self.terminals, kinds, self.symbols)
        return self._lexers[key]

    def widest_lexer(self, kinds: list[str]) -> Lexer:
        """A lexer for these terminals and their rivals. States share it, as it is slow to make."""
        wanted = set(kinds) - {END}
        rows = [row for row in self._contexts if not wanted.isdisjoint(row)]
        return self.lexer(sorted({kind for row in rows for kind in row}))

    def lexer_for(self, kind: str) -> Lexer:
        if kind not in self._lexers:
            self._lexers[kind] = self.widest_lexer([kind])
        return self._lexers[kind]

    def token_in(self, state: i64, text: str, at: i64, end: i64) -> Token:
        """The first terminal that fits, of those that may come in this state. Or END, or STRAY."""
        lexer = self._wide[state]
        if lexer is None:
            lexer = self._wide[state] = self.widest_lexer(self.expected[state])
        token = lexer.token_at(text, at, end)
        if token.start == end:
            return Token(END, end, end)
        if self.action(state, token.symbol) == _NO_ACTION and token.kind != STRAY:
            return self.lexer(self.expected[state]).token_at(text, at, end)
        return token

    def action(self, state: i64, symbol: i64) -> i64:
        return self.actions[state * self.width + symbol]


def _flat(rows: list[dict[str, int]], symbols: dict[str, int]) -> vec[i64]:
    actions = vec[i64]([_NO_ACTION] * (len(rows) * len(symbols)))
    for state, row in enumerate(rows):
        for name, action in row.items():
            actions[state * len(symbols) + symbols[name]] = action
    return actions


_GRAMMARS: Final[dict[str, Grammar]] = {}


def grammar(name: str) -> Grammar:
    if name not in _GRAMMARS:
        _GRAMMARS[name] = Grammar(folder(), name)
    return _GRAMMARS[name]


@final
class _Driver:
    """Parses as Lark does, from the same tables, and ten times as fast when compiled."""

    def __init__(self, grammar: Grammar, rule: str, builder: object) -> None:
        self.grammar: Final = grammar
        self.builder: Final = builder
        self.methods: Final[list[Any]] = [None] * len(grammar.methods)
        self.state: i64 = grammar.starts[rule][0]
        self.last_state: Final[i64] = grammar.starts[rule][1]
        # The first `count` are tokens and what methods have returned, until a method is given them.
        self.values: Final[list[object]] = []
        self.count: i64 = 0
        # Pairs: a state, and how many values there were on reaching it. It never shrinks.
        self.stack = vec[i64]([self.state, 0])
        self.top: i64 = 0

    def run(self, text: str, at: i64, end: i64) -> None:
        grammar = self.grammar
        token = grammar.token_in(self.state, text, at, end)
        while self.take(token):
            if self.state == self.last_state:
                return
            token = grammar.token_in(self.state, text, token.end, end)
        expected = grammar.expected[self.state]
        # What is whole so far has yet to reach the builder.
        self.take(Token(END if END in expected else "CLOSE", end, end))
        raise UnexpectedError(token.start, expected)

    def take(self, token: Token) -> bool:
        grammar = self.grammar
        symbol: i64 = token.symbol if token.symbol >= 0 else grammar.symbols.get(token.kind, -1)
        while symbol >= 0 and self.state != self.last_state:
            action = grammar.action(self.state, symbol)
            if action == _NO_ACTION:
                return False
            if action >= 0:
                if ord(token.kind[0]) != ord("_"):
                    self.keep(token)
                self.push(action)
                return True
            self.reduce(-1 - action)
        return symbol >= 0

    def reduce(self, rule: i64) -> None:
        grammar = self.grammar
        self.top -= 2 * grammar.lengths[rule]
        if grammar.methods[rule]:
            value = self.call(rule, self.stack[self.top + 1])
            if value is not None:
                self.keep(value)
        self.push(grammar.action(self.stack[self.top], grammar.made[rule]))

    def call(self, rule: i64, first: i64) -> object:
        """Hand the values from `first` on to a rule's method."""
        values, method = self.values, self.methods[rule]
        if method is None:
            method = self.methods[rule] = getattr(self.builder, self.grammar.methods[rule])
        count, self.count = self.count - first, first
        if count == 1:  # these two are by far the most common, and quicker so
            return method(values[first])
        if count == 2:
            return method(values[first], values[first + 1])
        return method(*values[first : first + count])

    def keep(self, value: object) -> None:
        if self.count == len(self.values):
            self.values.append(value)
        else:
            self.values[self.count] = value
        self.count += 1

    def push(self, state: i64) -> None:
        self.top += 2
        if self.top == len(self.stack):
            self.stack = append(append(self.stack, 0), 0)
        self.stack[self.top] = self.state = state
        self.stack[self.top + 1] = self.count


def parse(name: str, builder: object, text: str, start: int, end: int, rule: str = "start") -> None:
    """Run a builder over a span of text. Raises UnexpectedError, or what the builder raises."""
    if by_lark:
        from hivecli.formats.syntax.by_lark import parse as parse_by_lark

        parse_by_lark(grammar(name).lark(), rule, builder, text, start, end)
    else:
        _Driver(grammar(name), rule, builder).run(text, start, end)


def _is_interpreted(function: object) -> bool:
    return isinstance(function, FunctionType)


by_lark = _is_interpreted(parse)  # the tests switch this, to compare the two
