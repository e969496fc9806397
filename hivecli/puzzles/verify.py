"""Judges a puzzle's claim, and gives the verdict with the evidence for it."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from hivecli.diagnostics import limits
from hivecli.diagnostics.codes import ERROR, NOTICE, VERDICTS, Verdict
from hivecli.diagnostics.findings import Finding, HiveError
from hivecli.diagnostics.words import length_text, listed, plies_text
from hivecli.formats.notation import spell, spell_line
from hivecli.game.model.node import Node
from hivecli.game.model.tree import GameTree
from hivecli.puzzles.proof import PROVED, UNDECIDED, Proof, solver_turns, stated
from hivecli.puzzles.solution_tree import after
from hivecli.rules.moves import in_hand_order
from hivecli.rules.pieces import SIDE_NAMES
from hivecli.rules.position import IN_PROGRESS
from hivecli.search.budget import Budget, OutOfBudget
from hivecli.search.prover import Search
from hivecli.search.solve import (
    Spread,
    Win,
    holds,
    legal_moves,
    length,
    main_line,
    one_by_one,
    quickest_win,
    wins,
)

ALLOWABLE = ("shorter-win", "second-solution", "dual")  # the verdicts that may be mere notices
# How much further to search for a slower win, when the one that is claimed does not exist.
_FURTHER_PLIES = 4
_FURTHER_NODES = 2_000_000
_MOST_SHOWN = 5  # of the moves that a message lists
_LONGEST_MOVE = 24  # in characters


def punishment(search: Search, move: int, plies: int, preferred: Sequence[int] = ()) -> list[int]:
    """The quickest win against a move that does not hold. Empty if it loses on the spot."""
    with after(search, move):
        return quickest_win(search, plies, preferred) if search.state() == IN_PROGRESS else []


def _verdict_of(findings: Sequence[Finding]) -> Verdict:
    """The verdict that some findings amount to. The first of them decides."""
    return VERDICTS[VERDICTS.index(findings[0].code)] if findings else PROVED


def move_list(texts: list[str]) -> str:
    names = [f"`{text}`" for text in texts[:_MOST_SHOWN]]
    return listed(
        [*names, f"{len(texts) - _MOST_SHOWN} more"] if len(texts) > _MOST_SHOWN else names
    )


class _Claim:
    """A puzzle's claim and its search, with what the judges of a win and of a defence both need."""

    def __init__(self, game: GameTree, search: Search) -> None:
        self.game = game
        self.goal = game.goal or 0
        self.search = search
        self.root = game.history.position
        self.side = SIDE_NAMES[self.root.side]

    def spelled(self, moves: list[int]) -> list[str]:
        return [spell(self.search.position, move) for move in moves]

    def line(self, win: Win) -> list[str]:
        return spell_line(self.search.position, main_line(self.search, win))

    def quote(self, node: Node) -> str:
        """A move as the author spelled it."""
        text = self.game.origin.passage.text[slice(*node.span)].replace("\\\\", "\\")
        is_the_move = 0 < len(text) <= _LONGEST_MOVE and text[0] not in '["X'
        return f"`{text if is_the_move else node.move}`"

    def finding(self, code: str, message: str, *hints: str, at: Node | None = None) -> Finding:
        """Make an error at a node: by default the solution's first move, or else the goal."""
        if at is None:
            at = next((node for node in self.game.solution_line() if node.span != (0, 0)), None)
        span = at.span if at and at.span != (0, 0) else self.game.origin.goal_span
        return Finding(ERROR, code, message, span, at.ply if at else None, hints)

    def illegal_solution(self) -> Finding | None:
        for error in self.game.findings:
            if error.severity == ERROR and error.ply is not None:
                message = "the stated solution is not legal"
                return Finding(ERROR, "wrong-solution", message, error.span, error.ply)
        return None

    def unlisted(self, parent: Node, moves: list[int]) -> list[int]:
        """Those of the moves that the solution does not state. The search stands at `parent`."""
        listed = {in_hand_order(self.search.position, node.packed) for node in stated(parent)}
        return [move for move in moves if move not in listed]

    def second_solutions(self, moves: list[int], verb: str) -> tuple[list[int], str]:
        """The first moves that are too many, and a sentence that says so."""
        others = self.unlisted(self.game.end, moves)
        has_a_solution = bool(self.game.end.children)
        if len(others) < (1 if has_a_solution else 2):
            return [], ""
        how = f"also {verb}s" if len(others) == 1 else f"also {verb}"
        return (
            others,
            f"{move_list(self.spelled(others))} {how if has_a_solution else 'each ' + verb}",
        )


