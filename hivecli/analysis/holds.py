"""Finds a move that holds against a deep search, and gives up early where that is out of reach.

A deep win is cheap to prove, and a deep hold is not, since each attack must be refuted. So the
attacks are searched one by one. Those that won elsewhere in the game come first, and the cost of
the first few foretells that of the rest. That only chooses what to search: each answer is exact.
"""

from hivecli.rules.position import PASS
from hivecli.search.budget import OutOfBudget
from hivecli.search.finish import NO_MOVE, gaps_after
from hivecli.search.order import Work
from hivecli.search.prover import Search
from hivecli.search.solve import legal_moves

DEEP = 7  # plies. A shallower search is quicker in one piece.
_SAMPLE = 6  # attacks that are refuted before a cost is foretold
_LATER_COST = 0.3  # of an attack, beside the first ones: they are sharper, and less is remembered
_PATIENCE = 0.25  # of the budget, which may go on proofs that are then given up


class Holds:
    """Searches the loser's moves in one game, and learns which attacks win against them."""

    def __init__(self, search: Search) -> None:
        self.search = search
        self.good_attacks: list[int] = []  # the latest first

    def first(self, moves: list[int], plies: int) -> int:
        """One of these moves that holds, or NO_MOVE. Those that lose are taken off the list.

        Raises OutOfBudget as soon as no proof is likely to end within the search's budget.
        """
        search = self.search
        search.attacker = search.position.side ^ 1
        for move in self._cheapest_first(moves):
            holds = self._holds(move, plies)
            if holds:
                return move
            if holds is False:
                moves.remove(move)
            elif int(search.nodes) > _PATIENCE * search.budget.nodes:
                break
        if moves:
            raise OutOfBudget(f"the limit of {search.budget.nodes:,} nodes")
        return NO_MOVE

    def _cheapest_first(self, moves: list[int]) -> list[int]:
        position, work = self.search.position, Work()
        work.survey(position)
        return sorted(moves, key=lambda move: move != PASS and work.after(position, move))

    def _holds(self, move: int, plies: int) -> bool | None:
        """Whether a move holds. None if the proof would not fit in the budget."""
        search = self.search
        if plies < DEEP:
            return not search.keeps_win(move, plies + 1)
        if search.keeps_win(move, plies - 1):  # most moves lose sooner, which is far cheaper to see
            return False
        search.push(move)
        holds = self._refutes_each_attack(plies)
        search.pop()
        return holds

    def _refutes_each_attack(self, plies: int) -> bool | None:
        search, attacks = self.search, self._attacks()
        start = search.nodes
        for done, attack in enumerate(attacks, 1):
            if search.keeps_win(attack, plies):
                self.good_attacks.insert(0, attack)
                return False
            to_go = _LATER_COST * int(search.nodes - start) / done * (len(attacks) - done)
            if done >= _SAMPLE and 0 < search.budget.nodes < int(search.nodes) + to_go:
                return None
        return True

    def _attacks(self) -> list[int]:
        """The attacker's moves: those that won before, then those that leave the fewest gaps."""
        position, attacks = self.search.position, legal_moves(self.search)
        defender = position.side ^ 1
        attacks.sort(key=lambda move: move != PASS and gaps_after(position, move, defender))
        good = [move for move in self.good_attacks if move in attacks]
        return list(dict.fromkeys(good + attacks))
