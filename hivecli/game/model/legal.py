"""One move that a caller gives as text, checked against a position."""

from hivecli.diagnostics.findings import Finding, HiveError, ReadError
from hivecli.formats.text.read import read_moves
from hivecli.game.model import arguments
from hivecli.game.referee.diagnose import Refused, diagnose
from hivecli.game.referee.resolve import Resolver
from hivecli.game.repair.suggest import suggest
from hivecli.rules.history import History


class IllegalMoveError(HiveError):
    """A move that cannot be read or played. `finding` has the rule's code and the reason."""

    def __init__(self, finding: Finding) -> None:
        super().__init__(finding.message)
        self.finding = finding

    def __reduce__(self) -> tuple[type["IllegalMoveError"], tuple[Finding]]:
        return IllegalMoveError, (self.finding,)


def legal_move(history: History, text: str) -> int:
    """The history is left as it was."""
    try:
        written = read_moves(arguments.text("move", text))
        if len(written) != 1:
            raise ReadError(f"expected one move, but found {len(written)}", (0, len(text)))
    except ReadError as error:
        raise IllegalMoveError(error.as_finding()) from None
    resolver = Resolver(history)
    if resolver.play_exactly(written[0]):
        return history.pop()
    finding = diagnose(resolver, written[0])
    suggest(Refused(finding, history, len(history.moves), written, 0))
    finding.move, finding.evidence = text, None
    raise IllegalMoveError(finding)
