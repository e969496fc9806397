"""The tags that mean something, read and written the same way in every format."""

from typing import Final, final

from hivecli.diagnostics import limits
from hivecli.diagnostics.findings import ReadError, Span, header_error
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
from hivecli.rules.pieces import GAME_TYPE_NAMES

ROSTER: Final = ["Date", "Event", "Site", "Round", "White", "Black"]
_DECISIVE: Final = ["GameType", "Position", "Result", "WinIn", "WinInPlies", "Solution"]
_SPELLINGS: Final = {name.lower(): name for name in [*ROSTER, *_DECISIVE, "Termination"]}
_GAME_TYPES: Final = {name.lower(): index for index, name in enumerate(GAME_TYPE_NAMES)}
_TERMINATIONS: Final = [RESIGNATION, AGREEMENT, ON_TIME, REPETITION, SURROUND]

RESULT_WORDS: Final = {WHITE_WON: "WhiteWins", BLACK_WON: "BlackWins", DRAWN: "Draw"}
_RESULTS: Final = {
    "whitewins": WHITE_WON,
    "whitewon": WHITE_WON,
    "white": WHITE_WON,
    "1-0": WHITE_WON,
    "blackwins": BLACK_WON,
    "blackwon": BLACK_WON,
    "black": BLACK_WON,
    "0-1": BLACK_WON,
    "draw": DRAWN,
    "drawn": DRAWN,
    "1/2-1/2": DRAWN,
    "inprogress": UNFINISHED,
    "notstarted": UNFINISHED,
    "*": "",
    "?": "",
}
_PLAIN: Final = str.maketrans({" ": "", ".": "", "\u2013": "-", "\u2014": "-", "\u00bd": "1/2"})


def parse_result(text: str) -> str | None:
    """The result that a word or score gives: empty for none, and None if it is not understood."""
    return _RESULTS.get(text.lower().translate(_PLAIN))


def parse_game_type(text: str, span: Span) -> int:
    name = text.lower().replace(" ", "")
    base, plus, letters = name.partition("+")
    if base == "base" and plus and sorted(letters) == sorted(set(letters) & set("mlp")):
        name = "base+" + "".join([letter for letter in "mlp" if letter in letters])
    if name in _GAME_TYPES:
        return _GAME_TYPES[name]
    if "ultimate" in name or (base == "base" and "d" in letters):
        raise header_error(f"the game type {text} is not supported", span, "unsupported")
    raise header_error(f"expected a game type such as Base or Base+MLP, but found `{text}`", span)


def is_tag_name(name: str) -> bool:
    return name.isascii() and name.replace("_", "a").replace("-", "a").isalnum() and name[0] != "-"


@final
class TagReader:
    """Collects a game's tags, then moves those with a meaning into the Record's own fields."""

    def __init__(self, record: Record) -> None:
        self.record = record
        self.spans: dict[str, Span] = {}
        self.count = 0

    def add(self, name: str, value: str, span: Span) -> None:
        self.count += 1
        name = _SPELLINGS.get(name.lower(), name)
        tags = self.record.tags
        if not value and (name in ROSTER or name in _DECISIVE):
            return
        if tags.get(name, value) != value:
            if name in _DECISIVE:
                raise header_error(
                    f"expected one {name} tag, but this one differs from the first", span
                )
            name = f"{name}_{self.count}"
        tags[name] = value
        self.spans[name] = span

    def finish(self) -> None:
        """A fault in the tags comes before any in the moves, so it replaces them."""
        record = self.record
        try:
            self._game_type_and_position()
            self._result()
            self._goal()
        except ReadError as error:
            record.error = error
            record.moves = []
            record.solution = []

    def _game_type_and_position(self) -> None:
        record = self.record
        if "GameType" in record.tags:
            record.game_type = parse_game_type(record.tags.pop("GameType"), self.spans["GameType"])
        if "Position" in record.tags:
            from hivecli.formats.hop.read import read_position_tag

            read_position_tag(record, self.spans["Position"])

    def _result(self) -> None:
        record = self.record
        if "Result" in record.tags:
            text = record.tags.pop("Result")
            result = parse_result(text)
            if result is None:
                self.add("ResultText", text, self.spans["Result"])
            elif result:
                record.results.insert(0, StatedResult(result, self.spans["Result"]))
        how = record.tags.get("Termination", "").lower()
        if how in _TERMINATIONS:
            del record.tags["Termination"]
            record.termination = how

    def _goal(self) -> None:
        record = self.record
        for name in ("WinIn", "WinInPlies"):
            if name not in record.tags:
                continue
            text, span = record.tags.pop(name).strip(), self.spans[name]
            if not (text.isascii() and text.isdigit() and len(text) < 10 and int(text)):
                raise header_error(
                    f"expected a number from 1 up in {name}, but found `{text}`", span
                )
            plies = 2 * int(text) - 1 if name == "WinIn" else int(text)
            if record.goal and record.goal != plies:
                message = f"WinIn means {record.goal} plies, but WinInPlies says {plies}: keep one"
                raise header_error(message, span)
            set_goal(record, plies, span)


def set_goal(record: Record, plies: int, span: Span) -> None:
    if plies < 1:
        raise header_error("expected the plies to win in to be 1 or more", span)
    if plies > limits.PROOF_PLIES:
        message = f"a win in {plies} plies is over the limit of {limits.PROOF_PLIES}"
        raise header_error(message, span, "limit")
    record.goal = plies
    record.goal_span = span


def other_tags(record: Record) -> list[tuple[str, str]]:
    """The tags outside the roster, with the ending and the goal, in the canonical order."""
    tags = {name: value for name, value in record.tags.items() if name not in ROSTER}
    if record.termination:
        tags.setdefault("Termination", record.termination)
    if record.goal % 2:
        tags["WinIn"] = str((record.goal + 1) // 2)
    elif record.goal:
        tags["WinInPlies"] = str(record.goal)
    return sorted(tags.items())
