"""Counts over a collection: results, lengths, endings, openings and players."""

from collections import Counter, defaultdict
from typing import Any, NamedTuple
from unicodedata import normalize

from hivecli.diagnostics.words import folded, goal_text
from hivecli.formats.notation import spell
from hivecli.formats.record import BLACK_WON, COLOURS, DRAWN, WHITE_WON
from hivecli.game.model.identity import course
from hivecli.game.model.tree import GameTree
from hivecli.rules.grid import cell_at
from hivecli.rules.moves import in_hand_order
from hivecli.rules.pieces import GAME_TYPE_NAMES, NO_PIECE
from hivecli.rules.position import PASS, make_move
from hivecli.rules.symmetry import transform

UNKNOWN = "unknown"
_BAND = 20  # plies


class Facts(NamedTuple):
    game_type: int
    result: str
    ending: str
    plies: int
    opening: str
    white: str
    black: str
    goal: str
    difficulty: str
    themes: list[str]


def facts(game: GameTree, opening_plies: int) -> Facts:
    return Facts(
        game.history.setup.game_type,
        game.result or UNKNOWN,
        game.termination or ("unstated" if game.result else "unfinished"),
        len(game.history.moves),
        opening(game, opening_plies),
        normalize("NFC", game.tags.get("White", "")),
        normalize("NFC", game.tags.get("Black", "")),
        goal_text(game.goal, game.defends) if game.goal else "",
        game.tags.get("Difficulty", ""),
        [theme.strip() for theme in game.tags.get("Themes", "").split(",") if theme.strip()],
    )


def opening(game: GameTree, plies: int) -> str:
    """The first plies, spelled the same however they are turned or numbered."""
    if game.has_setup or len(game.history.moves) < plies:
        return ""
    steps = course(game, plies)
    symmetry, board = steps.canonical_symmetry(), steps.start.position
    texts = []
    for piece, x, y, placed, dx, dy in steps.steps:
        move = PASS
        if piece != NO_PIECE:
            cell = cell_at(*transform(x, y, symmetry))
            if placed:
                # Any like piece that is still in hand, since earlier ones have been renumbered.
                while not board.in_hand(piece):
                    piece += 1
            else:
                piece = board.top(cell_at(*transform(x - dx, y - dy, symmetry)))
            move = in_hand_order(board, make_move(piece, cell))
        texts.append(spell(board, move))
        board.push(move)
    return ";".join(texts)


Row = dict[str, Any]


def score_row(name: str, counts: Counter[str], won: str = WHITE_WON, lost: str = BLACK_WON) -> Row:
    """A row of a table, with its counts and its score.

    The score is of the games with a known result, a draw counting as a half.
    """
    decided = counts.total() - counts[UNKNOWN]
    score = round((counts[won] + counts[DRAWN] / 2) / decided, 3) if decided else None
    columns = {column: counts[column] for column in (won, lost, DRAWN, UNKNOWN)}
    return {"name": name, "games": counts.total(), **columns, "score": score}


def _own_result(result: str, colour: str) -> str:
    return result if result in (DRAWN, UNKNOWN) else "won" if result == colour else "lost"


class Statistics:
    """Sums up games into the tables of `hive stats`.

    With a `player`, each row also has that player's wins and losses, and their score.
    """

    def __init__(self, player: str | None = None) -> None:
        self._player = player
        self._lengths: Counter[int] = Counter()
        self._all: Counter[str] = Counter()
        self._by: defaultdict[str, defaultdict[Any, Counter[str]]] = defaultdict(
            lambda: defaultdict(Counter)
        )

    def add(self, game: Facts) -> None:
        by, result = self._by, game.result
        if self._player is not None and result in COLOURS:
            winner = game.white if result == WHITE_WON else game.black
            result += " won" if folded(winner) == folded(self._player) else " lost"
        self._all[result] += 1
        self._lengths[game.plies] += 1
        by["game_types"][game.game_type][result] += 1
        by["lengths"][game.plies // _BAND * _BAND][result] += 1
        by["endings"][game.ending][result] += 1
        if game.opening:
            by["openings"][game.opening][result] += 1
        for table, names in (
            ("goals", [game.goal]),
            ("difficulties", [game.difficulty]),
            ("themes", game.themes),
        ):
            for name in filter(None, names):
                by[table][name][result] += 1
        for name, colour in ((game.white, WHITE_WON), (game.black, BLACK_WON)):
            if name:
                by["players"][name][_own_result(game.result, colour)] += 1

    def _row(self, name: str, counts: Counter[str]) -> Row:
        """One row of a table.

        For a player, the counts are of ``white won``, ``white lost`` and so on: the winning colour,
        and what that was for the player.
        """
        if self._player is None:
            return score_row(name, counts)
        by_colour: Counter[str] = Counter()
        for_the_player: Counter[str] = Counter()
        for outcome, games in counts.items():
            by_colour[outcome.split()[0]] += games
            for_the_player[outcome.split()[-1]] += games
        colours = {colour: by_colour[colour] for colour in COLOURS}
        own = score_row(name, for_the_player, "won", "lost")
        return {"name": name, "games": own["games"], **colours} | own

    def _commonest(self, table: str, most: int | None) -> list[tuple[str, Counter[str]]]:
        return sorted(self._by[table].items(), key=lambda row: (-row[1].total(), row[0]))[:most]

    def _nth_length(self, index: int) -> int:
        for plies, games in sorted(self._lengths.items()):
            index -= games
            if index < 0:
                return plies
        raise IndexError(index)

    def _plies(self) -> dict[str, float] | None:
        games = self._lengths.total()
        if not games:
            return None
        return {
            "min": min(self._lengths),
            "median": (self._nth_length((games - 1) // 2) + self._nth_length(games // 2)) / 2,
            "mean": round(sum(plies * n for plies, n in self._lengths.items()) / games, 1),
            "max": max(self._lengths),
        }

    def as_dict(self, most: int | None) -> dict[str, Any]:
        """The tables, as JSON has them.

        `most` limits the rows of openings and of players.
        """
        types, lengths = sorted(self._by["game_types"].items()), sorted(self._by["lengths"].items())
        whose = {} if self._player is None else {"player": self._player}
        return whose | {
            "games": self._all.total(),
            "plies": self._plies(),
            "results": self._row("all", self._all),
            "game_types": [self._row(GAME_TYPE_NAMES[key], counts) for key, counts in types],
            "lengths": [
                self._row(f"{key} to {key + _BAND - 1}", counts) for key, counts in lengths
            ],
            "endings": [self._row(*row) for row in self._commonest("endings", None)],
            "openings": [self._row(*row) for row in self._commonest("openings", most)],
            "players": [score_row(*row, "won", "lost") for row in self._commonest("players", most)],
            "goals": [self._row(*row) for row in sorted(self._by["goals"].items())],
            "difficulties": [self._row(*row) for row in sorted(self._by["difficulties"].items())],
            "themes": [self._row(*row) for row in self._commonest("themes", None)],
        }
