"""The closed sets of words: finding codes, and the values in results and options.

Each value is the string that JSON has. Programs depend on them, so none is renamed or reused.
"""

from typing import Final, Literal, TypeVar, get_args

Status = Literal["valid", "invalid", "unsupported"]
Severity = Literal["error", "notice"]
Side = Literal["white", "black"]
Result = Literal["white", "black", "draw"]
Termination = Literal["resignation", "agreement", "time", "repetition", "surround"]
State = Literal["NotStarted", "InProgress", "WhiteWins", "BlackWins", "Draw"]
Rules = Literal["standard", "tournament"]
Verdict = Literal[
    "undecided",
    "no-win",
    "no-defence",
    "wrong-solution",
    "shorter-win",
    "second-solution",
    "dual",
    "proved",
]

Word = TypeVar("Word", bound=str)


def member(text: str, words: tuple[Word, ...]) -> Word | None:
    """The text as one of a closed set of words, or None if it is none of them."""
    return words[words.index(text)] if text in words else None


ERROR: Final = "error"
NOTICE: Final = "notice"

_ERROR: tuple[Severity, ...] = (ERROR,)
_NOTICE: tuple[Severity, ...] = (NOTICE,)
_EITHER = _ERROR + _NOTICE

# Each code, and the severities that it can have. docs/rules.md says what they mean.
CODES: dict[str, tuple[Severity, ...]] = {
    # The file
    "missing": _ERROR,
    "unreadable": _ERROR,
    "no-game": _ERROR,
    "not-hive": _ERROR,
    "limit": _ERROR,
    "unsupported": _NOTICE,
    # The text
    "syntax": _ERROR,
    "ambiguous": _ERROR,
    "illegible": _ERROR,
    "encoding": _NOTICE,
    "unread": _NOTICE,
    "near-miss": _NOTICE,
    "numbering": _NOTICE,
    "unread-claim": _EITHER,
    # The moves
    "unknown-reference": _ERROR,
    "piece-not-in-game": _ERROR,
    "wrong-turn": _ERROR,
    "game-over": _ERROR,
    "illegal-pass": _ERROR,
    "queen-first": _ERROR,
    "queen-deadline": _ERROR,
    "move-before-queen": _ERROR,
    "placement": _ERROR,
    "occupied": _ERROR,
    "covered": _ERROR,
    "resting": _ERROR,
    "one-hive": _ERROR,
    "gate": _ERROR,
    "movement": _ERROR,
    "piece-order": _EITHER,
    "repetition": _NOTICE,
    # What the record says of the game
    "position": _ERROR,
    "header-mismatch": _NOTICE,
    "engine-mismatch": _NOTICE,
    "result-mismatch": _EITHER,
    # Puzzles
    "undecided": _ERROR,
    "no-win": _ERROR,
    "no-defence": _ERROR,
    "wrong-solution": _ERROR,
    "shorter-win": _EITHER,
    "second-solution": _EITHER,
    "dual": _EITHER,
    "no-goal": _NOTICE,
    "duplicate": _NOTICE,
    "overlap": _NOTICE,
    "stale-baseline": _NOTICE,
}

NOTICE_CODES = tuple(sorted(code for code, severities in CODES.items() if NOTICE in severities))
# A file with one of these holds no game at all.
NOT_A_GAME = ("missing", "unreadable", "no-game", "not-hive")
# After one of these the job cannot be called done.
FATAL = ("missing", "limit")
# The codes of a claim that fails.
VERDICTS: tuple[Verdict, ...] = tuple(word for word in get_args(Verdict) if word != "proved")
