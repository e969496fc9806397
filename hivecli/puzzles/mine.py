"""Finds puzzles in played games."""

from collections.abc import Iterator

from hivecli.formats.notation import spell
from hivecli.formats.record import Record
from hivecli.game.tree import Line, Replay
from hivecli.rules.history import History
from hivecli.rules.position import IN_PROGRESS
from hivecli.search.budget import Budget, OutOfBudget
from hivecli.search.prover import Search
from hivecli.search.solve import main_line, only_win

_CREDITS = ("White", "Black", "Date", "DateText", "Event", "Site", "Round", "GameName", "Position")


class Miner:
    """Looks at every position of one game for a win of `fewest` to `most` plies."""

    def __init__(self, fewest: int, most: int, seconds: float, nodes: int) -> None:
        self.fewest, self.most = fewest, most
        self.seconds, self.nodes = seconds, nodes
        self.undecided = 0

    def puzzles(self, game: Replay, source: str, last: int | None = None) -> Iterator[Replay]:
        """`last` limits the search to that many plies from the end."""
        moves = game.line.moves
        start = max(len(moves) - last, 0) if last else 0
        history = game.history_at(start)
        for ply in range(start, len(moves) + 1):
            if solution := self._solution(history):
                yield _puzzle(game, history.copy(), solution, source)
            if ply < len(moves):
                history.push(moves[ply])

    def _solution(self, history: History) -> list[int]:
        if history.state() != IN_PROGRESS:
            return []
        search = Search(history.position, self.most, Budget(self.seconds, self.nodes))
        try:
            win = only_win(search, self.fewest, self.most)
            return main_line(search, win) if win else []
        except OutOfBudget:
            self.undecided += 1
            return []


def _puzzle(game: Replay, history: History, solution: list[int], source: str) -> Replay:
    record = Record()
    record.setup = game.record.setup
    record.goal = len(solution)
    record.tags = {name: game.record.tags[name] for name in _CREDITS if name in game.record.tags}
    record.tags["Source"] = source
    played = game.line.moves[len(history.moves) :][:1]
    if played and played[0] != solution[0]:
        record.tags["MissedWith"] = spell(history.position, played[0])
    puzzle = Replay(record, history)
    puzzle.line, puzzle.solution = Line.of(history.moves), Line.of(solution)
    puzzle.complete = True
    return puzzle
