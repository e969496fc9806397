"""Reads BoardSpace SGF: its trees, nodes and properties. `turns` makes plies of the commands."""

import re
from typing import Final, final

from mypy_extensions import i64

from hivecli.diagnostics.findings import ReadError, Span, header_error
from hivecli.diagnostics.words import quoted
from hivecli.formats.record import SGF_OUTSIDE, Leftover, Record, WrittenMove
from hivecli.formats.sgf.header import TEXT_PROPERTIES, Header, property_text
from hivecli.formats.sgf.turns import PUT_DOWN, Turn, Turns, no_such_command
from hivecli.formats.syntax.complaints import expected_here
from hivecli.formats.syntax.parser import MORE, Token, UnexpectedError, grammar, parse
from hivecli.formats.syntax.plies import check_depth, check_items, is_annotation, names_a_move
from hivecli.formats.tags import COMMENT_BREAK
from hivecli.formats.text.read import read_moves

_TREE: Final = r"<OPEN>[\s\xa0]*+<NODE>"
# Its values are bounded, so that one which is never closed cannot hide the next game.
_ROOT: Final = _TREE + (
    r"[\s\xa0]*+(?:<NAME>\[[^\]\[]{0,200}+\][\s\xa0]*+){0,12}?(?i:GM|SU)\[[\w\s\xa0-]++\]"
)
# The end of a value that lacks its `]`, and has taken that of a property on a later line or node.
_RUNS_ON: Final = r"(?:[\n;][ \t\xa0]*+)(?:[A-Z][A-Z0-9]|C)\[[^\]\[]*+\Z"
_WORDS: Final = re.compile(r"[^\s\ufeff\x1a].*")
_JUDGEMENTS: Final = {"TE1": "!", "TE2": "!!", "BM1": "?", "BM2": "??", "IT": "!?", "DO": "?!"}


def recognises(lines: list[str]) -> bool:
    return bool(lines) and any(
        (line[:1] == "(" and (line + following).replace(" ", "").startswith("(;"))
        or (line[:1] == ";" and line[1:].lstrip().startswith(("P0[", "P1[")))
        for line, following in zip(lines, [*lines[1:], ""], strict=True)
    )


def end_of_game(text: str, start: int, final: bool) -> int:
    """Where the next root node starts, so that a game cut short does not hide the next."""
    search = grammar("sgf").pattern(_ROOT).search
    found = search(text, start)
    if found is not None and text.find("]", start, found.start()) < 0:
        found = search(text, found.end())
    if found is not None:
        return int(found.start())
    return len(text) if final else MORE


def read(text: str) -> Record:
    reader = _Builder(text)
    try:
        reader.read()
    except ReadError as error:
        reader.record.error = error
    return reader.finish()


@final
class _Fork:
    """A tree that is open. Its first subtree goes on with its line, and the rest are variations."""

    def __init__(self, line: list[WrittenMove], depth: int) -> None:
        self.line = line
        self.depth = depth
        self.subtrees = 0
        self.at = 0  # how many moves the line had at the fork
        self.turn = Turn()


