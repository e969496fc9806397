"""A game string in one column of a table: a puzzle list, a spreadsheet or a database's export.

Column names vary and may be absent, so a cell is known by its value first.
"""

import csv
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from hivecli.diagnostics.edits import Span
from hivecli.diagnostics.findings import ReadError, header_error
from hivecli.diagnostics.words import quoted
from hivecli.formats.guess.likeness import (
    holds_an_opening,
    is_a_mistyped_ending,
    is_a_mistyped_move,
    is_prose,
    starts_like_a_piece,
    tag_meant,
)
from hivecli.formats.near_misses import is_near
from hivecli.formats.record import TITLE, UNSTATED, Aside, Record
from hivecli.formats.results import CONCLUSIONS, conclude, is_a_score, parse_result
from hivecli.formats.syntax.complaints import no_game, unread
from hivecli.formats.syntax.parser import MORE, grammar
from hivecli.formats.syntax.plies import check_items
from hivecli.formats.tags import (
    CLAIM_TAGS,
    GOAL_TAGS,
    ROSTER,
    WIN_IN,
    TagReader,
    near_miss,
    parse_game_type,
    tag_for,
)
from hivecli.formats.text.read import read_moves
from hivecli.formats.uhp.read import holds_a_game_string, is_a_game_string, read_goal, read_string

_DELIMITERS = "\t,|;"
PADDING = ' \t\n;,"|`\u00a0\ufeff\x1a'
_MOST_CELLS = 500
_ROWS_TO_GO_BY = 30
_NEARBY = 1 << 14
_STATUS = r"Finished\(.*\)|InProgress|NotStarted|Adjudicated"
_GAME_COLUMNS = ("game", "gamestring", "uhp", "history")
_GOES_ON = r"[ ;]*(?:<MOVER>|(?:<PASS>|<BESIDE>) *(?:;|\n|\Z))"
_WRAPPED = r"(; *<NAME> *)\n(?= *(?:<BESIDE>|<NAME>) *(?:[;\n]|\Z))"
_PLIES_COLUMNS = ("", "goal", "depth", "ply", "n")  # besides those named like WinInPlies


class _Cell(NamedTuple):
    text: str
    span: Span


def _cells(text: str, start: int, end: int, delimiter: str) -> list[_Cell]:
    """`csv` gives the values, and each is then looked for in the text."""
    row = text[start:end].rstrip("\n").lstrip("\ufeff")
    try:
        values = next(csv.reader([row], delimiter=delimiter, skipinitialspace=True), [])
    except csv.Error:  # a line break outside quotes, as in a wrapped game string
        values = row.split(delimiter)
    cells = []
    for value in values[:_MOST_CELLS]:
        value = value.strip().strip("`")
        at = max(text.find(value.partition('"')[0], start, end), start)
        cells.append(_Cell(value, (at, at + len(value))))
        start = text.find(delimiter, at + len(value), end) + 1 or end
    return cells


def _game_cells(cells: list[_Cell]) -> list[int]:
    return [index for index, cell in enumerate(cells) if is_a_game_string(cell.text)]


def _is_an_export(cells: list[_Cell]) -> bool:
    """hivegame.com's, whose history may be empty, or may be the one cell that is damaged."""
    return len(cells) > 3 and any(re.fullmatch(_STATUS, cell.text) for cell in cells[:-1])


def _history_column(names: list[str], cells: list[_Cell]) -> int:
    """In an export, the one of that name, or else the last."""
    return names.index("history") if "history" in names[: len(cells)] else len(cells) - 1


def _delimiter_of(heading: str) -> str:
    return max(_DELIMITERS, key=heading.count)


def _delimiter(row: str) -> str:
    """The one that makes a cell of a game string, or else the one that occurs most outside quotes.

    Semicolons count only if a cell is in quotes.
    """
    bare = re.sub(r'"[^"]*+"', "", row)
    present = sorted((one for one in _DELIMITERS[:-1] if one in bare), key=bare.count, reverse=True)
    semicolon = [";"] if ";" in bare and bare != row else []
    for delimiter in semicolon + present if len(semicolon + present) > 1 else []:
        if any(map(_is_only_a_game, _cells(row, 0, len(row), delimiter))):
            return delimiter
    return [*present, ";" if bare != row else "\t"][0]


def _is_only_a_game(cell: _Cell) -> bool:
    return is_a_game_string(cell.text) and not re.search(r"[\t,|]", cell.text)


def _names(heading: str) -> list[str]:
    return [cell.text for cell in _cells(heading, 0, len(heading), _delimiter_of(heading))]


def _is_for_the_game(name: str) -> bool:
    return name.lower().replace(" ", "").replace("_", "") in _GAME_COLUMNS


