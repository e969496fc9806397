"""Judgement on words that the grammar has no token for: are they prose, or play gone wrong?

A line is a title only if nothing in it could be a move, a result or a solution.
"""

import itertools
import re

from hivecli.diagnostics.edits import Span
from hivecli.diagnostics.words import quoted
from hivecli.formats.near_misses import CLAIM_TAGS, is_near, near_miss, tag_meant, unread
from hivecli.formats.record import BLACK_WON, DRAWN, WHITE_WON, Record
from hivecli.formats.syntax.parser import grammar

_BUGS = r"queen|spider|beetle|grass|hopper|ant(?:s|\d|\b)|mosq|lady|pill"
_LIKE_A_PIECE = (
    rf"[wb][A-Z]\S{{0,2}}|[wb](?=[A-Z])(?i:{_BUGS})\w*"
    r"|(?i:[wb][qsbgamlp]\d+|[wb][qmlp]|(?:[wb][qsbgamlp]\d?){2})"
)
_NUMBER = r"[\s|\"]*\d{1,6}[.):\u2026]+\s*"
_SHORT_JUNK = r"(?![WB][a-z]{2,3}$)(?i:[wb] ?\S{1,3})|(?i:\S{0,2}[qsbgamlp]\d|\S?[qmlp])"
_TWO_SHORT_WORDS = r"\w{1,4}\s+(?:[-/\\]+\w{1,4}|\w{1,4}[-/\\]+)"
_ENDINGS = "whitewins blackwins whitewon blackwon whiteresigns blackresigns resign resigns resigned"
_COUNTS = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine"]
_GOAL = (
    r"(?i)\b(?:wins?|mates?|surrounds?|defends?|holds?)[ -]?(?:with)?in\W{0,3}"
    rf"(\d+|{'|'.join(_COUNTS)})\b"
)
_RESULT = r"(?i)\b(white|black) ?(wins|won|resigns|resigned|lost|loses)\b"
_DASH, _HALF = r" ?[-\u2013] ?", r"(?:1/2|\u00bd)"
_SCORE = rf"(?<![\w:./-])(?:(1){_DASH}0|0{_DASH}(1)|{_HALF}{_DASH}{_HALF})(?![\w-])"
_ORDINARY_WORD = r"(?<!\S)(?:(?=\w*[aeiouyAEIOU])[A-Za-z][a-z]+|[A-Z]{3,}|\d+)[.,:!?]?(?![^\s+])"
_PART_OF_A_MOVE = r"(?i)[wb] ?[qsbgamlp]|[qsbgamlp][123]|(?:^| )[-/\\|_]\w|\w[-/\\|_]$"
_NO_PART_OF_ONE = r"\d{4}|\b(?=[A-Za-z]*[eiou])[A-Z]?[a-z]{5}"
_EVENT = r"^[A-Z][A-Z0-9] (?:19|20)\d\d(?![\d.):])"
_LONGEST_MOVE = 14
_SHORT = 60  # no mistyped move or result is longer


def names_an_event(line: str) -> bool:
    """Initials and a year, as in `WM 2024`, are not a piece and a move number."""
    return re.match(_EVENT, line) is not None


def _words(line: str) -> list[str]:
    return re.findall(r"[^\s,;:|\"()\[\]/\\-]+", re.sub(_EVENT, "event", line))


def _is_like_a_piece(word: str) -> bool:
    return len(word) < 20 and re.fullmatch(_LIKE_A_PIECE, word.rstrip(".!?#+")) is not None


def is_numbered(line: str) -> bool:
    return re.match(_NUMBER + r"\S", line[:_SHORT]) is not None


def _traces_of_a_move(line: str) -> int:
    """How much of a move, its number included, shows in a short line that has no long word.

    >>> [_traces_of_a_move(text) for text in ("5 WAl BQ_", "wb 2bq", "Bad day", "WC 2024 G1")]
    [3, 2, 0, 0]
    """
    number = re.match(r"\s*\d{1,3}\b[.):]*", line)
    rest = line[number.end() if number else 0 :].strip()
    if len(rest) > _LONGEST_MOVE or is_heading(rest) or re.search(_NO_PART_OF_ONE, rest):
        return 0
    junk = re.sub(_ORDINARY_WORD, "", rest).strip()
    traces = len(re.findall(_PART_OF_A_MOVE, junk))
    return traces + 1 if traces and number else traces


def could_be_move(line: str) -> bool:
    """
    >>> [could_be_move(text) for text in ("wSpider1", "3. xQ -wS1", "Answer: wB1 wA3", "pas")]
    [True, True, True, True]
    >>> [could_be_move(text) for text in ("Club night, round 2", "The wS1 opening", "2. Runde")]
    [False, False, False]
    """
    if grammar("text").pattern(r"(?<!\w)(?!\s)(?:<BEFORE>|<AFTER>)").search(line):
        return True
    line = line.partition(" //")[0]  # the words of a remark do not make a title
    numbered = is_numbered(line)
    rest = (re.sub(_NUMBER, "", line, count=1) if numbered else line).strip()
    words = _words(rest)
    pieces = [_is_like_a_piece(word) for word in words]
    plain = [w for w, piece in zip(words, pieces, strict=True) if not piece and w[:2].isalpha()]
    if any(a and b for a, b in itertools.pairwise(pieces)):
        return True
    if any(pieces) and (not plain or (numbered and pieces[0])):
        return True
    return len(rest) <= _SHORT and (_is_a_short_move(rest, numbered) or _traces_of_a_move(line) > 1)


