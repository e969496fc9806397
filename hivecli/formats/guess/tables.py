"""Finds the heading, the rows and the cells of a puzzle list, a spreadsheet or an export."""

import csv
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from hivecli.diagnostics.findings import Span
from hivecli.formats.guess.likeness import is_prose, tag_meant
from hivecli.formats.syntax.parser import MORE, grammar
from hivecli.formats.tags import tag_for
from hivecli.formats.uhp import is_a_game_string

_DELIMITERS = "\t,|;"
PADDING = ' \t\n;,"|`\u00a0\ufeff\x1a'
MOST_CELLS = 500
_ROWS_TO_GO_BY = 30
NEARBY = 1 << 14
STATUS = r"Finished\(.*\)|InProgress|NotStarted|Adjudicated"
_GAME_COLUMNS = ("game", "gamestring", "uhp", "history")
_GOES_ON = r"[ ;]*(?:<MOVER>|(?:<PASS>|<BESIDE>) *(?:;|\n|\Z))"


class Cell(NamedTuple):
    text: str
    span: Span


def cells_of(text: str, start: int, end: int, delimiter: str) -> list[Cell]:
    """The cells of a row. `csv` gives the values, and each is then looked for in the text."""
    row = text[start:end].rstrip("\n").lstrip("\ufeff")
    try:
        values = next(csv.reader([row], delimiter=delimiter, skipinitialspace=True), [])
    except csv.Error:  # a line break outside quotes, as in a wrapped game string
        values = row.split(delimiter)
    cells = []
    for value in values[:MOST_CELLS]:
        value = value.strip().strip("`")
        at = max(text.find(value.partition('"')[0], start, end), start)
        cells.append(Cell(value, (at, at + len(value))))
        start = text.find(delimiter, at + len(value), end) + 1 or end
    return cells


def game_cells(cells: list[Cell]) -> list[int]:
    return [index for index, cell in enumerate(cells) if is_a_game_string(cell.text)]


def is_an_export(cells: list[Cell]) -> bool:
    """Whether a row is of hivegame.com's export, even with an empty or damaged history."""
    return len(cells) > 3 and any(re.fullmatch(STATUS, cell.text) for cell in cells[:-1])


def history_column(names: list[str], cells: list[Cell]) -> int:
    """The column of an export that has the moves: the one named `history`, or else the last."""
    return names.index("history") if "history" in names[: len(cells)] else len(cells) - 1


def delimiter_of(heading: str) -> str:
    return max(_DELIMITERS, key=heading.count)


def delimiter_in(row: str) -> str:
    """A row's delimiter: the one that makes a cell of a game string, or else the commonest.

    Semicolons count only if a cell is in quotes, and they do not part a game string's own header.
    """
    bare = re.sub(r'"[^"]*+"', "", row)
    present = sorted((one for one in _DELIMITERS[:-1] if one in bare), key=bare.count, reverse=True)
    semicolon = [";"] if ";" in bare and bare != row else []
    for delimiter in semicolon + present if len(semicolon + present) > 1 else []:
        if any(map(_is_only_a_game, cells_of(row, 0, len(row), delimiter))):
            return delimiter
    has_a_header = grammar("uhp").pattern("<GAME_TYPE>;<STATE>;").match(row)
    return [*present, ";" if bare != row and not has_a_header else "\t"][0]


def _is_only_a_game(cell: Cell) -> bool:
    return is_a_game_string(cell.text) and not re.search(r"[\t,|]", cell.text)


def names_in(heading: str) -> list[str]:
    return [cell.text for cell in cells_of(heading, 0, len(heading), delimiter_of(heading))]


def is_for_the_game(name: str) -> bool:
    return name.lower().replace(" ", "").replace("_", "") in _GAME_COLUMNS


def _known(names: list[str]) -> int:
    return sum(bool(is_for_the_game(name) or tag_for(name) or tag_meant(name)) for name in names)


def has_columns(heading: str) -> bool:
    """Whether a heading is a table's. A list of game strings may have one too, of one name."""
    return any(delimiter in heading for delimiter in _DELIMITERS)


def is_a_row(line: str) -> bool:
    if not re.search(r'[,|\t"]', line) or line.lstrip().startswith(("[", "{")):
        return False
    line = without_a_remark(line)
    cells = cells_of(line, 0, len(line), delimiter_in(line))
    if any(index or not re.match(r"\S{2,3} *;", line) for index in game_cells(cells)):
        return True
    is_a_type = grammar("uhp").pattern("<GAME_TYPE>|[MLP]{1,3}").fullmatch
    return is_an_export(cells) and any(is_a_type(cell.text) for cell in cells)


