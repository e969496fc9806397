"""How tiles, stacks, outlines and arrows look, and where cells lie.

Still pictures fill these templates here, and the pages' script fills the same ones from `as_data`.
Styles are attributes and nothing has an id, so a diagram can be pasted into any document.
"""

import re
from functools import cache
from importlib import resources
from string import Template
from typing import Any, NamedTuple

from hivecli.render import scene as marks
from hivecli.render.drawings import Spot
from hivecli.rules.pieces import BUG, BUG_NAMES, PIECE_NAMES, PIECES, QUEEN, side_of

FONT = "'Source Sans Pro', Helvetica, Arial, Roboto, 'DejaVu Sans', sans-serif"
ACROSS, DOWN = 43.3, 75.0  # half a cell, and one row
MARGIN = 52  # from the middle of a cell to the edge of the picture
_NAME_SIZE = 28
_TALLEST = 7  # a piece under four beetles and two mosquitoes

_HEXAGON = 'points="0,-48 41.6,-24 41.6,24 0,48 -41.6,24 -41.6,-24" stroke-linejoin="round"'
_INNER = 'points="0,-45 39,-22.5 39,22.5 0,45 -39,22.5 -39,-22.5" stroke-linejoin="round"'
_GOLD = "#ffc93c"
_SIDES = (
    {"fill": "#f6eed8", "under": "#d6c9a3", "edge": "#8c8060", "lettering": "#1c1c1c"},
    {"fill": "#26292e", "under": "#5b6069", "edge": "#000", "lettering": "#fff"},
)
# By bug, in the order of BUG_NAMES: on a white tile, then on a black one.
_INKS = (
    ("#a87400", "#7a4421", "#6a3fa0", "#25772c", "#1763b0", "#5a6068", "#c22a22", "#0a7a78"),
    (_GOLD, "#d9a070", "#bd9cf0", "#74d170", "#6db8ff", "#c4c9d0", "#ff7365", "#4fd8cf"),
)


def _name(x: int, y: int, colour: str = "$lettering") -> str:
    style = f'font-size="{_NAME_SIZE}" font-weight="bold" text-anchor="middle" fill="{colour}"'
    return f'<text x="{x}" y="{y}" {style}>$name</text>'


def _bug(y: int, scale: float) -> str:
    style = 'fill="$ink" stroke="$ink" stroke-width="2.4" stroke-linecap="round"'
    return f'<g transform="translate(0 {y}) scale({scale})" {style}>$bug</g>'


_TILE = f'<polygon {_HEXAGON} fill="$fill" stroke="$edge" stroke-width="2"/>'
_PLATE = '<rect x="-39" y="-12" width="78" height="24" rx="7" stroke-width="2"'
_CAP = 'points="0,-49 37,-32 37,6 0,22 -37,6 -37,-32" stroke-linejoin="round"'
# The shapes that a piece takes. A stack stands on a base, each piece that is covered has a plate
# with its name, and the top one of two is a cap.
_FORMS = {
    "tile": _TILE + _bug(-18, 0.72) + _name(0, 26),
    "base": f'<polygon {_HEXAGON} fill="$under" stroke="$edge" stroke-width="2"/>',
    "cap": f'<polygon {_CAP} transform="translate(3 4)" opacity=".35"/>'
    + f'<polygon {_CAP} fill="$fill" stroke="#a89c7c" stroke-width="2"/>'
    + _bug(-30, 0.45)
    + _name(0, 7),
    "plate": f'{_PLATE} fill="$fill" stroke="#a89c7c"/>' + _name(0, 10),
}
# A covered queen is gold, so that it shows before any name can be read.
QUEEN_FORMS = {
    "base": f'<polygon {_HEXAGON} fill="{_GOLD}" stroke="#7a5200" stroke-width="2"/>',
    "plate": f'{_PLATE} fill="{_GOLD}" stroke="#7a5200"/>' + _name(0, 10, "#1c1c1c"),
}
COUNT = (
    '<circle cx="30" cy="-30" r="19" fill="#fff" stroke="#555" stroke-width="2"/>'
    '<text x="30" y="-20" font-size="30" font-weight="bold" text-anchor="middle" fill="#1c1c1c">'
    "$count</text>"
)