def _known(names: list[str]) -> int:
    return sum(bool(_is_for_the_game(name) or tag_for(name) or tag_meant(name)) for name in names)


def has_columns(heading: str) -> bool:
    """A list of game strings may have a heading too, of one name."""
    return any(delimiter in heading for delimiter in _DELIMITERS)


def is_a_row(line: str) -> bool:
    if not re.search(r'[,|\t"]', line) or line.lstrip().startswith(("[", "{")):
        return False
    line = _without_a_remark(line)
    cells = _cells(line, 0, len(line), _delimiter(line))
    if any(index or not re.match(r"\S{2,3} *;", line) for index in _game_cells(cells)):
        return True
    is_a_type = grammar("uhp").pattern("<GAME_TYPE>|[MLP]{1,3}").fullmatch
    return _is_an_export(cells) and any(is_a_type(cell.text) for cell in cells)


def _without_a_remark(row: str) -> str:
    return row.partition("\t# ")[0].partition(" # ")[0]


def _rows(text: str, start: int, delimiter: str) -> Iterator[Span]:
    """A row is a line, or more if a cell in quotes has line breaks or a game string is wrapped.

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
    """Of the rows above the first game, the one that names the most columns, the game's too."""
    lines = head.split("\n", _ROWS_TO_GO_BY)[:_ROWS_TO_GO_BY]
    best, most = "", (0, 1)
    for index, line in enumerate(lines):
        if is_a_game_string(line.lstrip(PADDING)) or is_a_row(line):
            is_a_list = index == 1 and not best and _is_for_the_game(lines[0].strip(' "\ufeff'))
            return lines[0] if is_a_list else best
        names = _names(line)
        score = _known(names), sum(map(bool, names))
        below = "\n".join(lines[index + 1 :])
        if score > most and score[1] > 1 and _names_a_game(names, below, _delimiter_of(line)):
            best, most = line, score
    return best


def _names_a_game(names: list[str], below: str, delimiter: str) -> bool:
    """Whether the first game's row fits under them. A title may have a comma in it too."""
    for start, end in _rows(below, 0, delimiter):
        its_own = _delimiter(below[start:end])
        cells = _cells(below, start, end, its_own)
        for at in _game_cells(cells)[:1] or [_history_column(names, cells)] * _is_an_export(cells):
            is_wider = any(cell.text for cell in cells[len(names) :]) and not _known(names)
            fits = its_own == delimiter and len(cells) > 1 and not is_wider
            return fits and at < len(names) and re.search(r"[^\W\d]", names[at]) is not None
    return False


def heading_after(text: str, heading: str) -> str:
    """The heading of the rows that follow one game's text."""
    if text.count("\n") > 1 and has_columns(heading):
        *_, (_, _, _, heading) = _parts(text, 0, heading)
    return heading


def _is_another_heading(row: str, heading: str) -> bool:
    """It has no digit, and the same names in another order, or the game's and another known."""
    if re.search(r"\d", row) or is_a_row(row):
        return False
    names = _names(row)
    names_the_game = any(_is_for_the_game(name) or name.lower() == "moves" for name in names)
    return (names_the_game and _known(names) > 1) or sorted(names) == sorted(_names(heading))


def _is_a_game_row(row: str, heading: str) -> bool:
    """For one under the heading: all but empty rows, rules, remarks and words outside the table."""
    words = row.strip(PADDING)
    if not words.strip("|-: ") or words.startswith("# ") or words == heading.strip(PADDING):
        return False
    return _delimiter_of(heading) in row or not is_prose(words)


def _parts(text: str, start: int, heading: str) -> Iterator[tuple[int, int, bool, str]]:
    """Each row, whether it is a game's, and its heading. What stands above the first is no game."""
    under = text.find(heading, start, start + _NEARBY) if start <= 1 else 0
    for at, end in _rows(text, start, _delimiter_of(heading)):
        row = text[at:end]
        if at > under and _is_another_heading(row, heading):
            heading = row.rstrip("\n")
        yield at, end, _is_a_game_row(row, heading) and (at > under or is_a_row(row)), heading


def end_of_game(text: str, start: int, final: bool, heading: str) -> int:
    rows = (end for _, end, is_a_game, _ in _parts(text, start, heading) if is_a_game)
    end, more = next(rows, MORE), next(rows, MORE)
    return end if more != MORE else len(text) if final else MORE


