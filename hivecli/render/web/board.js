// The board on a screen: the hive, both hands and the legend, in the elements of those ids.

const LEAST_FRAME = 330; // so that the first piece does not fill the screen

class Board {
  // `onPick` is given {piece, x, y} for a cell, and {piece} for a hand. Without it the board is
  // only looked at.
  constructor(onPick) {
    this.onPick = onPick;
    [this.hive, this.hands, this.legend] = ["hive", "hands", "legend"].map(byId);
    this.cursor = new Cursor([this.hive, this.hands]);
    for (const part of onPick ? [] : [this.hive, this.hands]) {
      // A click must not take the arrow keys away from the moves.
      part.addEventListener("mousedown", (event) => event.preventDefault());
    }
  }

  // Beyond what drawing.js reads, a view may have the `chosen` piece, and `targets`: its steps.
  show(view) {
    const { position, chosen, targets = [] } = view;
    const marks = [...(view.marks ?? []), ...targets.map(({ x, y }) => [x, y, "can go here"])];
    if (spotOf(position, chosen)) marks.push([...spotOf(position, chosen), "the piece"]);
    const cells = cellsOf(position, marks);
    const drawn = cells.map((cell) => this.drawTableCell(cell, targets));
    const frame = frameOf({ ...view, marks }, LEAST_FRAME);
    const described = { role: "group", "aria-label": "The hive" };
    this.cursor.keptThrough(() => {
      this.hive.replaceChildren(canvas(frame, described, ...drawn, drawOverlay(view)));
      this.hands.replaceChildren(...position.hands.map((_, side) => this.drawHand(view, side)));
    });
    this.legend.replaceChildren(...legendItems(cells));
  }

  drawTableCell(cell, targets) {
    const { x, y, pile, mark } = cell;
    const node = drawCell(cell);
    const target = targets.find((step) => step.x === x && step.y === y);
    if (pile.length) node.dataset.piece = pile.at(-1);
    if (target) node.dataset.move = target.text;
    const label = target ? moveText(target) : [pileText(pile) || "empty", mark].filter(Boolean).join(", ");
    return this.asCell(node, `${x},${y}`, label, { piece: pile.at(-1), x, y });
  }

  drawHand({ position, chosen }, side) {
    const tiles = likePieces(position.hands[side]).map(([piece, ...more]) => {
      const count = more.length + 1;
      const outline = shape(piece === chosen ? ARTWORK.outlines["the piece"] : "");
      const badge = shape(more.length ? ARTWORK.count : "", { count });
      const tile = svgElement("g", { "data-piece": piece }, drawPiece(piece, "tile"), outline, badge);
      const cell = this.asCell(tile, kindOf(piece), `${piece}, ${count} in hand`, { piece });
      return canvas([-46, -52, 98, 104], { role: "none" }, cell);
    });
    const name = `${SIDES[side]}'s hand`;
    const contents = tiles.length ? tiles : [`${name} is empty`];
    return element("div", { class: "hand", role: "group", "aria-label": name }, ...contents);
  }

  asCell(node, key, label, picked) {
    const role = this.onPick ? "button" : "img";
    const focusRing = shape(`<polygon ${ARTWORK.hexagon}/>`, {}, { class: "focus" });
    filled(node, { class: "cell", role, "data-key": key }, [focusRing]);
    node.prepend(svgElement("title", {}, label)); // for a screen reader, and under the mouse
    if (!this.onPick) return node;
    node.addEventListener("click", () => this.onPick(picked));
    node.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" && event.key !== " ") return;
      event.preventDefault();
      this.onPick(picked);
      const firstTarget = this.hive.querySelector("[data-move]");
      if (firstTarget) this.cursor.moveTo(firstTarget);
    });
    return node;
  }
}
