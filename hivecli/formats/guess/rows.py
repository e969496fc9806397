"""Reads one row of a table: its game string, its goal, and the cells that are tags.

Column names vary and may be absent, so a cell is known by its value first.
"""

import re

from hivecli.diagnostics.findings import ReadError, Span, header_error
from hivecli.diagnostics.words import quoted
from hivecli.formats.guess.likeness import (
    holds_an_opening,
    is_a_mistyped_ending,
    is_a_mistyped_move,
    starts_like_a_piece,
    tag_meant,
)
from hivecli.formats.guess.tables import (
    MOST_CELLS,
    NEARBY,
    PADDING,
    STATUS,
    Cell,
    cells_of,
    delimiter_in,
    delimiter_of,
    game_cells,
    history_column,
    is_an_export,
    is_for_the_game,
    names_in,
    parts_of,
    without_a_remark,
)
from hivecli.formats.near_misses import is_near
from hivecli.formats.record import TITLE, UNSTATED, Leftover, Record
from hivecli.formats.results import CONCLUSIONS, conclude, is_a_score, parse_result
from hivecli.formats.syntax.complaints import no_game, unread
from hivecli.formats.syntax.parser import grammar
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
    winner_in,
)
from hivecli.formats.text.read import read_moves
from hivecli.formats.uhp import holds_a_game_string, read_goal, read_string

_WRAPPED = r"(; *<NAME> *)\n(?= *(?:<BESIDE>|<NAME>) *(?:[;\n]|\Z))"
_PLIES_COLUMNS = ("", "goal", "depth", "ply", "n")  # besides those named like WinInPlies


def keep_note(record: Record, text: str, start: int, end: int, heading: str) -> None:
    """Keep a line of words as a comment, with a notice if it may hold a game or be a row."""
    line, span = text[start:end].strip(PADDING), (start, end)
    words = line.lstrip("#").strip()
    if not words:
        return
    record.comments.append(words)
    if line[0] != "#":
        record.leftovers.append(Leftover(TITLE, "", words, span))
    holds_a_game = holds_a_game_string(words) or (";" in words and holds_an_opening(words))
    if holds_a_game and not grammar("uhp").pattern("(?:<GAME_TYPE>|<PIECE>) *;").match(words):
        record.notice(unread("this remark holds a game string, which is not checked", span))
    elif heading and not re.match("#+ ", line) and _is_among_the_rows(text, start, heading):
        record.notice(unread(f"the row {quoted(line)} holds no game, and is read as a note", span))


def _is_among_the_rows(text: str, at: int, heading: str) -> bool:
    """Whether a line is under the heading, with no blank line between it and the row above."""
    above = "\n" + text[max(at - NEARBY, 0) : at]
    is_set_apart = re.search(r"\n *\n", above.rpartition(";")[2]) is not None
    return not is_set_apart and text.find(heading + "\n", at, at + NEARBY) < 0


def read(record: Record, text: str, first_heading: str) -> None:
    """Read one row, and the notes around it."""
    row = None
    for count, (start, end, is_a_game, heading) in enumerate(parts_of(text, 0, first_heading)):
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
    row = text[start:end].rstrip("\n") if heading else without_a_remark(text[start:end]).rstrip()
    record.comments += filter(None, [text[start + len(row) : end].strip().lstrip("# ")])
    delimiter = delimiter_of(heading) if heading else delimiter_in(row)
    cells = cells_of(text, start, start + len(row), delimiter)
    if len(cells) == MOST_CELLS:
        message = f"this row is over the limit of {MOST_CELLS} cells"
        raise header_error(message, (start, start + len(row)), "limit")
    columns = names_in(heading)
    names = columns + [""] * (len(cells) + 2)
    at = _game_column(cells, names, (start, start + len(row)))
    tags, is_export = TagReader(record), is_an_export(cells)
    is_uneven = bool(heading) and len(cells) != len(columns)
    if is_uneven and tag_for(names[at]) in (*ROSTER, "Result"):
        message = f"the game is in the column {names[at]}: this row has a cell too few or too many"
        record.notice(near_miss("Result", message, cells[at].span))
    players = {tag_for(name): cell.text for name, cell in zip(names, cells, strict=False)}
    try:
        if cells[at].text:
            read_string(record, _unwrapped(text, cells[at]), *cells[at].span, record.moves)
        taken = _claim(record, text, cells[at:], names[at:], not any(c.text for c in cells[:at]))
        for index, cell in enumerate(cells):
            if cell.text and not at <= index <= at + taken:
                name = "Result" if is_uneven and is_a_score(cell.text) else names[index]
                if winner_in(name, cell.text, players)[0]:
                    name = "Result"
                _other_cell(record, tags, cell, name, names, is_export)
    finally:
        tags.finish(read_moves)


