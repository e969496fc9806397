"""Everything that a page needs to play a puzzle against a reader, so that it needs no rules."""

from typing import NamedTuple

from hivecli.diagnostics.codes import ERROR
from hivecli.diagnostics.findings import Finding
from hivecli.formats.notation import spell, spell_line
from hivecli.game.model.tree import Game
from hivecli.puzzles.check import PuzzleCheck
from hivecli.puzzles.defences import punishment
from hivecli.puzzles.proof import UNDECIDED
from hivecli.puzzles.solution_tree import after
from hivecli.puzzles.themes import difficulty, themes
from hivecli.puzzles.wins import refutation
from hivecli.rules.history import History
from hivecli.rules.moves import in_hand_order
from hivecli.rules.position import IN_PROGRESS, PASS, cell_of
from hivecli.search.budget import Budget, OutOfBudget
from hivecli.search.prover import Search
from hivecli.search.solve import Win, best_defence, holds, legal_moves, length, main_line, wins
from hivecli.search.table import key_of

_MOST_TURNS = 3000

Step = tuple[str, int, int]  # a move's text, and where its piece lands


class Option(NamedTuple):
    """One of the solver's legal moves."""

    move: Step
    right: bool
    replies: list[Step]  # the best defence to a right move, or what refutes a wrong one
    turn: int | None  # the index of the solver's next turn, if the puzzle goes on
    ends_the_game: bool


class Exercise(NamedTuple):
    """Each turn lists its options, with the one to hint at first. The first turn starts."""

    turns: list[list[Option]]
    solution: list[str]
    themes: list[str]
    difficulty: str


def checked_exercise(game: Game, check: PuzzleCheck) -> Exercise | None:
    """None for a game that does not pass the check. Its findings then say why."""
    proof = check.prove(game)
    if proof is None or any(finding.severity == ERROR for finding in proof.findings):
        return None
    try:
        return exercise(game, check.budget.renewed())
    except OutOfBudget as limit:
        message = f"the answers to all the moves of this puzzle reached {limit}"
        game.findings.append(
            game.passage.locate(Finding(ERROR, UNDECIDED, message, game.goal_span))
        )
        return None


def exercise(game: Game, budget: Budget) -> Exercise:
    """Of a puzzle whose claim is true. Raises OutOfBudget."""
    goal, history = game.goal or 0, game.end.history()
    search = Search(history.position, goal, budget)
    stated = [in_hand_order(history.position, node.packed) for node in game.solution_line()[:1]]
    builder = _Builder(history, search)
    if game.defends:
        key = (stated or holds(search, goal))[0]
        builder.defence(goal, key)
        return Exercise(
            builder.turns, [spell(history.position, key)], [], game.tags.get("Difficulty", "")
        )
    keys = wins(search, goal)
    win = next((win for win in keys if [win.move] == stated), keys[0])
    line = main_line(search, win)
    builder.attack(goal, win.move)
    grade = difficulty(keys[0].plies, len(keys))
    solution = spell_line(history.position, line)
    return Exercise(
        builder.turns,
        solution,
        themes(history, search, line),
        game.tags.get("Difficulty", str(grade)),
    )


class _Builder:
    """The history follows the search, to say where pieces land."""

    def __init__(self, history: History, search: Search) -> None:
        self.history = history
        self.search = search
        self.turns: list[list[Option]] = []
        self._known: dict[tuple[object, ...], int] = {}

    def _steps(self, moves: list[int]) -> list[Step]:
        steps = []
        for move in moves:
            x, y = (0, 0) if move == PASS else self.history.spot(cell_of(move))
            steps.append((spell(self.history.position, move), x, y))
            self.history.push(move)
        self.history.rewind(len(self.history.moves) - len(moves))
        return steps

    def defence(self, plies: int, key: int) -> None:
        holding = holds(self.search, plies)
        options = []
        for move in sorted(legal_moves(self.search), key=lambda move: move != key):
            line = [move] if move in holding else [move, *punishment(self.search, move, plies)]
            first, *replies = self._steps(line)
            options.append(Option(first, move in holding, replies, None, move not in holding))
        self.turns.append(options)

    def attack(self, plies: int, key: int | None = None) -> int:
        search = self.search
        position = (
            plies,
            key_of(search.position),
            *sorted((spot, *pile) for spot, pile in self.history.piles().items()),
        )
        if position not in self._known:
            if len(self.turns) == _MOST_TURNS:
                raise OutOfBudget(
                    f"the limit of {_MOST_TURNS:,} positions for one puzzle on a page"
                )
            self._known[position] = index = len(self.turns)
            self.turns.append([])
            moves = legal_moves(search)
            winning = sorted(
                Win(length(search, m, plies), m) for m in moves if search.keeps_win(m, plies)
            )
            winning.sort(key=lambda win: win.move != key)
            self.turns[index] = [self._right(win, plies) for win in winning]
            wrong = [move for move in moves if all(move != win.move for win in winning)]
            self.turns[index] += [self._wrong(move, plies) for move in wrong]
        return self._known[position]

    def _right(self, win: Win, plies: int) -> Option:
        search, history = self.search, self.history
        if win.plies == 1:
            return Option(self._steps([win.move])[0], True, [], None, True)
        turn = None
        with after(search, win.move):
            reply = best_defence(search, win.plies - 1).move
            first, answer = self._steps([win.move, reply])
            with after(search, reply):
                if search.position.state() == IN_PROGRESS:
                    history.push(win.move)
                    history.push(reply)
                    turn = self.attack(plies - 2)
                    history.rewind(len(history.moves) - 2)
        return Option(first, True, [answer], turn, turn is None)

    def _wrong(self, move: int, plies: int) -> Option:
        search = self.search
        line = [move]
        with after(search, move):
            ends = search.position.state() != IN_PROGRESS
            if plies > 1 and not ends:
                line.append(refutation(search, plies - 1))
        first, *replies = self._steps(line)
        return Option(first, False, replies, None, ends)
