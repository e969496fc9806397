"""How far one spelling is from another."""

from collections.abc import Sequence


def slips_between(a: str, b: Sequence[str]) -> int:
    """How many letters must be added, dropped, changed or swapped to turn one into the other.

    An item of `b` may offer several letters, as in ["wb", "Q"].
    """
    rows = [list(range(len(b) + 1))]
    for i, x in enumerate(a, 1):
        row = [i]
        for j, y in enumerate(b, 1):
            best = min(row[-1] + 1, rows[-1][j] + 1, rows[-1][j - 1] + (x not in y))
            if i > 1 and j > 1 and x in b[j - 2] and a[i - 2] in y:
                best = min(best, rows[-2][j - 2] + 1)
            row.append(best)
        rows.append(row)
    return rows[-1][-1]


def is_near(word: str, meant: str) -> bool:
    allowed = 2 if len(meant) > 7 else 1 if len(meant) > 4 else 0
    return abs(len(word) - len(meant)) <= allowed and slips_between(word, meant) <= allowed
