"""Puts a slip right with the smallest edits, in the manner of the text around it."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from itertools import groupby, pairwise

from hivecli.diagnostics.findings import Edit, Passage, Span
from hivecli.diagnostics.words import listed
from hivecli.formats.notation import PIECE_BY_NAME, move_text
from hivecli.formats.record import Record, WrittenMove, every_move
from hivecli.formats.syntax.parser import grammar
from hivecli.game.referee.numbering import Count
from hivecli.game.repair.changes import Change
from hivecli.game.repair.slips import DOUBLED, MISSING, SWAPPED, Slip, is_a_hole

_SEPARATORS = r'[\s,;|"]*'
_NOTE = r"(?!(?i:\{\s*solution\s*\}))<COMMENT>|<REMARK>|<DECLINE_DRAW>|<OFFER_DRAW>|<ANNOTATION>"
_BRACKET = re.compile(r"[ \t]*\]")
_IN_A_VARIATION = r"<COMMENT>|<REMARK>|[()]"
# `# the key` after a move. It is a remark only if no move or result follows on its line.
_LOOSE_REMARK = re.compile(r"\s*[#;][ \t]*\w[^\n{]*")

_SPACE = ' \t\n,;|"'
_NUMBER = re.compile(r"[0-9]+[.):\u2026]*")
_BLANK_ROWS = r"(?m)(?:^[ \t|]*[0-9]+[.):]?[ \t,;|]*\n)+\Z"


class Layout:
    """Finds moves and their notes in a text. `others` are the offsets at which results start."""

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
        """The span of a move's marks, comments, remarks and variations, and the space before."""
        return self._scan_notes(move)[0]

    def notes_text(self, move: WrittenMove) -> str:
        return self.text[slice(*self.notes(move))]

    def ends_in_a_remark(self, move: WrittenMove) -> bool:
        """Whether a move's notes end in a remark, so that what follows needs a new line."""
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
        """Whether a `)` ends a move number, as the first does in `(12) wA1 -bQ)`."""
        return bool(re.search(r"[\s(][0-9]+\Z", self.text[max(at - 8, 0) : at]))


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
        """The change for each slip. The plies of one gap are one change."""
        missing = [slip for slip in slips if slip.kind == MISSING]
        gaps = groupby(missing, lambda slip: slip.written.start)
        changes = [self._gap_filled(start, list(gap)) for start, gap in gaps]
        return sorted(changes + [self._change(slip) for slip in slips if slip.kind != MISSING])

    def _quoted(self, move: WrittenMove) -> str:
        return f"`{' '.join(self.layout.written(move).split()) or move_text(move)}`"

    def _change(self, slip: Slip) -> Change:
        move = slip.written
        written, other = self._quoted(move), self._quoted(slip.other)
        if slip.kind == DOUBLED:
            copies = f"{written} is" if slip.other is move else f"{written} and {other} are"
            message = f"{copies} written twice"
            edits = self._removal(self.line.index(move), self.line.index(slip.other))
        elif slip.kind == SWAPPED:
            message = f"{written} and {other} are swapped"
            edits = self._swap(move, slip.other)
        else:
            why = f" ({slip.why})" if slip.why else ""
            message = f"{written} should be {other}{why}"
            edits = [self._replacement(move, slip.other)]
        return Change(*self.passage.place(move.start), slip.kind, message, edits)

    def _gap_filled(self, start: int, slips: list[Slip]) -> Change:
        at = next(at for at, move in enumerate(self.line) if move.start == start)
        after = self.line[at]
        # A ply that no number shows to be missing joins the row above, or gets its number.
        number = max(after.number - 1, 1) if after.number_end else 0
        rows: dict[int, list[str]] = {}
        for slip in slips:
            row = slip.written.number if is_a_hole(slip.written) else number
            rows.setdefault(row, []).append(self._spelled(slip.other, after))
        moves = listed(self._quoted(slip.other) for slip in slips)
        message = (
            f"{moves} {'is' if len(slips) == 1 else 'are'} missing before {self._quoted(after)}"
        )
        return Change(*self.passage.place(start), MISSING, message, self._insertions(at, rows))

    def _spelled(self, move: WrittenMove, model: WrittenMove) -> str:
        """Spell a move in the letter case of one on the sheet."""
        words, old = move_text(move), self.layout.written(model)
        if old[:2].lower() not in PIECE_BY_NAME and old[:3].lower() not in PIECE_BY_NAME:
            return words
        return words.lower() if old.islower() else words.upper() if old.isupper() else words

    def _replacement(self, move: WrittenMove, meant: WrittenMove) -> Edit:
        """The edit that replaces a move: only its piece or its place, if the other is right."""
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

    def _full_row(self) -> tuple[str, str, str]:
        """What stands after the number, between the plies and after them, in a row of two."""
        for first, second in pairwise(self.line):
            between = self.text[first.end : second.start]
            if first.number_end and not second.number_end and not between.strip(_SPACE):
                lead = self.text[first.number_end : first.start]
                return lead, between, self.layout.rest_of_line(self.layout.notes(second)[1])
        return " ", " ", ""

    def _insertions(self, at: int, rows: dict[int, list[str]]) -> list[Edit]:
        """The edits that add moves before an index. `rows` has them by row number, or by 0."""
        after, edits = self.line[at], []
        lead, within, tail = self._full_row()
        above = next((move.number for move in reversed(self.line[:at]) if move.number_end), -1)
        if above in rows and Count(self.line, self.text, {}).width == 2:
            previous = self.line[at - 1]
            separator = "\n" if self.layout.ends_in_a_remark(previous) else within
            end = self.layout.notes(previous)[1]
            plies, rest = separator + within.join(rows.pop(above)), self.layout.rest_of_line(end)
            if _has_an_empty_cell(rest, tail):
                edits.append(Edit(end, end + len(rest), plies + tail))
            else:
                edits.append(Edit(end, end, plies))
        own_row = rows.pop(after.number, []) if after.number > 1 else []
        if rows:
            edits.append(self._new_rows(after, {n: within.join(row) for n, row in rows.items()}))
        if own_row:
            plies = within.join([*own_row, ""])
            if _has_an_empty_cell(self.text[after.number_end : after.start], lead):
                edits.append(Edit(after.number_end, after.start, lead + plies))
            else:
                edits.append(Edit(after.start, after.start, plies))
        return edits

    def _new_rows(self, after: WrittenMove, rows: dict[int, str]) -> Edit:
        """The edit that adds rows, each set out as the row that they go before."""
        text, layout = self.text, self.layout
        opening = layout.opening(after)
        start = min(after.number_start, opening) if after.number_end else opening
        lead, bracket = text[start : after.start], text[after.end : layout.notes(after)[0]].strip()
        plies = [re.sub("[0-9]+", str(n), lead, count=1) + row + bracket for n, row in rows.items()]
        first, separator = layout.line_start(start), self._separator(after)
        margin, rest = text[first:start], layout.rest_of_line(after.end)
        if margin.strip(_SPACE) or (separator[0] == ";" and rest.strip()):
            between = " " if after.number_end else separator
            return Edit(start, start, between.join([*plies, ""]))
        closing = re.search(r'[ \t]*["|][ \t"|]*\Z|\Z', rest)
        ending = closing[0].rstrip() if closing else ""
        # Rows that have a number and nothing else were left for these moves.
        blank = re.search(_BLANK_ROWS, text[:first][-200:]) if after.number_end else None
        lines = "".join(f"{margin}{ply}{ending}\n" for ply in plies)
        return Edit(first - len(blank[0] if blank else ""), first, lines)

    def _removal(self, first: int, last: int) -> list[Edit]:
        """The edits that remove doubled moves, by index. The originals take over their notes."""
        layout, line = self.layout, self.line
        copies = line[first : last + 1]
        originals = line[max(first - len(copies), 0) : first]
        edits = [self._notes_added(*pair) for pair in zip(originals, copies, strict=False)]
        start, end = layout.notes(line[first - 1])[1], layout.notes(line[last])[1]
        following = line[last + 1] if last + 1 < len(line) else None
        if following and "\n" not in self.text[end : following.start]:
            # Its number stays, if the move that follows on its line has none.
            ours, theirs = copies[0].number_span(), following.number_span()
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
        """The edits that swap two moves with their notes, and their numbers if out of order."""
        layout, text = self.layout, self.text
        a, b = (
            _NUMBER.match(text, move.number_start, move.start if move.number_end else 0)
            for move in (first, second)
        )
        edits = []
        if a and b and (first.number, len(a[0])) > (second.number, len(b[0])):  # 7... follows 7.
            edits += [Edit(*a.span(), b[0]), Edit(*b.span(), a[0])]
        for here, there in ((first, second), (second, first)):
            start, end = layout.notes(here)
            bracket = text[here.end : start]
            notes = layout.notes_text(there) + self._line_break(there, end)
            edits.append(Edit(here.start, end, layout.written(there) + bracket + notes))
        return edits


def _has_an_empty_cell(space: str, usual: str) -> bool:
    """Whether the space beside a row's moves has more cells than it has in a full row."""
    cells, usual_cells = (len(re.findall(r"[,;|\t]", text)) for text in (space, usual))
    return cells > usual_cells and not (space + usual).strip(_SPACE + ".):")


def _plain(word: str) -> str:
    word = re.sub("[\u2010-\u2015\u2212]", "-", word.lower().replace("\\\\", "\\"))
    return re.sub("(?<=[qmlp])1", "", word)
