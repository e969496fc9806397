"""The properties of a BoardSpace game, and the tags that they stand for."""

import re
import unicodedata
from datetime import date
from functools import lru_cache
from typing import Final

from hivecli.diagnostics.findings import Span, header_error
from hivecli.formats.dates import parse_date
from hivecli.formats.record import (
    BLACK_WON,
    COLOURS,
    DRAWN,
    ON_TIME,
    OTHER_RESULT,
    OTHER_TAG,
    RESIGNATION,
    WHITE_WON,
    Leftover,
    Record,
    StatedResult,
)
from hivecli.formats.results import DEFEAT, RESULT_WORDS, parse_outcome
from hivecli.formats.tags import TagReader, is_tag_name, unescape
from hivecli.rules.pieces import SIDE_NAMES, WITH_LADYBUG, WITH_MOSQUITO, WITH_PILLBUG

TAG_NAMES: Final = {
    "DT": "Date",
    "EV": "Event",
    "PC": "Site",
    "RO": "Round",
    "GN": "GameName",
    "GC": "GameComment",
    "TC": "TimeControl",
}
PLAYER_FIELDS: Final = {"id": "", "ranking": "Elo", "time": "Time"}
NO_NAME: Final = "?"
EXPANSION_LETTERS: Final = {"p": WITH_PILLBUG, "l": WITH_LADYBUG, "m": WITH_MOSQUITO}

_PLAYER_TAGS: Final = {"PW": "White", "PB": "Black"}  # SGF's own, which BoardSpace does not use
TEXT_PROPERTIES: Final = {*TAG_NAMES, *_PLAYER_TAGS, "RE", "XT", "AN", "SU", "N"}
JOINS_COMMENTS: Final = "XC"  # in a file with this property, one comment may hold several

# About the file, not the game.
_HOUSEKEEPING: Final = ["FF", "VV", "CA", "AP", "CM"]
_PILLBUG_REVISED: Final = date(2013, 4, 1)  # in the course of March
_DRAW_WORDS: Final = r"\b(?:draw|nulle|empate|remise?|oavgjort|unentschieden|ничь\w+)\b|平局"
_GUEST_WORDS: Final = (
    r"(?<![a-z])(?:guest|invitad[oa]|invit[eé]e?|gast|g[aä]st|гость|客人)(?![a-z])"
)
# SGF's own results: the winner, then how the game was won, as in W+R.
_SGF_WIN: Final = r"(?i)([WB])\+(r|resign|t|time|f|forfeit|[0-9.]*)"
_SGF_DRAWS: Final = ["0", "Jigo"]
_SGF_ENDINGS: Final = {"r": RESIGNATION, "t": ON_TIME}
_LONGEST_SENTENCE: Final = 500
_WINNER_PREFIX: Final = "Game won by "
_DRAW_SENTENCE: Final = "The game is a draw"
_SCORES: Final = {WHITE_WON: "1-0", BLACK_WON: "0-1", DRAWN: "1/2-1/2"}


def property_text(raw: str) -> str:
    """The text of a value: a backslash protects the next character, or joins two lines."""
    if "\\" in raw:
        raw = re.sub(r"(?s)\\(?:\n|(.))", r"\1", raw)
    return unescape(raw)


def site_sentence(result: str, names: list[str]) -> str:
    """What BoardSpace would write in RE."""
    return _DRAW_SENTENCE if result == DRAWN else _WINNER_PREFIX + names[COLOURS.index(result)]


def result_sentence(result: str, names: list[str]) -> str:
    """The site's sentence, or a word or a score where the players' names make that unclear."""
    wordings = [site_sentence(result, names), RESULT_WORDS[result], _SCORES[result]]
    return next((words for words in wordings if is_clear(words, result, names)), wordings[1])


