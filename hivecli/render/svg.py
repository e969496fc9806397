"""A position as a still picture, in SVG or PNG."""

import math
import unicodedata
from collections.abc import Iterator
from functools import cache
from html import escape
from itertools import groupby
from string import Template

from hivecli.diagnostics.words import listed
from hivecli.render import artwork
from hivecli.render.artwork import MARGIN, centre
from hivecli.render.drawings import Arrow, Spot
from hivecli.render.scene import Scene
from hivecli.rules.pieces import BUG, PIECE_NAMES, SIDE_NAMES, kind_of

Point = tuple[float, float]

_EDGE = 16
_LEAST_WIDTH = 600  # room for a hand with every bug
_TEXT_SIZE, _LINE = 20, 28
_HAND_LEFT, _HAND_PITCH, _HAND_ROW, _HAND_SCALE = 172, 55, 62, 0.56
_ZOOM = 1.5  # of a PNG
# A small diagram is at most this high, in pixels, as far as a scale between these two allows.
_SMALL_HEIGHT, _SMALL_SCALES = 400, (0.45, 0.6)
_NO_LETTER = "\U0010fffd"  # no font has it


def diagram(scene: Scene, heading: str = "", bare: bool = False, is_small: bool = False) -> str:
    """Draw a scene as SVG. A bare one has the hive alone, and a small one goes among text."""
    xs, ys = zip(*map(centre, scene.spots(with_hands=not bare) or [(0, 0)]), strict=True)
    width = round(max(max(xs) - min(xs) + 2 * MARGIN, 0 if bare else _LEAST_WIDTH))
    words = [] if bare else _words(heading, scene.caption(), width - 2 * _EDGE)
    top = _EDGE + _LINE * len(words) if words else 0
    # Everything under the words is drawn around the hive's own coordinates.
    dx, dy = (width - max(xs) - min(xs)) / 2, top + MARGIN - min(ys)
    foot = max(ys) + MARGIN
    parts = list(_hive(scene))
    in_hand: dict[int, Point] = {}
    if not bare:
        in_hand = _hand_places(scene, -dx, foot + _HAND_ROW / 2 + 8)
        parts += _hands(scene, in_hand, _EDGE - dx, foot + _HAND_ROW / 2 + 8)
        legend, rows = _legend(scene, _EDGE - dx, foot + 2 * _HAND_ROW + 28, width - 2 * _EDGE)
        parts += legend
        foot += 2 * _HAND_ROW + _EDGE + _LINE * rows
    parts += [_moved(artwork.RING, centre(spot)) for spot in scene.drawings.rings]
    empty_ends = (arrow.end for arrow in scene.drawings.arrows if arrow.end not in scene.piles)
    parts += [_moved(artwork.ARROW_END, centre(spot)) for spot in empty_ends]
    parts += [_arrow(scene, arrow, in_hand) for arrow in scene.drawings.arrows]
    height = round(foot + dy)
    least, most = _SMALL_SCALES if is_small else (1, 1)
    scale = min(max(least, _SMALL_HEIGHT / height), most)
    title = ". ".join(filter(None, [heading, scene.caption()]))
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" '
            f'width="{width * scale:.0f}" height="{height * scale:.0f}" '
            f'font-family="{artwork.FONT}" direction="ltr" role="img">',
            f"<title>{escape(title)}</title>",
            f'<rect width="{width}" height="{height}" fill="#fff"/>',
            *words,
            f'<g transform="translate({dx:.1f} {dy:.1f})">',
            *parts,
            "</g></svg>\n",
        ]
    )


def _moved(markup: str, to: Point, scale: float = 1) -> str:
    scaled = "" if scale == 1 else f" scale({scale})"
    return f'<g transform="translate({to[0]:.1f} {to[1]:.1f}){scaled}">{markup}</g>'


def _text(x: float, y: float, text: str, size: int = _TEXT_SIZE, weight: str = "normal") -> str:
    style = f'font-size="{size}" font-weight="{weight}" fill="#222"'
    return f'<text x="{x:.0f}" y="{y:.0f}" {style}>{escape(text)}</text>'


def _hive(scene: Scene) -> Iterator[str]:
    for spot in sorted(scene.piles | scene.marks):
        yield _moved(_cell(scene, spot), centre(spot))


def _cell(scene: Scene, spot: Spot) -> str:
    pile = scene.piles.get(spot, [])
    layers = artwork.layers(len(pile)) if pile else []
    parts = [
        _moved(artwork.shape(pile[layer.level], layer.form), (0, layer.y), layer.scale)
        for layer in layers
    ]
    outline = artwork.OUTLINES.get(scene.marks.get(spot, ""), "")
    parts.insert(sum(layer.form != "plate" for layer in layers), outline)
    if spot in scene.labels and not pile:  # a stack is named by its top piece, which it shows
        parts.append(f'<g text-anchor="middle">{_text(0, 9, scene.labels[spot], 26, "bold")}</g>')
    return "".join(parts)


def _like_bugs(hand: list[int]) -> list[list[int]]:
    return [list(pieces) for _, pieces in groupby(hand, key=lambda piece: BUG[piece])]


