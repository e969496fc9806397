"""The game that is being edited, with every edit that can be made to it, and their undoing."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple, Self

from hivecli.collection.entries import Entry
from hivecli.diagnostics.codes import ERROR
from hivecli.diagnostics.findings import HiveError
from hivecli.editor.composing import Composition
from hivecli.editor.waiting import (
    Line,
    Ply,
    Waiting,
    line_from,
    line_of_record,
    line_text,
    play_on,
    unread_rows,
    variations_at,
)
from hivecli.formats.notation import spell
from hivecli.formats.record import UNFINISHED, UNSTATED
from hivecli.game.model.contents import CLAIM, losses
from hivecli.game.model.node import Node
from hivecli.game.model.tree import VALID, GameTree, flatten, rebuild
from hivecli.game.referee.start import starting_setup
from hivecli.game.repair.typos import read_past_typos
from hivecli.rules.history import History
from hivecli.rules.pieces import BASE, GAME_TYPE_NAMES, PIECES, expansion_of, side_of
from hivecli.rules.position import PASS, piece_of
from hivecli.rules.setup import Setup

# Notices on the game itself, which the saved text gets again. Any other is about the old text.
_LASTING_NOTICES = ("repetition", "piece-order", "encoding")


class Facts(NamedTuple):
    """What is known of a draft beside its moves."""

    text: str = ""  # that it was read from, until it is edited
    left_behind: tuple[str, ...] = ()  # what its file has, and it has not
    type_is_open: bool = True  # nobody has named the expansions, so any may still be played
    composition: Composition | None = None  # a position that is being put together
    made_from: str = ""  # if it is recovered work: the fingerprint of the game that it began as


class _Snapshot(NamedTuple):
    """A draft as plain values. A node is its index in a walk of the tree."""

    game: dict[str, Any]
    node: int
    waiting: dict[int, list[Line]]
    facts: Facts
    version: object


class Draft:
    """A game, the current move in it, and the moves that wait until they can be played."""

    def __init__(self, game: GameTree, facts: Facts) -> None:
        self.game, self.facts = game, facts
        self.node = game.root
        self.waiting: Waiting = {}
        self.version = object()  # is the same again after an undo
        self._done: list[_Snapshot] = []
        self._undone: list[_Snapshot] = []

    @classmethod
    def new(cls, tournament: bool) -> Self:
        return cls(GameTree.starting(Setup(BASE), tournament, {}), Facts())

    @classmethod
    def of(cls, entry: Entry, tournament: bool) -> Self:
        """The draft of a record. Raises HiveError if the reading ends before any move.

        It stands at the first error, at a puzzle's start, or at the end of an unfinished game.
        """
        game = entry.check(tournament)
        left_behind = [*game.origin.unkept, *_faults_of_the_text(game)]
        is_open = not game.has_setup and entry.record().game_type == UNSTATED
        draft = cls(game, Facts(entry.text, tuple(left_behind), is_open))
        if game.origin.complete and not any(f.ply for f in game.findings if f.severity == ERROR):
            game.set_outcome(VALID, *game.stated_outcome(), None)
            is_being_recorded = not (game.result or game.root.annotated())
            draft.node = game.end if game.goal or is_being_recorded else game.root
        else:
            draft._take_broken(entry, tournament)
        return draft

    def _take_broken(self, entry: Entry, tournament: bool) -> None:
        """Play a broken record afresh, so that every move after an error is kept waiting."""
        read = self.game
        record, typos = read_past_typos(entry.text, lambda text: entry._replace(text=text).record())
        as_written = entry.record()
        if record.error or record.comments != as_written.comments:  # they were no mere typos
            record, typos = as_written, {}
        line = line_of_record(record, entry.text, list(typos))
        game = self.game = GameTree.starting(starting_setup(record, tournament), tournament, {})
        game.source, game.number, game.findings = read.source, read.number, read.findings
        game.origin = read.origin._replace(complete=True)
        dict.update(game.tags, record.tags | read.tags)
        game.comments = record.comments
        game.root.set_clock(read.root.clock)
        if record.goal and not record.moves:
            game.set_claim(game.root, record.goal, record.defends)
        if error := record.error:
            number = game.origin.passage.place(error.span[0])[0]
            is_in_a_sheet = error.in_moves and entry.format in ("text", "pgn")
            if not (line or is_in_a_sheet):
                raise HiveError(f"{entry.source}:{number}: no move can be read: {error.message}")
            self._leave_behind([f"the text from line {number} on, which could not be read"])
            line += unread_rows(entry.text, error.span[0], line) if error.in_moves else []
        play_on(game.root, line, self.waiting)
        result = "" if record.result() == UNFINISHED else record.result()
        game.set_outcome(VALID, result, record.termination, None)
        self.node = next(iter(self.waiting), game.end)

    def _leave_behind(self, things: list[str]) -> None:
        left_behind = dict.fromkeys([*self.facts.left_behind, *things])
        self.facts = self.facts._replace(left_behind=tuple(left_behind))

    def lacks_of(self, other: "Draft") -> list[str]:
        """What another draft has and this one has not, in words."""
        lost = losses(other.game, self.game)
        if other._waiting_texts() != self._waiting_texts():
            lost.append("the moves that wait")
        lines = [line for lines in other.waiting.values() for line in lines]
        return lost + [CLAIM] * any(ply.claim for line in lines for ply in line)

    def _waiting_texts(self) -> list[str]:
        return sorted(line_text(line, 1) for lines in self.waiting.values() for line in lines)

    # Undoing

    def _snapshot(self) -> _Snapshot:
        index = {node: at for at, node in enumerate(self.game.root.walk())}
        waiting = {index[node]: lines.copy() for node, lines in self.waiting.items()}
        return _Snapshot(flatten(self.game), index[self.node], waiting, self.facts, self.version)

    def _restore(self, snapshot: _Snapshot) -> None:
        self.game = rebuild(snapshot.game)
        nodes = self.game.root.walk()
        self.node = nodes[snapshot.node]
        self.waiting = {nodes[at]: lines.copy() for at, lines in snapshot.waiting.items()}
        self.facts, self.version = snapshot.facts, snapshot.version

    @contextmanager
    def edit(self) -> Iterator[None]:
        """Make the changes in a `with` block one step to undo. An error takes them all back."""
        before = self._snapshot()
        self.facts = self.facts._replace(text="")
        try:
            yield
        except BaseException:
            self._restore(before)
            raise
        self._done.append(before)
        self._undone.clear()
        self.version = object()

    def undo(self) -> None:
        self._step(self._done, self._undone, "undo")

    def redo(self) -> None:
        self._step(self._undone, self._done, "redo")

    def _step(self, source: list[_Snapshot], target: list[_Snapshot], verb: str) -> None:
        if not source:
            raise HiveError(f"there is nothing to {verb}")
        target.append(self._snapshot())
        self._restore(source.pop())

    # Edits. Each is made within `edit`.

    def become(self, other: "Draft") -> None:
        self._restore(other._snapshot())

    def start_afresh(self, game: GameTree) -> None:
        """Put another game in this one's place, and note if the file would lose by it."""
        if self.waiting or (self.game.root.children and losses(self.game, game)):
            self._leave_behind(["the game that this position has replaced"])
        self.game, self.node, self.waiting = game, game.end, {}
        self.facts = self.facts._replace(type_is_open=False, composition=None)

    def table_for(self, node: Node, piece: int) -> History:
        """The position at a node, as it would be if this piece were to be played next.

        The first piece chooses the colour that starts, and any piece may bring its expansion.
        """
        history = node.history()
        if piece not in PIECES or self.game.has_setup:
            return history
        old, tournament = history.setup, history.position.tournament
        may_start = not self.game.root.children and not tournament
        game_type = old.game_type | (expansion_of(piece) if self.facts.type_is_open else BASE)
        table = History(
            Setup(game_type, side=side_of(piece) if may_start else old.side), tournament
        )
        for move in history.moves:
            table.push(move)
        return table

    def set_start(self, setup: Setup) -> None:
        """Change the game type or the colour that starts. Raises HiveError if a move forbids it."""
        old = self.game.history.setup
        if (setup.game_type, setup.side) == (old.game_type, old.side):
            return
        if self.game.has_setup:
            raise HiveError("a composed position has its own pieces: Ctrl-P changes them")
        history = History(setup, self.game.history.position.tournament)
        for node in self.game.root.walk()[1:]:
            history.rewind(node.ply - 1)
            if not history.allows(node.packed):
                name = GAME_TYPE_NAMES[setup.game_type]
                raise HiveError(f"ply {node.ply}, `{node.move}`, would not be legal in {name}")
            history.push(node.packed)
        snapshot = self._snapshot()
        snapshot.game["setup"] = setup.game_type, [], setup.side
        self._restore(snapshot)

    def play_what_waits(self) -> None:
        waiting, self.waiting = self.waiting, {}
        for node, lines in waiting.items():
            for line in lines:
                play_on(node, line, self.waiting)

    def play(self, move: int) -> None:
        """Add a move after the current one. If another is there, the new one is a variation."""
        self.set_start(self.table_for(self.node, _piece(move)).setup)
        self.node = self.node.add_legal(move)

    def lift(self) -> None:
        """Take the current move off the board, so that it waits with all that follows it."""
        game, node, parent = self.game, self.node, self.node.parent
        assert parent is not None
        line, lifted = line_from(node, self.waiting), [node]
        if not node.is_an_alternative:
            line[0] = line[0]._replace(variations=variations_at(parent, self.waiting))
            lifted = [*reversed(parent.children)]
            self.waiting.pop(parent, None)
        for self.node in lifted:
            self.remove()
        self.waiting.setdefault(parent, []).insert(0, line)
        game.tree_changed(game.root)

    def replace_waiting(self, move: int) -> None:
        """Play a move in place of the first that waits here. It takes over that one's notes."""
        self._splice(move, lambda new, line: [_with_text(line[0], new.text), *line[1:]])

    def insert_before_waiting(self, move: int) -> None:
        self._splice(move, lambda new, line: [new, *line])

    def _splice(self, move: int, join: Callable[[Ply, Line], Line]) -> None:
        table = self.table_for(self.node, _piece(move))
        self.set_start(table.setup)
        line = join(Ply(spell(table.position, move)), self._take_waiting())
        play_on(self.node, line, self.waiting)
        self.node = self.node.add_legal(move)

    def drop_waiting(self, whole_line: bool) -> None:
        """Drop the first move that waits here, or its whole line. Its variations stay."""
        first, *rest = self._take_waiting()
        for line in [[] if whole_line else rest, *first.variations]:
            play_on(self.node, line, self.waiting)
        if first.claim and not whole_line:
            self.game.claim(self.node, first.claim[0], defends=first.claim[1])

    def _take_waiting(self) -> Line:
        line, *others = self.waiting.pop(self.node)
        if others:
            self.waiting[self.node] = others
        return line

    def remove(self) -> None:
        """Remove the current move and all that follows it."""
        game, node, parent = self.game, self.node, self.node.parent
        assert parent is not None
        if game.goal and node in game.end.path():
            game.goal = None
        for gone in node.walk():
            self.waiting.pop(gone, None)
        node.remove()
        self.node = parent

    def promote(self) -> None:
        """Put the variation that the current move is in ahead of the move that it replaces."""
        start = variation_start(self.node)
        if start is None or start.parent is None:
            raise HiveError("this move is in the main line already")
        if self.game.goal and start.parent.children[0] in self.game.end.path():
            raise HiveError("the puzzle starts after the move that this variation would replace")
        start.promote()


def variation_start(node: Node) -> Node | None:
    """The first move of the variation that a move is in. None in the main line."""
    starts = [step for step in node.path() if step.is_an_alternative]
    return starts[-1] if starts else None


def _faults_of_the_text(game: GameTree) -> list[str]:
    """What is amiss in a record beside its moves, and would be out of sight once it is saved."""
    passed = (*_LASTING_NOTICES, *([] if game.origin.complete else ["numbering"]))
    return [
        f"the text on line {finding.line} ({finding.code})"
        for finding in game.findings
        if finding.code not in passed and not (finding.severity == ERROR and finding.ply)
    ]


def _piece(move: int) -> int:
    return -1 if move == PASS else piece_of(move)


def _with_text(ply: Ply, text: str) -> Ply:
    return ply._replace(text=text, span=(0, 0), spot=None)
