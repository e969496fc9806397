"""Boards as text, through rich.

A board is drawn with outlines if it fits, and compactly if not. One that is wider still is cut
into strips and not turned, because turning would change what the marks in its moves mean.
"""

import io
from collections.abc import Iterable
from copy import copy
from itertools import zip_longest
from typing import NamedTuple

from rich.console import Console, RenderableType
from rich.text import Text

from hivecli.render import scene as marks
from hivecli.render.drawings import Spot
from hivecli.render.scene import Scene
from hivecli.rules.pieces import PIECE_NAMES, SIDE_NAMES, side_of

# Each sets its own background, so it reads the same on a dark and on a light terminal.
TILES = ("color(16) on color(223)", "color(231) on color(24)")
ALERT = "bold color(231) on color(160)"
_RINGED, _ARROW_START, _ARROW_END = "marked", "an arrow starts", "an arrow ends"
MARKS = {
    marks.LAST: ("*", "bold color(16) on color(214)"),
    marks.ORIGIN: (".", "bold color(172)"),
    marks.THROWER: ("^", "bold color(231) on color(30)"),
    marks.CHOSEN: ("@", "bold color(231) on color(127)"),
    marks.REACHABLE: ("o", "bold color(231) on color(28)"),
    marks.TARGET: ("X", ALERT),
    marks.BLOCKER: ("#", "bold color(16) on color(214)"),
    marks.DIFFERENT: ("!", ALERT),
    _RINGED: ("O", ALERT),
    _ARROW_START: ("<", ALERT),
    _ARROW_END: (">", ALERT),
}
# Rows and columns from the middle of a cell.
_OUTLINE = {
    "/": ((-2, -1), (-1, -2), (1, 2), (2, 1)),
    "\\": ((-2, 1), (-1, 2), (1, -2), (2, -1)),
    "|": ((0, -3), (0, 3)),
}
_LINES = {"/": "╱", "\\": "╲", "|": "│"}
_GUTTER = 4


class Look(NamedTuple):
    """What a terminal can show."""

    width: int = 80
    colour: bool = False
    ascii: bool = False


def to_string(parts: Iterable[RenderableType], width: int, colour: bool) -> str:
    out = io.StringIO()
    console = Console(
        file=out,
        width=width,
        height=25,
        force_terminal=colour,
        color_system="256" if colour else None,
        legacy_windows=False,
        highlight=False,
    )
    for part in parts:
        console.print(part)
    return "".join(line.rstrip(" ") + "\n" for line in out.getvalue().splitlines())


def _across(spot: Spot) -> int:
    """How far to the right a cell is, in half cells."""
    return 2 * spot[0] - spot[1]


