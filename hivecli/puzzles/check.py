"""All that `hive verify` asks of one game, and of the games before it."""

from typing import NamedTuple

from hivecli.diagnostics.codes import ERROR, NOTICE
from hivecli.diagnostics.findings import Finding
from hivecli.game.model.tree import Game
from hivecli.puzzles.proof import Proof
from hivecli.puzzles.verify import unread_claims, verify
from hivecli.search.budget import Budget
from hivecli.search.solve import Spread, one_by_one


class PuzzleCheck(NamedTuple):
    budget: Budget  # for each puzzle
    allowed: tuple[str, ...] = ()
    duals: bool = False
    trusts_notices: bool = False  # what looks like a claim, and was not read, is none
    spread: Spread = one_by_one

    def prove(self, game: Game) -> Proof | None:
        """Adds the evidence to the game's findings. None if there is no claim that can be read."""
        unread = [] if self.trusts_notices else unread_claims(game)
        for finding in unread:
            finding.severity = ERROR
        if unread or not game.origin.complete:
            return None
        if not game.goal:
            if game.is_valid:
                message = 'nothing to prove: the record has no goal, such as [WinIn "2"]'
                notice = Finding(NOTICE, "no-goal", message)
                notice.help = ["if it is not meant for a puzzle, --ignore no-goal accepts it"]
                game.findings.append(game.origin.passage.locate(notice))
            return None
        proof = verify(game, self.budget.renewed(), self.allowed, self.duals, self.spread)
        game.findings += proof.findings
        return proof
