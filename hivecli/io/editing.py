"""Edits a text file so that every byte outside the edits stays as it was."""

import difflib
import re

from hivecli.diagnostics.findings import Edit, edited
from hivecli.io.decoding import decoder_for, first_undecoded
from hivecli.io.kinds import SourceError

CHANGED_MEANWHILE = "it has changed since it was read"

_LINE_END = re.compile(r"\r\n?|\n")


class TextFile:
    """The text of a file, which can be edited and turned back into its bytes.

    `text` has the file's own line ends. A byte that is not UTF-8 is one character of it.
    """

    def __init__(self, data: bytes, encoding: str | None) -> None:
        decoder = decoder_for(data, encoding)
        self.text: str = decoder.decode(data, True)
        self._encoding: str = decoder.encoding.name
        body = self.text.encode(self._encoding, "surrogateescape")
        self._mark = data.removesuffix(body)
        if self._mark not in (b"", "\ufeff".encode(self._encoding, "ignore")):
            raise SourceError(f"it cannot be written back unchanged in {self._encoding}")
        self._line_starts = [0, *(end.end() for end in _LINE_END.finditer(self.text))]

    def data(self) -> bytes:
        return self._mark + self.text.encode(self._encoding, "surrogateescape")

    def edit(self, passages: list[tuple[int, int, str, list[list[Edit]]]]) -> None:
        """Make the edits in some passages of the text.

        Each passage is its line, its column, its text as it was read, and rounds of edits.
        """
        changes = []
        for line, column, read, rounds in passages:
            if first_undecoded(read) >= 0:
                raise SourceError(
                    f"the game from line {line} has bytes that are not UTF-8; "
                    "name the file's encoding, as in --encoding cp1252"
                )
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
    """The change between two texts, as `diff -u` shows it.

    `first_line` is where the two texts start in the file.
    """

    def lines(text: str) -> list[str]:
        return re.findall(r"[^\n]*\n|[^\n]+", re.sub("\r(?!\n)", "\n", text))

    def moved(hunk: re.Match[str]) -> str:
        return f"{hunk[1]}{int(hunk[2]) + first_line - 1}"

    parts = []
    for line in difflib.unified_diff(lines(old), lines(new), name, name):
        line = re.sub(r"([-+])([0-9]+)", moved, line) if line.startswith("@@") else line
        parts.append(line if line.endswith("\n") else line + "\n\\ No newline at end of file\n")
    return "".join(parts)
