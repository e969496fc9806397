"""Finds game strings: one a line, wrapped, among words, in a link, a table or a transcript."""

import re
from collections.abc import Iterator

from hivecli.diagnostics.findings import ReadError, header_error
from hivecli.formats import entomology
from hivecli.formats.guess import rows, tables, transcripts
from hivecli.formats.guess.likeness import is_a_mistyped_move, is_prose
from hivecli.formats.guess.tables import PADDING
from hivecli.formats.hop import read_hop
from hivecli.formats.record import (
    COLOURS,
    TITLE,
    UNSTATED,
    Leftover,
    Record,
    StatedResult,
    every_move,
)
from hivecli.formats.results import parse_result
from hivecli.formats.syntax.complaints import no_game
from hivecli.formats.syntax.parser import MORE, grammar
from hivecli.formats.syntax.plies import check_items, relocate
from hivecli.formats.uhp import is_a_game_string, read_string

# Browsers and chat programs leave spaces, `+` and `;` in a link, so its value is found by pattern.
_PARAMETER = r"(?:[?#&]|&amp;)(?P<name>uhp|hop|board)=(?P<value>[^&#\n>\"`]*+)"

# What a line is.
_BLANK, _NOTE, _GAME, _FIRST_MOVE, _MORE_OF_IT = range(5)

_HEADER = (
    r"(?:<GAME_TYPE>|<STATE>) *(?:;|$)|[^;]{0,20};(?:[^;]{0,20};)? *<TURN>|[^;]{0,20}; *<STATE>"
)
_FIELD_ENDS = r" *(?:;|\n|\Z)"


def _is_a_link(line: str) -> bool:
    """Whether a line has a link that holds a game. One in a tag or a comment is only text."""
    return "=" in line and not re.match(r'\{|\[.*"', line) and bool(re.search(_PARAMETER, line))


def _is_encoded(line: str) -> bool:
    """Whether this is a piece of a link's game string, as when a mail program has wrapped it."""
    return "%" in line and re.fullmatch(r"(?i)\s*[^\s:]*%(?:3B|20)\S*\s*", line) is not None


def _decoded(value: str) -> str:
    """Decode a link's value, which may be percent-encoded in part, in whole, or twice."""
    from urllib.parse import unquote

    return unquote(unquote(value))


def _read_link(record: Record, text: str, start: int, end: int) -> None:
    found, *others = re.compile(_PARAMETER).finditer(text, start, end)
    span = found.span("value")
    if others:
        message = "this link could mean two games: it has more than one game or position"
        raise header_error(message, others[0].span("value"), "ambiguous")
    line, _, below = text[found.end() : end].partition("\n")
    cut_off = re.match(r'["<>`][^\s<>&]*(?:;|%3[Bb])', line)
    if cut_off or is_a_mistyped_move(_decoded(below)) or _is_encoded(below):
        raise ReadError("expected a link in one piece, but moves follow it", (found.end(), end))
    if re.search(r"\s\w", (text[start : found.start()] + line).strip()):
        record.not_kept("the words around the link")
    value = _decoded(found["value"]).strip().rstrip(".,")  # it may end a sentence
    if text[start:end].lstrip().startswith("(") or "](" in text[start : found.start()]:
        value = value.removesuffix(")")
    try:
        _read_value(record, found["name"], value)
    except ReadError as error:
        error.span = span
        raise
    finally:
        relocate(every_move(record.moves), *span)
        record.state_span = record.turn_span = record.goal_span = span
        record.game_type_span = (0, 0)


def _read_value(record: Record, name: str, value: str) -> None:
    if name == "uhp":
        # A form writes a space as `+`. The game type has one of its own.
        game_type, semicolon, rest = value.partition(";")
        string = game_type + semicolon + rest.replace("+", " ")
        read_string(record, string, 0, len(string), record.moves)
    elif name == "hop":
        record.tags["Position"] = value.replace(" ", "+")
        record.setup = read_hop(record.tags["Position"], UNSTATED)
    else:
        position = entomology.read(value.replace(" ", "+"))
        if position.error is not None:
            raise position.error
        record.setup, record.tags = position.setup, position.tags


def _matches(template: str, text: str) -> bool:
    return grammar("uhp").pattern(template).match(text) is not None


def _in_backticks(line: str) -> re.Match[str] | None:
    quoted = re.finditer("`([^`\n]*+)`", line) if "`" in line else ()
    return next((found for found in quoted if is_a_game_string(found[1])), None)


def recognises(lines: list[str]) -> bool:
    for index, line in enumerate(lines):
        if _is_a_link(line) or transcripts.new_game(line) or _in_backticks(line):
            return True
        if line.startswith(("[", "{", "1.")) and ";" not in line:
            break
        if tables.is_a_row(line) or (line == "ok" and lines[0].startswith("id ")):
            return True
        line = line.strip('"`')
        if ";" not in line or line[0] in "[{":
            continue
        if _matches(_HEADER, line) or re.match(r"(?i)base\S*? *;", line):
            return True
        # With no header, a game string is told from two moves a line by the line after it.
        if _matches(r"<PIECE>(?: +\.)? *; *<MOVER> *<BESIDE>", line):
            following = "".join(lines[index + 1 : index + 2])
            return line.count(";") > 2 or not _matches("<MOVER>", following)
    return False