class _DefenceJudge(_Claim):
    def judge(self, spread: Spread) -> Proof:
        over = self.game.history.state() != IN_PROGRESS
        moves = [] if over else holds(self.search, self.goal, spread)
        texts = self.spelled(moves)
        fault = self._fault(moves, texts, over)
        findings = [fault] if fault else []
        return Proof(_verdict_of(findings), self.goal, None, [], texts[:1], findings, texts)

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
        """The first of the defender's stated moves that does not hold for the plies left."""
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


class _WinJudge(_Claim):
    def judge(self, spread: Spread, allowed: tuple[str, ...], duals: bool) -> Proof:
        """Judge the claim. After a fault that is `allowed`, the next kind is looked for too."""
        if self.game.history.state() != IN_PROGRESS:
            over = self.finding("no-win", "the game is already over in the puzzle's position")
            return self._proof([], [], [over])
        found = wins(self.search, self.goal, spread)
        line = self.line(found[0]) if found else []
        wrong = self._wrong_move()
        if not found:
            return self._proof([], [], [self._no_win(wrong)])
        if wrong := wrong or self.illegal_solution():
            wrong.help.append(f"this wins: {'; '.join(line)}")
            return self._proof(found, line, [wrong])
        findings = self._shorter_win(found, line)
        if not findings or "shorter-win" in allowed:
            findings += self._second_solution(found, after_a_notice=bool(findings))
        if duals and all(f.code in allowed or f.severity == NOTICE for f in findings):
            findings += self._duals()
        return self._proof(found, line, findings)

    def _proof(self, found: list[Win], line: list[str], findings: list[Finding]) -> Proof:
        moves = [spell(self.root, win.move) for win in found]
        shortest = found[0].plies if found else None
        return Proof(_verdict_of(findings), self.goal, shortest, moves, line, findings)

    def _no_win(self, wrong: Finding | None) -> Finding:
        message = f"{self.side} cannot force a win within {length_text(self.goal)}"
        finding = self.finding("no-win", f"{message}: {wrong.message}" if wrong else message)
        with suppress(OutOfBudget):
            finding.help += [] if wrong else self._drawn_wins()
        with suppress(OutOfBudget):
            finding.help += self._slower_win()
        return finding

    def _drawn_wins(self) -> list[str]:
        """A hint that names the first moves that fail only by repetition."""
        search = self.search
        moves = [m for m in legal_moves(search) if search.fails_by_repetition(m, self.goal)]
        if not moves:
            return []
        return [f"{move_list(self.spelled(moves))} would win, but for a draw by repetition"]

    def _slower_win(self) -> list[str]:
        """A hint that shows a slower win, by the stated first move if that has one."""
        most = min(self.goal + _FURTHER_PLIES, limits.PROOF_PLIES)
        self.search = search = Search(self.game.history, most, Budget(nodes=_FURTHER_NODES))
        firsts = self.game.solution_line()[:1]
        for plies in sorted({*range(self.goal + 2, most, 2), most}):
            moves = [in_hand_order(self.root, node.packed) for node in firsts] + legal_moves(search)
            move = next((move for move in moves if search.keeps_win(move, plies)), None)
            if move is not None:
                line = self.line(Win(length(search, move, plies), move))
                how = "with the same first move" if firsts and move == moves[0] else "instead"
                return [f"it is a win in {length_text(len(line))} {how}: {'; '.join(line)}"]
        return [f"there is none within {length_text(most)} either"]

    def _shorter_win(self, found: list[Win], line: list[str]) -> list[Finding]:
        if found[0].plies >= self.goal:
            return []
        shortest, claimed = length_text(found[0].plies), length_text(self.goal)
        message = f"{self.side} wins in {shortest}, not in {claimed}"
        return [self.finding("shorter-win", f"{message}: {'; '.join(line)}")]

    def _second_solution(self, found: list[Win], after_a_notice: bool) -> list[Finding]:
        others, sentence = self.second_solutions([win.move for win in found], "win")
        if not others:
            return []
        shown = [win for win in found if win.move in others][:_MOST_SHOWN]
        lines = [f"this wins: {'; '.join(self.line(win))}" for win in shown]
        finding = self.finding(
            "second-solution", f"{sentence} within {length_text(self.goal)}", *lines
        )
        if after_a_notice:
            finding.severity = NOTICE
        return [finding]

    def _duals(self) -> list[Finding]:
        findings = []
        for parent, played in solver_turns(self.game, self.search):
            left = self.goal - played
            if not played or left <= 1 or not parent.children:
                continue
            moves = self.unlisted(parent, legal_moves(self.search))
            if twins := [move for move in moves if self.search.keeps_win(move, left)]:
                verb = "also wins" if len(twins) == 1 else "also win"
                message = (
                    f"{move_list(self.spelled(twins))} {verb} within the {length_text(left)} left"
                )
                hint = (
                    "list each as a variation, as `hive annotate` does, or a trainer will refuse it"
                )
                findings.append(self.finding("dual", message, hint, at=parent.children[0]))
        return findings

    def _wrong_move(self) -> Finding | None:
        """The first of the winner's stated moves, in any variation, that lets the win go."""
        for parent, played in solver_turns(self.game, self.search):
            left = self.goal - played
            for node in stated(parent):
                if not self.search.keeps_win(node.packed, left):
                    return self.finding("wrong-solution", self._refutation(node, left), at=node)
        return None

    def _refutation(self, node: Node, left: int) -> str:
        search = self.search
        with after(search, node.packed):
            if search.has_repeated():
                why = "draws by repetition: the position occurs for the third time"
            elif search.state() != IN_PROGRESS:
                why = f"surrounds {self.side}'s own queen"
            elif left <= 1:
                why = "does not surround the queen, and no ply is left"
            else:
                reply = refutation(search, left - 1)
                why = f"is refuted by `{spell(search.position, reply)}`"
                if search.fails_by_repetition(reply, left - 1):
                    why += ", after which the win runs into a draw by repetition"
        return f"{self.quote(node)} {why}"


