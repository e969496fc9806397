"""Results and endings, as records word them."""

from hivecli.diagnostics.edits import Span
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
    StatedResult,
)

RESULT_WORDS = {WHITE_WON: "WhiteWins", BLACK_WON: "BlackWins", DRAWN: "Draw"}
TERMINATIONS = (RESIGNATION, AGREEMENT, ON_TIME, REPETITION, SURROUND)

_SPELLINGS = {
    WHITE_WON: "whitewins whitewon white 1-0 finished(1-0)",
    BLACK_WON: "blackwins blackwon black 0-1 finished(0-1)",
    DRAWN: "draw drawn 1/2-1/2 finished(1/2-1/2)",
    UNFINISHED: "inprogress notstarted",
    "": "* ?",
}
_RESULTS = {word: result for result, words in _SPELLINGS.items() for word in words.split()}
_PLAIN = str.maketrans({" ": "", ".": "", ":": "-", "\u2013": "-", "\u2014": "-", "\u00bd": "1/2"})
_ENDINGS = {
    "time": ON_TIME,
    "resign": RESIGNATION,
    "accept": AGREEMENT,
    "agree": AGREEMENT,
    "repetition": REPETITION,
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


def parse_result(text: str) -> str | None:
    """The result that a word or score gives: empty for none, and None if it is not understood."""
    return _RESULTS.get(text.lower().translate(_PLAIN))


def says_unknown(text: str) -> bool:
    """Whether a Result tag says, in some program's words, that there is none."""
    return text.lower() in ("unknown", "unkown", "error parsing result", "none", "-", "adjudicated")


def state_result(record: Record, text: str, span: Span) -> None:
    """Take a result that follows the moves: a score, or words such as `Black resigns`."""
    text = text.lower()
    for word, termination in _ENDINGS.items():
        if word in text:
            record.termination, record.termination_span = termination, span
    result = parse_result(text)
    if result is None and "draw" in text:
        result = DRAWN
    elif result is None and text[:5] in (WHITE_WON, BLACK_WON):
        resigns = text[5:].lstrip().startswith("resign")
        result = WHITE_WON if (text[:5] == WHITE_WON) != resigns else BLACK_WON
    if result:
        record.results.append(StatedResult(result, span))
    elif text.startswith("resign"):
        record.mover_resigns = True


def conclude(record: Record, conclusion: str, span: Span) -> None:
    """Take one of hivegame.com's CONCLUSIONS."""
    how = CONCLUSIONS[conclusion]
    if how in TERMINATIONS:
        record.termination, record.termination_span = how, span
    elif how:
        record.tags["Termination"] = how