def keep_note(record: Record, text: str, start: int, end: int, heading: str) -> None:
    """A line of words is a comment. Unless it is a remark, it may be a mistyped goal or result."""
    line, span = text[start:end].strip(PADDING), (start, end)
    words = line.lstrip("#").strip()
    if not words:
        return
    record.comments.append(words)
    if line[0] != "#":
        record.asides.append(Aside(TITLE, "", words, span))
    holds_a_game = holds_a_game_string(words) or (";" in words and holds_an_opening(words))
    if holds_a_game and not grammar("uhp").pattern("(?:<GAME_TYPE>|<PIECE>) *;").match(words):
        record.notice(unread("this remark holds a game string, which is not checked", span))
    elif heading and not re.match("#+ ", line) and _is_among_the_rows(text, start, heading):
        record.notice(unread(f"the row {quoted(line)} holds no game, and is read as a note", span))


def _is_among_the_rows(text: str, at: int, heading: str) -> bool:
    """Whether a line is under the heading, with no blank line between it and the row above."""
    above = "\n" + text[max(at - _NEARBY, 0) : at]
    is_set_apart = re.search(r"\n *\n", above.rpartition(";")[2]) is not None
    return not is_set_apart and text.find(heading + "\n", at, at + _NEARBY) < 0


def read(record: Record, text: str, first_heading: str) -> None:
    """One row, with the lines around it that are none."""
    row = None
    for count, (start, end, is_a_game, heading) in enumerate(_parts(text, 0, first_heading)):
        check_items(count, start)
        words = text[start:end].strip(PADDING)
        if is_a_game:
            row = start, end, heading
        elif words == heading.strip(PADDING):
            record.comments += filter(None, [words.replace('"', "").strip()])
        elif words.strip("|-: "):
            keep_note(record, text, start, end, heading)
    if row is None:
        raise no_game("expected a game string here", (0, len(text.rstrip())))
    read_row(record, text, *row)


def read_row(record: Record, text: str, start: int, end: int, heading: str) -> None:
    row = text[start:end].rstrip("\n") if heading else _without_a_remark(text[start:end]).rstrip()
    record.comments += filter(None, [text[start + len(row) : end].strip().lstrip("# ")])
    delimiter = _delimiter_of(heading) if heading else _delimiter(row)
    cells = _cells(text, start, start + len(row), delimiter)
    if len(cells) == _MOST_CELLS:
        message = f"this row is over the limit of {_MOST_CELLS} cells"
        raise header_error(message, (start, start + len(row)), "limit")
    names = _names(heading) + [""] * (len(cells) + 2)
    at = _game_column(cells, names, (start, start + len(row)))
    tags, is_an_export = TagReader(record), _is_an_export(cells)
    is_uneven = bool(heading) and len(cells) != len(_names(heading))
    if is_uneven and tag_for(names[at]) in (*ROSTER, "Result"):
        message = f"the game is in the column {names[at]}: this row has a cell too few or too many"
        record.notice(near_miss("Result", message, cells[at].span))
    try:
        if cells[at].text:
            read_string(record, _unwrapped(text, cells[at]), *cells[at].span, record.moves)
        taken = _claim(record, text, cells[at:], names[at:], not any(c.text for c in cells[:at]))
        for index, cell in enumerate(cells):
            if cell.text and not at <= index <= at + taken:
                name = "Result" if is_uneven and is_a_score(cell.text) else names[index]
                _other_cell(record, tags, cell, name, names, is_an_export)
    finally:
        tags.finish(read_moves)


def _unwrapped(text: str, cell: _Cell) -> str:
    """With a space where a line of the cell breaks between a piece and its place."""
    if "\n" not in cell.text:
        return text
    start, end = cell.span
    return text[:start] + grammar("uhp").pattern(_WRAPPED).sub(r"\1 ", text[start:end]) + text[end:]


def _game_column(cells: list[_Cell], names: list[str], row: Span) -> int:
    games, has_a_heading = _game_cells(cells), any(names)
    if len(games) > 1 and not _is_a_goal(cells[games[1] - 1].text):
        message = "this row could mean two games: it has a game string in two columns"
        raise header_error(message, cells[games[1]].span, "ambiguous")
    if games or _is_an_export(cells):
        return games[0] if games else _history_column(names, cells)
    # A game that is one move long, or is damaged at its start.
    filled = [index for index, cell in enumerate(cells) if cell.text]
    named = [at for at in filled if _is_for_the_game(names[at])]
    likely = [at for at in filled if ";" in cells[at].text]
    likely = [at for at in named if starts_like_a_piece(cells[at].text)] or likely
    if has_a_heading and not likely:
        raise header_error("expected a game string in this row of the table", row)
    return (likely if has_a_heading else filled or [0])[0]


def _is_a_goal(text: str) -> bool:
    return grammar("uhp").pattern("<PLIES>").fullmatch(text) is not None


