"""A game string in one column of a table: a puzzle list, or hivegame.com's database export.

Column names vary and may be absent, so a cell is known by its value first.
"""

import re
from itertools import islice
from typing import NamedTuple

from hivecli.diagnostics.findings import ReadError, header_error
from hivecli.diagnostics.words import quoted
from hivecli.formats.near_misses import CLAIM_TAGS, is_near, near_miss, tag_meant
from hivecli.formats.record import UNSTATED, Record
from hivecli.formats.results import CONCLUSIONS, conclude, parse_result
from hivecli.formats.syntax.parser import grammar
from hivecli.formats.tags import SPELLINGS, TagReader, parse_game_type
from hivecli.formats.text.prose import could_be_move, could_be_result
from hivecli.formats.text.read import read_moves
from hivecli.formats.uhp.read import read_goal, read_string

_QUOTED = r'"(?P<quoted>(?:[^"]++|"")*+)"'
_CELL = re.compile(rf' *+(?:{_QUOTED} *+;?|(?P<bare>[^,|\t"]*+))[,|\t]?')
_CELL_BEFORE_A_SEMICOLON = re.compile(rf' *+(?:{_QUOTED} *+|(?P<bare>[^;"]*+));?')
_MOST_CELLS = 500
_A_GAME = (
    r"<GAME_TYPE> *;|<STATE> *;|<PIECE><DOT>? *; *(?:$|<PIECE>)|[^;]{0,20};[^;]{0,20}; *<TURN>"
)
_STATUS = r"Finished\(.*\)|InProgress|NotStarted|Adjudicated"
_NOT_A_GOAL = r"(?i).*(?:id|rating|elo|length|turns?|year|count|round|number|no)"
_COLUMN_TAGS = {"created_at": "Date", "nanoid": "GameName"}


class _Cell(NamedTuple):
    text: str
    start: int
    end: int


def _cell_pattern(row: str) -> re.Pattern[str]:
    """Where the comma is the decimal mark, spreadsheets part cells by semicolons."""
    between = re.sub(_QUOTED, "", row)
    by_semicolons = '"' in row and ";" in between and not re.search(r"[,|\t]", between)
    return _CELL_BEFORE_A_SEMICOLON if by_semicolons else _CELL


def _cells(text: str, start: int, end: int, pattern: re.Pattern[str]) -> list[_Cell]:
    cells = []
    for found in islice(pattern.finditer(text, start, end), _MOST_CELLS):
        group = "bare" if found["quoted"] is None else "quoted"
        words = found[group].strip()
        at = text.find(words, found.start(group))
        if found.start() < end:
            cells.append(_Cell(words, at, at + len(words)))
    return cells


def _game_cells(cells: list[_Cell]) -> list[int]:
    starts = grammar("uhp").pattern(_A_GAME).match
    return [index for index, cell in enumerate(cells) if starts(cell.text)]


def _is_an_export(cells: list[_Cell]) -> bool:
    """Its history may be empty, or may be the one cell that is damaged."""
    return len(cells) > 3 and any(re.fullmatch(_STATUS, cell.text) for cell in cells[:-1])


def is_a_row(line: str) -> bool:
    if not re.search(r'[,|\t"]', line) or line.lstrip().startswith(("[", "{")):
        return False
    cells = _cells(line, 0, len(line), _cell_pattern(line))
    has_a_type = any(
        grammar("uhp").pattern("<GAME_TYPE>|[MLP]{1,3}").fullmatch(c.text) for c in cells
    )
    games = [index for index in _game_cells(cells) if index or not re.match(r"\S{2,3} *;", line)]
    return bool(games) or (has_a_type and _is_an_export(cells))


def read_row(record: Record, text: str, start: int, end: int, heading: str) -> None:
    end = start + len(text[start:end].partition("\t# ")[0].partition(" # ")[0].rstrip())
    pattern = _cell_pattern(text[start:end])
    cells = _cells(text, start, end, pattern)
    if len(cells) == _MOST_CELLS:
        raise header_error(
            f"this row is over the limit of {_MOST_CELLS} cells", (start, end), "limit"
        )
    headings = _cells(heading, 0, len(heading), pattern)
    names = [cell.text for cell in headings]
    if _game_cells(headings) or len(names) < 2:
        names = []
    names += [""] * (len(cells) - len(names))
    games = _game_cells(cells)
    filled = [index for index, cell in enumerate(cells) if cell.text] or [0]
    at = games[0] if games else len(cells) - 1 if _is_an_export(cells) else filled[0]
    if len(games) > 1 and not _is_a_goal(cells[games[1] - 1].text):
        second = cells[games[1]]
        message = "this row could mean two games: it has a game string in two columns"
        raise header_error(message, (second.start, second.end), "ambiguous")
    tags = TagReader(record)
    try:
        if cells[at].text:
            read_string(record, text, cells[at].start, cells[at].end, record.moves)
        taken = _claim(record, text, cells, names, at)
        for index, cell in enumerate(cells):
            if cell.text and not at <= index <= at + taken:
                _other_cell(record, tags, cell, names[index], _is_an_export(cells))
    finally:
        tags.finish(read_moves)


