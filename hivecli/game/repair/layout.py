"""Where the parts of each ply stand in a text: its move, its brackets and its notes."""

import re
from bisect import bisect_right

from hivecli.diagnostics.edits import Span
from hivecli.formats.record import WrittenMove, every_move
from hivecli.formats.syntax.parser import grammar

_SEPARATORS = r'[\s,;|"]*'
_NOTE = r"(?!(?i:\{\s*solution\s*\}))<COMMENT>|<REMARK>|<DECLINE_DRAW>|<OFFER_DRAW>|<ANNOTATION>"
_BRACKET = re.compile(r"[ \t]*\]")
_IN_A_VARIATION = r"<COMMENT>|<REMARK>|[()]"
# `# the key` after a move. It is a remark only if no move or result follows on its line.
_LOOSE_REMARK = re.compile(r"\s*[#;][ \t]*\w[^\n{]*")


class Layout:
    """`lines` are those that were read from the text, and `others` where its results start."""

    def __init__(self, text: str, lines: list[WrittenMove], others: list[int]) -> None:
        self.text = text
        self._starts = sorted([*(move.start for move in every_move(lines)), *others, len(text)])

    def written(self, move: WrittenMove) -> str:
        return self.text[move.start : move.end]

    def line_start(self, at: int) -> int:
        return self.text.rfind("\n", 0, at) + 1

    def rest_of_line(self, at: int) -> str:
        end = self.text.find("\n", at)
        return self.text[at : end if end >= 0 else None]

    def opening(self, move: WrittenMove) -> int:
        """Where a move starts, with its bracket if it has one."""
        return self.text.rfind("[", 0, move.start) if self._closing(move) > move.end else move.start

    def _closing(self, move: WrittenMove) -> int:
        bracket = _BRACKET.match(self.text, move.end)
        return bracket.end() if bracket else move.end

    def notes(self, move: WrittenMove) -> Span:
        """Its annotation, comments, remarks and variations, with the space before them."""
        return self._scan_notes(move)[0]

    def notes_text(self, move: WrittenMove) -> str:
        return self.text[slice(*self.notes(move))]

    def ends_in_a_remark(self, move: WrittenMove) -> bool:
        """Whatever is put after such notes must go on a new line."""
        return self._scan_notes(move)[1]

    def _scan_notes(self, move: WrittenMove) -> tuple[Span, bool]:
        text, pattern = self.text, grammar("text").pattern
        start = end = self._closing(move)
        is_remark = False
        while True:
            remark = _LOOSE_REMARK.match(text, end)
            note = pattern(rf"{_SEPARATORS}?(?P<note>{_NOTE}|\()").match(text, end)
            if remark and end < len(text) and remark.end() <= self._next_start(end):
                end, is_remark = end + len(remark[0].rstrip()), True
            elif note and note.start("note") < self._next_start(end):  # a lost ply is no note
                end = self._end_of_variation(note.end()) if note["note"] == "(" else note.end()
                is_remark = bool(pattern("<REMARK>").match(text, note.start("note")))
            else:
                return (start, end), is_remark

    def _next_start(self, at: int) -> int:
        return self._starts[bisect_right(self._starts, at)]

    def _end_of_variation(self, at: int) -> int:
        depth = 1
        for found in grammar("text").pattern(_IN_A_VARIATION).finditer(self.text, at):
            is_a_number = found[0] == ")" and self._closes_a_number(found.start())
            depth += (found[0] == "(") - (found[0] == ")" and not is_a_number)
            if not depth:
                return found.end()
        return len(self.text)

    def _closes_a_number(self, at: int) -> bool:
        """As in `(12) wA1 -bQ)`."""
        return bool(re.search(r"[\s(][0-9]+\Z", self.text[max(at - 8, 0) : at]))
