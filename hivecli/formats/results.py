"""Results and endings, as records word them."""

from functools import lru_cache

from hivecli.diagnostics.edits import Span
from hivecli.diagnostics.values import Result, Termination
from hivecli.formats.record import (
    AGREEMENT,
    BLACK_WON,
    DRAWN,
    ON_TIME,
    REPETITION,
    RESIGNATION,
    SURROUND,
    UNFINISHED,
    WHITE_WON,
    Record,
)
from hivecli.formats.syntax.parser import grammar

RESULT_WORDS = {WHITE_WON: "WhiteWins", BLACK_WON: "BlackWins", DRAWN: "Draw"}
RESULTS: tuple[Result, ...] = (WHITE_WON, BLACK_WON, DRAWN)
TERMINATIONS: tuple[Termination, ...] = (RESIGNATION, AGREEMENT, ON_TIME, REPETITION, SURROUND)

# The terminal of text.lark that has the words for each result.
_TERMINALS = {
    WHITE_WON: "<WHITE_WINS>|white",
    BLACK_WON: "<BLACK_WINS>|black",
    DRAWN: "<DRAWN>",
    UNFINISHED: "<UNFINISHED>",
    "": r"[*?]",
}
# hivegame.com's words for how a game ended.
CONCLUSIONS = {
    "Board": SURROUND,
    "Resigned": RESIGNATION,
    "Timeout": ON_TIME,
    "Draw": AGREEMENT,
    "Repetition": REPETITION,
    "Committee": "committee",
    "Forfeit": "forfeit",
    "Unknown": "",
}


def board_result(state: int) -> str:
    return ("", BLACK_WON, WHITE_WON, DRAWN)[state]


@lru_cache(maxsize=64)
def parse_result(text: str) -> str | None:
    """The result that a word or score gives: empty for none, and None if it is not understood."""
    word = text.lower().replace(" ", "").replace(".", "")
    if word.startswith("finished(") and word.endswith(")"):  # as hivegame.com exports it
        word = word.removeprefix("finished(")[:-1]
    pattern = grammar("text").pattern
    return next((r for r, words in _TERMINALS.items() if pattern(words).fullmatch(word)), None)


def is_a_score(text: str) -> bool:
    """`0-1` and `BlackWins` can only be results. `Black` and `Draw` might be something else."""
    is_a_word = text.isalpha() and not text.lower().endswith(("wins", "won"))
    return not is_a_word and bool(parse_result(text))


def says_unknown(text: str) -> bool:
    """Whether a Result tag says, in some program's words, that there is none."""
    return bool(grammar("text").pattern("<UNKNOWN>|none|-|adjudicated").fullmatch(text.lower()))


def conclude(record: Record, conclusion: str, span: Span) -> None:
    """Take one of hivegame.com's CONCLUSIONS."""
    how = CONCLUSIONS[conclusion]
    if how in TERMINATIONS:
        record.termination, record.termination_span = how, span
    elif how:
        record.tags["Termination"] = how