def refutation(search: Search, plies: int) -> int:
    """The first defence that escapes. It does not depend on what was searched before."""
    return next(move for move in search.defences_in_order() if not search.keeps_win(move, plies))


def verify(
    game: GameTree,
    budget: Budget,
    allowed: tuple[str, ...] = (),
    duals: bool = False,
    spread: Spread = one_by_one,
) -> Proof:
    """Judge a puzzle that has a goal and a legal main line. A verdict in `allowed` is a notice."""
    goal = game.goal or 0
    search = Search(game.history, goal, budget)
    try:
        if game.defends:
            proof = _DefenceJudge(game, search).judge(spread)
        else:
            proof = _WinJudge(game, search).judge(spread, allowed, duals)
    except OutOfBudget as limit:
        proof = undecided(game, limit)
    for finding in proof.findings:
        game.origin.passage.locate(finding)
        if finding.code in allowed:
            finding.severity = NOTICE
    return proof


def how_far(limit: OutOfBudget, defends: bool) -> str:
    """What a search had shown when it reached its limit."""
    if not limit.plies:
        return ""
    there_is = f"there is {'a' if limit.found else 'no'} {'defence' if defends else 'win'}"
    return f"it was complete to {length_text(limit.plies)}, within which {there_is}"


def undecided(game: GameTree, limit: OutOfBudget) -> Proof:
    goal = game.goal or 0
    sought = "defence" if game.defends else "win"
    message = f"the search for a {sought} in {length_text(goal)} reached {limit}"
    hints = [how_far(limit, game.defends), "raise --time-limit or --node-limit; 0 means no limit"]
    finding = Finding(
        ERROR, UNDECIDED, message, game.origin.goal_span, None, [*filter(None, hints)]
    )
    findings = [game.origin.passage.locate(finding)]
    return Proof(UNDECIDED, goal, None, [], [], findings, [] if game.defends else None, limit.plies)


def unread_claims(game: GameTree) -> list[Finding]:
    """Notices of a goal or a solution that was not read. Nothing is proved while there is one."""
    return [finding for finding in game.findings if finding.code == "unread-claim"]


def verify_checked(game: GameTree, budget: Budget, duals: bool) -> Proof:
    """Judge a game that may be no puzzle. Raises HiveError if it has no claim to judge."""
    if not game.origin.complete:
        game.require_valid()
    for notice in unread_claims(game):
        raise HiveError(notice.message)
    if not game.goal:
        raise HiveError("the record states no goal")
    return verify(game, budget, (), duals)


class PuzzleCheck(NamedTuple):
    """The options of `hive verify`, for proving one puzzle after another."""

    budget: Budget  # for each puzzle
    allowed: tuple[str, ...] = ()
    duals: bool = False
    trusts_notices: bool = False  # what looks like a claim, and was not read, is none
    spread: Spread = one_by_one

    def prove(self, game: GameTree) -> Proof | None:
        """Judge a puzzle, and add the evidence to its findings. None if no claim can be read."""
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
