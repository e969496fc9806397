"""The editor's board: as large as its window allows, with a key on each place, and clickable."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from hivecli.editor.picking import Pick
from hivecli.render.drawings import Spot
from hivecli.render.scene import REACHABLE
from hivecli.render.terminal import MARKS, TILES
from hivecli.rules.pieces import PIECE_NAMES, side_of

KEY = MARKS[REACHABLE][1]
CURSOR = "bold color(16) on color(120)"
# From the largest: the columns in half a cell, and the lines in a row of cells.
_SCALES = [(5, 5), (4, 4), (3, 3), (3, 2), (2, 1)]

Click = Callable[[], object]


class Run(NamedTuple):
    """Some text on the screen, in one of rich's styles. It is never read as markup."""

    text: str
    style: str = ""
    click: Click | None = None


Row = list[Run]


def draw_board(
    piles: dict[Spot, list[int]],
    marked: dict[Spot, str],
    pick: Pick | None,
    size: tuple[int, int],
    click: Callable[[Spot, int | None], None],
) -> list[Row]:
    """Draw the hive in a window. One too large for it is shown around the cell that matters."""
    width, height = size
    across, down = zip(*map(_half_cells_and_rows, piles or [(0, 0)]), strict=True)
    # There is room for the places around the hive, so that picking a piece does not move it.
    wide, high = max(across) - min(across) + 4, max(down) - min(down) + 2
    fitting = (s for s in _SCALES if wide * s[0] + 5 <= width and high * s[1] < height)
    half, pitch = next(fitting, _SCALES[-1])
    focus = pick.places[pick.cursor].spot if pick else next(iter(marked), next(iter(piles), (0, 0)))
    focus_across, focus_down = _half_cells_and_rows(focus)
    left = _first_shown(min(across) * half, max(across) * half, focus_across * half, width, 2)
    top = _first_shown(min(down) * pitch, max(down) * pitch, focus_down * pitch, height, 0)
    keys = {place.spot: place.key or "o" for place in pick.places} if pick else {}
    canvas: list[dict[int, Run]] = [{} for _ in range(height)]
    for spot in {**piles, **marked, **keys}:
        pile, sign = piles.get(spot, []), MARKS.get(marked.get(spot, ""))
        if spot in keys:
            sign = keys[spot], CURSOR if spot == focus else KEY
        column, row = _half_cells_and_rows(spot)
        on_click = partial(click, spot, pile[-1] if pile else None)
        for dy, dx, text, style in _cell(pile, sign, pitch):
            y = row * pitch + dy - top
            for x, character in enumerate(text, column * half + dx - left):
                if 0 <= y < height and 0 <= x < width:
                    canvas[y][x] = Run(character, style, on_click)
    return [_joined(row, width) for row in canvas]


def _half_cells_and_rows(spot: Spot) -> tuple[int, int]:
    return 2 * spot[0] - spot[1], -spot[1]


def _first_shown(least: int, most: int, focus: int, room: int, margin: int) -> int:
    """Where a window starts, to be centred on a span as far as it still shows the focus."""
    centred = (least + most - room + 1) // 2
    return min(max(centred, focus + margin - room + 1), focus - margin)


def _cell(
    pile: list[int], sign: tuple[str, str] | None, pitch: int
) -> list[tuple[int, int, str, str]]:
    """The texts of one cell, each with its line and column from the middle, and its style."""
    if not pile:
        return [(0, -1, f"({sign[0]})", sign[1])] if sign else []
    side = side_of(pile[-1])
    name, tile = PIECE_NAMES[pile[-1]].ljust(3), TILES[side]
    if pitch == 1:
        return [(0, -1, name, tile), (0, 2, *(sign or ("+" if pile[1:] else " ", "")))]
    texts = _outline(pitch, tile) if pitch > 2 else []
    # The brackets tell the sides apart where there is no colour.
    texts.append((0, -2, f"[{name}]" if side else f" {name} ", tile))
    if pile[1:]:
        texts.append((1, -1, PIECE_NAMES[pile[-2]].ljust(3), TILES[side_of(pile[-2])]))
    if sign:
        texts.append((-1, -1, f" {sign[0]} ", sign[1]))
    return texts


def _outline(half: int, tile: str) -> list[tuple[int, int, str, str]]:
    """A filled hexagon whose middle line reaches `half` columns to each side."""
    texts = []
    for dy in range(1 - half, half):
        reach = half - abs(dy)
        left, right = "││" if dy == 0 else "╱╲" if dy < 0 else "╲╱"
        texts += [(dy, -reach, left, ""), (dy, reach, right, "")]
        texts.append((dy, 1 - reach, " " * (2 * reach - 1), tile))
    return texts


def _joined(characters: dict[int, Run], width: int) -> Row:
    """A row from the characters in some of its columns, with like neighbours as one run."""
    row: Row = []
    end = 0
    for column, run in sorted(characters.items()):
        if column > end:
            row.append(Run(" " * (column - end)))
        if row and row[-1][1:] == run[1:]:
            run = Run(row.pop().text + run.text, run.style, run.click)
        row.append(run)
        end = column + 1
    return [*row, Run(" " * (width - end))]
