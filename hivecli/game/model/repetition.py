"""Repetition as other programs count it."""

from hivecli.rules.history import History
from hivecli.rules.symmetry import layout_key


def may_be_drawn(history: History) -> bool:
    """Whether some program takes the position for one that has occurred three times.

    hivegame.com counts shifted, turned and mirrored positions as the same, and nokamute takes no
    account of a resting piece. Whatever either counts has the same layout key.
    """
    if history.occurrences >= 3:
        return True
    earlier, key, count = history.copy(), layout_key(history), 1
    while len(earlier.moves) > 1 and earlier.position.placed == history.position.placed:
        earlier.rewind(len(earlier.moves) - 2)
        count += layout_key(earlier) == key
    return count >= 3
