"""Finds where one game of a text or PGN file ends, without parsing it.

A new game starts at tags that follow a game, or at a first move. Titles above it go with it.
"""

import re
from functools import cache
from typing import Final

from hivecli.formats.syntax.tables import pattern

MORE: Final = -1  # the end may lie beyond the text that has been read so far

PIECE: Final = r"[wb][qsbgamlp][0-9]?"
MARK: Final = r"[-/\\\u2010-\u2015\u2212]"
_GAP: Final = r"[ \t\u00a0]+"
_MARKED: Final = rf"(?:{MARK}|{PIECE}{MARK})"
_TAG: Final = r'\[ *\w[\w-]*[ \t]*["\u201c\u201d\u201e]'
_ONE: Final = r'[|" ]{0,2}1[.):\t,;" \u00a0]'

# A comment (perhaps cut short), a block of tags, or the start of what may be a first move.
_LANDMARK: Final = (
    r"\{[^{}]*(?:\{[^{}]*(?:\}[^{}]*|\Z))*(?:\}|\Z)"
    rf"|\n[ \t\ufeff]*(?:((?:{_TAG}[^\n]*(?:\n[ \t]*(?=\[))?){{1,200}})"
    rf"|(?={_ONE}|\[?w[a-z][0-9]?(?:[ .\]]*(?![^\n])|[ \t,\u00a0]+b\w\w?{_GAP}\S?w)))"
)
# Move 1, with a piece alone or with a typo.
_NUMBERED_START: Final = (
    rf'{_ONE}[ \t,;|"\u00a0]*\[?(?:(?!(?:{PIECE}|pass|x)\b)[a-z]'
    rf"|(?=w){PIECE}\b(?!{_GAP}(?:{_MARKED}|{PIECE}\b(?!{_GAP}{_MARKED}))))"
)
# A piece alone, then a black piece placed against it.
_OPENING_PAIR: Final = (
    rf"\[?({PIECE})([ .\]]{{0,9}})([\s,]{{1,40}})\[?b\w\w?{_GAP}(?:{MARK}\1|\1{MARK})"
)
_PLAY: Final = (
    rf'(?m)(?:^|(?<=\}}))[ \t\u00a00-9.):,;|"\[]{{0,24}}(?:{PIECE}|pass)\b'
    r"|^(?:whitewins|blackwins|draw|inprogress|notstarted|\*|[01]-[01]|1/2-1/2) *$"
)


@cache
def _compiled(source: str) -> re.Pattern[str]:
    """On first use, which a file of one game spares most of the patterns."""
    return re.compile(source, re.IGNORECASE | re.ASCII)


def end_of_game(text: str, start: int, final: bool) -> int:
    """Where the game at `start` ends. A line break precedes it. `final` says no text follows."""
    search = _compiled(_LANDMARK).search
    at = start - 1
    unseen = start  # where the text begins that is yet to be searched for play
    played = False
    header: list[str] = []
    names: set[str] = set()
    while found := search(text, at):
        begin: int = found.start()
        at = found.end()
        played = played or _has_play(text, unseen, begin)
        tags: str | None = found.group(1)
        if text[begin] == "{":
            if at == len(text) and not text.endswith("}"):
                if not final:
                    return MORE
                at = begin + 1
            unseen = at
        elif tags is None:
            unseen = begin + 1
            if played and _is_first_move(text, at):
                return _above_titles(text, start, begin + 1)
        elif played or (header and _repeats_a_tag(header.pop(), tags, names)):
            return _above_titles(text, start, begin + 1)
        else:
            header.append(tags)
            at = begin + 1 + len(text[begin + 1 : at].rstrip())
            unseen = at
    return len(text) if final else MORE


def _has_play(text: str, start: int, end: int) -> bool:
    return bool(text[start:end].strip()) and _compiled(_PLAY).search(text, start, end) is not None


def _repeats_a_tag(before: str, tags: str, names: set[str]) -> bool:
    """Whether a block of tags must be the next game's, this game having no moves."""
    find_names = _compiled(_TAG).findall
    names.update(find_names(before))
    return not names.isdisjoint(find_names(tags))


def _line_above(text: str, at: int) -> tuple[int, str]:
    """The start and the text of the line before the one that starts at `at`."""
    start = text.rfind("\n", 0, at - 1) + 1
    return start, text[start : at - 1].strip()


def _is_first_move(text: str, at: int) -> bool:
    lead = text[max(at - 80, 0) : at]
    if lead.rstrip().endswith(("(", ":")):
        return _is_title(lead.rstrip().rpartition("\n")[2]) and _starts_numbered(text, at)
    if _starts_numbered(text, at):
        return True
    pair = _compiled(_OPENING_PAIR).match(text, at)
    if pair is None:
        return False
    breaks = pair.group(3).count("\n")
    if pair.group(2).strip() or not breaks:
        return True
    # A move that has lost its place looks the same, so something must set the game apart.
    above = lead.rstrip().rpartition("\n")[2].strip()
    set_apart = lead[len(lead.rstrip()) :].count("\n") > breaks
    return set_apart or _is_title(above) or pattern("text", "RESULT").match(above) is not None


def _starts_numbered(text: str, at: int) -> bool:
    return _compiled(_NUMBERED_START).match(text, at) is not None


def _is_title(line: str) -> bool:
    if "}" in line or line.startswith(("(", ")")):
        return False
    for terminal in ("RESULT", "PLIES", "OFFER", "SOLUTION", "LONE_NUMBER"):
        if pattern("text", terminal).match(line):
            return False
    return any(pattern("text", kind).fullmatch(line) for kind in ("TITLE", "REMARK", "GAME_TYPE"))


def _above_titles(text: str, start: int, cut: int) -> int:
    """Move a cut up over the titles of the game that starts there."""
    best = at = cut
    while at > start:
        at, line = _line_above(text, at)
        if not line:
            continue
        if at <= start or not _is_title(line):
            break
        # A lone word in lower case may be a mistyped `pass` or `resign`.
        if not (line.isalpha() and line.islower()) and not line.lower().startswith("result"):
            best = at
    return best