def _unwrapped(text: str, cell: Cell) -> str:
    """The text with a space where a line of the cell breaks between a piece and its place."""
    if "\n" not in cell.text:
        return text
    start, end = cell.span
    return text[:start] + grammar("uhp").pattern(_WRAPPED).sub(r"\1 ", text[start:end]) + text[end:]


def _game_column(cells: list[Cell], names: list[str], row: Span) -> int:
    games, has_a_heading = game_cells(cells), any(names)
    if len(games) > 1 and not _is_a_goal(cells[games[1] - 1].text):
        message = "this row could mean two games: it has a game string in two columns"
        raise header_error(message, cells[games[1]].span, "ambiguous")
    if games or is_an_export(cells):
        return games[0] if games else history_column(names, cells)
    # A game that is one move long, or is damaged at its start.
    filled = [index for index, cell in enumerate(cells) if cell.text]
    named = [at for at in filled if is_for_the_game(names[at])]
    likely = [at for at in filled if ";" in cells[at].text]
    likely = [at for at in named if starts_like_a_piece(cells[at].text)] or likely
    if has_a_heading and not likely:
        raise header_error("expected a game string in this row of the table", row)
    return (likely if has_a_heading else filled or [0])[0]


def _is_a_goal(text: str) -> bool:
    return grammar("uhp").pattern("<PLIES>").fullmatch(text) is not None


def _claim(record: Record, text: str, cells: list[Cell], names: list[str], is_first: bool) -> int:
    """Read the goal and the solution from the cells after the game's. Gives how many they were.

    A number is a goal if moves follow it, if its column is named for one, or in a list with no
    names and nothing before the game.
    """
    nothing = Cell("", (cells[-1].span[1], cells[-1].span[1]))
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
    """Whether a cell is moves, and not a remark that names a move among its words."""
    return is_a_mistyped_move(text) and not re.search(r"\b[a-z]{2,} [a-z]{2,}\b(?![-/\\\d])", text)


def _may_be_the_result(name: str, names: list[str]) -> bool:
    """Whether a column may hold the result: it is not another tag's, and no other is Result."""
    return tag_for(name) == "Result" or not (tag_for(name) or "Result" in map(tag_for, names))


def _other_cell(
    record: Record, tags: TagReader, cell: Cell, name: str, names: list[str], is_export: bool
) -> None:
    text, span = cell
    game_types = "<GAME_TYPE>|[MLP]{1,3}" if is_export else "<GAME_TYPE>"
    is_a_result = is_a_score(text) and _may_be_the_result(name, names)
    if grammar("uhp").pattern(game_types).fullmatch(text):
        game_type = parse_game_type(text, span)
        if record.game_type not in (UNSTATED, game_type):
            raise header_error("expected one game type, but this row has two", span)
        record.game_type = game_type
    elif is_export and (text.title() if name.lower() == "conclusion" else text) in CONCLUSIONS:
        conclude(record, text.title(), span)
    elif name.lower() == "goal" and not record.goal and _is_a_goal(text):
        read_goal(record, text, span[0])
    elif (is_export and re.fullmatch(STATUS, text)) or (is_a_result and parse_result(text)):
        tags.add("Result", text, span)
    elif tag := tag_for(name):
        tags.add(tag, text, span)
    else:
        record.not_kept(f"the column {name[:30]}" if name else "the table's other columns")
        _doubt(record, cell, name)


def _doubt(record: Record, cell: Cell, name: str) -> None:
    """Give a notice or an error if a cell that is not kept may hold what should be checked."""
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
