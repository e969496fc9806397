"""The state of the editor apart from any screen, and how a move is entered in it."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

from hivecli.diagnostics.findings import Finding, HiveError
from hivecli.diagnostics.words import quoted
from hivecli.editor.composing import Composition
from hivecli.editor.document import Document
from hivecli.editor.draft import Draft
from hivecli.editor.picking import Pick, Place, looks_like_notation, pieces_named
from hivecli.editor.searches import Task
from hivecli.editor.waiting import Ply, one_move
from hivecli.game.model.node import Node
from hivecli.game.referee.diagnose import diagnose
from hivecli.game.referee.resolve import Resolver
from hivecli.game.typed_moves import IllegalMoveError, legal_move
from hivecli.rules.history import History
from hivecli.rules.pieces import BUG, BUG_NAMES, NO_PIECE, PIECES, SIDE_NAMES, WHITE, side_of
from hivecli.rules.position import PASS, piece_of


class Choice(NamedTuple):
    words: str
    action: Callable[[], object] = lambda: None
    table: History | None = None  # is shown on the board while the cursor is here


@dataclass
class Menu:
    """A question with a list of answers. Each is made when it is shown, so a list can be long."""

    question: str
    count: int
    choice: Callable[[int], Choice]
    cursor: int = 0
    escape: Callable[[], object] = lambda: None
    typed: str = ""  # the digits of a choice's number
    title: str = ""  # stands for that of the open game, if the question is not about it


class Form(NamedTuple):
    """A request for text. `submit` takes the values, and raises HiveError to ask again."""

    title: str
    fields: dict[str, str]
    submit: Callable[[dict[str, str]], None]
    is_prose: bool = False
    is_an_edit: bool = True  # what is typed goes into the game


class Session:
    """What the editor shows and is waiting for. A method raises HiveError to refuse."""

    def __init__(self, document: Document) -> None:
        self.document = document
        self.draft = Draft.new(document.tournament)
        self.saved_version = self.kept_version = self.draft.version
        self.typed = ""
        self.message = ""
        self.refusal: Finding | None = None  # of the move that was typed
        self.pick: Pick | None = None
        self.menu: Menu | None = None
        self.form: Form | None = None
        self.task: Task[Any] | None = None
        # While a move is being changed, or another put before it: what is done with the new one.
        self.splice: Callable[[Draft, int], None] | None = None
        self.is_over = False

    @property
    def is_saved(self) -> bool:
        return self.draft.version is self.saved_version

    @property
    def node(self) -> Node:
        """The node whose position is on the board."""
        return (self.splice and self.draft.node.parent) or self.draft.node

    @property
    def waiting_move(self) -> Ply | None:
        lines = None if self.splice else self.draft.waiting.get(self.node)
        return lines[0][0] if lines else None

    def table(self, piece: int = NO_PIECE) -> History:
        return self.draft.table_for(self.node, piece)

    @contextmanager
    def explaining(self) -> Iterator[None]:
        """Shows a refusal as the message."""
        try:
            yield
        except IllegalMoveError as error:
            self.refusal = error.finding
            if written := one_move(error.finding.move or ""):  # for the marks on the board
                resolver = Resolver(self.table(written.piece))
                self.refusal.evidence = diagnose(resolver, written).evidence
        except HiveError as error:
            self.message = str(error)

    def ask(self, question: str, *choices: Choice) -> Menu:
        self.menu = Menu(question, len(choices), choices.__getitem__)
        return self.menu

    def put_down(self) -> None:
        """Give up the move that was being entered."""
        self.typed, self.pick, self.splice = "", None, None

    def go(self, node: Node | None) -> None:
        self.put_down()
        self.draft.node = node or self.draft.node

    def stop_task(self) -> None:
        if self.task:
            self.task.stop()
        self.task = None

    def keep_unsaved(self) -> None:
        """Bring the copy of the unsaved work up to date."""
        document, draft = self.document, self.draft
        if self.is_saved:
            document.copy.delete()
            self.kept_version = draft.version
        elif draft.version is not self.kept_version or document.copy_of(draft).is_lost:
            self.kept_version = draft.version
            document.keep_unsaved(draft)

    def why_waiting(self) -> Finding | None:
        """Why the move that waits here cannot be played."""
        if self.waiting_move is None or self.draft.facts.composition:
            return None
        if written := one_move(self.waiting_move.text):
            return diagnose(Resolver(self.node.history()), written)
        try:
            legal_move(self.node.history(), self.waiting_move.text)
        except IllegalMoveError as error:
            return error.finding
        return None

    # Picking a piece and its place

    def pick_up(self, pieces: Sequence[int]) -> None:
        """Pick the likeliest of some like pieces: one that can be played, from the hand if so."""
        self.typed, self.pick = "", None
        if composition := self.draft.facts.composition:
            piece = min(pieces, key=lambda piece: composition.spot_of(piece) is not None)
            self.pick = Pick.in_composition(composition, piece)
            return
        table = self.table(pieces[0])
        piece = min(pieces, key=lambda p: (not table.moves_of(p), not table.position.in_hand(p)))
        try:
            self.pick = Pick.in_play(table, piece)
        except HiveError as error:
            if not pieces[1:] or any(map(table.position.in_hand, pieces)):
                raise
            side, bug = SIDE_NAMES[side_of(piece)], BUG_NAMES[BUG[piece]]
            raise HiveError(f"{side} has no {bug} in hand, and {error}") from None

    def pick_next(self, step: int) -> None:
        """Pick the next piece that can be played, or with -1 the one before."""
        pieces = PIECES
        if not self.draft.facts.composition:
            moves = self.table().legal_moves()
            pieces = sorted({piece_of(move) for move in moves if move != PASS})
        if self.pick and self.pick.piece in pieces:
            self.pick_up([pieces[(pieces.index(self.pick.piece) + step) % len(pieces)]])
        elif pieces:
            self.pick_up([pieces[min(step, 0)]])

    def put_at(self, place: Place) -> None:
        if (composition := self.draft.facts.composition) and self.pick:
            self.compose(composition.put(self.pick.piece, place.spot))
        else:
            self.play(place.move)

    def compose(self, composition: Composition | None) -> None:
        self.put_down()
        with self.draft.edit():
            self.draft.facts = self.draft.facts._replace(composition=composition)

    # Entering a move

    def enter(self) -> None:
        """Act on what is typed: a move in notation, or a piece to pick."""
        text, composition = self.typed.strip(), self.draft.facts.composition
        side = WHITE if composition else self.table().position.side
        if self.pick:
            self.put_at(self.pick.places[self.pick.cursor])
        elif pieces := pieces_named(text, side):
            self.pick_up(pieces)
            if not (composition.pieces if composition else self.table().position.placed):
                self.enter()  # the first piece has only one place
        elif text:
            written = one_move(text)
            if not (written or composition or looks_like_notation(text)):
                raise HiveError(
                    f"{quoted(text)} is no piece or move. Type a piece, such as `ant` or "
                    "`black ant`. Ctrl-Z undoes, and F1 gives help."
                )
            if composition is None:
                self.play(legal_move(self.table(written.piece if written else NO_PIECE), text))
            elif written is None or written.piece not in PIECES:
                raise HiveError(f"{quoted(text)} is no piece: type one such as `wq` or `black ant`")
            else:
                self.compose(composition.put(written.piece, composition.place_named(written)))
        elif not composition and self.table().legal_moves() == [PASS]:
            self.play(PASS)

    def play(self, move: int) -> None:
        """Enter a legal move. If one waits here, the new one takes its place or goes before it."""
        draft, splice, waiting = self.draft, self.splice, self.waiting_move
        self.put_down()
        known = next((child for child in draft.node.children if child.packed == move), None)
        if splice:
            with draft.edit():
                draft.lift()
                splice(draft, move)
            self.tell_what_waits()
        elif known:
            draft.node = known
        elif waiting is None:
            self._add(move)
        elif move != PASS and waiting.piece == piece_of(move):
            self._before_waiting(Draft.replace_waiting, move)
        else:
            replace = partial(self._before_waiting, Draft.replace_waiting, move)
            insert = partial(self._before_waiting, Draft.insert_before_waiting, move)
            menu = self.ask(
                f"{quoted(waiting.text)} waits here. Where does the new move go?",
                Choice("In its place", replace),
                Choice("Before it", insert),
            )
            is_a_reply = side_of(waiting.piece) == 1 - self.table().position.side
            menu.cursor = int(is_a_reply)

    def _add(self, move: int) -> None:
        if self.draft.node.children:
            self.message = "This move starts a variation. Ctrl-U makes it the main line."
        with self.draft.edit():
            self.draft.play(move)

    def _before_waiting(self, splice: Callable[[Draft, int], None], move: int) -> None:
        with self.draft.edit():
            splice(self.draft, move)
        self.tell_what_waits()

    def tell_what_waits(self) -> None:
        if anchor := next(iter(self.draft.waiting), None):
            self.message = f"Ply {anchor.ply + 1} cannot be played, and waits: n goes there."
        elif self.draft.node.children:
            self.message = "All the later moves are played."
