"""The closed sets of words in results and options. Each value is the string that JSON prints."""

from typing import Literal

Status = Literal["valid", "invalid", "unsupported"]
Severity = Literal["error", "notice"]
Side = Literal["white", "black"]
Result = Literal["white", "black", "draw"]
Termination = Literal["resignation", "agreement", "time", "repetition", "surround"]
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
