"""One move that a caller gives as text, checked against a position."""

from hivecli.diagnostics.findings import Finding, HiveError, ReadError
from hivecli.formats.record import WrittenMove
from hivecli.formats.tags import START_TAGS
from hivecli.formats.text.read import read_moves
from hivecli.game.model import arguments
from hivecli.game.model.node import Node
from hivecli.game.referee.diagnose import diagnose
from hivecli.game.referee.replay import Refused
from hivecli.game.referee.resolve import Resolver
from hivecli.game.referee.start import has_a_colour
from hivecli.game.repair.suggest import suggest
from hivecli.rules.history import History
from hivecli.rules.pieces import side_of
from hivecli.rules.setup import Setup


class IllegalMoveError(HiveError):
    """A move that cannot be read or played. `finding` has the rule's code and the reason."""

    def __init__(self, finding: Finding) -> None:
        super().__init__(finding.message)
        self.finding = finding

    def __reduce__(self) -> tuple[type["IllegalMoveError"], tuple[Finding]]:
        return IllegalMoveError, (self.finding,)


def add_move(parent: Node, text: str) -> Node:
    """The child that plays a typed move, made if it is new. Raises IllegalMoveError."""
    game = parent.game
    history = game.history_for_adding(parent)
    if not game.root.children and game.tags.keys().isdisjoint(START_TAGS):
        history = started_by(history, text)
    return game.add_legal(parent, legal_move(history, text), history)


def started_by(history: History, text: str) -> History:
    """An unplayed game on an empty table, with the colour of this first move to start.

    Under tournament rules, or for a move with no colour, it is the history that was given.
    """
    first = _one_move(text)
    if history.position.tournament or not has_a_colour(first):
        return history
    return History(Setup(history.setup.game_type, side=side_of(first.piece)), False)


def _one_move(text: str) -> WrittenMove:
    try:
        written = read_moves(arguments.text("move", text))
        if len(written) != 1:
            raise ReadError(f"expected one move, but found {len(written)}", (0, len(text)))
    except ReadError as error:
        raise IllegalMoveError(error.as_finding()) from None
    return written[0]


def legal_move(history: History, text: str) -> int:
    """The legal move that a text names. The history is left as it was."""
    written = _one_move(text)
    resolver = Resolver(history)
    if resolver.play_exactly(written):
        return history.pop()
    finding = diagnose(resolver, written)
    suggest(Refused(finding, history, len(history.moves), [written], 0))
    finding.move, finding.evidence = text, None
    raise IllegalMoveError(finding)
