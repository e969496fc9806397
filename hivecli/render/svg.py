"""Boards as SVG. Styles are attributes, so a diagram survives being pasted into other documents."""

from collections.abc import Iterable
from html import escape
from importlib import resources

from hivecli.render import scene as marks
from hivecli.render.scene import Scene, Spot
from hivecli.rules.pieces import (
    BUG,
    BUG_NAMES,
    PIECE_NAMES,
    SIDE_NAMES,
    side_of,
)

FONT = "Helvetica, Arial, 'DejaVu Sans', sans-serif"
_ACROSS, _DOWN = 43.3, 75.0  # half a cell, and one row
_MARGIN = 64
# Each level of a stack is shifted and smaller, so that the stack stays within its cell.
_LIFT = (3, -2)
_SHRINK = 0.88
_HAND_PITCH, _HAND_ROW, _HAND_LEFT = 42, 52, 124
_TILES = (("#f6eed8", "#8c8060", "#222"), ("#26292e", "#000", "#f2f2f2"))  # fill, edge, lettering
# By bug, in the order of BUG_NAMES: on a white tile, then on a black one.
_INKS = (
    ("#a87400", "#7a4421", "#6a3fa0", "#25772c", "#1763b0", "#5a6068", "#c22a22", "#0a7a78"),
    ("#ffc93c", "#d9a070", "#bd9cf0", "#74d170", "#6db8ff", "#c4c9d0", "#ff7365", "#4fd8cf"),
)
_MARKS = {
    marks.LAST: 'stroke="#f08c00" stroke-width="6"',
    marks.ORIGIN: 'stroke="#f08c00" stroke-width="3" stroke-dasharray="7 7"',
    marks.CHOSEN: 'stroke="#b02ab0" stroke-width="6"',
    marks.REACHABLE: 'stroke="#2b9a3e" stroke-width="4" fill="#2b9a3e" fill-opacity=".2"',
}


def asset(name: str) -> str:
    return resources.files("hivecli.render").joinpath(name).read_text(encoding="utf-8")


def _text(x: float, y: float, size: int, text: str, more: str = "") -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" font-size="{size}" {more}>{escape(text)}</text>'


def _use(name: str, x: float, y: float, scale: float = 1, more: str = "") -> str:
    return f'<use href="#{name}" transform="translate({x:.1f} {y:.1f}) scale({scale:.2f})" {more}/>'


def definitions(pieces: Iterable[int]) -> str:
    symbols = asset("bugs.svg").partition("<defs>")[2].partition("</defs>")[0]
    return f"<defs>{symbols}" + "\n".join(map(_tile, sorted(pieces))) + "</defs>"


def _tile(piece: int) -> str:
    (fill, edge, lettering), ink = _TILES[side_of(piece)], _INKS[side_of(piece)][BUG[piece]]
    strokes = 'stroke-width="2.2" stroke-linecap="round" stroke-linejoin="round"'
    return (
        f'<g id="{PIECE_NAMES[piece]}">'
        f'<use href="#hex" fill="{fill}" stroke="{edge}" stroke-width="2" stroke-linejoin="round"/>'
        + _use(BUG_NAMES[BUG[piece]], 0, -7, 1, f'fill="{ink}" stroke="{ink}" {strokes}')
        + _text(
            0,
            33,
            14,
            PIECE_NAMES[piece],
            f'text-anchor="middle" font-weight="bold" fill="{lettering}"',
        )
        + "</g>"
    )


def _centre(spot: Spot) -> tuple[float, float]:
    return (2 * spot[0] - spot[1]) * _ACROSS, -spot[1] * _DOWN


