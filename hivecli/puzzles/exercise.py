"""A puzzle worked out for a book: each move that a solver may try, and the reply to it."""

from collections import Counter
from enum import StrEnum
from typing import NamedTuple

from hivecli.formats.notation import spell
from hivecli.game.model.node import Node
from hivecli.game.model.tree import GameTree
from hivecli.game.referee.resolve import thrown_by
from hivecli.game.referee.stuck import why_stuck
from hivecli.puzzles.solution_tree import after
from hivecli.puzzles.themes import difficulty, themes
from hivecli.puzzles.verify import punishment, refutation
from hivecli.rules.history import History
from hivecli.rules.moves import in_hand_order
from hivecli.rules.pieces import PIECE_NAMES, kind_of
from hivecli.rules.position import DRAW, IN_PROGRESS, PASS, cell_of, piece_of
from hivecli.search.budget import Budget, OutOfBudget
from hivecli.search.prover import Search
from hivecli.search.solve import Win, best_defence, holds, legal_moves, length, main_line, wins
from hivecli.search.table import key_of

_CHEAP_PLIES = 3  # within which a win, for either side, is always found
# A slower win lies deeper than the puzzle's own proof, so the search for one is limited. The limits
# are in nodes, so that the same puzzles always give the same book.
_SLOWER_PLIES = 2
_NODES_A_MOVE = 30_000
_NODES_A_DEPTH = 200_000  # in one puzzle
_MOST_TURNS = 3000


class Outcome(StrEnum):
    RIGHT = "right"
    LOSS = "loss"
    DRAW = "draw"  # by surrounding both queens
    REPETITION = "repetition"
    SLOWER = "slower"
    NO_WIN = "no-win"


class _Sequel(NamedTuple):
    """What a move leads to.

    `replies` end the game in a loss or a draw, and are otherwise the best defence.

    `plies` is the length of the win that follows: the solver's, or in a loss the other side's. With
    `NO_WIN` it is the plies within which the solver is proved to have none.
    """

    outcome: Outcome
    plies: int
    replies: list[int]


class _Refuter:
    """Finds the best reply to a wrong move, in the positions of one puzzle."""

    def __init__(self, start: History, goal: int) -> None:
        self._search = Search(start, goal + _SLOWER_PLIES, Budget())
        self._nodes_by_depth: Counter[int] = Counter()

    def sequel(self, history: History, move: int, plies: int) -> _Sequel:
        """Find what follows a move that does not win within `plies`."""
        self._search.restart(history, Budget())
        with after(self._search, move):
            ending = self._ending()
        if ending:
            return ending
        most = plies + _SLOWER_PLIES
        if most <= _CHEAP_PLIES:
            return self._within(history, move, most, Budget())
        if self._nodes_by_depth[most] < _NODES_A_DEPTH:
            try:
                return self._within(history, move, most, Budget(nodes=_NODES_A_MOVE))
            except OutOfBudget:
                pass
            finally:
                self._nodes_by_depth[most] += self._search.nodes
        return self._within(history, move, plies, Budget())

    def _ending(self) -> _Sequel | None:
        """Find a win for the side to move, or else a draw on the spot."""
        search = self._search
        if search.state() != IN_PROGRESS:
            return _Sequel(self._draw() or Outcome.LOSS, 0, [])
        replies = legal_moves(search)
        for plies in range(1, _CHEAP_PLIES + 1):
            if search.has_win(plies):
                reply = next(reply for reply in replies if search.keeps_win(reply, plies))
                return _Sequel(Outcome.LOSS, plies, main_line(search, Win(plies, reply)))
        for reply in replies:
            with after(search, reply):
                draw = self._draw()
            if draw:
                return _Sequel(draw, 1, [reply])
        return None

    def _draw(self) -> Outcome | None:
        """The kind of draw that the last move made, if it made one."""
        if self._search.has_repeated():
            return Outcome.REPETITION
        return Outcome.DRAW if self._search.state() == DRAW else None

    def _within(self, history: History, move: int, plies: int, budget: Budget) -> _Sequel:
        search = self._search
        search.restart(history, budget)
        if search.keeps_win(move, plies):
            slower = length(search, move, plies)
            with after(search, move):
                return _Sequel(Outcome.SLOWER, slower, [best_defence(search, slower - 1).move])
        with after(search, move):
            return _Sequel(Outcome.NO_WIN, plies, [refutation(search, plies - 1)])


