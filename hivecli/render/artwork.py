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
NAME_SIZE = 26
TALLEST = 7  # a piece under four beetles and two mosquitoes

HEXAGON = 'points="0,-48 41.6,-24 41.6,24 0,48 -41.6,24 -41.6,-24" stroke-linejoin="round"'
_INNER = 'points="0,-45 39,-22.5 39,22.5 0,45 -39,22.5 -39,-22.5" stroke-linejoin="round"'
_GOLD = "#ffc93c"
_SIDES = (
    {"fill": "#f6eed8", "edge": "#8c8060", "lettering": "#1c1c1c"},
    {"fill": "#26292e", "edge": "#000", "lettering": "#fff"},
)
# By bug, in the order of BUG_NAMES: on a white tile, then on a black one.
_INKS = (
    ("#a87400", "#7a4421", "#6a3fa0", "#25772c", "#1763b0", "#5a6068", "#c22a22", "#0a7a78"),
    (_GOLD, "#d9a070", "#bd9cf0", "#74d170", "#6db8ff", "#c4c9d0", "#ff7365", "#4fd8cf"),
)


def _name(x: int, y: int, colour: str = "$lettering") -> str:
    style = f'font-size="{NAME_SIZE}" font-weight="bold" text-anchor="middle" fill="{colour}"'
    return f'<text x="{x}" y="{y}" {style}>$name</text>'


def _bug(y: int, scale: float) -> str:
    style = 'fill="$ink" stroke="$ink" stroke-width="2.4" stroke-linecap="round"'
    return f'<g transform="translate(0 {y}) scale({scale})" {style}>$bug</g>'


_TILE = f'<polygon {HEXAGON} fill="$fill" stroke="$edge" stroke-width="2"/>'
_PLATE = '<rect x="-37" y="-11.5" width="74" height="23" rx="7" stroke-width="2"'
_CROWN = "M-32,7L-34,-7L-28,-2L-24,-9L-20,-2L-14,-7L-16,7Z"
# The shapes that a piece takes. In a stack the top one is a cap, and each one under it a plate.
FORMS = {
    "tile": _TILE + _bug(-16, 0.76) + _name(0, 28),
    "cap": _TILE + _bug(-26, 0.52) + _name(0, 9),
    "top": _TILE,
    "plate": f'{_PLATE} fill="$fill" stroke="#a89c7c"/>' + _name(0, 9),
    "queen": f'{_PLATE} fill="{_GOLD}" stroke="#7a5200"/>'
    + f'<path d="{_CROWN}" fill="$fill" stroke="#1c1c1c" stroke-width="1.5"/>'
    + _name(11, 8, "#1c1c1c"),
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
COVERED_QUEEN = (  # for a legend
    f'<rect x="-48" y="-36" width="96" height="72" rx="16" fill="{_GOLD}" stroke="#7a5200"/>'
    f'<path d="{_CROWN}" transform="scale(3.2) translate(24 1)" fill="#1c1c1c"/>'
)
RING = f'<circle r="43" fill="none" stroke="{_RED}" stroke-width="7"/>'
# It points east from the middle of one cell, and stops short of the name in the other.
ARROW = (
    '<path d="M20,-5H$neck V-15L$tip,0L$neck,15V5H20Z" stroke="#fff" stroke-width="2" '
    f'fill="{_RED}" fill-opacity=".88"/>'
)
ARROW_NECK, ARROW_TIP = 42, 14  # how far before the middle of its cell each one is


class Layer(NamedTuple):
    """How to draw the piece at one level of a pile."""

    level: int
    form: str
    y: float = 0
    scale: float = 1


def layers(height: int) -> list[Layer]:
    """In the order of drawing. The outline of the cell goes above the first, and under the rest."""
    if height == 1:
        return [Layer(0, "tile")]
    if height == 2:
        return [Layer(1, "cap"), Layer(0, "plate", 27)]
    pitch = min(24, 96 / height)
    plates = [
        Layer(level, "plate", round(pitch * ((height - 1) / 2 - level), 1), round(pitch / 24, 2))
        for level in range(height)
    ]
    return [Layer(height - 1, "top"), *plates]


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
    if form == "plate" and BUG[piece] == QUEEN:
        form = "queen"
    bug = _bugs()[BUG_NAMES[BUG[piece]]]
    return Template(FORMS[form]).substitute(_colours(piece), name=PIECE_NAMES[piece], bug=bug)


def as_data() -> dict[str, Any]:
    return {
        "font": FONT,
        "across": ACROSS,
        "down": DOWN,
        "margin": MARGIN,
        "nameSize": NAME_SIZE,
        "hexagon": HEXAGON,
        "forms": FORMS,
        "count": COUNT,
        "outlines": OUTLINES,
        "coveredQueen": COVERED_QUEEN,
        "ring": RING,
        "arrow": {"shape": ARROW, "neck": ARROW_NECK, "tip": ARROW_TIP},
        "layers": {height: layers(height) for height in range(1, TALLEST + 1)},
        "bugs": _bugs(),
        "pieces": {PIECE_NAMES[p]: _colours(p) | {"kind": BUG_NAMES[BUG[p]]} for p in PIECES},
    }