class _Canvas:
    def __init__(self, scene: Scene, spots: list[Spot], outlined: bool, ascii: bool) -> None:
        self._cells: dict[tuple[int, int], tuple[str, str]] = {}
        pitch = 3 if outlined else 2
        for spot in spots:
            row, column = -spot[1] * pitch, _across(spot) * pitch
            pile, mark = scene.piles.get(spot), scene.marks.get(spot)
            if pile and outlined:
                self._outlined(row, column, pile, ascii)
            elif pile:
                name = PIECE_NAMES[pile[-1]].ljust(3) + ("+" if len(pile) > 1 else "")
                self._write(row, column - 1, name, TILES[side_of(pile[-1])])
            if mark:
                symbol, style = MARKS[mark]
                text = f"({symbol})" if not pile else f" {symbol} " if outlined else symbol * 3
                label = scene.labels.get(spot, "") if outlined and not pile else ""
                self._write(row - bool(pile or label), column - 1, text, style)
                self._write(row, column - len(label) // 2, label, style)

    def _write(self, row: int, column: int, text: str, style: str) -> None:
        for offset, character in enumerate(text):
            self._cells[row, column + offset] = character, style

    def _outlined(self, row: int, column: int, pile: list[int], ascii: bool) -> None:
        for line, offsets in _OUTLINE.items():
            for down, right in offsets:
                self._write(row + down, column + right, line if ascii else _LINES[line], "")
        side, name = side_of(pile[-1]), PIECE_NAMES[pile[-1]].ljust(3)
        self._write(row - 1, column - 1, "   ", TILES[side])
        # The brackets tell the sides apart where there is no colour.
        self._write(row, column - 2, f"[{name}]" if side else f" {name} ", TILES[side])
        under = pile[-2:][0]
        below = PIECE_NAMES[under] if len(pile) > 1 else ""
        self._write(row + 1, column - 1, below.ljust(3), TILES[side_of(under)])

    def lines(self) -> list[Text]:
        rows, columns = zip(*self._cells, strict=True)
        lines = []
        for row in range(min(rows), max(rows) + 1):
            line = Text(no_wrap=True)
            last = max((c for r, c in self._cells if r == row), default=min(columns))
            for column in range(min(columns), last + 1):
                line.append(*self._cells.get((row, column), (" ", "")))
            lines.append(line)
        return lines


def _span(scene: Scene) -> int:
    across = [_across(spot) for spot in scene.piles | scene.marks]
    return max(across, default=0) - min(across, default=0)


def _width(scene: Scene, outlined: bool) -> int:
    return _span(scene) * 3 + 7 if outlined else _span(scene) * 2 + 4


def _hive(scene: Scene, width: int, ascii: bool, outlined: bool | None = None) -> list[Text]:
    spots = sorted(scene.piles | scene.marks)
    if not spots:
        return [Text("(the table is empty)")]
    if outlined is None:
        outlined = _width(scene, True) <= width or _width(scene, False) > width
    if _width(scene, outlined) <= width:
        return _Canvas(scene, spots, outlined, ascii).lines()
    lines: list[Text] = []
    step = max((width - 7) // 3, 4)
    left, right = min(map(_across, spots)), max(map(_across, spots))
    while True:
        strip = [spot for spot in spots if left <= _across(spot) <= left + step]
        lines += _Canvas(scene, strip, True, ascii).lines()
        if left + step >= right:
            return lines
        lines += [Text(), Text("... continued to the east, repeating the last column:"), Text()]
        left += step - 1


def _legend(scenes: list[Scene]) -> list[Text]:
    shown = {mark for scene in scenes for mark in scene.marks.values()}
    keys = [
        Text.assemble((symbol, style), f" {mark}")
        for mark, (symbol, style) in MARKS.items()
        if mark in shown
    ]
    return [Text("   ").join(keys)] if keys else []


def _stacks(scene: Scene, name: str = "") -> list[Text]:
    stacks = scene.stacks()
    return [Text(f"Stacks{name}: {'; '.join(stacks)}")] if stacks else []


def _hands(scene: Scene) -> list[Text]:
    lines = []
    for side, hand in enumerate(scene.hands):
        pieces = Text(" ").join(Text(PIECE_NAMES[piece], TILES[side]) for piece in hand)
        lines.append(Text.assemble(f"{SIDE_NAMES[side]}'s hand: ", pieces or "empty"))
    return lines


def _with_drawings_as_marks(scene: Scene) -> Scene:
    arrows, marked = scene.drawings.arrows, copy(scene)
    marked.marks = (
        scene.marks
        | dict.fromkeys(scene.drawings.rings, _RINGED)
        | {arrow.start: _ARROW_START for arrow in arrows if arrow.start}
        | {arrow.end: _ARROW_END for arrow in arrows}
    )
    return marked


def _arrows_from_hand(scene: Scene) -> list[Text]:
    names = [PIECE_NAMES[arrow.piece] for arrow in scene.drawings.arrows if not arrow.start]
    return [Text(f"Arrows from the hand: {' '.join(names)}")] if names else []


def _places_to_type(scene: Scene) -> list[Text]:
    """The labels again, since a compact board has no room for them, and nor has a stack."""
    return [
        Text(f"Type {piece}, then one of these places: {'  '.join(places)}")
        for piece, places in scene.places.items()
    ]


def picture(scene: Scene, heading: str, look: Look, bare: bool = False) -> str:
    """Draw a scene as text. A bare one has no heading, caption or hands."""
    scene = _with_drawings_as_marks(scene)
    lines = [*_hive(scene, look.width, look.ascii), Text()]
    lines += _legend([scene]) + _places_to_type(scene) + _arrows_from_hand(scene) + _stacks(scene)
    if not bare:
        above = [Text(words, "bold") for words in (heading, scene.caption("   ")) if words]
        lines = [*above, Text(), *lines, *_hands(scene)]
    text = to_string(lines, look.width, look.colour)
    return text.encode("ascii", "backslashreplace").decode() if look.ascii else text


def fitted_picture(scene: Scene, width: int, height: int, colour: bool, ascii: bool = False) -> str:
    """An indented board of no more than `height` lines: compact if need be, or empty."""
    for outlined in (None, False):
        lines = [
            *_hive(scene, width - _GUTTER, ascii, outlined),
            *_legend([scene]),
            *_stacks(scene),
        ]
        text = to_string([Text(" " * _GUTTER) + line for line in lines], width, colour)
        if text.count("\n") <= height:
            return text
    return ""


def side_by_side(named: list[tuple[str, Scene]], width: int, colour: bool, ascii: bool) -> str:
    """Draw two boards side by side, or one under the other if they are too wide for that."""
    scenes = [scene for _, scene in named]
    titles = [Text(f"{name}   {scene.played()}", "bold") for name, scene in named]

    def column_width(index: int, outlined: bool) -> int:
        return max(_width(scenes[index], outlined), len(titles[index]), 20) + _GUTTER

    fitting = [
        o for o in (True, False) if column_width(0, o) + column_width(1, o) <= width + _GUTTER
    ]
    outlined = fitting[0] if fitting else None
    left, right = ([titles[i], Text(), *_hive(scenes[i], width, ascii, outlined)] for i in range(2))
    lines = [*left, Text(), *right]
    if outlined is not None:
        pairs = zip_longest(left, right, fillvalue=Text())
        lines = [Text.assemble(a, " " * (column_width(0, outlined) - len(a)), b) for a, b in pairs]
    lines += [Text(), *_legend(scenes)]
    for name, scene in named:
        lines += _stacks(scene, f" in {name}")
    return to_string(lines, width, colour)
