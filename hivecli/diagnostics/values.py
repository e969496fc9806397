"""The closed sets of words in results and options. Each value is the string that JSON prints."""

from typing import Literal, TypeVar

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
