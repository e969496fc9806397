// The keyboard's place on the board. Left and right go through the cells in reading order, so
// that each one can be reached. Up and down go to the nearest cell that way.

function middleOf(cell) {
  const { x, y, width, height } = cell.getBoundingClientRect();
  return { x: x + width / 2, y: y + height / 2, height };
}

// `down` is 1 or -1.
function nearestCell(cells, from, down) {
  const start = middleOf(from);
  const ahead = cells
    .map((cell) => ({ cell, ...middleOf(cell) }))
    .filter(({ y }) => (y - start.y) * down > start.height / 3);
  const cost = ({ x, y }) => Math.abs(x - start.x) + 2 * Math.abs(y - start.y);
  return ahead.sort((a, b) => cost(a) - cost(b))[0]?.cell;
}

const CURSOR_KEYS = {
  ArrowLeft: (cells, from) => cells[cells.indexOf(from) - 1],
  ArrowRight: (cells, from) => cells[cells.indexOf(from) + 1],
  ArrowUp: (cells, from) => nearestCell(cells, from, -1),
  ArrowDown: (cells, from) => nearestCell(cells, from, 1),
};

class Cursor {
  // Each element of class `cell` in the containers has a `data-key` that outlasts a redrawing.
  constructor(containers) {
    this.containers = containers;
    this.key = null;
    for (const container of containers) {
      container.addEventListener("keydown", (event) => this.onKey(event));
    }
  }

  get cells() {
    return this.containers.flatMap((container) => [...container.querySelectorAll(".cell")]);
  }

  get hasFocus() {
    return this.containers.some((container) => container.contains(document.activeElement));
  }

  onKey(event) {
    if (!CURSOR_KEYS[event.key] || hasModifier(event)) return;
    event.preventDefault();
    event.stopPropagation();
    this.moveTo(CURSOR_KEYS[event.key](this.cells, event.target) ?? event.target);
  }

  // Tab stops at the cursor, and at each place where the chosen piece can go.
  moveTo(cell, takesFocus = true) {
    this.key = cell.dataset.key;
    for (const other of this.cells) {
      other.setAttribute("tabindex", other === cell || other.dataset.move ? 0 : -1);
    }
    if (takesFocus) cell.focus({ preventScroll: true });
  }

  // Calls `redraw`, and then returns to the same cell, or to the first if that one is gone.
  keptThrough(redraw) {
    const hadFocus = this.hasFocus;
    if (hadFocus) this.key = document.activeElement.dataset.key;
    redraw();
    const cells = this.cells;
    const cell = cells.find(({ dataset }) => dataset.key === this.key) ?? cells[0];
    if (cell) this.moveTo(cell, hadFocus);
  }
}
