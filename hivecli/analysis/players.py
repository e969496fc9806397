"""The marks of many games, summed up for each player."""

from collections import Counter, defaultdict

from hivecli.analysis.marks import BLUNDER, MISSED_WIN, ONLY_MOVE, SLOWER_WIN, Analysis

COLUMNS = ("games", "moves", MISSED_WIN, SLOWER_WIN, BLUNDER, ONLY_MOVE, "undecided")


class Players:
    def __init__(self) -> None:
        self.counts: defaultdict[str, Counter[str]] = defaultdict(Counter)

    def add(self, names: tuple[str, str], plies: int, analysis: Analysis) -> None:
        """`names` has the player who moved first, then the other."""
        for index, name in enumerate(names):
            counts = self.counts[name]
            counts["games"] += 1
            counts["moves"] += (plies + 1 - index) // 2
            counts.update(mark.counted_as for mark in analysis.marks if mark.ply % 2 != index)
            counts["undecided"] += sum(ply % 2 != index for ply in analysis.undecided)

    def rows(self) -> list[dict[str, str | int | None]]:
        ranked = sorted(self.counts.items(), key=lambda row: (-row[1]["games"], row[0]))
        return [
            {"player": name, **{column: counts[column] for column in COLUMNS}}
            for name, counts in ranked
        ]
