r"""The tags that mean something, read the same way in every format.

Text stays text inside tags and comments. A backslash cannot escape a brace, because moves end in
one: ``{better is wQ bS1\}``. So a character that a format cannot hold is written as a numeric
reference, ``&#125;``.
"""

import re
from collections.abc import Callable, Mapping
from typing import Final

from hivecli.diagnostics import limits
from hivecli.diagnostics.codes import NOTICE
from hivecli.diagnostics.findings import Finding, ReadError, Span, header_error
from hivecli.diagnostics.words import quoted
from hivecli.formats.hop import read_hop
from hivecli.formats.record import (
    OTHER_ENDING,
    OTHER_TAG,
    UNFINISHED,
    Leftover,
    Record,
    StatedResult,
    WrittenMove,
    every_move,
)
from hivecli.formats.results import parse_outcome, parse_termination, says_unknown
from hivecli.formats.setup_tag import is_a_setup, read_setup
from hivecli.formats.syntax.plies import relocate
from hivecli.rules.pieces import GAME_TYPE_NAMES

# Other programs keep one comment a move, so several are joined with this between them.
COMMENT_BREAK: Final = "\u00b6"

# Control characters, and those that turn the direction of text, could steer a terminal. An
# ampersand needs escaping only where it would read as the start of a reference, and a line that
# starts like the marker of a merge would be taken for one.
_ALWAYS: Final = (
    r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufeff]"
    r"|[\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069]|&(?=#[0-9]{1,7};)"
    r"|<(?<=\n<)(?=<{6})|>(?<=\n>)(?=>{6})"
)

ROSTER = ("Date", "Event", "Site", "Round", "White", "Black")
START_TAGS = ("Position", "Setup")
WIN_IN, WIN_IN_PLIES, DEFEND_IN = GOAL_TAGS = ("WinIn", "WinInPlies", "DefendIn")
CLAIM_TAGS = (*GOAL_TAGS, "Solution")
# A game has one of each at most, and each is more than text to be kept.
DECISIVE = ("GameType", "Result", *START_TAGS, *CLAIM_TAGS)
SPELLINGS = {name.lower(): name for name in (*ROSTER, *DECISIVE, "Termination")}
WINNER: Final = "winner"  # in lower case, the other name for Result

_GAME_TYPES = {name.lower(): index for index, name in enumerate(GAME_TYPE_NAMES)}
_UNSUPPORTED_TYPES = ("ultimate", "hiveultimate", "hive-ultimate", "base+d", "base+mlpd")


def escape(text: str, also: str) -> str:
    """Escape control characters, and each single character that the pattern `also` matches."""
    return re.sub(f"{_ALWAYS}|{also}", lambda found: f"&#{ord(found[0])};", text)


def on_one_line(text: str) -> str:
    """Escape the value of a tag, so that it has no line break or control character."""
    return text if text.isprintable() and "&" not in text else escape(text, r"\n")


def unescape(text: str) -> str:
    return re.sub("&#([0-9]{1,7});", _character, text) if "&#" in text else text


def _character(found: re.Match[str]) -> str:
    code = int(found[1])
    return chr(code) if code <= 0x10FFFF else found[0]


def parse_game_type(text: str, span: Span) -> int:
    """Read a game type: Base+MLP, or as people type it: BaseP, Base MLP, Base+PLM, MLP."""
    name = text.lower().replace(" ", "")
    if name in _GAME_TYPES:
        return _GAME_TYPES[name]
    letters = name.removeprefix("base").removeprefix("+")
    if letters and sorted(letters) == sorted(set(letters) & set("mlp")):
        return _GAME_TYPES["base+" + "".join(letter for letter in "mlp" if letter in letters)]
    if name in _UNSUPPORTED_TYPES:
        raise header_error(f"the game type {text} is not supported", span, "unsupported")
    raise header_error(f"expected a game type such as Base or Base+MLP, but found `{text}`", span)


def is_tag_name(name: str) -> bool:
    return name.isascii() and name.replace("_", "a").replace("-", "a").isalnum() and name[0] != "-"


