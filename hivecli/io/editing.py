"""Edits a text file so that every byte outside the edits stays as it was."""

import codecs
import difflib
import re

from hivecli.diagnostics.edits import Edit, edited
from hivecli.io.decoding import encoding_of
from hivecli.io.problems import SourceError

CHANGED_MEANWHILE = "it has changed since it was read"

_LINE_END = re.compile(r"\r\n?|\n")
_BYTE_ORDERS = {
    "utf-16": {codecs.BOM_UTF16_LE: "utf-16-le", codecs.BOM_UTF16_BE: "utf-16-be"},
    "utf-32": {codecs.BOM_UTF32_LE: "utf-32-le", codecs.BOM_UTF32_BE: "utf-32-be"},
    "utf-8-sig": {codecs.BOM_UTF8: "utf-8"},
}


class TextFile:
    """`text` has the file's own line ends. A byte that is not UTF-8 is one character of it."""

    def __init__(self, data: bytes, encoding: str | None) -> None:
        self._encoding = encoding or encoding_of(data)
        self._mark = b""
        for mark, exact in _BYTE_ORDERS.get(self._encoding, {}).items():
            if data.startswith(mark):
                self._mark, self._encoding = mark, exact
        self._errors = "surrogateescape" if self._encoding == "utf-8" else "strict"
        self.text = data[len(self._mark) :].decode(self._encoding, self._errors)
        if self.data() != data:
            raise SourceError(f"it cannot be written back unchanged in {self._encoding}")
        self._line_starts = [0, *(end.end() for end in _LINE_END.finditer(self.text))]

    def data(self) -> bytes:
        return self._mark + self.text.encode(self._encoding, self._errors)

    def edit(self, passages: list[tuple[int, int, str, list[list[Edit]]]]) -> None:
        """Each passage is its line, its column, its text as it was read, and rounds of edits."""
        changes = []
        for line, column, read, rounds in passages:
            start = self._line_starts[line - 1] + column - 1
            last_line = line - 1 + read.count("\n")
            end = (
                self._line_starts[last_line] + len(read) - read.rfind("\n") - 1
                if "\n" in read
                else start + len(read)
            )
            text = self.text[start:end]
            # A Markdown fence is read as an empty line, so such a passage is longer than was read.
            hidden = len(_LINE_END.sub("\n", text)) - len(read)
            if hidden < 0 or (hidden and not text.startswith("```")):
                raise SourceError(CHANGED_MEANWHILE)
            text = text[hidden:]
            for edits in rounds:
                text = edited(text, [_with_line_ends(text, edit) for edit in edits])
            changes.append(Edit(start + hidden, end, text))
        self.text = edited(self.text, changes)


def _with_line_ends(text: str, edit: Edit) -> Edit:
    """An edit of the text with plain line ends, as an edit of the text itself."""

    def offset(plain: int) -> int:
        for pair in re.finditer("\r\n", text):
            if pair.start() >= plain:
                break
            plain += 1
        return plain

    line_end = _LINE_END.search(text, offset(edit.start)) or _LINE_END.search(text)
    return Edit(
        offset(edit.start),
        offset(edit.end),
        edit.text.replace("\n", line_end[0] if line_end else "\n"),
    )


def unified_diff(name: str, old: str, new: str, first_line: int = 1) -> str:
    """`first_line` is where the two texts start in the file."""

    def lines(text: str) -> list[str]:
        return re.findall(r"[^\n]*\n|[^\n]+", re.sub("\r(?!\n)", "\n", text))

    def moved(hunk: re.Match[str]) -> str:
        return f"{hunk[1]}{int(hunk[2]) + first_line - 1}"

    parts = []
    for line in difflib.unified_diff(lines(old), lines(new), name, name):
        line = re.sub(r"([-+])([0-9]+)", moved, line) if line.startswith("@@") else line
        parts.append(line if line.endswith("\n") else line + "\n\\ No newline at end of file\n")
    return "".join(parts)
