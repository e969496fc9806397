"""The verdict on a puzzle's claim, with the evidence for it."""

from collections.abc import Collection
from typing import Any, NamedTuple

from hivecli.diagnostics.findings import ERROR, NOTICE, Finding, Span
from hivecli.diagnostics.words import listed, plies_text
from hivecli.formats.notation import spell, spell_line
from hivecli.game.tree import Line, Replay
from hivecli.rules.moves import in_hand_order
from hivecli.rules.pieces import SIDE_NAMES
from hivecli.rules.position import IN_PROGRESS
from hivecli.search.budget import Budget, OutOfBudget
from hivecli.search.prover import Search
from hivecli.search.solve import Win, main_line, wins

PROVED = "proved"
UNDECIDED = "undecided"
_MOST_SHOWN = 5


class Proof(NamedTuple):
    """What the search found. Moves are in their canonical spelling."""

    verdict: str
    plies: int
    shortest: int | None
    winning_moves: list[str]
    line: list[str]

    def as_dict(self) -> dict[str, Any]:
        return self._asdict()


def verify(game: Replay, budget: Budget, allowed: Collection[str]) -> tuple[Proof, list[Finding]]:
    """The game's main line must be legal. A verdict in `allowed` is reported as a notice."""
    goal = game.record.goal
    try:
        return _Judge(game, budget, allowed).run()
    except OutOfBudget as limit:
        message = f"the search for a win in {plies_text(goal)} reached {limit}"
        hint = "raise --time-limit or --node-limit; 0 means no limit"
        finding = Finding(ERROR, UNDECIDED, message, game.record.goal_span, help=[hint])
        return Proof(UNDECIDED, goal, None, [], []), [finding]


def _is_a_try(line: Line) -> bool:
    """A variation marked `?` shows a move that fails, and claims nothing."""
    written = line.written[0]
    annotation = written.notes.annotation if written and written.notes else ""
    return annotation.startswith("?") or annotation in ("$2", "$4", "$6")


class _Judge:
    def __init__(self, game: Replay, budget: Budget, allowed: Collection[str]) -> None:
        self.game = game
        self.goal = game.record.goal
        self.within = f"within {plies_text(self.goal)}"
        self.allowed = allowed
        self.root = game.history.position
        self.side = SIDE_NAMES[self.root.side]
        self.search = Search(self.root, self.goal, budget)

    def run(self) -> tuple[Proof, list[Finding]]:
        over = self.game.history.state() != IN_PROGRESS
        found = [] if over else wins(self.search, self.goal)
        line = self._spelled(found[0]) if found else []
        finding = self._fault(found, line, over)
        moves = [spell(self.root, win.move) for win in found]
        verdict = finding.code if finding else PROVED
        proof = Proof(verdict, self.goal, found[0].plies if found else None, moves, line)
        findings = [finding] if finding else []
        if finding and verdict in self.allowed:
            finding.severity = NOTICE
            if verdict == "shorter-win" and (second := self._second_solution(found)):
                second.severity = NOTICE
                findings.append(second)
        return proof, findings

    def _spelled(self, win: Win) -> list[str]:
        return spell_line(self.root, main_line(self.search, win))

    def _finding(self, code: str, message: str, *hints: str) -> Finding:
        """At the first move of the solution, or at the goal where there is none."""
        written = next(filter(None, self.game.solution.written), None)
        span = written.span() if written else self.game.record.goal_span
        ply = len(self.game.line.moves) + 1 if written else None
        return Finding(ERROR, code, message, span, ply, hints)

    def _fault(self, found: list[Win], line: list[str], over: bool) -> Finding | None:
        if over:
            return self._finding("no-win", "the game is already over in the puzzle's position")
        wrong = self._check_line(self.game.solution, 0)
        if not found:
            evidence = f": {wrong.message}" if wrong else ""
            return self._finding(
                "no-win", f"{self.side} cannot force a win {self.within}{evidence}"
            )
        illegal = next((f for f in self.game.findings if f.severity == ERROR), None)
        if illegal and not wrong:
            message = "the stated solution is not legal"
            wrong = Finding(ERROR, "wrong-solution", message, illegal.span, illegal.ply)
        if wrong:
            wrong.help.append(f"this wins: {'; '.join(line)}")
            return wrong
        if found[0].plies < self.goal:
            message = f"{self.side} wins in {plies_text(found[0].plies)}, not {self.goal}"
            return self._finding("shorter-win", f"{message}: {'; '.join(line)}")
        return self._second_solution(found)

    def _second_solution(self, found: list[Win]) -> Finding | None:
        stated = self._first_moves()
        others = [win for win in found if win.move not in stated]
        if len(others) < (1 if stated else 2):
            return None
        shown = others[:_MOST_SHOWN]
        names = [f"`{spell(self.root, win.move)}`" for win in shown]
        names += [f"{len(others) - len(shown)} more"] * (len(others) > len(shown))
        verb = "also wins" if len(others) == 1 else "also win"
        verb = verb if stated else "each win"
        lines = [f"this wins: {'; '.join(self._spelled(win))}" for win in shown]
        return self._finding("second-solution", f"{listed(names)} {verb} {self.within}", *lines)

    def _first_moves(self) -> set[int]:
        solution = self.game.solution
        lines = [line for line in solution.variations.get(0, []) if not _is_a_try(line)]
        firsts = solution.moves[:1] + [line.moves[0] for line in lines]
        return {in_hand_order(self.root, move) for move in firsts}

    def _check_line(self, line: Line, played: int) -> Finding | None:
        """The first of the winner's moves, in a line or its variations, that lets the win go."""
        position = self.search.position
        undos = []
        wrong = None
        for index, move in enumerate(line.moves):
            attacking = position.side == self.search.attacker
            left = self.goal - played - index
            if attacking and not (left > 0 and self.search.keeps_win(move, left)):
                wrong = self._refutation(line, index, played + index)
            for variation in line.variations.get(index, []):
                if not wrong and not (attacking and _is_a_try(variation)):
                    wrong = self._check_line(variation, played + index)
            if wrong:
                break
            undos.append((move, position.push(move)))
        for move, undo in reversed(undos):
            position.pop(move, undo)
        return wrong

    def _refutation(self, line: Line, index: int, played: int) -> Finding:
        position, move, left = self.search.position, line.moves[index], self.goal - played
        text = spell(position, move)
        undo = position.push(move)
        if position.state() != IN_PROGRESS:
            why = f"`{text}` surrounds {self.side}'s own queen"
        elif left <= 1:
            why = f"`{text}` does not surround the queen, and no ply is left"
        else:
            defence = spell(position, self.search.escape(left - 1))
            why = f"`{text}` is refuted by `{defence}`"
        position.pop(move, undo)
        written = line.written[index]
        span: Span = written.span() if written else self.game.record.goal_span
        return Finding(ERROR, "wrong-solution", why, span, len(self.game.line.moves) + played + 1)
