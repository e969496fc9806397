"""Small pieces of English that messages share."""

from collections.abc import Iterable


def listed(words: Iterable[str], last: str = "and") -> str:
    """``a``, ``a and b``, ``a, b and c``."""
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
    """Text from a record, safe to show: nothing in it can steer a terminal or break a line."""
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() else " " if c.isspace() else "\ufffd" for c in text)


def outcome_text(result: str, termination: str) -> str:
    """``White won by resignation``. Empty for a game without a result."""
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
    return f"{'defend' if defends else 'win'} in {plies_text(plies)}"