class Frame:
    """A layout with room for each of some scenes, so that the hive does not jump between them."""

    def __init__(self, scenes: list[Scene], least_width: int = 0) -> None:
        spots = {spot for scene in scenes for spot in scene.piles | scene.marks} or {(0, 0)}
        xs, ys = zip(*map(_centre, spots), strict=True)
        hand = max(len(hand) for scene in scenes for hand in scene.hands)
        hive = max(xs) - min(xs) + 2 * _MARGIN
        self.width = round(max(hive, _HAND_LEFT + (hand + 1) * _HAND_PITCH, least_width, 320))
        self._dx = self.width / 2 - (max(xs) + min(xs)) / 2
        self._dy = _MARGIN - min(ys)
        self._hands = max(ys) + self._dy + _MARGIN + 20
        self.height = round(self._hands + _HAND_ROW * 1.6)

    def _at(self, spot: Spot, level: int) -> tuple[float, float]:
        x, y = _centre(spot)
        return x + self._dx + _LIFT[0] * level, y + self._dy + _LIFT[1] * level

    def draw(self, scene: Scene) -> str:
        parts = []
        for level in range(max(map(len, scene.piles.values()), default=0)):
            for spot, pile in sorted(scene.piles.items()):
                if level < len(pile):
                    parts.append(
                        _use(PIECE_NAMES[pile[level]], *self._at(spot, level), _SHRINK**level)
                    )
        for spot, mark in sorted(scene.marks.items()):
            level = max(len(scene.piles.get(spot, [])) - 1, 0)
            fill = "" if "fill" in _MARKS[mark] else ' fill="none"'
            style = f'{_MARKS[mark]} stroke-linejoin="round"{fill}'
            parts.append(_use("hex", *self._at(spot, level), 0.95 * _SHRINK**level, style))
        for spot, pile in sorted(scene.piles.items()):
            parts += self._beneath(spot, pile)
        return "\n".join(parts + self._in_hand(scene))

    def _beneath(self, spot: Spot, pile: list[int]) -> list[str]:
        """A label for each covered piece, at the lower left of its stack."""
        x, y = self._at(spot, 0)
        parts = []
        for level, piece in enumerate(pile[:-1]):
            fill, _, lettering = _TILES[side_of(piece)]
            top = y + 17 - 15 * level
            box = f'x="{x - 46:.0f}" y="{top:.0f}" width="32" height="15" rx="4"'
            parts.append(f'<rect {box} fill="{fill}" stroke="#8c8060"/>')
            style = f'text-anchor="middle" font-weight="bold" fill="{lettering}"'
            parts.append(_text(x - 30, top + 12, 12, PIECE_NAMES[piece], style))
        return parts

    def _in_hand(self, scene: Scene) -> list[str]:
        parts = []
        for side, hand in enumerate(scene.hands):
            y = self._hands + side * _HAND_ROW
            label = f"{SIDE_NAMES[side]}'s hand" + ("" if hand else " is empty")
            parts.append(_text(16, y + 5, 15, label, 'fill="#444"'))
            for index, piece in enumerate(hand):
                parts.append(
                    _use(PIECE_NAMES[piece], _HAND_LEFT + (index + 0.5) * _HAND_PITCH, y, 0.47)
                )
        return parts


def pieces_in(scene: Scene) -> list[int]:
    return [piece for group in (*scene.piles.values(), *scene.hands) for piece in group]


def diagram(scene: Scene, heading: str) -> str:
    caption = scene.caption()
    lines = [line if len(line) <= 100 else line[:99] + "…" for line in (heading, caption) if line]
    frame = Frame([scene], 32 + 10 * max(map(len, lines)))
    top = 12 + 26 * len(lines)
    width, height = frame.width, frame.height + top
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" '
            f'width="{width}" height="{height}" font-family="{FONT}" role="img">',
            f"<title>{escape('. '.join(filter(None, [heading, caption])))}</title>",
            definitions(pieces_in(scene)),
            f'<rect width="{width}" height="{height}" fill="#fff"/>',
            *(_text(16, 30 + 26 * n, 17, line, 'fill="#222"') for n, line in enumerate(lines)),
            f'<g transform="translate(0 {top})">',
            frame.draw(scene),
            "</g></svg>\n",
        ]
    )