def tag_for(column: str) -> str:
    """The tag that a table's column or a JSON key is named for, or an empty string."""
    name = column.lower().replace(" ", "").replace("_", "")
    return SPELLINGS.get(name) or {"createdat": "Date", "nanoid": "GameName"}.get(name, "")


def winner_in(name: str, value: str, players: Mapping[str, str]) -> tuple[str, str]:
    """The result and the ending that a tag, a column or a JSON key called Winner gives.

    Both are empty for any other name, and for a value that is no side, player or result.
    """
    result, how = parse_outcome(value, players) if name.lower() == WINNER else ("", "")
    return result or "", how


def near_miss(meant: str, message: str, span: Span) -> Finding:
    """A notice on text that may be meant for a tag. For a claim's tag, it fails `verify`."""
    return Finding(NOTICE, "unread-claim" if meant in CLAIM_TAGS else "near-miss", message, span)


def goal_tag(plies: int, defends: bool) -> tuple[str, str]:
    if plies % 2:
        return DEFEND_IN if defends else WIN_IN, str((plies + 1) // 2)
    return WIN_IN_PLIES, str(plies)


def set_goal(record: Record, plies: int, span: Span, defends: bool = False) -> None:
    if plies < 1:
        raise header_error("expected the plies to win in to be 1 or more", span)
    if plies > limits.PROOF_PLIES:
        message = f"a win in {plies} plies is over the limit of {limits.PROOF_PLIES}"
        raise header_error(message, span, "limit")
    if defends and not plies % 2:
        raise header_error("expected an odd number of plies to defend in", span)
    record.goal, record.goal_span, record.defends = plies, span, defends


class TagReader:
    """Collects a game's tags, then moves those with a meaning into the Record's own fields."""

    def __init__(self, record: Record) -> None:
        self.record = record
        self.spans: dict[str, Span] = {}
        self.count = 0

    def has_a_goal(self) -> bool:
        return any(name in self.record.tags for name in GOAL_TAGS)

    def has_a_position(self) -> bool:
        tags = self.record.tags
        return "Position" in tags or ("Setup" in tags and is_a_setup(tags["Setup"]))

    def add(self, name: str, value: str, span: Span) -> None:
        self.count += 1
        known = SPELLINGS.get(name.lower())
        if known is None:
            self.record.leftovers.append(Leftover(OTHER_TAG, name, value, span))
        elif known == "Setup" and not is_a_setup(value):
            known = None  # chess programs have a SetUp tag of their own
        elif not value.strip() and known in DECISIVE:
            self._empty(known, span)
            return
        elif not value and known in ROSTER:
            return
        name = known or name
        tags = self.record.tags
        if tags.get(name, value) != value:
            if name == "Result":
                self._state_result(value, span)
                return
            how = parse_termination(value) if name == "Termination" else ""
            if how and not parse_termination(tags[name]):
                self.record.termination, self.record.termination_span = how, span
                return
            if name in DECISIVE:
                message = f"expected one {name} tag, but this one differs from the first"
                raise header_error(message, span)
            name = f"{name}_{self.count}"
        tags[name] = value
        self.spans[name] = span

    def _empty(self, name: str, span: Span) -> None:
        if name in GOAL_TAGS:
            raise header_error(f"expected a number from 1 up in {name}, but it is empty", span)
        self.record.notice(near_miss(name, f"the {name} tag is empty", span))

    def finish(self, read_moves: Callable[[str], list[WrittenMove]]) -> None:
        """Interpret the tags. A fault in them comes before any in the moves, and replaces those."""
        record = self.record
        try:
            self._game_type_and_position()
            self._result()
            self._goal()
        except ReadError as error:
            record.error = error
            record.moves = []
            record.solution = []
        if record.error is None:
            self._solution(read_moves)

    def _game_type_and_position(self) -> None:
        record = self.record
        if "GameType" in record.tags:
            record.game_type_span = self.spans["GameType"]
            record.game_type = parse_game_type(record.tags.pop("GameType"), record.game_type_span)
        for name, read in (("Position", read_hop), ("Setup", read_setup)):
            if name not in record.tags or (name == "Setup" and not is_a_setup(record.tags[name])):
                continue
            span = self.spans[name]
            if record.setup is not None:
                raise header_error("expected a Position tag or a Setup tag, not both", span)
            try:
                record.setup = read(record.tags[name], record.game_type)
            except ReadError as error:
                fault = header_error(error.message, span, error.code)
                fault.hint = error.hint
                raise fault from None

    def _state_result(self, text: str, span: Span) -> None:
        result, how = parse_outcome(text, self.record.tags)
        if result:
            self.record.results.insert(0, StatedResult(result, span))
            if how and not self.record.termination:
                self.record.termination, self.record.termination_span = how, span
        elif result is None:
            self.add("ResultText", text, span)
            if not says_unknown(text):
                message = (
                    f"{quoted(text)} is no result that is known, such as 1-0, and is not checked"
                )
                self.record.notice(near_miss("Result", message, span))

    def _result(self) -> None:
        record = self.record
        if "Result" in record.tags:
            self._state_result(record.tags.pop("Result"), self.spans["Result"])
        for leftover in [
            leftover for leftover in record.leftovers if leftover.name.lower() == WINNER
        ]:
            self._winner(leftover)
        if "Termination" in self.spans:
            self._ending(record.tags["Termination"], self.spans["Termination"])

    def _winner(self, tag: Leftover) -> None:
        """Take a Winner tag for the result. One that disagrees with the result stays a tag."""
        record = self.record
        result, how = winner_in(tag.name, tag.text, record.tags)
        if not result or record.tags.get(tag.name) != tag.text:
            return
        record.leftovers.remove(tag)
        record.results.append(StatedResult(result, tag.span, False))
        if result == record.result():
            del record.tags[tag.name]
            if how and not record.termination:
                record.termination, record.termination_span = how, tag.span

    def _ending(self, text: str, span: Span) -> None:
        """Take a Termination tag: an ending alone, or a sentence such as `Ann won on time`."""
        record = self.record
        result, how = parse_outcome(text, record.tags)
        if result and how:
            record.results.append(StatedResult(result, span, False))
            if record.result() not in (result, UNFINISHED):
                return  # the ending of another result is not this game's, and stays a tag
        how = how or parse_termination(text)
        if how:
            del record.tags["Termination"]
            record.termination, record.termination_span = how, span
        else:
            record.leftovers.append(Leftover(OTHER_ENDING, "", text.lower(), span))

    def _goal(self) -> None:
        record = self.record
        for name in GOAL_TAGS:
            if name not in record.tags:
                continue
            text, span = record.tags.pop(name).strip(), self.spans[name]
            if not (text.isascii() and text.isdigit() and len(text) < 10 and int(text)):
                message = f"expected a number from 1 up in {name}, but found `{text}`"
                raise header_error(message, span)
            plies = int(text) if name == WIN_IN_PLIES else 2 * int(text) - 1
            if record.goal and name == DEFEND_IN:
                raise header_error("expected one goal, but there is a win and a defence", span)
            if record.goal and record.goal != plies:
                message = f"{WIN_IN} means {record.goal} plies, but {name} says {plies}: keep one"
                raise header_error(message, span)
            set_goal(record, plies, span, name == DEFEND_IN)

    def _solution(self, read_moves: Callable[[str], list[WrittenMove]]) -> None:
        record = self.record
        span = self.spans.get("Solution")
        if span and not record.goal:
            message = 'this solution is not checked: the record has no goal, such as [WinIn "2"]'
            record.notice(near_miss("Solution", message, span))
        elif span:
            try:
                if record.solution:
                    raise ReadError("the solution is also given among the moves: keep one", span)
                record.solution = read_moves(record.tags.pop("Solution"))
                relocate(every_move(record.solution), *span)
                record.solution_may_be_in_moves = False
            except ReadError as error:
                message = f"in the Solution tag, {error.message}"
                record.error = header_error(message, span, error.code)
        elif record.goal and record.solution_may_be_in_moves and record.setup is not None:
            record.solution, record.moves = record.moves, []
            record.solution_may_be_in_moves = False
