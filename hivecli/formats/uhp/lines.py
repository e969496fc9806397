"""Files of game strings: one a line, wrapped, in a table, in a link, or in a transcript."""

import re

from hivecli.diagnostics.edits import Span
from hivecli.diagnostics.findings import ReadError
from hivecli.formats.record import Record
from hivecli.formats.syntax.complaints import no_game
from hivecli.formats.syntax.parser import MORE, grammar
from hivecli.formats.syntax.plies import check_items
from hivecli.formats.text.prose import check_title, is_title
from hivecli.formats.uhp import transcript
from hivecli.formats.uhp.links import is_a_link, is_encoded, read_link
from hivecli.formats.uhp.read import read_string
from hivecli.formats.uhp.rows import is_a_row, read_row

# What a line is.
_BLANK, _NOTE, _GAME, _FIRST_MOVE, _MORE_OF_IT = range(5)

_PADDING = ' \t\n;,"|\u00a0\ufeff\x1a'
_HEADER = (
    r"(?:<GAME_TYPE>|<STATE>) *(?:;|$)|[^;]{0,20};(?:[^;]{0,20};)? *<TURN>|[^;]{0,20}; *<STATE>"
)
_OPENING = r"<PIECE><DOT>? *(?:;|$)"
_LINE = re.compile(r"[^\n]*\n?")


def _matches(template: str, text: str) -> bool:
    return grammar("uhp").pattern(template).match(text) is not None


def recognises(lines: list[str]) -> bool:
    for index, line in enumerate(lines):
        if line.startswith(("[", "{", "1.")) and ";" not in line:
            break
        if is_a_link(line) or transcript.new_game(line) or is_a_row(line):
            return True
        line = line.strip('"')
        if ";" not in line or line[0] in "[{":
            continue
        if _matches(_HEADER, line) or re.match(r"(?i)base\S*? *;", line):
            return True
        # With no header, a game string is told from two moves a line by the line after it.
        if _matches(r"<PIECE><DOT>? *; *<PIECE>(?:<BEFORE>|<AFTER>)", line):
            following = "".join(lines[index + 1 : index + 2])
            return line.count(";") > 2 or not _matches(
                "<PIECE>(?:<BEFORE>|<AFTER>|<ON_TOP>)", following
            )
    return False


def _kind(line: str) -> int:
    if line.startswith("Base") and ";" in line:
        return _GAME
    core = line.strip(_PADDING)
    if not core:
        return _BLANK
    if core[0] == "#" or core == "ok":
        return _NOTE
    if is_a_link(core) or is_a_row(line) or _matches("<GAME_TYPE> *(?:;|$)", core):
        return _GAME
    if _matches(f"<STATE> *(?:;|$)|{_OPENING}", core):
        return _FIRST_MOVE
    if is_encoded(core) or _matches(
        "<PIECE>(?:<BEFORE>|<AFTER>|<ON_TOP>)|<PASS>|<TURN>|<SCORE>", core
    ):
        return _MORE_OF_IT
    if _matches(_HEADER, core):
        return _GAME
    names_columns = re.fullmatch(r'[A-Za-z_ ;"]+', core) is not None
    if (core.count(";") < 3 or names_columns) and is_title(core):
        return _NOTE
    return _GAME if ";" in core else _MORE_OF_IT


def _awaits(game: str, line: str) -> bool:
    """Whether a game so far is a header, and a line that could start a game goes on with it."""
    if len(game) > 200 or "notstarted" in game.lower():
        return False
    if _matches("<STATE>", line.strip(_PADDING)):
        return _matches(r"\s*<GAME_TYPE>[\s;]*$", game)
    return _matches(r"[\s;]*(?:(?:<GAME_TYPE>|<STATE>|<TURN>)[\s;]*)+$", game)


def end_of_game(text: str, start: int, final: bool) -> int:
    """A line that cannot start a game goes on with the last. Notes go with the game below them."""
    first = end = MORE
    for found in _LINE.finditer(text, start):
        line = found[0]
        if not final and found.end() == len(text):
            return MORE
        if transcript.new_game(line):
            return end if end != MORE else transcript.end_of_game(text, found.end(), final)
        kind = _NOTE if transcript.is_talk(line) else _kind(line)
        if end != MORE and (
            kind == _GAME or (kind == _FIRST_MOVE and not _awaits(text[first:end], line))
        ):
            return end
        if kind > _NOTE:
            first, end = found.start() if first == MORE else first, found.end()
    return len(text)


def read(text: str, heading: str = "") -> Record:
    """`heading` is the first line of the file, which may name the columns of a table."""
    record = Record()
    notes: list[Span] = []
    try:
        _read(record, text, heading, notes)
    except ReadError as error:
        record.error = error
    for start, end in notes:
        if text[start:end].strip() != heading:
            check_title(record, text[start:end], (start, end))
    return record


def _read(record: Record, text: str, heading: str, notes: list[Span]) -> None:
    start = end = MORE
    for count, found in enumerate(_LINE.finditer(text)):
        line = found[0]
        if start == MORE and transcript.new_game(line):
            transcript.read(record, text, found.start())
            return
        check_items(count, found.start())
        kind = _BLANK if transcript.is_talk(line) else _kind(line)
        if kind > _NOTE:
            start, end = found.start() if start == MORE else start, found.end()
        elif kind == _NOTE and (words := line.strip(_PADDING).lstrip("#").strip()):
            record.comments.append(words)
            if line.lstrip(_PADDING)[0] != "#":
                notes.append(found.span())
    if start == MORE:
        raise no_game("expected a game string here", (0, len(text.rstrip())))
    game = text[start:end]
    if is_a_link(game):
        read_link(record, text, start, end)
    elif re.search(r'[,|"\t]', game.partition("# ")[0]):
        read_row(record, text, start, end, heading)
    else:
        read_string(record, text, start, end, record.moves)
        # A remark between two lines of a wrapped game has been met twice.
        record.comments = list(dict.fromkeys(record.comments))
