"""Looks at what a reader gave no meaning, and says so where it seems to have had one."""

import re

from hivecli.diagnostics.findings import Finding, header_error
from hivecli.diagnostics.words import quoted
from hivecli.formats import record as kinds
from hivecli.formats.guess.likeness import (
    holds_an_opening,
    is_a_mistyped_ending,
    is_a_mistyped_move,
    label_of,
    starts_like_a_piece,
    tag_meant,
)
from hivecli.formats.near_misses import is_near
from hivecli.formats.record import BLACK_WON, DRAWN, WHITE_WON, Leftover, Record
from hivecli.formats.results import TERMINATIONS, may_tell_a_result
from hivecli.formats.syntax.complaints import unread
from hivecli.formats.syntax.parser import grammar
from hivecli.formats.tags import CLAIM_TAGS, WIN_IN, WINNER, near_miss

# The markers of a merge. The `=======` between them is left out, since it underlines titles too.
_MARKER = r"(?m)^\ufeff?(?:<{7}|>{7})(?: .*)?$"

_COUNTS = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine"]
_GOAL = (
    r"(?i:\b(?:wins?|mates?|surrounds?|defends?|holds?)[ -]?(?:with)?in\W{0,3}"
    rf"(\d+|{'|'.join(_COUNTS)})\b)"
)
# A result among other words. The word `draw` is too common in a title to count.
_RESULT = (
    rf"(?<![\w:./-])(?:(?P<{DRAWN}>(?![A-Za-z])<drawn>)"
    rf"|(?P<{WHITE_WON}><white_wins>|<black_resigns>|(?i:{WINNER}\W{{0,3}}white))"
    rf"|(?P<{BLACK_WON}><black_wins>|<white_resigns>|(?i:{WINNER}\W{{0,3}}black))"
    r")(?![\w-])"
)
# `re` skips quickly to one of a set of characters, so this looks from each first letter.
_FIND_A_GOAL = f"[wmsdhWMSDH](?<=(?={_GOAL}).)"


def unmerged(text: str) -> Record | None:
    """A record that is only an error, if a game's text has the marker of an unfinished merge."""
    marker = re.search(_MARKER, text) if "<<<<<<<" in text or ">>>>>>>" in text else None
    if marker is None:
        return None
    record = Record()
    record.error = header_error("this line is the marker of an unfinished merge", marker.span())
    record.error.hint = "keep one version, and delete the lines of <<<<<<<, ======= and >>>>>>>"
    return record


def review(record: Record) -> Record:
    for leftover in record.leftovers:
        if leftover.kind == kinds.SGF_OUTSIDE and not _is_prose_around_a_tree(record, leftover):
            break
        if finding := _NOTICES[leftover.kind](record, leftover):
            record.notice(finding)
    return record


def _is_prose_around_a_tree(record: Record, leftover: Leftover) -> bool:
    """Whether text outside an SGF's tree is harmless. If not, the record gets an error."""
    words = leftover.text
    if not (re.search(r"[][]", words) or is_a_mistyped_move(words) or is_a_mistyped_ending(words)):
        return True
    if record.error is None or record.error.span > leftover.span:
        message = (
            f"{quoted(words)} {leftover.name} the game tree, where nothing is played or checked"
        )
        record.error = header_error(message, leftover.span)
        record.error.hint = "move it inside the parentheses of the game, or delete it"
        record.moves = [move for move in record.moves if move.start < leftover.span[0]]
    return False


def _title(record: Record, title: Leftover) -> Finding | None:
    """A notice if a title says something of the game that the record itself does not."""
    said, label, span = quoted(title.text), label_of(title.text), title.span
    if goal := re.search(_FIND_A_GOAL, title.text):
        word = goal[1].lower()
        count = _COUNTS.index(word) + 1 if word in _COUNTS else int(word[:9])
        if record.goal and record.goal in (count, 2 * count - 1, 2 * count):
            return None
        message = f'{said} is only a title: a goal is a tag, such as [{WIN_IN} "{count}"]'
        return near_miss(WIN_IN, message, span)
    if label and not (label in CLAIM_TAGS and record.goal):
        is_misspelled = not title.text.lower().startswith(label.lower())
        advice = f"did you mean {label}?" if is_misspelled else "it is not checked"
        return near_miss(label, f"{said} is only a title: {advice}", span)
    result = grammar("text").pattern(_RESULT).search(title.text)
    if result and result.lastgroup != record.result():
        message = f"{said} is only a title or a note, and the result in it is not read"
        return near_miss("Result", message, span)
    if starts_like_a_piece(title.text):
        return unread(f"{said} starts like a move, but is read as a title", span)
    if _may_tell_the_result(record, title):
        message = f"{said} is only a note, and the game has no result"
        notice = near_miss("Result", message, span)
        notice.help = ["give a result such as 1-0 or `Black resigns`, or put the note in braces"]
        return notice
    return None


def _may_tell_the_result(record: Record, note: Leftover) -> bool:
    """Whether words under a game with no result seem to give one."""
    if not record.moves or note.span[0] < record.moves[-1].end:
        return False
    is_open = not (record.result() or record.mover_resigns or record.goal)
    return is_open and may_tell_a_result(note.text, record.tags)


def _tag(record: Record, tag: Leftover) -> Finding | None:
    if not record.moves and holds_an_opening(tag.text):
        message = f"the {tag.name} tag seems to hold the game, and is not checked"
        return unread(f"{message}: moves go under the tags", tag.span)
    meant = tag_meant(tag.name)
    if not meant or (tag.name.lower() == "puzzle" and " " not in tag.text.strip()):
        return None
    message = f"the {tag.name} tag has no meaning here, and is not checked: did you mean {meant}?"
    return near_miss(meant, message, tag.span)


def _ending(_: Record, ending: Leftover) -> Finding | None:
    meant = next((how for how in TERMINATIONS if is_near(ending.text, how)), "")
    message = f"the ending {quoted(ending.text)} is not checked: did you mean {meant}?"
    return near_miss("Termination", message, ending.span) if meant else None


def _result(_: Record, result: Leftover) -> Finding | None:
    message = f"{quoted(result.text)} is no result that is known, and is not checked"
    return near_miss("Result", message, result.span) if is_a_mistyped_ending(result.text) else None


def _field(_: Record, field: Leftover) -> Finding | None:
    name = f'the JSON field "{field.name[:40]}"'
    if meant := tag_meant(field.name):
        return near_miss(meant, f"{name} is not known, and is not checked", field.span)
    if field.text:
        return unread(f"{name} seems to hold moves, and is not checked", field.span)
    return None


_NOTICES = {
    kinds.TITLE: _title,
    kinds.SGF_OUTSIDE: _title,
    kinds.OTHER_TAG: _tag,
    kinds.OTHER_ENDING: _ending,
    kinds.OTHER_RESULT: _result,
    kinds.JSON_FIELD: _field,
}