@final
class _Builder:
    """Fills in a record, with a method for each rule of sgf.lark."""

    def __init__(self, text: str) -> None:
        self.text: Final = text
        self.record: Final = Record()
        self.header: Final = Header(self.record)
        self.turns: Final = Turns(text, self.record)
        self.forks: Final[list[_Fork]] = []
        # Comments and judgements belong to their node's command, which may come after them.
        self.notes: Final[list[tuple[str, str]]] = []
        self.closed_at = 0  # the end of the whole tree
        self.nodes = 0
        self.items = 0
        self.commanded = False  # this node has had its command
        self.clock = ""  # of this node, where it stands before the command

    def read(self) -> None:
        text = self.text
        tree = grammar("sgf").pattern(_TREE).search(text)
        if tree is None and "P0[" in text:
            at = len(text) - len(text.lstrip())
            error = header_error("this SGF lacks its opening: expected `(;GM[27]`", (at, at + 1))
            error.hint = "copy the record from its first line"
            raise error
        start = int(tree.start()) if tree else 0
        self._outside(0, start, "stands before")
        try:
            parse("sgf", self, text, start, len(text))
        except UnexpectedError as error:
            if not self.closed_at:
                raise self._syntax_error(error.at, error.expected) from None
        self._outside(self.closed_at, len(text), "follows")

    def start(self) -> None:
        pass

    def open(self, token: Token) -> None:
        self._count(token)
        self._end_node()
        self._open(token.start)

    def close(self, token: Token) -> None:
        self._count(token)
        self._end_node()
        self.turns.end_line(not self.forks.pop().subtrees)
        self.turns.line = self.forks[-1].line if self.forks else self.record.moves
        self.closed_at = 0 if self.forks else token.end

    def node(self, token: Token) -> None:
        self._count(token)
        self._end_node()
        self.nodes += 1
        self.commanded = False

    def command_nodes(self, token: Token) -> None:
        self._end_node()
        at = token.start
        while at >= 0:
            self.nodes += 1
            at = self.text.find(";", self._command(at, token.end), token.end)

    def command(self, token: Token) -> None:
        self._command(token.start, token.end)

    def value(self, token: Token) -> Token:
        self._count(token)
        return token

    def property(self, name: Token, first: Token, *others: Token) -> None:
        self._count(name)
        end = (others[-1] if others else first).end
        word = self.text[name.start : name.end].upper()
        self._property(word, first.start + 1, end - 1, (int(name.start), int(end)))

    # The rest are no rules.

    def _command(self, at: i64, limit: i64) -> i64:
        """Take the next command, and the clock after it. Gives where they end."""
        text = self.text
        start: i64 = text.find("[", at)
        end = start + 1
        while (character := ord(text[end])) != ord("]"):
            if character == ord("[") or character == ord("\n"):
                end = text.find("]", end)
                raise no_such_command(text[start + 1 : end], (int(start - 2), int(end + 1)))
            end += 1
        self.turns.command(int(ord(text[start - 1]) == ord("1")), start + 1, end)
        if end + 1 < limit and ord(text[end + 1]) == ord("T"):
            start, end = end + len("]TM["), text.find("]", end + 1)
            self.clock = text[start:end]
        self.turns.clock(self.clock)
        self.clock, self.commanded = "", True
        return end

    def _count(self, token: Token) -> None:
        self.items += 1
        check_items(self.items, token.start)

    def _syntax_error(self, at: int, expected: list[str]) -> ReadError:
        text = self.text
        if expected == ["VALUE"]:  # a name with no value is blamed itself
            name = grammar("sgf").pattern(r"<NAME>\s*\Z").search(text, max(at - 99, 0), at)
            at = name.start() if name else at
        if text.find("]", at) < 0 and text.find(")", at) < 0:
            end = len(text.rstrip())
            return ReadError(
                "the SGF stops in mid-game: expected more commands, or a closing `)`",
                (max(end - 1, 0), end),
                hint="the file was probably cut short when it was copied or downloaded",
            )
        return expected_here("an SGF node such as `; P0[3 Done]`, or a closing `)`", text, at)

    def _outside(self, start: int, end: int, where: str) -> None:
        leftovers = self.record.leftovers
        for line in _WORDS.finditer(self.text, start, end):
            self.record.not_kept("text outside the game tree")
            leftovers.append(
                Leftover(SGF_OUTSIDE, where, line[0], (int(line.start()), int(line.end())))
            )
            check_items(len(leftovers), line.start())

    def finish(self) -> Record:
        self.header.finish(self.turns.white)
        self.header.tags.finish(read_moves)
        return self.record

    def _open(self, at: int) -> None:
        depth, turns = 0, self.turns
        if self.forks:
            fork = self.forks[-1]
            fork.subtrees += 1
            depth = fork.depth
            if fork.subtrees == 1:
                fork.at, fork.turn = len(fork.line), turns.turn.copy()
            else:
                depth += 1
                check_depth(depth, at)
                turns.turn, turns.line = fork.turn.copy(), self._variation(fork)
        self.forks.append(_Fork(turns.line, depth))

    def _variation(self, fork: _Fork) -> list[WrittenMove]:
        variation: list[WrittenMove] = []
        if not fork.line:
            return fork.line
        if fork.at == len(fork.line):
            # The line ended at the fork, so this goes on from a copy of its last move.
            variation.append(fork.line[-1].bare_copy())
        fork.line[min(fork.at, len(fork.line) - 1)].annotate().variations.append(variation)
        return variation

    def _property(self, name: str, start: int, end: int, span: Span) -> None:
        raw = self.text[start:end]
        if "[" in raw and grammar("sgf").pattern(_RUNS_ON).search(raw):
            message = f"expected `]` to close this {name[:8]}[, before the next property"
            raise ReadError(message, (span[0], start), hint="in a text, write a `[` as `\\[`")
        if name == "P0" or name == "P1":
            self._player_property(int(name[1]), start, end, span)
            return
        in_play = self.turns.latest() is not None
        if name == "C" or name == "XA" or name + raw in _JUDGEMENTS:
            self.notes.append((name, raw))
        elif name == "P-1":
            self.record.not_kept("the viewer's own commands")
        elif name not in TEXT_PROPERTIES and names_a_move(property_text(raw)):
            found = quoted(self.text[span[0] : span[1]])
            message = f"expected a command such as `P0[1 Dropb wA1 N 13 .]`, but found {found}"
            raise ReadError(message, span, hint="a move in any other property is not played")
        elif name == "TM" and (self.nodes > 1 or self.turns.started):
            self._clock(raw)
        elif in_play and name not in ("RE", "XT", "GC"):
            self.record.not_kept(f"the SGF property {name[:8]}")
        else:
            self.header.add(name, property_text(raw), span)

    def _clock(self, time: str) -> None:
        if not (time.isascii() and time.isdigit()):
            self.record.not_kept("the SGF property TM")
        elif self.commanded:
            self.turns.clock(time)
        else:
            self.clock = time

    def _player_property(self, player: int, start: int, end: int, span: Span) -> None:
        raw = self.text[start:end]
        words = raw.split(None, 1)
        if not words or self.header.add_player(player, raw, span):
            return
        if "\n" in raw or "[" in raw:
            raise no_such_command(raw, span)
        first = words[0].lower()
        is_a_command = first.isdigit() or first in PUT_DOWN or first in ("start", "pick", "done")
        if is_a_command or self.turns.started or names_a_move(raw):
            self.turns.command(player, start, end)
        else:
            self.record.not_kept(f"the players' {words[0][:20]}")

    def _end_node(self) -> None:
        if not self.notes:
            return
        move = self.turns.latest()
        for name, raw in self.notes:
            if name == "C":
                parts = raw.split(COMMENT_BREAK) if self.header.joins_comments else [raw]
                texts = [property_text(part).strip() for part in parts]
                self.turns.comment([text for text in texts if text])
            elif move is not None and (name != "XA" or is_annotation(raw)):
                move.annotate().annotation = _JUDGEMENTS.get(name + raw, raw)
            else:
                self.record.not_kept(f"the SGF property {name}")
        self.notes.clear()
