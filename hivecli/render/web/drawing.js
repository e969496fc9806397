// Draws a hive from the templates of artwork.py, which come first in the page as ARTWORK.
//
// A view is a `position` with, if it has them, `marks` as [x, y, outline], `arrows`, `rings`, and
// `room`: spots to keep in the picture although nothing is on them.

const centre = ([x, y]) => [(2 * x - y) * ARTWORK.across, -y * ARTWORK.down];

// Only the artwork's own templates and values come here, and no text from a record.
function shape(template, values = {}, attributes = {}) {
  const group = svgElement("g", attributes);
  group.innerHTML = template.replace(/\$([a-z]+)/g, (_, name) => values[name]);
  return group;
}

const placedAt = (spot) => ({ transform: `translate(${centre(spot)})` });

function drawPiece(name, form, attributes = {}) {
  const colours = ARTWORK.pieces[name];
  const template = (isQueen(name) && ARTWORK.queenForms[form]) || ARTWORK.forms[form];
  return shape(template, { ...colours, name, bug: ARTWORK.bugs[colours.kind] }, attributes);
}

function drawCell({ x, y, pile, mark }) {
  const layers = ARTWORK.layers[pile.length] ?? [];
  const parts = layers.map(([level, form, down, scale]) =>
    drawPiece(pile[level], form, { transform: `translate(0 ${down}) scale(${scale})` }),
  );
  const underPlates = layers.filter(([, form]) => form !== "plate").length;
  parts.splice(underPlates, 0, shape(ARTWORK.outlines[mark] ?? ""));
  return svgElement("g", placedAt([x, y]), ...parts);
}

function drawArrow({ piece, start, end, waits }) {
  const [[x, y], [toX, toY]] = [centre(start), centre(end)];
  const length = Math.hypot(toX - x, toY - y);
  const degrees = (Math.atan2(toY - y, toX - x) * 180) / Math.PI;
  const { shape: template, neck, tip } = ARTWORK.arrow;
  const lengths = { neck: length - neck, tip: length - tip };
  const arrow = shape(template, lengths, { transform: `rotate(${degrees})` });
  const waiting = waits ? [drawPiece(piece, "tile", { opacity: 0.6 })] : [];
  return svgElement("g", { class: "arrow", ...placedAt(start) }, ...waiting, arrow);
}

function drawOverlay({ position, arrows = [], rings = [] }) {
  const circles = rings.map((spot) => shape(ARTWORK.ring, {}, { class: "ring", ...placedAt(spot) }));
  const ends = arrows
    .filter(({ end }) => !position.pieces.some(([, x, y]) => x === end[0] && y === end[1]))
    .map(({ end }) => shape(ARTWORK.arrow.end, {}, { class: "arrow-end", ...placedAt(end) }));
  return svgElement("g", { class: "overlay" }, ...circles, ...ends, ...arrows.map(drawArrow));
}

// The smallest box around a view, as [left, top, width, height]. It spans at least `least` units.
function frameOf(view, least = 0) {
  const spots = [
    ...cellsOf(view.position, view.marks).map(({ x, y }) => [x, y]),
    ...(view.arrows ?? []).flatMap(({ start, end }) => [start, end]),
    ...(view.rings ?? []),
    ...(view.room ?? []),
  ];
  const points = (spots.length ? spots : [[0, 0]]).map(centre);
  const [[left, width], [top, height]] = [0, 1].map((axis) => {
    const values = points.map((point) => point[axis]);
    const [low, high] = [Math.min(...values), Math.max(...values)];
    const size = Math.max(high - low + 2 * ARTWORK.margin, least);
    return [(low + high - size) / 2, size];
  });
  return [left, top, width, height];
}

function canvas(box, attributes, ...children) {
  const own = { viewBox: box.join(" "), "font-family": ARTWORK.font, direction: "ltr" };
  return svgElement("svg", { ...own, ...attributes }, ...children);
}

const smallCanvas = (...children) => canvas([-48, -52, 100, 104], { "aria-hidden": true }, ...children);

// A sample of each outline and of a covered queen among some cells, with its meaning.
function legendItems(cells) {
  const item = (meaning, sample) => element("li", {}, smallCanvas(sample), meaning);
  const items = Object.entries(ARTWORK.outlines)
    .filter(([mark]) => cells.some((cell) => cell.mark === mark))
    .map(([mark, template]) => item(mark, shape(template)));
  const queens = cells.flatMap(({ pile }) => pile.slice(0, -1)).filter(isQueen);
  if (queens.length) {
    items.push(item(`${queens.join(" and ")} covered`, shape(ARTWORK.queenForms.base)));
  }
  // The names in a very tall stack are drawn small.
  const tall = cells.filter(({ pile }) => smallestScale([{ pile }]) < 1);
  return [...items, ...tall.map(({ pile }) => element("li", {}, pileText(pile)))];
}

function smallestScale(cells) {
  const layers = cells.flatMap(({ pile }) => ARTWORK.layers[pile.length] ?? []);
  return Math.min(1, ...layers.map(([, , , scale]) => scale));
}