def _claim(record: Record, text: str, cells: list[_Cell], names: list[str], is_first: bool) -> int:
    """Read the goal and the solution from the cells after the game's. Gives how many they were.

    A number is a goal if moves follow it, if its column is named for one, or in a list with no
    names and nothing before the game.
    """
    nothing = _Cell("", (cells[-1].span[1], cells[-1].span[1]))
    goal, solution = [*cells[1:3], nothing, nothing][:2]
    name, meant = names[1].lower(), tag_meant(names[1])
    has_moves = _is_a_line_of_moves(solution.text) or solution.text == "pass"
    if not _is_a_goal(goal.text):
        if has_moves and (not name or meant in GOAL_TAGS):
            found = quoted(goal.text) if goal.text else "an empty cell"
            message = f"expected the plies to win in before this solution, but found {found}"
            raise header_error(message, (goal.span[0], max(goal.span[1], goal.span[0] + 1)))
        is_nearly_one = re.fullmatch(r"\w?[0-9]\S{0,2}|#[A-Z/!?0]+", goal.text)
        if is_first and not name and is_nearly_one and parse_result(goal.text) is None:
            message = f"{quoted(goal.text)} stands where a goal would, and is no number of plies"
            record.notice(near_miss(WIN_IN, message, goal.span))
        return 0
    is_named = name in _PLIES_COLUMNS[1:] or (meant in GOAL_TAGS and "plies" in meant.lower())
    is_small = len(goal.text.partition(".")[0].split()[-1]) < 4
    if not (has_moves or is_named or (is_first and not name and is_small)):
        return 0  # a column named WinIn counts moves, and is read as that tag
    read_goal(record, goal.text, goal.span[0])
    if not solution.text or not (has_moves or not name or tag_meant(names[2]) == "Solution"):
        return 1
    read_string(record, text, *solution.span, record.solution)
    return 2


def _is_a_line_of_moves(text: str) -> bool:
    """As against a remark that names a move among its words."""
    return is_a_mistyped_move(text) and not re.search(r"\b[a-z]{2,} [a-z]{2,}\b(?![-/\\\d])", text)


def _may_be_the_result(name: str, names: list[str]) -> bool:
    """Any column may hold it, unless it is named for another tag or another is named Result."""
    return tag_for(name) == "Result" or not (tag_for(name) or "Result" in map(tag_for, names))


def _other_cell(
    record: Record, tags: TagReader, cell: _Cell, name: str, names: list[str], is_export: bool
) -> None:
    text, span = cell
    game_types = "<GAME_TYPE>|[MLP]{1,3}" if is_export else "<GAME_TYPE>"
    is_a_result = name.lower() == "winner" or (is_a_score(text) and _may_be_the_result(name, names))
    if grammar("uhp").pattern(game_types).fullmatch(text):
        game_type = parse_game_type(text, span)
        if record.game_type not in (UNSTATED, game_type):
            raise header_error("expected one game type, but this row has two", span)
        record.game_type = game_type
    elif is_export and (text.title() if name.lower() == "conclusion" else text) in CONCLUSIONS:
        conclude(record, text.title(), span)
    elif name.lower() == "goal" and not record.goal and _is_a_goal(text):
        read_goal(record, text, span[0])
    elif (is_export and re.fullmatch(_STATUS, text)) or (is_a_result and parse_result(text)):
        tags.add("Result", text, span)
    elif tag := tag_for(name):
        tags.add(tag, text, span)
    else:
        record.not_kept(f"the column {name[:30]}" if name else "the table's other columns")
        _doubt(record, cell, name)


def _doubt(record: Record, cell: _Cell, name: str) -> None:
    """For a cell that is not kept, and may hold what should be checked."""
    text, span = cell
    meant = tag_meant(name)
    if meant in CLAIM_TAGS or meant == "Result":
        why = f"{quoted(text)} is no number of plies" if name.lower() == "goal" else ""
        message = f"the column {name} is not checked: {why or f'did you mean {meant}?'}"
        record.notice(near_miss(meant, message, span))
    elif " " in text and not meant and (_is_a_line_of_moves if name else is_a_mistyped_move)(text):
        raise ReadError(f"expected other data in this cell, but found moves: {quoted(text)}", span)
    elif holds_an_opening(text):
        record.notice(unread("this cell holds the start of a game, which is not checked", span))
    elif any(is_near(text, f"Finished({score})") for score in ("1-0", "0-1", "\u00bd-\u00bd")) or (
        not name and "-" in text and is_a_mistyped_ending(text)
    ):
        record.notice(near_miss("Result", f"{quoted(text)} is no result that is known", span))