class Step(NamedTuple):
    """A move, and where its piece lands."""

    text: str
    x: int
    y: int
    throwers: tuple[str, ...]


class Option(NamedTuple):
    """One of the solver's legal moves. `_Sequel` says what its outcome and plies mean.

    A slower win's plies count from the start of the puzzle, as its goal does.
    """

    move: Step
    outcome: Outcome
    plies: int
    replies: list[Step]
    turn: int | None = None  # the index of the solver's next turn, if the puzzle goes on


class Turn(NamedTuple):
    options: list[Option]  # the one to hint at comes first
    stuck: dict[str, str]  # for a piece that has no option, why


class Exercise(NamedTuple):
    """A puzzle as the turns that a solver may meet, starting with the first.

    `line` is a solution, which follows the author's while that lasts. A defence's `threat` is how
    the other side would win if the solver could pass.
    """

    turns: list[Turn]
    line: list[int]
    themes: list[str]
    difficulty: str
    threat: list[int]

    @property
    def keys(self) -> list[Option]:
        """Every first move that solves the puzzle."""
        return [option for option in self.turns[0].options if option.outcome == Outcome.RIGHT]


def exercise(game: GameTree, budget: Budget) -> Exercise:
    """Work out a puzzle whose claim is true. Raises OutOfBudget."""
    goal, history = game.goal or 0, game.end.history()
    search = Search(history, goal, budget)
    stated = [node.packed for node in game.solution_line()]
    builder = _TurnBuilder(history, search)
    if game.defends:
        holding = holds(search, goal)
        builder.defence(goal, holding, game.end)
        threat = punishment(search, PASS, goal) if search.keeps_win(PASS, goal + 1) else []
        grade = game.tags.get("Difficulty", "")
        return Exercise(builder.turns, stated or holding[:1], [], grade, threat)
    keys = wins(search, goal)
    stated_key = [in_hand_order(history.position, move) for move in stated[:1]]
    line = main_line(search, next((win for win in keys if [win.move] == stated_key), keys[0]))
    builder.attack(goal, game.end)
    grade = game.tags.get("Difficulty", str(difficulty(keys[0].plies, len(keys))))
    solution = stated + _rest_of_the_win(search, stated, goal) if stated else line
    found = themes(history, search, line)
    builder.add_misses(_Refuter(history, goal))
    return Exercise(builder.turns, solution, found, grade, [])


def _rest_of_the_win(search: Search, played: list[int], plies: int) -> list[int]:
    """What follows the moves of a solution that stops before the queen is surrounded."""
    if search.state() != IN_PROGRESS:
        return []
    if played:
        with after(search, played[0]):
            return _rest_of_the_win(search, played[1:], plies - 1)
    if search.position.side == search.attacker:
        return main_line(search, wins(search, plies)[0])
    reply = best_defence(search, plies).move
    return [reply, *_rest_of_the_win(search, [reply], plies)]


class _Misses(NamedTuple):
    """The moves that do not win within `plies`, after the moves of `path`."""

    options: list[Option]  # the list that they are to join
    path: list[int]
    plies: int
    moves: list[int]