def is_clear(sentence: str, result: str, names: list[str]) -> bool:
    """Whether a sentence gives this result both here and in Mzinga.

    Mzinga gives the game to the first player whose name is anywhere in the sentence.
    """
    named = [
        colour for colour, name in zip(COLOURS, names, strict=True) if name and name in sentence
    ]
    return named[:1] in ([], [result]) and read_result(sentence, names) == result


@lru_cache(maxsize=16)
def _outcome(sentence: str, white: str, black: str) -> tuple[str | None, str]:
    """The result and the ending that the grammar reads in a sentence. It is asked for often."""
    return parse_outcome(sentence, {"White": white, "Black": black})


def read_result(sentence: str, names: list[str]) -> str:
    """The result in a sentence of any of BoardSpace's languages. Empty where it is unclear."""
    winner = sentence.removeprefix(_WINNER_PREFIX)
    if winner and winner != sentence and names.count(winner) == 1:
        return COLOURS[names.index(winner)]
    if sentence == _DRAW_SENTENCE or (sentence in _SGF_DRAWS and sentence not in names):
        return DRAWN
    if won := re.fullmatch(_SGF_WIN, sentence.strip()):
        return WHITE_WON if won[1] in "Ww" else BLACK_WON
    if len(sentence) > _LONGEST_SENTENCE:
        return ""
    result = _outcome(sentence, *names)[0]
    if result is not None and sentence not in names:
        return result
    # An accent may be stored apart from its letter, and a space may be of another kind.
    winner, *names = [unicodedata.normalize("NFKC", words) for words in (winner, *names)]
    named = [_mentions(winner, names[side], names[1 - side]) for side in range(2)]
    if re.search(_DRAW_WORDS, winner, re.IGNORECASE):
        return "" if any(named) else DRAWN
    if not sentence.startswith(_WINNER_PREFIX) and _may_name_the_loser(winner, names):
        return ""
    if not any(named) and re.search(_GUEST_WORDS, winner, re.IGNORECASE):
        named = [name.lower() == "guest" for name in names]
    return COLOURS[named.index(True)] if named.count(True) == 1 else ""


def _may_name_the_loser(sentence: str, names: list[str]) -> bool:
    """Whether a sentence has a word of defeat outside the names, and does not start `Ann won`."""
    for name in sorted(filter(None, names), key=len, reverse=True):
        if sentence.startswith((f"{name} won ", f"{name} wins ")):
            return False
        sentence = re.sub(rf"(?<!\w){re.escape(name)}(?:\.\w+)?(?!\w)", " ", sentence)
    return re.search(DEFEAT, sentence) is not None


def _mentions(sentence: str, name: str, rival: str) -> bool:
    """Whether a name stands as a whole word, and not only as a part of the rival's name."""
    if name in rival and name != rival:
        sentence = sentence.replace(rival, " ")
    at = sentence.find(name) if name else -1
    while at >= 0:
        around = sentence[max(at - 1, 0) : at] + sentence[at + len(name) : at + len(name) + 1]
        if not any(c.isascii() and (c.isalnum() or c == "_") for c in around):
            return True
        at = sentence.find(name, at + 1)
    return False


def _first_and_rest(text: str) -> tuple[str, str]:
    """The first word of a text and what follows it, whatever kind of space parts them."""
    parts = [*text.split(None, 1), "", ""]
    return parts[0], parts[1].strip()


