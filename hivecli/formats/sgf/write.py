"""Writes BoardSpace SGF."""

from typing import Final

from hivecli.formats.dates import MONTHS, parse_date
from hivecli.formats.escapes import escape
from hivecli.formats.notation import place_text
from hivecli.formats.record import (
    AGREEMENT,
    COLOURS,
    DRAWN,
    NOWHERE,
    ON_TIME,
    PASSING,
    RESIGNATION,
    Record,
    WrittenMove,
)
from hivecli.formats.sgf.header import (
    EXPANSION_LETTERS,
    NO_NAME,
    PLAYER_FIELDS,
    TAG_NAMES,
    read_result,
    result_sentence,
)
from hivecli.formats.sgf.read import CENTRE
from hivecli.formats.tags import ROSTER, other_tags
from hivecli.formats.text.write import one_line
from hivecli.rules.pieces import PIECE_NAMES, SIDE_NAMES, expansion_of

# Mzinga reads by the line, and takes one that ends in a parenthesis for the end of the game.
_UNSAFE: Final = r"\)(?=\s*\n)"
_UNSAFE_ON_ONE_LINE: Final = r"\n"
_UNSAFE_IN_A_NAME: Final = r"\n|\A\?\Z"
# By the side that plays, then the piece. BoardSpace numbers the expansion bugs.
_VERBS: Final = [
    f" {'Move' if piece >> 4 == side else 'PMove'} {'WB'[piece >> 4]} {name}"
    + ("1 " if expansion_of(piece) else " ")
    for side in range(2)
    for piece, name in enumerate(PIECE_NAMES)
]
_NODES: Final = ["; P0[", "; P1["]
_NUMBERS: Final = [str(number) for number in range(512)]
_LETTERS: Final = [chr(ord("A") + index) for index in range(26)]


def _value(text: str, unsafe: str = _UNSAFE_ON_ONE_LINE) -> str:
    return escape(text, unsafe).replace("\\", "\\\\").replace("[", "\\[").replace("]", "\\]")


def write(record: Record) -> str:
    tags = {name: record.tags[name] for name in ROSTER if name in record.tags}
    tags.update(other_tags(record))
    ending = _ending(record)
    if ending and tags["Termination"] == record.termination:
        del tags["Termination"]
    if record.solution:
        tags["Solution"] = one_line(record.solution, len(record.moves) + 1)
    lines = _header(record, tags)
    lines += [f"; C[{_value(comment, _UNSAFE)}]" for comment in record.comments]
    lines.append("; P0[0 Start P0]")
    dx, dy = _shift(record)
    _add_line(lines, record.moves, 1, dx + CENTRE, dy + CENTRE, ending)
    lines.append(")\n")
    return "\n".join(lines)


def _header(record: Record, tags: dict[str, str]) -> list[str]:
    letters = "".join([key for key, bit in EXPANSION_LETTERS.items() if record.game_type & bit])
    lines = ["(;", "GM[27]VV[1]", f"SU[hive-{letters}]" if letters else "SU[hive]"]
    _spell_date(tags)
    lines += [
        f"{key}[{_value(tags.pop(name))}]" for key, name in TAG_NAMES.items() if tags.get(name)
    ]
    names = [tags.get(side, "") for side in SIDE_NAMES]
    result, sentence = record.result(), tags.get("ResultText", "")
    standard = result_sentence(result, names) if result else ""
    if sentence and sentence != standard and read_result(sentence, names) == result:
        lines.append(f"RE[{_value(tags.pop('ResultText'))}]")
    elif result:
        lines.append(f"RE[{_value(standard)}]")
    for player, side in enumerate(SIDE_NAMES):
        name = _value(tags.pop(side), _UNSAFE_IN_A_NAME) if side in tags else NO_NAME
        lines.append(f'P{player}[id "{name}"]')
        for field, suffix in PLAYER_FIELDS.items():
            if suffix and tags.get(side + suffix, "").replace(":", "").isdigit():
                lines.append(f"P{player}[{field} {tags.pop(side + suffix)}]")
    return lines + [f"XT[{name}:{_value(value)}]" for name, value in tags.items()]


def _spell_date(tags: dict[str, str]) -> None:
    day = parse_date(tags.get("Date", ""))
    if day is None or ":" in tags["Date"]:
        return
    text = tags.get("DateText", "")
    if ":" in text and parse_date(text) == day:
        tags["Date"] = tags.pop("DateText")
    else:
        tags["Date"] = f"{day.day} {MONTHS[day.month - 1]} {day.year:04}"


def _ending(record: Record) -> list[tuple[int, str]]:
    """The commands that end a game away from the board, each with its player."""
    result, termination = record.result(), record.termination
    if result == DRAWN and termination == AGREEMENT:
        side = len(record.moves) % 2
        return [(side, "OfferDraw"), (side, "Done"), (1 - side, "AcceptDraw"), (1 - side, "Done")]
    if result in COLOURS and termination == RESIGNATION:
        loser = 1 - COLOURS.index(result)
        return [(loser, "Resign"), (loser, "Done")]
    if result in COLOURS and termination == ON_TIME:
        return [(COLOURS.index(result), "WinOnTime")]
    return []


def _shift(record: Record) -> tuple[int, int]:
    """Keep the game within A to Z and 1 to 26 where it fits: Mzinga reads no other cells."""
    if record.setup is not None or not record.moves:
        return 0, 0
    xs = [int(move.x) for move in record.moves]
    ys = [int(move.y) for move in record.moves]
    return max(min(0, 12 - max(xs)), -13 - min(xs)), max(min(0, 13 - max(ys)), -12 - min(ys))


def _number(number: int) -> str:
    return _NUMBERS[number] if 0 <= number < 512 else str(number)


def _column(index: int) -> str:
    if index < 0:
        return f"{-index}A"
    return f"{index - 25}Z" if index > 25 else _LETTERS[index]


def _ply(move: WrittenMove, index: int, dx: int, dy: int) -> str:
    node, first, second = _NODES[move.side], _number(index), _number(index + 1)
    if move.piece == PASSING:
        return f"{node}{first} Pass]\n{node}{second} Done]"
    verb = _VERBS[move.side << 5 | move.piece]
    column, row = _column(move.x + dx), _number(move.y + dy)
    place = "." if move.place == NOWHERE else place_text(move).replace("\\", "\\\\")
    return f"{node}{first}{verb}{column} {row} {place}]\n{node}{second} Done]"


def _add_line(
    lines: list[str],
    moves: list[WrittenMove],
    index: int,
    dx: int,
    dy: int,
    ending: list[tuple[int, str]],
) -> None:
    """A line goes on in the first subtree of a fork, so its variations come after its end."""
    forks = []
    for move in moves:
        notes = move.notes
        if notes is not None:
            if notes.variations:
                forks.append((notes.variations, index))
                lines.append("(")
            lines += [f"; C[{_value(comment, _UNSAFE)}]" for comment in notes.before]
        lines.append(_ply(move, index, dx, dy))
        if notes is not None:
            if notes.annotation:
                lines.append(f"XA[{notes.annotation}]")
            lines += [f"; C[{_value(comment, _UNSAFE)}]" for comment in notes.comments]
        index += 2
    lines += [f"; P{side}[{index + n} {word}]" for n, (side, word) in enumerate(ending)]
    for variations, start in reversed(forks):
        lines.append(")")
        for variation in variations:
            lines.append("(")
            _add_line(lines, variation, start, dx, dy, [])
            lines.append(")")
