"""Results and endings, as records word them."""

import re
from collections.abc import Mapping
from functools import lru_cache

from hivecli.diagnostics.codes import Result, Termination
from hivecli.diagnostics.findings import Span
from hivecli.diagnostics.words import folded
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

# What in text.lark gives each result. In a tag, a side alone is the winner.
_RESULTS = {
    WHITE_WON: "<white_wins>|<WHITE_SIDE>|<black_resigns>",
    BLACK_WON: "<black_wins>|<BLACK_SIDE>|<white_resigns>",
    DRAWN: "<drawn>",
    UNFINISHED: "<UNFINISHED>",
    "": r"[*?]",
}
# And those that give each ending, as they follow a result.
_ENDINGS = {
    ON_TIME: "<on_time>",
    RESIGNATION: "<by_resignation>|<mover_resigns>",
    AGREEMENT: "<by_agreement>",
    REPETITION: "<by_repetition>",
}
_RESIGNATION = "<white_resigns>|<black_resigns>"
_AFTER_A_NAME = "<WINS>|<LOSES>| <RESIGN>"
# Words of defeat or denial. Whoever is named beside one may well be the loser.
DEFEAT = (
    r"(?i)\b(?:los(?:t|e[sr]?|s|ing)|not?|never|left|gave|gives|out|mated|auf|op)\b|n['\u2019]t\b"
    r"|\b(?:resign|forfeit|abandon|quit|conced|surrender|surround|defeat|beaten|disqualif|withdr"
    r"|disconnect|flag|timeout|fail|verl[oi]|aufge|opgege|perd|pierd|rind|проигр|сдал)"
)
# What text.lark takes for the name of each side's player.
_COVERS = {"White": "\ufdd3", "Black": "\ufdd4"}
_LONGEST_NAME = 100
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
    word = text.lower().replace(" ", "").strip(".")
    if word.startswith("finished(") and word.endswith(")"):  # as hivegame.com exports it
        word = word.removeprefix("finished(")[:-1]
    for result, words in _RESULTS.items():
        fits = grammar("text").pattern(words).fullmatch
        if fits(word) or fits(text):
            return result
    return None


def parse_termination(text: str) -> str:
    """The ending that words such as `time`, `time forfeit` or `resigned` name, or else nothing."""
    if text.lower() in TERMINATIONS:
        return text.lower()
    pattern = grammar("text").pattern
    named = (how for how, words in _ENDINGS.items() if pattern(words).fullmatch(" " + text, 1))
    return next(named, "")


def parse_outcome(text: str, tags: Mapping[str, str]) -> tuple[str | None, str]:
    """The result and the ending in a tag's value, such as `1-0`, `Ann` or `Ann won on time`.

    The result is as `parse_result` gives it. `tags` has the players' names.
    """
    if parse_result(text) is None:
        text = with_sides(text, tags, rf"\.?$|{_AFTER_A_NAME}")
    score, _, rest = text.partition(" (")
    if rest and is_a_score(score) and parse_result(score) == parse_result("(" + rest):
        text = rest.rstrip(").")  # `1-0 (Black resigned)`
    for how, words in _ENDINGS.items() if " " in text else ():
        if ending := grammar("text").pattern(f"(?:{words})$").search(text):
            head = text[: ending.start()].strip()
            # `White on time` names the winner, but `White timeout` may name either side.
            is_plain = head.title() not in _COVERS or ending[0].startswith(("by ", "on "))
            result = parse_result(text) or (parse_result(head) if is_plain else None)
            return result or None, how if result else ""
    resigns = " " in text and grammar("text").pattern(_RESIGNATION).fullmatch(text)
    return parse_result(text), RESIGNATION if resigns else ""


def with_sides(text: str, tags: Mapping[str, str], before: str = _AFTER_A_NAME) -> str:
    """The text with a player's name covered by that side's character, as in `Ann wins`.

    It is as long as it was. A name that both players have, or that is a colour, stands for nobody.
    """
    white, black = (tags.get(side, "").strip() for side in _COVERS)
    if white.lower() == black.lower():
        return text
    follows = grammar("text").pattern(before).match
    for name, cover in sorted(zip((white, black), _COVERS.values(), strict=True), key=_longest):
        if 0 < len(name) <= _LONGEST_NAME and name.title() not in _COVERS:
            for word in re.finditer(r"(?<![^\s(])\S", text):  # each place where a name may start
                start, end = word.start(), word.start() + len(name)
                if text[start:end].lower() == name.lower() and follows(text, end):
                    text = text[:start] + cover * len(name) + text[end:]
    return text


def _names_a_side(words: str, tags: Mapping[str, str]) -> bool:
    """Whether some words hold a colour, or any part of a player's name."""
    players = " ".join(f"{side} {tags.get(side, '')}" for side in _COVERS)
    names = set(re.findall(r"\w{2,}", folded(players)))
    return not names.isdisjoint(re.findall(r"\w+", folded(words)))


def starts_with_a_result(words: str, tags: Mapping[str, str]) -> bool:
    """Whether words start with a result: `Draw agreed at 10pm`, not `White wins a tempo`."""
    endings = "|".join(_ENDINGS.values())
    result = rf"<score>(?:!*$|,? (?:{endings}))"
    pattern = grammar("text").pattern(f"{result}|{_RESIGNATION}|<mover_resigns>$")
    return pattern.match(with_sides(words[: 2 * _LONGEST_NAME], tags)) is not None


def may_tell_a_result(words: str, tags: Mapping[str, str]) -> bool:
    """Whether a note under a game names a side or a player, or starts with a result."""
    return _names_a_side(words, tags) or starts_with_a_result(words, tags)


def _longest(player: tuple[str, str]) -> int:
    """A sort key that puts the longer name first: `Mary Ann` before `Ann`."""
    return -len(player[0])


def is_a_score(text: str) -> bool:
    """Whether a text can only be a result: `0-1` or `BlackWins`, but not `Black` or `Draw`."""
    is_a_word = text.isalpha() and not grammar("text").pattern("<WINS>$").search(text)
    return not is_a_word and bool(parse_result(text))


def says_unknown(text: str) -> bool:
    """Whether a Result tag says, in some program's words, that there is none."""
    return bool(grammar("text").pattern("<no_result>|<UNKNOWN_IN_A_TAG>").fullmatch(text))


def conclude(record: Record, conclusion: str, span: Span) -> None:
    """Give a record the ending that one of hivegame.com's CONCLUSIONS names."""
    how = CONCLUSIONS[conclusion]
    if how in TERMINATIONS:
        record.termination, record.termination_span = how, span
    elif how:
        record.tags["Termination"] = how