class Header:
    def __init__(self, record: Record) -> None:
        self.record = record
        self.tags = TagReader(record)
        self.players: list[tuple[int, str, str, Span]] = []
        self.sentence = ""
        self.sentence_span: Span = (0, 0)
        self.is_hive = False
        self.joins_comments = False

    def add(self, name: str, value: str, span: Span) -> None:
        if name in TAG_NAMES or name in _PLAYER_TAGS:
            if value:
                self.tags.add(TAG_NAMES.get(name) or _PLAYER_TAGS[name], value, span)
        elif name == "GM":
            self._game(value.strip(), span)
        elif name == "SU":
            self._variant(_first_and_rest(value.lower())[0], span)
        elif name == JOINS_COMMENTS:
            self.joins_comments = True
        elif name == "RE":
            self.sentence, self.sentence_span = value, span
        elif name == "XT" and is_tag_name(value.partition(":")[0]):
            tag, _, text = value.partition(":")
            self.tags.add(tag, text, span)
        elif name not in _HOUSEKEEPING:
            if name == "XT":
                meant = re.split("[:0-9]", value[:40])[0]
                self.record.leftovers.append(Leftover(OTHER_TAG, meant, value, span))
            self.tags.add("Sgf" + name, value, span)

    def add_player(self, player: int, raw: str, span: Span) -> bool:
        """Keep a fact about a player, such as `id "name"`. False if this is no such fact."""
        field, value = _first_and_rest(raw)
        if field.lower() not in PLAYER_FIELDS:
            return False
        if len(value) > 1 and value[0] == value[-1] == '"':
            value = value[1:-1]
        if value != NO_NAME:
            self.players.append((player, PLAYER_FIELDS[field.lower()], property_text(value), span))
        return True

    def _game(self, number: str, span: Span) -> None:
        if number.lower() not in ("27", "hive"):
            game = "Go" if number == "1" else "another game"
            message = f"this SGF is a record of {game}, not of Hive, which is GM[27]"
            raise header_error(message, span, "not-hive")
        self.is_hive = True

    def _variant(self, variant: str, span: Span) -> None:
        family, _, letters = variant.replace("pielm", "plm").partition("-")
        if family != "hive":
            raise header_error(f"this SGF is a record of {variant}, not of Hive", span, "not-hive")
        self.is_hive = True
        if letters == "ultimate":
            message = "Hive Ultimate, where each side chooses its army, is not supported"
            raise header_error(message, span, "unsupported")
        if any(letter not in EXPANSION_LETTERS for letter in letters):
            raise header_error(f"expected a variant such as hive-plm, but found `{variant}`", span)
        self.record.game_type = sum([EXPANSION_LETTERS[letter] for letter in set(letters)])

    def finish(self, white: int) -> None:
        """Set the players' tags and the result. `white` is the player with the white pieces."""
        record = self.record
        for player, suffix, value, span in self.players:
            self.tags.add(SIDE_NAMES[player ^ white] + suffix, value, span)
        if not self.is_hive and not record.moves and record.error is None:
            record.error = header_error(
                "this SGF is not a record of Hive: it has no GM[27]", (0, 1), "not-hive"
            )
        if self.sentence:
            self._result()
        text = record.tags.get("Date", "")
        if "200" in text or "201" in text:
            day = parse_date(text)
            record.old_pillbug = day is not None and day < _PILLBUG_REVISED

    def _result(self) -> None:
        record = self.record
        names = [record.tags.get(side, "") for side in SIDE_NAMES]
        result = read_result(self.sentence, names)
        won = re.fullmatch(_SGF_WIN, self.sentence.strip())
        ending = _SGF_ENDINGS.get(won[2][:1].lower(), "") if won else ""
        is_the_sites = result in RESULT_WORDS and self.sentence == site_sentence(result, names)
        said, how = (result, "") if is_the_sites else _outcome(self.sentence, *names)
        how = ending or (how if said == result else "")
        if how and not record.results:
            record.termination, record.termination_span = how, self.sentence_span
        if result:
            # The board and the commands outrank the sentence.
            record.results.append(StatedResult(result, self.sentence_span, False))
        else:
            record.leftovers.append(Leftover(OTHER_RESULT, "", self.sentence, self.sentence_span))
        # Keep a sentence that the writer would not make again: `Partie gagnée par Ann`.
        if result not in RESULT_WORDS or not (
            (ending != "" and (result, ending) == (record.result(), record.termination))
            or is_the_sites
            or self.sentence == result_sentence(result, names)
        ):
            self.tags.add("ResultText", self.sentence, self.sentence_span)