_BLUE, _RED, _GREEN = "#1479e0", "#e0261c", "#2b9a3e"
OUTLINES = {
    name: f"<polygon {_INNER} {style}/>"
    for name, style in {
        marks.LAST: f'fill="none" stroke="{_BLUE}" stroke-width="8"',
        marks.ORIGIN: f'fill="none" stroke="{_BLUE}" stroke-width="5" stroke-dasharray="10 8"',
        marks.THROWER: 'fill="none" stroke="#00b3a4" stroke-width="9" stroke-dasharray="15 7"',
        marks.CHOSEN: 'fill="none" stroke="#c92ac9" stroke-width="8"',
        marks.REACHABLE: f'fill="{_GREEN}" fill-opacity=".22" stroke="{_GREEN}" stroke-width="6"',
    }.items()
}
RING = f'<circle r="43" fill="none" stroke="{_RED}" stroke-width="7"/>'
# It points east from the middle of one cell, and stops short of the name in the other.
ARROW = (
    '<path d="M20,-5H$neck V-15L$tip,0L$neck,15V5H20Z" stroke="#fff" stroke-width="1" '
    f'fill="{_RED}" fill-opacity=".66"/>'
)
# The cell at which it points, where that is empty.
ARROW_END = (
    f'<polygon {_INNER} fill="none" stroke="{_RED}" stroke-width="3" stroke-dasharray="6 6"/>'
)
ARROW_NECK, ARROW_TIP = 42, 14  # how far before the middle of its cell each one is


class Layer(NamedTuple):
    """How to draw the piece at one level of a pile."""

    level: int
    form: str
    y: float = 0
    scale: float = 1


def layers(height: int) -> list[Layer]:
    """The shapes of a pile, in the order of drawing. The cell's outline goes under the plates."""
    if height == 1:
        return [Layer(0, "tile")]
    if height == 2:
        return [Layer(0, "base"), Layer(1, "cap"), Layer(0, "plate", 28)]
    pitch = min(24, 96 / height)
    plates = [
        Layer(level, "plate", round(pitch * ((height - 1) / 2 - level), 1), round(pitch / 24, 2))
        for level in range(height)
    ]
    return [Layer(0, "base"), *plates]


def centre(spot: Spot) -> tuple[float, float]:
    return (2 * spot[0] - spot[1]) * ACROSS, -spot[1] * DOWN


@cache
def _bugs() -> dict[str, str]:
    source = resources.files("hivecli.render").joinpath("bugs.svg").read_text("utf-8")
    found = re.findall(r'(?s)<g id="(\w+)">(.*?)</g>', source)
    return {name: re.sub(r"\s*\n\s*", "", shapes) for name, shapes in found}


def _colours(piece: int) -> dict[str, str]:
    return _SIDES[side_of(piece)] | {"ink": _INKS[side_of(piece)][BUG[piece]]}


def shape(piece: int, form: str) -> str:
    template = (_FORMS | QUEEN_FORMS if BUG[piece] == QUEEN else _FORMS)[form]
    bug = _bugs()[BUG_NAMES[BUG[piece]]]
    return Template(template).substitute(_colours(piece), name=PIECE_NAMES[piece], bug=bug)


def as_data() -> dict[str, Any]:
    return {
        "font": FONT,
        "across": ACROSS,
        "down": DOWN,
        "margin": MARGIN,
        "nameSize": _NAME_SIZE,
        "hexagon": _HEXAGON,
        "forms": _FORMS,
        "count": COUNT,
        "outlines": OUTLINES,
        "queenForms": QUEEN_FORMS,
        "ring": RING,
        "arrow": {"shape": ARROW, "neck": ARROW_NECK, "tip": ARROW_TIP, "end": ARROW_END},
        "layers": {height: layers(height) for height in range(1, _TALLEST + 1)},
        "bugs": _bugs(),
        "pieces": {PIECE_NAMES[p]: _colours(p) | {"kind": BUG_NAMES[BUG[p]]} for p in PIECES},
    }