def without_a_remark(row: str) -> str:
    return row.partition("\t# ")[0].partition(" # ")[0]


def _rows(text: str, start: int, delimiter: str) -> Iterator[Span]:
    """The span of each row: a line, or more if a quoted cell or a game string runs over lines.

    No cell holds a second game.
    """
    goes_on = grammar("uhp").pattern(_GOES_ON).match
    while start < len(text):
        end = text.find("\n", start) + 1 or len(text)
        if text.count('"', start, end) % 2:
            lines = text[start : start + csv.field_size_limit()].split("\n")
            reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
            with suppress(csv.Error):  # a quote that is never closed
                next(reader)
                if sum(map(is_a_row, lines[: reader.line_num])) < 2:
                    end = min(start + len("\n".join(lines[: reader.line_num])) + 1, len(text))
        if is_a_game_string(text[start:end].rpartition(delimiter)[2]):
            while goes_on(text, end):
                end = text.find("\n", end) + 1 or len(text)
        yield start, end
        start = end


def heading_in(head: str) -> str:
    """A table's heading: the row above the first game that names the most columns."""
    lines = head.split("\n", _ROWS_TO_GO_BY)[:_ROWS_TO_GO_BY]
    best, most = "", (0, 1)
    for index, line in enumerate(lines):
        if is_a_game_string(line.lstrip(PADDING)) or is_a_row(line):
            is_a_list = index == 1 and not best and is_for_the_game(lines[0].strip(' "\ufeff'))
            return lines[0] if is_a_list else best
        names = names_in(line)
        score = _known(names), sum(map(bool, names))
        below = "\n".join(lines[index + 1 :])
        if score > most and score[1] > 1 and _names_a_game(names, below, delimiter_of(line)):
            best, most = line, score
    return best


def _names_a_game(names: list[str], below: str, delimiter: str) -> bool:
    """Whether the first game's row fits under these names, as it would not under a title."""
    for start, end in _rows(below, 0, delimiter):
        its_own = delimiter_in(below[start:end])
        cells = cells_of(below, start, end, its_own)
        for at in game_cells(cells)[:1] or [history_column(names, cells)] * is_an_export(cells):
            is_wider = any(cell.text for cell in cells[len(names) :]) and not _known(names)
            fits = its_own == delimiter and len(cells) > 1 and not is_wider
            return fits and at < len(names) and re.search(r"[^\W\d]", names[at]) is not None
    return False


def heading_after(text: str, heading: str) -> str:
    """The heading of the rows that follow one game's text."""
    if text.count("\n") > 1 and has_columns(heading):
        *_, (_, _, _, heading) = parts_of(text, 0, heading)
    return heading


def _is_another_heading(row: str, heading: str) -> bool:
    """Whether a row is a new heading: the old names reordered, or the game's and a known one."""
    if re.search(r"\d", row) or is_a_row(row):
        return False
    names = names_in(row)
    names_the_game = any(is_for_the_game(name) or name.lower() == "moves" for name in names)
    return (names_the_game and _known(names) > 1) or sorted(names) == sorted(names_in(heading))


def _is_a_game_row(row: str, heading: str) -> bool:
    """Whether a row under the heading is a game's: not empty, a rule, a remark or prose."""
    words = row.strip(PADDING)
    if not words.strip("|-: ") or words.startswith("# ") or words == heading.strip(PADDING):
        return False
    return delimiter_of(heading) in row or not is_prose(words)


def parts_of(text: str, start: int, heading: str) -> Iterator[tuple[int, int, bool, str]]:
    """Each row, whether it is a game's, and its heading. What stands above the first is no game."""
    under = text.find(heading, start, start + NEARBY) if start <= 1 else 0
    for at, end in _rows(text, start, delimiter_of(heading)):
        row = text[at:end]
        if at > under and _is_another_heading(row, heading):
            heading = row.rstrip("\n")
        yield at, end, _is_a_game_row(row, heading) and (at > under or is_a_row(row)), heading


def end_of_game(text: str, start: int, final: bool, heading: str) -> int:
    rows = (end for _, end, is_a_game, _ in parts_of(text, start, heading) if is_a_game)
    end, more = next(rows, MORE), next(rows, MORE)
    return end if more != MORE else len(text) if final else MORE
