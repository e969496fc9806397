"""A slip put right, as the smallest edits to the text, in the manner of the text around it."""

import re
from collections.abc import Sequence

from hivecli.diagnostics.edits import Edit
from hivecli.diagnostics.findings import Passage
from hivecli.formats.notation import PIECE_BY_NAME, move_text
from hivecli.formats.record import Record, WrittenMove
from hivecli.game.repair.changes import Change
from hivecli.game.repair.layout import Layout
from hivecli.game.repair.slips import CHANGED, DOUBLED, MISSING, Slip

_LEAD = r"(?P<indent>[ \t|]*)(?:(?P<number>[0-9]+)(?P<dot>[.):\t, |]+))?(?P<bracket>[\[\"]?)"


def layout_of(text: str, record: Record) -> Layout:
    endings = [stated.span[0] for stated in record.results] + [record.termination_span[0]]
    return Layout(text, record.moves + record.solution, endings)


class Rewriter:
    """Edits one line of a record: its main line, its solution or a variation."""

    def __init__(self, passage: Passage, record: Record, line: list[WrittenMove]) -> None:
        self.passage = passage
        self.text = passage.text
        self.layout = layout_of(passage.text, record)
        self.line = line

    def changes(self, slips: Sequence[Slip]) -> list[Change]:
        return sorted(map(self.change, slips))

    def change(self, slip: Slip) -> Change:
        move = slip.written
        written, other = (
            f"`{self.layout.written(one) or move_text(one)}`" for one in (move, slip.other)
        )
        if slip.kind == CHANGED:
            message = f"{written} should be {other} ({slip.why})"
            edits = [self._replacement(move, slip.other)]
        elif slip.kind == MISSING:
            message = f"{other} is missing before {written}"
            edits = [self._insertion(move, slip.other)]
        elif slip.kind == DOUBLED:
            message = f"{written} is written twice"
            edits = self._removal(self.line.index(move), self.line.index(slip.other))
        else:
            message = f"{written} and {other} are swapped"
            edits = self._swap(move, slip.other)
        return Change(*self.passage.place(move.start), slip.kind, message, edits)

    def _spelled(self, move: WrittenMove, model: WrittenMove) -> str:
        """In the letter case of a move on the sheet."""
        words, old = move_text(move), self.layout.written(model)
        if old[:2].lower() not in PIECE_BY_NAME and old[:3].lower() not in PIECE_BY_NAME:
            return words
        return words.lower() if old.islower() else words.upper() if old.isupper() else words

    def _replacement(self, move: WrittenMove, meant: WrittenMove) -> Edit:
        """Only the piece or only the place, where the other is as it should be."""
        new = self._spelled(meant, move).split()
        parts = re.fullmatch(r"(\S+)(\s+)(\S+)", self.layout.written(move))
        if not parts or len(new) != 2:
            return Edit(*move.span(), " ".join(new))
        if _plain(parts[1]) == _plain(new[0]):
            return Edit(move.start + parts.start(3), move.end, new[1])
        if _plain(parts[3]) == _plain(new[1]):
            return Edit(move.start, move.start + parts.end(1), new[0])
        return Edit(*move.span(), parts[2].join(new))

    def _separator(self, move: WrittenMove) -> str:
        before = self.text[max(move.start - 3, 0) : move.start]
        after = self.text[move.end : move.end + 3]
        found = re.search(r"[;,\t] ?\Z", before) or re.match(r"[;,\t] ?", after)
        return found[0] if found else " "

    def _insertion(self, before: WrittenMove, move: WrittenMove) -> Edit:
        words, separator = self._spelled(move, before), self._separator(before)
        first = self.layout.line_start(before.start)
        lead = re.fullmatch(_LEAD, self.text[first : before.start])
        rest = self.layout.rest_of_line(before.end)
        if lead is None or (separator[0] == ";" and rest.strip()):
            return Edit(before.start, before.start, words + separator)
        number = f"{max(int(lead['number'][:6]) - 1, 1)}{lead['dot']}" if lead["number"] else ""
        closing = {"[": "]", '"': '"', "": ""}[lead["bracket"]]
        return Edit(first, first, f"{lead['indent']}{number}{lead['bracket']}{words}{closing}\n")

    def _removal(self, first: int, last: int) -> list[Edit]:
        """Of the copies at these places in the line. The originals take over their notes."""
        layout, line = self.layout, self.line
        copies = line[first : last + 1]
        originals = line[max(first - len(copies), 0) : first]
        edits = [self._notes_added(*pair) for pair in zip(originals, copies, strict=False)]
        start, end = layout.notes(line[first - 1])[1], layout.notes(line[last])[1]
        following = line[last + 1] if last + 1 < len(line) else None
        if following and "\n" not in self.text[end : following.start]:
            # Its number stays, if the move that follows on its line has none.
            ours, theirs = layout.number(copies[0]), layout.number(following)
            start = ours[0] if ours and theirs else layout.opening(copies[0])
            end = theirs[0] if theirs else layout.opening(following)
        return [edit for edit in edits if edit.text] + [Edit(start, end, "")]

    def _notes_added(self, original: WrittenMove, copy: WrittenMove) -> Edit:
        layout = self.layout
        ours, added = layout.notes_text(original), layout.notes_text(copy)
        end = layout.notes(original)[1]
        if added.strip() == ours.strip():
            return Edit(end, end, "")
        if original.notes and original.notes.annotation:
            added = re.sub(rf"\A\s*{re.escape(original.notes.annotation)}(?![!?#+0-9])", "", added)
        if added and layout.ends_in_a_remark(original) and added[0] != "\n":
            added = "\n" + added.lstrip()
        return Edit(end, end, added + self._line_break(copy, end))

    def _line_break(self, owner: WrittenMove, at: int) -> str:
        """What must follow a move's notes when they are put somewhere else."""
        needed = self.layout.ends_in_a_remark(owner) and self.layout.rest_of_line(at).strip()
        return "\n" if needed else ""

    def _swap(self, first: WrittenMove, second: WrittenMove) -> list[Edit]:
        """Each move takes its notes along. The numbers change places only if out of order."""
        layout, text = self.layout, self.text
        a, b = layout.number(first), layout.number(second)
        edits = []
        if a and b and int(text[slice(*a)]) > int(text[slice(*b)]):
            edits += [Edit(*a, text[slice(*b)]), Edit(*b, text[slice(*a)])]
        for here, there in ((first, second), (second, first)):
            start, end = layout.notes(here)
            bracket = text[here.end : start]
            notes = layout.notes_text(there) + self._line_break(there, end)
            edits.append(Edit(here.start, end, layout.written(there) + bracket + notes))
        return edits


def _plain(word: str) -> str:
    word = re.sub("[\u2010-\u2015\u2212]", "-", word.lower().replace("\\\\", "\\"))
    return re.sub("(?<=[qmlp])1", "", word)
