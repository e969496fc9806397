"""Names that are nearly those of a goal, a solution, a result or a game type.

Such a name must not pass for some other tag, because its value would then go unchecked.
"""

from functools import lru_cache

from hivecli.diagnostics.codes import NOTICE
from hivecli.diagnostics.edits import Span
from hivecli.diagnostics.findings import Finding

CLAIM_TAGS = ("WinIn", "WinInPlies", "DefendIn", "Solution")
_OTHER_TAGS = ("Result", "GameType", "Position", "Setup", "Termination")

# What other programs and people call the same things.
_SYNONYMS = {
    "WinIn": "matein mate win goal stipulation surroundin winwithin wininmoves movestowin "
    "whitewinsin blackwinsin whitetowinin blacktowinin",
    "WinInPlies": "plies mateinplies pliestowin",
    "DefendIn": "defend defence defense holdin survivein",
    "Solution": "answer key keymove bestmove winningmove sol soln solutions puzzle",
    "Result": "winner outcome score",
    "GameType": "expansions",
    "Position": "hop fen",
}
_MEANT = {name.lower(): name for name in (*CLAIM_TAGS, *_OTHER_TAGS)}
_MEANT |= {word: name for name, words in _SYNONYMS.items() for word in words.split()}
# Real words that lie a slip or two from one of those.
_UNRELATED = ("resulttext", "resolution", "evolution", "rate", "date", "make", "game", "gamename")


def slips_between(a: str, b: str) -> int:
    """How many letters must be added, dropped, changed or swapped to turn one into the other."""
    rows = [list(range(len(b) + 1))]
    for i, x in enumerate(a, 1):
        row = [i]
        for j, y in enumerate(b, 1):
            best = min(row[-1] + 1, rows[-1][j] + 1, rows[-1][j - 1] + (x != y))
            if i > 1 and j > 1 and x == b[j - 2] and y == a[i - 2]:
                best = min(best, rows[-2][j - 2] + 1)
            row.append(best)
        rows.append(row)
    return rows[-1][-1]


def is_near(word: str, meant: str) -> bool:
    allowed = 2 if len(meant) > 7 else 1 if len(meant) > 4 else 0
    return abs(len(word) - len(meant)) <= allowed and slips_between(word, meant) <= allowed


@lru_cache(maxsize=1024)
def tag_meant(name: str) -> str:
    """The tag that a name was probably meant for, or an empty string."""
    word = "".join(filter(str.isalnum, name[:40].lower()))
    if word in _MEANT or word in _UNRELATED:
        return _MEANT.get(word, "")
    letters = set(word)
    for other, meant in _MEANT.items():
        if len(letters.difference(other)) <= 2 and is_near(word, other):
            return meant
    return ""


def near_miss(meant: str, message: str, span: Span) -> Finding:
    """A claim that goes unread has a code of its own, because it must fail `verify`."""
    return Finding(NOTICE, "unread-claim" if meant in CLAIM_TAGS else "near-miss", message, span)


def unread(message: str, span: Span) -> Finding:
    return Finding(NOTICE, "unread", message, span)