def _is_a_goal(text: str) -> bool:
    return grammar("uhp").pattern("<GOAL>").fullmatch(text) is not None


def _claim(record: Record, text: str, cells: list[_Cell], names: list[str], at: int) -> int:
    """Read the goal and the solution from the cells after the game's. Gives how many they were."""
    nothing = _Cell("", cells[-1].end, cells[-1].end)
    goal, solution = [*cells[at + 1 : at + 3], nothing, nothing][:2]
    name = names[at + 1] if at + 1 < len(names) else ""
    has_moves = bool(solution.text) and (could_be_move(solution.text) or solution.text == "pass")
    if has_moves and not _is_a_goal(goal.text):
        found = quoted(goal.text) if goal.text else "an empty cell"
        message = f"expected the plies to win in before this solution, but found {found}"
        raise header_error(message, (goal.start, max(goal.end, goal.start + 1)))
    is_a_list = not any(cell.text for cell in cells[:at]) and not re.fullmatch(_NOT_A_GOAL, name)
    if not _is_a_goal(goal.text):
        is_nearly_one = re.fullmatch(r"\w?[0-9]\S{0,2}|#[A-Z/!?0]+", goal.text)
        if is_a_list and not name and is_nearly_one and parse_result(goal.text) is None:
            message = f"{quoted(goal.text)} stands where a goal would, and is no number of plies"
            record.notice(near_miss("WinIn", message, (goal.start, goal.end)))
        return 0
    if tag_meant(name) in ("WinIn", "DefendIn") and not has_moves:
        return 0  # it counts moves, and is read as that tag
    if not has_moves and not (is_a_list and len(goal.text.partition(".")[0].split()[-1]) < 4):
        return 0
    read_goal(record, goal.text, goal.start)
    solution_name = names[at + 2] if at + 2 < len(names) else ""
    if not solution.text or not (has_moves or not solution_name or tag_meant(solution_name)):
        return 1
    read_string(record, text, solution.start, solution.end, record.solution)
    return 2


def _is_nearly_a_status(text: str) -> bool:
    return any(is_near(text, f"Finished({score})") for score in ("1-0", "0-1", "\u00bd-\u00bd"))


def _other_cell(record: Record, tags: TagReader, cell: _Cell, name: str, is_export: bool) -> None:
    text, span = cell.text, (cell.start, cell.end)
    tag = SPELLINGS.get(name.lower().replace(" ", "").replace("_", "")) or _COLUMN_TAGS.get(name)
    is_a_score = not text.isalpha() or text.lower().endswith(("wins", "won"))
    if (
        grammar("uhp")
        .pattern("<GAME_TYPE>|[MLP]{1,3}" if is_export else "<GAME_TYPE>")
        .fullmatch(text)
    ):
        game_type = parse_game_type(text, span)
        if record.game_type not in (UNSTATED, game_type):
            raise header_error("expected one game type, but this row has two", span)
        record.game_type = game_type
    elif is_export and text in CONCLUSIONS:
        conclude(record, text, span)
    elif (is_export and re.fullmatch(_STATUS, text)) or (is_a_score and parse_result(text)):
        tags.add("Result", text, span)
    elif tag:
        tags.add(tag, text, span)
    elif meant := tag_meant(name):
        if meant in CLAIM_TAGS or meant == "Result":
            message = f"the column {name} is not checked: did you mean {meant}?"
            record.notice(near_miss(meant, message, span))
    elif " " in text and could_be_move(text):
        raise ReadError(f"expected other data in this cell, but found moves: {quoted(text)}", span)
    elif _is_nearly_a_status(text) or (not name and "-" in text and could_be_result(text)):
        record.notice(near_miss("Result", f"{quoted(text)} is no result that is known", span))
    else:
        record.not_kept(f"the column {name[:30]}" if name else "the table's other columns")