def could_name_a_move(value: str) -> bool:
    """For a value in a structured format, which names a piece outright if it is a move."""
    starts_with_a_piece = grammar("text").pattern(r"\s*(?=[wbWB]\w)<PIECE>\S*\s*$").match(value)
    return bool(starts_with_a_piece) or (len(value) > 4 and " " in value and could_be_move(value))


def _is_a_short_move(text: str, numbered: bool) -> bool:
    core = text.strip('[]()|"!?#. ')
    if re.fullmatch(f"{_SHORT_JUNK}|{_TWO_SHORT_WORDS}|(?i:pas+|pa\\w?ss\\w?|psas|apss)", core):
        return True
    bugs = len(re.findall(rf"(?i)\b(?:{_BUGS})", core))
    if re.fullmatch(rf"(?i)(?:(?:white|black|w|b) )?(?:{_BUGS})\w* ?\d?", core):
        return numbered or core[:5].lower() in ("white", "black") or core[0].islower()
    has_a_word = re.search(r"[^\W\d_]{3}", core) is not None
    is_a_date = re.fullmatch(r"\d+[. ]+\d+", core) is not None
    return numbered and not is_a_date and (bugs > 1 or not has_a_word or core.islower())


def could_be_result(line: str) -> bool:
    """Whether the whole line is a result with a slip in it.

    >>> [could_be_result(text) for text in ("White wnis", "resgin", "1-O", "White's choice")]
    [True, True, True, False]
    """
    if len(line) > _SHORT:
        return False
    core = re.sub(_NUMBER, "", line, count=1) if re.match(_NUMBER + "[A-Za-z]", line) else line
    core = core.strip(' \t.!"|')
    if re.fullmatch(
        r"[012OoIl\u00bd](?:/2)?(?: ?[-:_=.\u2013\u2014]+ ?| )[012OoIl\u00bd](?:/2)?", core
    ):
        return True
    word = core.lower().replace(" ", "")
    near = any(is_near(word, ending) for ending in _ENDINGS.split() if word[:1] != "d")
    return near or word in ("darw", "drwa", "rdaw", "dra", "drw", "daw", "draww", "ddraw", "1/2")


def label_of(line: str) -> str:
    """The tag that a line such as `Answer: ...` or `Mate in: 2` seems to be for."""
    label = re.match(r"\s*([A-Za-z][A-Za-z _-]{1,20}?) ?[:=]", line[:_SHORT])
    is_a_heading = label is not None and label[1].lower() == "puzzle"
    return tag_meant(label[1]) if label and not is_a_heading else ""


def is_title(line: str) -> bool:
    if line.lstrip().startswith(("[", "{")) or could_be_move(line) or could_be_result(line):
        return False
    return label_of(line) != "Solution"


def is_heading(line: str) -> bool:
    """Whether a title plainly opens a game, and cannot be a note on the one before."""
    heading = r"(?i)\W*(?:game|round|puzzle|problem|board|no)\W{0,3}\d|.*\s(?:v|vs)\.?\s"
    return re.match(heading, line[: 2 * _SHORT]) is not None


def _result_in(line: str) -> str:
    if found := re.search(_RESULT, line):
        white_won = (found[1].lower() == WHITE_WON) == (found[2][0].lower() == "w")
        return WHITE_WON if white_won else BLACK_WON
    if found := re.search(r"(?i)\bwinner\W{0,3}(white|black)\b", line):
        return found[1].lower()
    if found := re.search(_SCORE, line):
        return WHITE_WON if found[1] else BLACK_WON if found[2] else DRAWN
    return ""


def check_title(record: Record, line: str, span: Span) -> None:
    """Add a notice if a title says something of the game that the record itself does not."""
    said, label = quoted(line), label_of(line)
    goal, result = re.search(_GOAL, line), _result_in(line)
    if goal:
        word = goal[1].lower()
        count = _COUNTS.index(word) + 1 if word in _COUNTS else int(word[:9])
        if not record.goal or record.goal not in (count, 2 * count - 1, 2 * count):
            message = f'{said} is only a title: a goal is a tag, such as [WinIn "{count}"]'
            record.notice(near_miss("WinIn", message, span))
    elif label and not (label in CLAIM_TAGS and record.goal):
        record.notice(near_miss(label, f"{said} is only a title: did you mean {label}?", span))
    elif result and result != record.result():
        message = f"{said} is only a title or a note, and the result in it is not read"
        record.notice(near_miss("Result", message, span))
    elif any(map(_is_like_a_piece, _words(line[:_SHORT])[:1])):
        record.notice(unread(f"{said} starts like a move, but is read as a title", span))
    elif _traces_of_a_move(line) and not re.search(r"(?:^| )[A-Z]\d(?: |$)", line):  # `Final G3`
        record.notice(unread(f"{said} could be a move, but is read as a title", span))