class _TurnBuilder:
    """Builds the turns of an exercise. Its history follows the search, to say where pieces land.

    A `written` node is the place in the author's solution, for as long as play follows that.
    """

    def __init__(self, history: History, search: Search) -> None:
        self.history = history
        self.search = search
        self.turns: list[Turn] = []
        self._turn_indexes: dict[tuple[object, ...], int] = {}
        self._misses: list[_Misses] = []

    def defence(self, plies: int, holding: list[int], written: Node) -> None:
        stated = self._stated(written)
        options = [
            self._option(move, _Sequel(Outcome.RIGHT, plies, []))
            for move in sorted(holding, key=lambda move: move not in list(stated)[:1])
        ]
        for move in legal_moves(self.search):
            if move not in holding:
                line = punishment(self.search, move, plies)
                options.append(self._option(move, _Sequel(Outcome.LOSS, len(line), line)))
        self.turns.append(self._turn(options))

    def attack(self, plies: int, written: Node | None) -> int:
        """Add the solver's turn in this position, unless it is known, and return its index."""
        piles = sorted((spot, *pile) for spot, pile in self.history.piles().items())
        drawn = frozenset(self.history.repeated())
        position = (plies, written, key_of(self.search.position), drawn, *piles)
        if position not in self._turn_indexes:
            if len(self.turns) == _MOST_TURNS:
                raise OutOfBudget(
                    f"the limit of {_MOST_TURNS:,} positions for one puzzle on a page"
                )
            self._turn_indexes[position] = index = len(self.turns)
            self.turns.append(Turn([], {}))  # keeps its place ahead of the turns that follow
            self.turns[index] = self._turn(self._attacks(plies, written))
        return self._turn_indexes[position]

    def _attacks(self, plies: int, written: Node | None) -> list[Option]:
        search, stated = self.search, self._stated(written)
        moves = legal_moves(search)
        winning = sorted(
            Win(length(search, move, plies), move)
            for move in moves
            if search.keeps_win(move, plies)
        )
        winning.sort(key=lambda win: win.move not in list(stated)[:1])
        wrong = [move for move in moves if all(move != win.move for win in winning)]
        options: list[Option] = []
        self._misses.append(_Misses(options, list(self.history.moves), plies, wrong))
        options += [self._right(win, plies, stated.get(win.move)) for win in winning]
        return options

    def add_misses(self, refuter: _Refuter) -> None:
        """Add the wrong moves to every turn. Do it last, or it would use up the puzzle's time."""
        history, start = self.history, len(self.history.moves)
        for options, path, plies, moves in self._misses:
            for move in path[start:]:
                history.push(move)
            for move in moves:
                sequel = refuter.sequel(history, move, plies)
                if sequel.outcome == Outcome.SLOWER:
                    sequel = sequel._replace(plies=len(path) - start + sequel.plies)
                options.append(self._option(move, sequel))
            history.rewind(start)

    def _stated(self, written: Node | None) -> dict[int, Node]:
        """The author's legal moves here. One who skips a number may name a piece not in hand."""
        children, legal = written.children if written else [], legal_moves(self.search)
        moves = {in_hand_order(self.search.position, node.packed): node for node in children}
        return {move: node for move, node in moves.items() if move in legal}

    def _right(self, win: Win, plies: int, written: Node | None) -> Option:
        search, history = self.search, self.history
        if win.plies == 1:
            return self._option(win.move, _Sequel(Outcome.RIGHT, 1, []))
        turn = None
        with after(search, win.move):
            stated = self._stated(written)
            reply = self._defence(win.plies - 1, list(stated))
            with after(search, reply):
                if search.state() == IN_PROGRESS:
                    history.push(win.move)
                    history.push(reply)
                    turn = self.attack(plies - 2, stated.get(reply))
                    history.rewind(len(history.moves) - 2)
        return self._option(win.move, _Sequel(Outcome.RIGHT, win.plies, [reply]), turn)

    def _defence(self, plies: int, stated: list[int]) -> int:
        """Choose the defender's reply: the author's, unless another holds out longer."""
        best = best_defence(self.search, plies)
        as_good = (move for move in stated if length(self.search, move, plies) == best.plies)
        return next(as_good, best.move)

    def _option(self, move: int, sequel: _Sequel, turn: int | None = None) -> Option:
        history, steps = self.history, []
        for step in (move, *sequel.replies):
            x, y = (0, 0) if step == PASS else history.spot(cell_of(step))
            throwers = tuple(PIECE_NAMES[piece] for piece in thrown_by(history.position, step))
            steps.append(Step(spell(history.position, step), x, y, throwers))
            history.push(step)
        history.rewind(len(history.moves) - len(steps))
        return Option(steps[0], sequel.outcome, sequel.plies, steps[1:], turn)

    def _turn(self, options: list[Option]) -> Turn:
        """Make a turn, with a reason for each piece that can be picked and cannot move.

        A reader can pick the top of each pile, and the first of each bug in hand.
        """
        history = self.history
        firsts = {kind_of(piece): piece for piece in reversed(history.hand(history.position.side))}
        movable = {piece_of(move) for move in legal_moves(self.search) if move != PASS}
        stuck = {*(pile[-1] for pile in history.piles().values()), *firsts.values()} - movable
        reasons = {PIECE_NAMES[piece]: why_stuck(history, piece) for piece in sorted(stuck)}
        return Turn(options, {name: why for name, why in reasons.items() if why})