def _kind(line: str) -> int:
    if line.startswith("Base") and ";" in line:
        return _GAME
    core = line.strip(PADDING)
    if not core:
        return _BLANK
    if core[0] == "#" or transcripts.is_talk(core):
        return _NOTE
    if _is_a_link(core) or _in_backticks(line) or tables.is_a_row(line):
        return _GAME
    if _matches("<GAME_TYPE> *(?:;|$)", core):
        return _GAME
    if _matches(r"(?:<STATE>|<NAME>(?: +\.)?) *(?:;|$)|<PIECE>(?: +\.)? *;", core):
        return _FIRST_MOVE
    if _is_encoded(core) or _matches(r"<MOVER>|<PASS>|<TURN>|(?=\d)<score>", core):
        return _MORE_OF_IT
    if _matches(_HEADER, core):
        return _GAME
    if (core.count(";") < 3 or re.fullmatch(r'[A-Za-z_ ;"]+', core)) and is_prose(core):
        return _NOTE
    return _GAME if ";" in core else _MORE_OF_IT


def _lines(text: str, start: int) -> Iterator[tuple[int, int]]:
    """The span of each line. A move broken over two lines, or an engine's help, counts as one."""
    end = start
    while end < len(text):
        end = transcripts.end_of_help(text, end) or text.find("\n", end) + 1 or len(text)
        if not _wrap_before(text, start, end):
            yield start, end
            start = end


def _wrap_before(text: str, start: int, end: int) -> bool:
    last = text.rfind(";", max(start, end - 12), end)
    pattern = grammar("uhp").pattern
    if last < 0 or not pattern(r"; *<NAME> *\n").match(text, last):
        return False
    # A climb's place is a piece alone, as a first move is. No climb follows a header.
    field = text[max(start, text.rfind(";", start, last) + 1) : last]
    climbs = text[last:end].strip("; ")[1] in "BMbm" and (len(field.split()) > 1 or field == "pass")
    place = r"<BESIDE>|<NAME>\.?" if climbs else "<BESIDE>"
    return pattern(f" *(?:{place}){_FIELD_ENDS}").match(text, end) is not None


def _awaits(game: str, line: str) -> bool:
    """Whether a game so far is a header, and a line that could start a game goes on with it."""
    if len(game) > 200 or "notstarted" in game.lower():
        return False
    if _matches("<STATE>", line.strip(PADDING)):
        return _matches(r"\s*<GAME_TYPE>[\s;]*$", game)
    return _matches(r"[\s;]*(?:(?:<GAME_TYPE>|<STATE>|<TURN>)[\s;]*)+$", game)


def end_of_game(text: str, start: int, final: bool, heading: str) -> int:
    """Where the game at `start` ends: after its last line. Notes go with the game below them."""
    if tables.has_columns(heading):
        return tables.end_of_game(text, start, final, heading)
    first = end = MORE
    for at, stop in _lines(text, start):
        line = text[at:stop]
        if not final and stop == len(text):
            return MORE
        if transcripts.new_game(line):
            return end if end != MORE else transcripts.end_of_game(text, stop, final)
        kind = _kind(line)
        if end != MORE and (
            kind == _GAME or (kind == _FIRST_MOVE and not _awaits(text[first:end], line))
        ):
            return end
        if kind > _NOTE:
            first, end = at if first == MORE else first, stop
    return len(text) if final else MORE


def heading_after(text: str, heading: str) -> str:
    """The heading of the games that follow one game's text."""
    if tables.has_columns(heading):
        return tables.heading_after(text, heading)
    return transcripts.greeting_in(text) or heading


def read(text: str, heading: str) -> Record:
    """Read one game. `heading` names the columns of a table, or is an engine's greeting."""
    record = Record()
    try:
        if tables.has_columns(heading):
            rows.read(record, text, heading)
        else:
            _read(record, text, heading)
    except ReadError as error:
        record.error = error
    return record


def _read(record: Record, text: str, heading: str) -> None:
    start = end = MORE
    unwrapped = []
    greeting, heading = (heading, "") if transcripts.is_a_greeting(heading) else ("", heading)
    for count, (at, stop) in enumerate(_lines(text, 0)):
        line = text[at:stop]
        if start == MORE and transcripts.new_game(line):
            transcripts.read(record, text, at, greeting)
            return
        check_items(count, at)
        unwrapped.append(line[:-1].replace("\n", " ") + line[-1])
        kind = _kind(line)
        if kind > _NOTE:
            start, end = at if start == MORE else start, stop
        elif transcripts.is_talk(line.strip(PADDING)):
            record.not_kept(transcripts.TALK)
        elif kind == _NOTE:
            rows.keep_note(record, text, at, stop, heading)
    if start == MORE:
        raise no_game("expected a game string here", (0, len(text.rstrip())))
    game = text[start:end]
    if _is_a_link(game):
        _read_link(record, text, start, end)
    elif quoted := _in_backticks(game) if not tables.is_a_row(game) else None:
        _read_among_words(record, text, start, end, quoted)
    elif re.search(r'[,|"\t]', game.partition("# ")[0]):
        rows.read_row(record, "".join(unwrapped), start, end, "")
    else:
        read_string(record, "".join(unwrapped).replace("`", " "), start, end, record.moves)
        # A remark between two lines of a wrapped game has been met twice.
        record.comments = list(dict.fromkeys(record.comments))


def _read_among_words(record: Record, text: str, start: int, end: int, at: re.Match[str]) -> None:
    read_string(record, text, start + at.start(1), start + at.end(1), record.moves)
    for first, last in ((start, start + at.start()), (start + at.end(), end)):
        words = text[first:last].strip(PADDING + ".*-").strip()
        result = parse_result(words.strip(":()"))
        if result and words.strip(":()").lower() not in COLOURS:
            record.results.append(StatedResult(result, (first, last)))
        elif words:
            if not is_prose(words.lstrip("[{")):
                raise ReadError(
                    "expected one game string, but moves stand beside it", (first, last)
                )
            record.comments.append(words)
            record.leftovers.append(Leftover(TITLE, "", words, (first, last)))
