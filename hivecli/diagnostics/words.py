"""Small pieces of English that messages share."""

import re
import unicodedata
from collections.abc import Iterable

# These turn the text after them around, however far that goes.
DIRECTION_CONTROLS = r"\u202a-\u202e\u2066-\u2069"
_CONTROL = rf"[\0-\x08\x0b-\x1f\x7f-\x9f{DIRECTION_CONTROLS}\ud800-\udfff\ufffe\uffff]"
# Invisible characters between ASCII ones. A soft hyphen before a small letter is at home there.
_STRAY = (
    r"(?<![^ -~])(?!\xad[a-z])"
    r"[\xad\u061c\u180e\u200b-\u200f\u2060-\u206f\ufeff\ufff9-\ufffb\U000e0000-\U000e007f]+"
    r"(?![^ -~])"
)
# The one piece of help that has several lines.
PLACES_PICTURE = (
    "these are the six places around wA1:\n"
    "      \\wA1     wA1/\n"
    "  -wA1    (wA1)    wA1-\n"
    "      /wA1     wA1\\"
)


def listed(words: Iterable[str], last: str = "and") -> str:
    """Join words as English does: ``a``, ``a and b``, ``a, b and c``."""
    *most, final = words
    return f"{', '.join(most)} {last} {final}" if most else final


def counted(number: int, one: str, many: str = "") -> str:
    return f"{number} {one if number == 1 else many or one + 's'}"


def plies_text(plies: int) -> str:
    return counted(plies, "ply", "plies")


def length_text(plies: int) -> str:
    """How long a win or a search is, in both units: ``3 plies (2 moves)``.

    A move is a ply of the side that starts. In ``4 plies (2 moves each)`` the other side ends it.
    """
    moves = counted((plies + 1) // 2, "move")
    return f"{plies_text(plies)} ({moves if plies % 2 else moves + ' each'})"


def printable(text: str) -> str:
    """Text from a record, safe to show: nothing in it can steer a terminal or break a line.

    An invisible character stays where it is part of a word, as in Persian or in a joined emoji.
    In plain ASCII, such as a move, it is a slip, and U+FFFD shows where it is.
    """
    if text.isprintable():
        return text
    return re.sub(_STRAY, "\ufffd", harmless(re.sub(r"\s", " ", text)))


def help_lines(text: str) -> list[str]:
    """One piece of a finding's help, safe to show. Only the picture keeps its line breaks."""
    return text.split("\n") if text == PLACES_PICTURE else [printable(text)]


def harmless(text: str) -> str:
    """Text with U+FFFD for each control character. Tabs and line breaks stay."""
    return re.sub(_CONTROL, "\ufffd", text)


def folded(text: str) -> str:
    """Text as names are compared: in any letter case, with accents stored apart or not."""
    return unicodedata.normalize("NFC", text).casefold()


def outcome_text(result: str, termination: str) -> str:
    """Word an outcome, as in ``White won by resignation``. Empty for a game without a result."""
    if not result:
        return ""
    who = "drawn" if result == "draw" else f"{result.capitalize()} won"
    how = {"": "", "time": " on time", "surround": ""}.get(termination, f" by {termination}")
    return who + how


def quoted(text: str) -> str:
    """The start of some text from a record, for a message."""
    text = text.strip().partition("\n")[0]
    return f"`{text[:40]}…`" if len(text) > 40 else f"`{text}`"


def goal_text(plies: int, defends: bool) -> str:
    """Word a goal for a cell of JSON or CSV, which programs read: ``win in 3 plies``."""
    return f"{'defend' if defends else 'win'} in {plies_text(plies)}"


def goal_for_people(cell: str) -> str:
    """Add the moves to a goal: ``win in 3 plies`` becomes ``win in 3 plies (2 moves)``."""
    verb, _, plies, _ = cell.split()
    return f"{verb} in {length_text(int(plies))}"