def _hand_places(scene: Scene, left: float, top: float) -> dict[int, Point]:
    """Where each kind of piece in hand is drawn."""
    return {
        kind_of(pieces[0]): (left + _HAND_LEFT + index * _HAND_PITCH, top + side * _HAND_ROW)
        for side, hand in enumerate(scene.hands)
        for index, pieces in enumerate(_like_bugs(hand))
    }


def _hands(scene: Scene, places: dict[int, Point], left: float, top: float) -> Iterator[str]:
    for side, hand in enumerate(scene.hands):
        label = f"{SIDE_NAMES[side]}'s hand" + ("" if hand else " is empty")
        yield _text(left, top + side * _HAND_ROW + 6, label, 17)
        for first, *more in _like_bugs(hand):
            count = Template(artwork.COUNT).substitute(count=len(more) + 1) if more else ""
            yield _moved(artwork.shape(first, "tile") + count, places[kind_of(first)], _HAND_SCALE)


def _legend(scene: Scene, left: float, top: float, width: float) -> tuple[list[str], int]:
    """A sample of each outline in the picture, with its meaning, and the rows that they take."""
    shown = scene.marks.values()
    samples = {name: shape for name, shape in artwork.OUTLINES.items() if name in shown}
    if queens := scene.covered_queens():
        names = listed(PIECE_NAMES[queen] for queen in queens)
        samples[f"{names} covered"] = artwork.QUEEN_FORMS["base"]
    parts, x, row = [], 0.0, 0
    for name, sample in samples.items():
        room = 40 + _width(name, 16)
        if x + room > width:
            x, row = 0, row + 1
        y = top + row * _LINE
        parts += [_moved(sample, (left + x + 14, y), 0.24), _text(left + x + 33, y + 5, name, 16)]
        x += room
    return parts, row + bool(samples)


def _arrow(scene: Scene, arrow: Arrow, in_hand: dict[int, Point]) -> str:
    """Draw an arrow. Where no hand is drawn, a piece in hand waits beside the hive."""
    waiting = ""
    if arrow.start is None and kind_of(arrow.piece) in in_hand:
        start = in_hand[kind_of(arrow.piece)]
    else:
        start = centre(scene.start_of(arrow))
        if arrow.start is None:
            waiting = _moved(f'<g opacity=".6">{artwork.shape(arrow.piece, "tile")}</g>', start)
    end = centre(arrow.end)
    length = math.dist(start, end)
    angle = math.degrees(math.atan2(end[1] - start[1], end[0] - start[0]))
    shape = Template(artwork.ARROW).substitute(
        neck=round(length - artwork.ARROW_NECK), tip=round(length - artwork.ARROW_TIP)
    )
    return waiting + _moved(f'<g transform="rotate({angle:.1f})">{shape}</g>', start)


def _words(heading: str, caption: str, width: float) -> list[str]:
    lines = [(line, "bold") for line in _wrapped(heading, width)]
    lines += [(line, "normal") for line in _wrapped(caption, width)]
    return [
        _text(_EDGE, _EDGE + _TEXT_SIZE + _LINE * number, line, weight=weight)
        for number, (line, weight) in enumerate(lines)
    ]


def _width(text: str, size: int = _TEXT_SIZE) -> float:
    """Guess how wide a text is, generously, since the font is the reader's."""
    return size * sum(map(_ems, text))


def _ems(character: str) -> float:
    if unicodedata.category(character) in ("Mn", "Cf"):
        return 0
    if unicodedata.east_asian_width(character) in "WF" or character in "MWmw@%—…ЖШЩЮжшщюм":
        return 1.1
    if character in " ijlft.,:;'()!|-":
        return 0.42
    return 0.8 if character.isupper() else 0.68


def _wrapped(text: str, width: float) -> list[str]:
    """Break a text into lines at spaces, and within a word only if that is longer than a line."""
    lines: list[str] = []
    line = ""
    for character in text:
        line += character
        if _width(line) > width:
            full, _, line = line.rpartition(" ") if " " in line else (line[:-1], "", line[-1])
            lines.append(full)
    return [*lines, line] if line else lines


def without_a_font(text: str) -> str:
    """The characters of a text that a PNG shows as empty boxes, since no font here has them."""
    visible = (c for c in text if not c.isascii() and unicodedata.category(c)[0] in "LNPS")
    return "".join(c for c in dict.fromkeys(visible) if _glyph(c) == _glyph(_NO_LETTER))


@cache
def _glyph(character: str) -> bytes:
    return png(
        f'<svg xmlns="http://www.w3.org/2000/svg" width="40" height="40" '
        f'font-family="{artwork.FONT}">{_text(10, 28, character, weight="bold")}</svg>'
    )


def png(svg: str) -> bytes:
    """Turn an SVG picture into a PNG.

    The font that comes with the package draws Latin, Greek and Cyrillic letters on any machine. The
    machine's own fonts serve for other scripts in a heading.
    """
    # Loading these would slow every command that draws no PNG.
    import font_source_sans_pro as font
    import resvg_py

    picture: bytes = resvg_py.svg_to_bytes(
        svg_string=svg,
        zoom=_ZOOM,
        font_files=[font.SourceSansPro, font.SourceSansProBold],
    )
    return picture
