"""The verdict on a claim that the side to move can hold."""

from collections.abc import Sequence

from hivecli.diagnostics.findings import Finding
from hivecli.diagnostics.words import plies_text
from hivecli.formats.notation import spell_line
from hivecli.puzzles.claim import Claim, move_list, solver_turns, stated
from hivecli.puzzles.proof import Proof, verdict_of
from hivecli.rules.position import IN_PROGRESS
from hivecli.search.prover import Search
from hivecli.search.solve import Spread, holds, quickest_win


def punishment(search: Search, move: int, plies: int, preferred: Sequence[int] = ()) -> list[int]:
    """The quickest win against a move that does not hold. Empty if it loses on the spot."""
    position = search.position
    undo = position.push(move)
    line = quickest_win(search, plies, preferred) if position.state() == IN_PROGRESS else []
    position.pop(move, undo)
    return line


class DefenceJudge(Claim):
    def judge(self, spread: Spread) -> Proof:
        over = self.game.history.state() != IN_PROGRESS
        moves = [] if over else holds(self.search, self.goal, spread)
        texts = self.spelled(moves)
        fault = self._fault(moves, texts, over)
        findings = [fault] if fault else []
        proof = Proof(verdict_of(findings), self.goal, None, [], texts[:1])
        proof.findings, proof.holding_moves = findings, texts
        return proof

    def _fault(self, moves: list[int], texts: list[str], over: bool) -> Finding | None:
        if over:
            return self.finding("no-defence", "the game is already over in the puzzle's position")
        within = f"within {plies_text(self.goal)}"
        wrong = self._wrong_move()
        if not moves:
            message = f"{self.side} cannot hold: every move loses {within}"
            return self.finding("no-defence", f"{message}; {wrong.message}" if wrong else message)
        if wrong := wrong or self.illegal_solution():
            wrong.help.append(f"the first move can be {move_list(texts)}")
            return wrong
        others, sentence = self.second_solutions(moves, "hold")
        return self.finding("second-solution", f"{sentence} {within}") if others else None

    def _wrong_move(self) -> Finding | None:
        """Each of the defender's stated moves must hold for the plies that are left after it."""
        search = self.search
        for parent, played in solver_turns(self.game, search):
            left = max(self.goal - played, 0)
            for node in stated(parent):
                search.attacker = search.position.side ^ 1
                if search.keeps_win(node.packed, left + 1):
                    line = [node.packed, *punishment(search, node.packed, left)]
                    reply = "; ".join(spell_line(search.position, line)[1:])
                    why = f"loses to {reply}" if reply else f"surrounds {self.side}'s own queen"
                    return self.finding("wrong-solution", f"{self.quote(node)} {why}", at=node)
        return None
