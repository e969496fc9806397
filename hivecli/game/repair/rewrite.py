"""A slip put right, as the smallest edits to the text, in the manner of the text around it."""

import re

from hivecli.diagnostics.edits import Edit
from hivecli.formats.notation import PIECE_BY_NAME, move_text
from hivecli.game.repair.slips import CHANGED, DOUBLED, MISSING, Slip

_LEAD = r"(?P<indent>[ \t|]*)(?:(?P<number>[0-9]+)(?P<dot>[.):\t, |]+))?(?P<bracket>[\[\"]?)"
_TRAIL = r"[\]\" \t|]*"


def edits_for(text: str, slip: Slip) -> list[Edit]:
    (start, end), (other_start, other_end) = slip.written.span(), slip.other.span()
    if slip.kind == CHANGED:
        return [_changed(text, start, end, move_text(slip.other))]
    if slip.kind == MISSING:
        return [
            insertion(text, start, end, _in_the_case_of(text[start:end], move_text(slip.other)))
        ]
    if slip.kind == DOUBLED:
        return [_removal(text, start, other_end)]
    return _swap(text, (start, end), (other_start, other_end))


def _in_the_case_of(model: str, words: str) -> str:
    if model[:2].lower() not in PIECE_BY_NAME and model[:3].lower() not in PIECE_BY_NAME:
        return words
    return words.lower() if model.islower() else words.upper() if model.isupper() else words


def _changed(text: str, start: int, end: int, move: str) -> Edit:
    """Only the piece or only the place, where the other is as it should be."""
    old = text[start:end]
    move = _in_the_case_of(old, move)
    parts, new = re.fullmatch(r"(\S+)(\s+)(\S+)", old), move.split()
    if parts and len(new) == 2:
        same = [
            _plain(parts[group]) == _plain(word) for group, word in zip((1, 3), new, strict=True)
        ]
        if same[0]:
            return Edit(start + parts.start(3), end, new[1])
        if same[1]:
            return Edit(start, start + parts.end(1), new[0])
        move = parts[2].join(new)
    return Edit(start, end, move)


def _plain(word: str) -> str:
    word = re.sub("[\u2010-\u2015\u2212]", "-", word.lower().replace("\\\\", "\\"))
    return re.sub("(?<=[qmlp])1", "", word)


def _line(text: str, start: int, end: int) -> tuple[int, int]:
    """With its line break."""
    return text.rfind("\n", 0, start) + 1, text.find("\n", end) + 1 or len(text)


def _lead(text: str, start: int) -> re.Match[str] | None:
    """What stands before a move that starts its line."""
    return re.fullmatch(_LEAD, text[_line(text, start, start)[0] : start])


def _ends_its_line(text: str, end: int) -> bool:
    return bool(re.fullmatch(_TRAIL, text[end : _line(text, end, end)[1]].rstrip("\n")))


def _separator(text: str, start: int, end: int) -> str:
    before, after = text[max(start - 3, 0) : start], text[end : end + 3]
    found = re.search(r"[;,\t] ?\Z", before) or re.match(r"[;,\t] ?", after)
    return found[0] if found else " "


def insertion(text: str, start: int, end: int, move: str) -> Edit:
    """A new move before the one at a span. No other is renumbered."""
    lead = _lead(text, start)
    if lead is None or (not _ends_its_line(text, end) and _separator(text, start, end)[0] == ";"):
        return Edit(start, start, move + _separator(text, start, end))
    first, _ = _line(text, start, end)
    number = f"{max(int(lead['number'][:6]) - 1, 1)}{lead['dot']}" if lead["number"] else ""
    closing = {"[": "]", '"': '"', "": ""}[lead["bracket"]]
    return Edit(first, first, f"{lead['indent']}{number}{lead['bracket']}{move}{closing}\n")


def _removal(text: str, start: int, end: int) -> Edit:
    if _lead(text, start) and _ends_its_line(text, end) and not re.search("[{(]", text[start:end]):
        first, last = _line(text, start, end)
        return Edit(first if text[last - 1] == "\n" else max(first - 1, 0), last, "")
    before = re.search(r"(?:[;,\t ]+(?:[0-9]+[.)] *)?)?\Z", text[max(start - 20, 0) : start])
    kept = "".join(re.findall(r" ?\{[^{}]*\}", text[start:end]))
    return Edit(start - len(before[0] if before else ""), end, kept)


def _swap(text: str, first: tuple[int, int], second: tuple[int, int]) -> list[Edit]:
    """Where the lines were swapped, numbers and all, they are swapped back whole."""
    a, b = _lead(text, first[0]), _lead(text, second[0])
    if a and b and a["number"] and b["number"] and int(a["number"][:6]) > int(b["number"][:6]):
        lines = [_line(text, *span) for span in (first, second)]
        first, second = ((start, start + len(text[start:end].rstrip("\n"))) for start, end in lines)
    return [Edit(*first, text[slice(*second)]), Edit(*second, text[slice(*first)])]
