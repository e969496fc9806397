"""Links that hold a game or a position: hivegame.com's analysis board, and Entomology's."""

import re

from hivecli.diagnostics.findings import ReadError, header_error
from hivecli.formats import entomology
from hivecli.formats.guess.likeness import is_a_mistyped_move
from hivecli.formats.hop.read import read_hop
from hivecli.formats.record import UNSTATED, Record, every_move
from hivecli.formats.syntax.plies import relocate
from hivecli.formats.uhp.read import read_string

# Browsers and chat programs leave spaces, `+` and `;` in a link, so its value is found by pattern.
_PARAMETER = r"(?:[?#&]|&amp;)(?P<name>uhp|hop|board)=(?P<value>[^&#\n>\"`]*+)"


def is_a_link(line: str) -> bool:
    """One in a tag or a comment is only text."""
    return "=" in line and not re.match(r'\{|\[.*"', line) and bool(re.search(_PARAMETER, line))


def is_encoded(line: str) -> bool:
    """Whether this is a piece of a link's game string, as when a mail program has wrapped it."""
    return "%" in line and re.fullmatch(r"(?i)\s*[^\s:]*%(?:3B|20)\S*\s*", line) is not None


def _decoded(value: str) -> str:
    """A link may be percent-encoded in part, in whole, or twice."""
    from urllib.parse import unquote

    return unquote(unquote(value))


def read_link(record: Record, text: str, start: int, end: int) -> None:
    found, *others = re.compile(_PARAMETER).finditer(text, start, end)
    span = found.span("value")
    if others:
        message = "this link could mean two games: it has more than one game or position"
        raise header_error(message, others[0].span("value"), "ambiguous")
    line, _, below = text[found.end() : end].partition("\n")
    cut_off = re.match(r'["<>`][^\s<>&]*(?:;|%3[Bb])', line)
    if cut_off or is_a_mistyped_move(_decoded(below)) or is_encoded(below):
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
