"use strict";
const ARTWORK = {"font":"'Source Sans Pro', Helvetica, Arial, Roboto, 'DejaVu Sans', sans-serif","across":43.3,"down":75.0,"margin":52,"nameSize":28,"hexagon":"points=\"0,-48 41.6,-24 41.6,24 0,48 -41.6,24 -41.6,-24\" stroke-linejoin=\"round\"","forms":{"tile":"\u003cpolygon points=\"0,-48 41.6,-24 41.6,24 0,48 -41.6,24 -41.6,-24\" stroke-linejoin=\"round\" fill=\"$fill\" stroke=\"$edge\" stroke-width=\"2\"/>\u003cg transform=\"translate(0 -18) scale(0.72)\" fill=\"$ink\" stroke=\"$ink\" stroke-width=\"2.4\" stroke-linecap=\"round\">$bug\u003c/g>\u003ctext x=\"0\" y=\"26\" font-size=\"28\" font-weight=\"bold\" text-anchor=\"middle\" fill=\"$lettering\">$name\u003c/text>","base":"\u003cpolygon points=\"0,-48 41.6,-24 41.6,24 0,48 -41.6,24 -41.6,-24\" stroke-linejoin=\"round\" fill=\"$under\" stroke=\"$edge\" stroke-width=\"2\"/>","cap":"\u003cpolygon points=\"0,-49 37,-32 37,6 0,22 -37,6 -37,-32\" stroke-linejoin=\"round\" transform=\"translate(3 4)\" opacity=\".35\"/>\u003cpolygon points=\"0,-49 37,-32 37,6 0,22 -37,6 -37,-32\" stroke-linejoin=\"round\" fill=\"$fill\" stroke=\"#a89c7c\" stroke-width=\"2\"/>\u003cg transform=\"translate(0 -30) scale(0.45)\" fill=\"$ink\" stroke=\"$ink\" stroke-width=\"2.4\" stroke-linecap=\"round\">$bug\u003c/g>\u003ctext x=\"0\" y=\"7\" font-size=\"28\" font-weight=\"bold\" text-anchor=\"middle\" fill=\"$lettering\">$name\u003c/text>","plate":"\u003crect x=\"-39\" y=\"-12\" width=\"78\" height=\"24\" rx=\"7\" stroke-width=\"2\" fill=\"$fill\" stroke=\"#a89c7c\"/>\u003ctext x=\"0\" y=\"10\" font-size=\"28\" font-weight=\"bold\" text-anchor=\"middle\" fill=\"$lettering\">$name\u003c/text>"},"count":"\u003ccircle cx=\"30\" cy=\"-30\" r=\"19\" fill=\"#fff\" stroke=\"#555\" stroke-width=\"2\"/>\u003ctext x=\"30\" y=\"-20\" font-size=\"30\" font-weight=\"bold\" text-anchor=\"middle\" fill=\"#1c1c1c\">$count\u003c/text>","outlines":{"moved last":"\u003cpolygon points=\"0,-45 39,-22.5 39,22.5 0,45 -39,22.5 -39,-22.5\" stroke-linejoin=\"round\" fill=\"none\" stroke=\"#1479e0\" stroke-width=\"8\"/>","came from":"\u003cpolygon points=\"0,-45 39,-22.5 39,22.5 0,45 -39,22.5 -39,-22.5\" stroke-linejoin=\"round\" fill=\"none\" stroke=\"#1479e0\" stroke-width=\"5\" stroke-dasharray=\"10 8\"/>","threw it":"\u003cpolygon points=\"0,-45 39,-22.5 39,22.5 0,45 -39,22.5 -39,-22.5\" stroke-linejoin=\"round\" fill=\"none\" stroke=\"#00b3a4\" stroke-width=\"9\" stroke-dasharray=\"15 7\"/>","the piece":"\u003cpolygon points=\"0,-45 39,-22.5 39,22.5 0,45 -39,22.5 -39,-22.5\" stroke-linejoin=\"round\" fill=\"none\" stroke=\"#c92ac9\" stroke-width=\"8\"/>","can go here":"\u003cpolygon points=\"0,-45 39,-22.5 39,22.5 0,45 -39,22.5 -39,-22.5\" stroke-linejoin=\"round\" fill=\"#2b9a3e\" fill-opacity=\".22\" stroke=\"#2b9a3e\" stroke-width=\"6\"/>"},"queenForms":{"base":"\u003cpolygon points=\"0,-48 41.6,-24 41.6,24 0,48 -41.6,24 -41.6,-24\" stroke-linejoin=\"round\" fill=\"#ffc93c\" stroke=\"#7a5200\" stroke-width=\"2\"/>","plate":"\u003crect x=\"-39\" y=\"-12\" width=\"78\" height=\"24\" rx=\"7\" stroke-width=\"2\" fill=\"#ffc93c\" stroke=\"#7a5200\"/>\u003ctext x=\"0\" y=\"10\" font-size=\"28\" font-weight=\"bold\" text-anchor=\"middle\" fill=\"#1c1c1c\">$name\u003c/text>"},"ring":"\u003ccircle r=\"43\" fill=\"none\" stroke=\"#e0261c\" stroke-width=\"7\"/>","arrow":{"shape":"\u003cpath d=\"M20,-5H$neck V-15L$tip,0L$neck,15V5H20Z\" stroke=\"#fff\" stroke-width=\"1\" fill=\"#e0261c\" fill-opacity=\".66\"/>","neck":42,"tip":14,"end":"\u003cpolygon points=\"0,-45 39,-22.5 39,22.5 0,45 -39,22.5 -39,-22.5\" stroke-linejoin=\"round\" fill=\"none\" stroke=\"#e0261c\" stroke-width=\"3\" stroke-dasharray=\"6 6\"/>"},"layers":{"1":[[0,"tile",0,1]],"2":[[0,"base",0,1],[1,"cap",0,1],[0,"plate",28,1]],"3":[[0,"base",0,1],[0,"plate",24.0,1.0],[1,"plate",0.0,1.0],[2,"plate",-24.0,1.0]],"4":[[0,"base",0,1],[0,"plate",36.0,1.0],[1,"plate",12.0,1.0],[2,"plate",-12.0,1.0],[3,"plate",-36.0,1.0]],"5":[[0,"base",0,1],[0,"plate",38.4,0.8],[1,"plate",19.2,0.8],[2,"plate",0.0,0.8],[3,"plate",-19.2,0.8],[4,"plate",-38.4,0.8]],"6":[[0,"base",0,1],[0,"plate",40.0,0.67],[1,"plate",24.0,0.67],[2,"plate",8.0,0.67],[3,"plate",-8.0,0.67],[4,"plate",-24.0,0.67],[5,"plate",-40.0,0.67]],"7":[[0,"base",0,1],[0,"plate",41.1,0.57],[1,"plate",27.4,0.57],[2,"plate",13.7,0.57],[3,"plate",0.0,0.57],[4,"plate",-13.7,0.57],[5,"plate",-27.4,0.57],[6,"plate",-41.1,0.57]]},"bugs":{"queen":"\u003cpath d=\"M-4,-7C-20,-22 -33,-10 -26,-2C-21,3 -10,0 -4,-4ZM4,-7C20,-22 33,-10 26,-2C21,3 10,0 4,-4Z\" fill=\"none\"/>\u003cpath d=\"M-6,-19L-8,-28L-3,-24L0,-30L3,-24L8,-28L6,-19Z\" stroke-width=\"1\"/>\u003ccircle cy=\"-14\" r=\"4.5\"/>\u003ccircle cy=\"-5\" r=\"5.5\"/>\u003cpath d=\"M0,1C12,1 11,17 0,24C-11,17 -12,1 0,1Z\" fill=\"none\"/>\u003cpath d=\"M-7,7H7M-7,13H7M-3,19H3\" stroke-width=\"3.4\"/>","spider":"\u003ccircle cy=\"-7\" r=\"5\"/>\u003cellipse cy=\"8\" rx=\"7.5\" ry=\"10\"/>\u003cpath d=\"M-3,-9L-11,-16L-9,-27M3,-9L11,-16L9,-27M-4,-7L-17,-10L-24,-19M4,-7L17,-10L24,-19M-4,-5L-18,-1L-26,9M4,-5L18,-1L26,9M-4,-3L-15,9L-15,23M4,-3L15,9L15,23\" fill=\"none\"/>","beetle":"\u003cpath d=\"M-2,-3H-11C-14,10 -10,21 -2,23ZM2,-3H11C14,10 10,21 2,23ZM-9,-7C-9,-17 9,-17 9,-7Z\"/>\u003cpath d=\"M-3,-15C-11,-20 -9,-27 -3,-28M3,-15C11,-20 9,-27 3,-28M-8,-9L-16,-12L-19,-19M8,-9L16,-12L19,-19M-11,2L-19,2L-24,7M11,2L19,2L24,7M-11,11L-17,15L-18,23M11,11L17,15L18,23\" fill=\"none\"/>","grasshopper":"\u003cpath d=\"M-16,-3C-4,-4 14,2 25,9C12,12 -6,10 -15,5Z\"/>\u003cellipse cx=\"-19\" cy=\"-2\" rx=\"4\" ry=\"6\"/>\u003cpath d=\"M1,3L14,-17\" stroke-width=\"5\"/>\u003cpath d=\"M14,-17L22,18H28M-13,6L-17,12L-16,18H-21M-6,8L-4,13L-7,18H-11M-20,-7C-20,-17 -14,-24 -4,-26M-19,-7C-16,-14 -9,-18 -1,-18\" fill=\"none\"/>","ant":"\u003ccircle cy=\"-15\" r=\"4.5\"/>\u003cellipse cy=\"-3\" rx=\"2.8\" ry=\"6\"/>\u003cellipse cy=\"14\" rx=\"6\" ry=\"9\"/>\u003cpath d=\"M-2,-18L-6,-26L-12,-27M2,-18L6,-26L12,-27M0,-5L-12,-9L-18,-17M0,-5L12,-9L18,-17M0,-3L-14,0L-22,5M0,-3L14,0L22,5M0,-1L-12,8L-16,21M0,-1L12,8L16,21\" fill=\"none\"/>","mosquito":"\u003ccircle cy=\"-13\" r=\"2.8\"/>\u003cellipse cy=\"-5\" rx=\"3\" ry=\"4\"/>\u003cellipse cy=\"11\" rx=\"1.8\" ry=\"12\"/>\u003cpath d=\"M-3,-5C-14,-8 -28,-1 -27,3C-24,8 -9,1 -3,-4ZM3,-5C14,-8 28,-1 27,3C24,8 9,1 3,-4Z\" fill-opacity=\".35\" stroke-width=\"1.5\"/>\u003cpath d=\"M0,-15V-30M-2,-8L-11,-14L-15,-26M2,-8L11,-14L15,-26M-2,-2L-12,10L-21,17M2,-2L12,10L21,17M-1,0L-7,13L-10,24M1,0L7,13L10,24\" fill=\"none\" stroke-width=\"1.5\"/>","ladybug":"\u003cpath fill-rule=\"evenodd\" stroke=\"none\" d=\"M-1,-13A17.5,17.5 0 0 0 -1,22ZM1,-13A17.5,17.5 0 0 1 1,22ZM-10,-4a3,3 0 1 0 6,0a3,3 0 1 0 -6,0ZM4,-4a3,3 0 1 0 6,0a3,3 0 1 0 -6,0ZM-15,5a3,3 0 1 0 6,0a3,3 0 1 0 -6,0ZM9,5a3,3 0 1 0 6,0a3,3 0 1 0 -6,0ZM-9,13a3,3 0 1 0 6,0a3,3 0 1 0 -6,0ZM3,13a3,3 0 1 0 6,0a3,3 0 1 0 -6,0Z\"/>\u003cpath d=\"M-7,-15C-6,-23 6,-23 7,-15Z\" stroke-width=\"1\"/>\u003cpath d=\"M-3,-20L-8,-27M3,-20L8,-27M-15,-5L-22,-10M15,-5L22,-10M-18,5H-25M18,5H25M-15,14L-21,20M15,14L21,20\" fill=\"none\"/>","pillbug":"\u003cpath stroke=\"none\" d=\"M-11,-14C-9,-24 9,-24 11,-14ZM-12,-12H12L14,-6H-14ZM-14,-4H14V2H-14ZM-14,4H14L13,10H-13ZM-13,12H13L11,16H-11ZM-9,18H9C5,25 -5,25 -9,18Z\"/>\u003cpath d=\"M-4,-20L-9,-27L-15,-25M4,-20L9,-27L15,-25M-13,-9L-19,-12M13,-9L19,-12M-14,-1H-20M14,-1H20M-14,7L-20,9M14,7L20,9M-12,14L-17,18M12,14L17,18\" fill=\"none\"/>"},"pieces":{"wQ":{"fill":"#f6eed8","under":"#d6c9a3","edge":"#8c8060","lettering":"#1c1c1c","ink":"#a87400","kind":"queen"},"wS1":{"fill":"#f6eed8","under":"#d6c9a3","edge":"#8c8060","lettering":"#1c1c1c","ink":"#7a4421","kind":"spider"},"wS2":{"fill":"#f6eed8","under":"#d6c9a3","edge":"#8c8060","lettering":"#1c1c1c","ink":"#7a4421","kind":"spider"},"wB1":{"fill":"#f6eed8","under":"#d6c9a3","edge":"#8c8060","lettering":"#1c1c1c","ink":"#6a3fa0","kind":"beetle"},"wB2":{"fill":"#f6eed8","under":"#d6c9a3","edge":"#8c8060","lettering":"#1c1c1c","ink":"#6a3fa0","kind":"beetle"},"wG1":{"fill":"#f6eed8","under":"#d6c9a3","edge":"#8c8060","lettering":"#1c1c1c","ink":"#25772c","kind":"grasshopper"},"wG2":{"fill":"#f6eed8","under":"#d6c9a3","edge":"#8c8060","lettering":"#1c1c1c","ink":"#25772c","kind":"grasshopper"},"wG3":{"fill":"#f6eed8","under":"#d6c9a3","edge":"#8c8060","lettering":"#1c1c1c","ink":"#25772c","kind":"grasshopper"},"wA1":{"fill":"#f6eed8","under":"#d6c9a3","edge":"#8c8060","lettering":"#1c1c1c","ink":"#1763b0","kind":"ant"},"wA2":{"fill":"#f6eed8","under":"#d6c9a3","edge":"#8c8060","lettering":"#1c1c1c","ink":"#1763b0","kind":"ant"},"wA3":{"fill":"#f6eed8","under":"#d6c9a3","edge":"#8c8060","lettering":"#1c1c1c","ink":"#1763b0","kind":"ant"},"wM":{"fill":"#f6eed8","under":"#d6c9a3","edge":"#8c8060","lettering":"#1c1c1c","ink":"#5a6068","kind":"mosquito"},"wL":{"fill":"#f6eed8","under":"#d6c9a3","edge":"#8c8060","lettering":"#1c1c1c","ink":"#c22a22","kind":"ladybug"},"wP":{"fill":"#f6eed8","under":"#d6c9a3","edge":"#8c8060","lettering":"#1c1c1c","ink":"#0a7a78","kind":"pillbug"},"bQ":{"fill":"#26292e","under":"#5b6069","edge":"#000","lettering":"#fff","ink":"#ffc93c","kind":"queen"},"bS1":{"fill":"#26292e","under":"#5b6069","edge":"#000","lettering":"#fff","ink":"#d9a070","kind":"spider"},"bS2":{"fill":"#26292e","under":"#5b6069","edge":"#000","lettering":"#fff","ink":"#d9a070","kind":"spider"},"bB1":{"fill":"#26292e","under":"#5b6069","edge":"#000","lettering":"#fff","ink":"#bd9cf0","kind":"beetle"},"bB2":{"fill":"#26292e","under":"#5b6069","edge":"#000","lettering":"#fff","ink":"#bd9cf0","kind":"beetle"},"bG1":{"fill":"#26292e","under":"#5b6069","edge":"#000","lettering":"#fff","ink":"#74d170","kind":"grasshopper"},"bG2":{"fill":"#26292e","under":"#5b6069","edge":"#000","lettering":"#fff","ink":"#74d170","kind":"grasshopper"},"bG3":{"fill":"#26292e","under":"#5b6069","edge":"#000","lettering":"#fff","ink":"#74d170","kind":"grasshopper"},"bA1":{"fill":"#26292e","under":"#5b6069","edge":"#000","lettering":"#fff","ink":"#6db8ff","kind":"ant"},"bA2":{"fill":"#26292e","under":"#5b6069","edge":"#000","lettering":"#fff","ink":"#6db8ff","kind":"ant"},"bA3":{"fill":"#26292e","under":"#5b6069","edge":"#000","lettering":"#fff","ink":"#6db8ff","kind":"ant"},"bM":{"fill":"#26292e","under":"#5b6069","edge":"#000","lettering":"#fff","ink":"#c4c9d0","kind":"mosquito"},"bL":{"fill":"#26292e","under":"#5b6069","edge":"#000","lettering":"#fff","ink":"#ff7365","kind":"ladybug"},"bP":{"fill":"#26292e","under":"#5b6069","edge":"#000","lettering":"#fff","ink":"#4fd8cf","kind":"pillbug"}}};
// Small helpers for every page.

const byId = (id) => document.getElementById(id);
const DATA = JSON.parse(byId("data").textContent);

// A string among the children becomes text, and never markup.
function filled(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

function element(tag, attributes = {}, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

function svgElement(tag, attributes = {}, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

// A button with `disabled` would drop the keyboard's focus.
function enable(button, isEnabled) {
  button.setAttribute("aria-disabled", !isEnabled);
}

function onPress(button, action) {
  button.addEventListener("click", () => {
    if (button.getAttribute("aria-disabled") !== "true") action();
  });
}

// A browser refuses if this is asked too often, as it is while a key is held down.
let addressTimer;
function setAddress(hash, state = null) {
  clearTimeout(addressTimer);
  try {
    history.replaceState(state, "", hash);
  } catch {
    addressTimer = setTimeout(() => setAddress(hash, state), 1000);
  }
}

const hasModifier = (event) => event.altKey || event.ctrlKey || event.metaKey;

// A position, and how a move changes it. No rule is here: every move comes from Python.
//
// A position has `pieces` as [name, x, y], each pile from the ground up; two `hands`; the `side`
// to move; and of the last move its piece (`last`), its `origin` and its `throwers`.
// A step is a move: its `text`, the `x` and `y` where its piece lands, and its `throwers`.

const SIDES = ["White", "Black"];

const pieceOf = (step) => step.text.split(" ")[0];
const sideOf = (piece) => (piece[0] === "w" ? 0 : 1);
const kindOf = (piece) => piece.slice(0, 2);
const isQueen = (piece) => piece[1] === "Q";

function spotOf(position, piece) {
  return position.pieces.find(([name]) => name === piece)?.slice(1);
}

function played(position, step) {
  const piece = pieceOf(step);
  const side = 1 - position.side;
  if (piece === "pass") return { pieces: position.pieces, hands: position.hands, side };
  return {
    pieces: [...position.pieces.filter(([name]) => name !== piece), [piece, step.x, step.y]],
    hands: position.hands.map((hand) => hand.filter((name) => name !== piece)),
    side,
    last: piece,
    origin: spotOf(position, piece),
    throwers: step.throwers,
  };
}

function moveText({ text, throwers }) {
  return throwers?.length ? `${text} (thrown by ${throwers.join(" or ")})` : text;
}

// The outlines that tell of the last move, as [x, y, outline].
function lastMoveMarks(position) {
  const marks = (position.throwers ?? []).map((piece) => [...spotOf(position, piece), "threw it"]);
  if (position.origin) marks.push([...position.origin, "came from"]);
  if (position.last) marks.push([...spotOf(position, position.last), "moved last"]);
  return marks;
}

// Each cell that has a piece or a mark, in reading order. Of two marks on a cell the later stays.
function cellsOf(position, marks = []) {
  const cells = new Map();
  const cellAt = (x, y) => {
    if (!cells.has(`${x},${y}`)) cells.set(`${x},${y}`, { x, y, pile: [] });
    return cells.get(`${x},${y}`);
  };
  for (const [piece, x, y] of position.pieces) cellAt(x, y).pile.push(piece);
  for (const [x, y, mark] of [...lastMoveMarks(position), ...marks]) cellAt(x, y).mark = mark;
  return [...cells.values()].sort((a, b) => b.y - a.y || a.x - b.x);
}

const pileText = (pile) => [...pile].reverse().join(" on ");

// A hand as lists of like pieces.
function likePieces(hand) {
  const kinds = [...new Set(hand.map(kindOf))];
  return kinds.map((kind) => hand.filter((piece) => kindOf(piece) === kind));
}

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

// The moves of a game with their variations, from the data of score.py.

class Tree {
  constructor({ start, nodes, diagrams }) {
    this.diagrams = diagrams;
    this.nodes = [];
    for (const [parentNumber, text, x, y, more] of nodes) {
      const parent = this.nodes[parentNumber];
      const ply = parent ? parent.ply + 1 : 0;
      const node = { number: this.nodes.length, parent, children: [], ply, text, x, y, ...more };
      node.position = parent ? played(parent.position, node) : start;
      parent?.children.push(node);
      this.nodes.push(node);
    }
    this.root = this.nodes[0];
  }

  // The first line comes first, so only there does a node's number count its plies.
  isMain(node) {
    return node.number === node.ply;
  }

  caption(node) {
    const move = node.parent ? `Ply ${node.ply}: ${moveText(node)}` : "Start";
    const state = node.state ?? `${SIDES[node.position.side]} to move`;
    return `${move} · ${state}${this.isMain(node) ? "" : " (variation)"}`;
  }
}

const siblingsOf = (node) => node.parent?.children ?? [node];

function endOfLine(node) {
  while (node.children.length) [node] = node.children;
  return node;
}

// The move in whose place the variation around a node stands. None on the main line.
function replacedMove(node) {
  while (node.parent && siblingsOf(node)[0] === node) node = node.parent;
  return node.parent && siblingsOf(node)[0];
}

function movesTo(node) {
  const moves = [];
  for (; node.parent; node = node.parent) moves.push(node.text);
  return moves.reverse();
}

// Steps through a tree whose moves and comments are in a pane, and keeps the comment in view.

const SCORE_KEYS = {
  Home: "first",
  ArrowLeft: "previous",
  ArrowRight: "next",
  End: "last",
  ArrowDown: "enter",
  ArrowUp: "leave",
  Escape: "leave",
  n: "mark",
};

class Score {
  // `onShow` is called with each node that becomes the current one.
  constructor(tree, pane, onShow) {
    this.tree = tree;
    this.pane = pane;
    this.onShow = onShow;
    this.current = tree.root;
    this.buttons = new Map();
    for (const button of pane.querySelectorAll("[data-node]")) {
      const node = tree.nodes[button.dataset.node];
      this.buttons.set(node, button);
      button.tabIndex = -1;
      button.addEventListener("click", () => this.show(node));
    }
    const isMarked = (node) => tree.isMain(node) && this.buttons.get(node)?.dataset.mark;
    this.marked = tree.nodes.filter(isMarked);
  }

  // Where each control leads from the current node, or undefined if nowhere.
  get targets() {
    const node = this.current;
    return {
      first: node.parent && this.tree.root,
      previous: node.parent,
      next: node.children[0],
      last: node.children.length ? endOfLine(node) : undefined,
      enter: siblingsOf(node)[siblingsOf(node).indexOf(node) + 1],
      leave: replacedMove(node),
      mark: this.nextMark(),
    };
  }

  nextMark() {
    let node = this.current;
    while (!this.tree.isMain(node)) node = replacedMove(node);
    return this.marked.find(({ ply }) => ply > node.ply) ?? this.marked[0];
  }

  follow(control) {
    if (this.targets[control]) this.show(this.targets[control]);
  }

  onKey(event) {
    if (!SCORE_KEYS[event.key] || hasModifier(event) || event.target.matches("select")) return;
    event.preventDefault();
    this.follow(SCORE_KEYS[event.key]);
  }

  show(node) {
    const hadFocus = document.activeElement === this.buttons.get(this.current);
    this.buttons.get(this.current)?.removeAttribute("aria-current");
    for (const part of this.partsOf(this.current)) part.classList.remove("current");
    this.current = node;
    this.buttons.get(node)?.setAttribute("aria-current", "step");
    for (const part of this.partsOf(node)) part.classList.add("current");
    if (hadFocus) (this.buttons.get(node) ?? this.pane).focus({ preventScroll: true });
    this.onShow(node);
    this.bringIntoView();
  }

  partsOf({ number }) {
    return [...this.pane.querySelectorAll(`[data-node="${number}"], [data-of="${number}"]`)];
  }

  // Centres the move with its comments. If they are too long for that, their start is at the top.
  bringIntoView() {
    const boxes = this.partsOf(this.current).map((part) => part.getBoundingClientRect());
    if (!boxes.length) {
      this.pane.scrollTop = 0;
      return;
    }
    const pane = this.pane.getBoundingClientRect();
    const [top, bottom] = [boxes[0].top, boxes.at(-1).bottom];
    if (top >= pane.top && bottom <= pane.bottom) return;
    this.pane.scrollTop += top - pane.top - Math.max(0, pane.height - (bottom - top)) / 2;
  }
}

// Diagrams for paper. They are drawn when the page is about to be printed.

const MM_PER_POINT = 25.4 / 72;
const PAGE_MM = 175; // the width of the text on upright A4 or Letter
const NAME_POINTS = { wanted: 8, least: 6.3 };

// `widest` is the room for it, in millimetres. It takes more only if its names need that.
function paperDiagram(view, widest) {
  const { position } = view;
  const cells = cellsOf(position, view.marks);
  const frame = frameOf(view);
  const widthWith = (points) => (frame[2] * points * MM_PER_POINT) / ARTWORK.nameSize;
  const least = widthWith(NAME_POINTS.least / smallestScale(cells));
  const width = Math.max(least, Math.min(widest, widthWith(NAME_POINTS.wanted)));
  const described = { role: "img", "aria-label": "The hive", width: `${width}mm` };
  const picture = canvas(frame, described, ...cells.map(drawCell), drawOverlay(view));
  const hands = position.hands.map((hand, side) =>
    element("p", { class: "in-hand" }, `${SIDES[side]}'s hand: ${hand.join(" ") || "empty"}`),
  );
  const legend = element("ul", { class: "legend" }, ...legendItems(cells));
  picture.classList.toggle("too-wide", width > PAGE_MM);
  return { picture, hands, legend, isWide: width > widest };
}

// Fills the places that score.py leaves for diagrams.
function drawArticleDiagrams(tree, article, widest, isBare = false) {
  for (const place of article.querySelectorAll("[data-diagram]")) {
    const { node: number, arrows, rings } = tree.diagrams[place.dataset.diagram];
    const node = tree.nodes[number];
    const { picture, hands, legend } = paperDiagram({ ...node, arrows, rings }, widest);
    const notes = isBare ? [] : [element("p", {}, tree.caption(node)), ...hands, legend];
    place.replaceChildren(picture, element("div", {}, ...notes));
  }
}

function beforePrinting(draw) {
  let isDrawn = false;
  const drawOnce = () => {
    if (!isDrawn) draw();
    isDrawn = true;
  };
  window.addEventListener("beforeprint", drawOnce);
  // A program that makes a PDF may change the medium and send no event.
  const onPaper = matchMedia("print");
  onPaper.addEventListener("change", drawOnce);
  if (onPaper.matches) drawOnce();
}

// The address of a position in a replay.
//
// On the main line it is `#ply=12`. In a variation it names every move from the start, so that it
// means the same position after the record is edited: `#line=wS1,bA1+wS1-&ply=2`.

function addressOf(tree, node) {
  if (tree.isMain(node)) return `#ply=${node.ply}`;
  const moves = movesTo(node).map((move) => encodeURIComponent(move).replaceAll("%20", "+"));
  return `#line=${moves.join(",")}&ply=${node.ply}`;
}

// The node that an address names, and a notice if that is only the nearest one that is left.
function findAddress(tree, hash) {
  const address = new URLSearchParams(hash.slice(1));
  if (address.get("line")) return findLine(tree, address.get("line").split(","));
  const [ply, number] = ["ply", "node"].map((name) => Number.parseInt(address.get(name), 10));
  if (!(ply >= 0)) return {};
  // Pages once linked to a variation by its number: `#ply=3&node=17`.
  if (tree.nodes[number]?.ply === ply) return { node: tree.nodes[number] };
  const node = tree.nodes[Math.min(ply, endOfLine(tree.root).ply)];
  return { node, notice: address.has("node") ? "The line in this link is gone from the record." : "" };
}

function findLine(tree, moves) {
  let node = tree.root;
  for (const move of moves) {
    const child = node.children.find(({ text }) => text === move);
    if (!child) {
      const missing = `${node.ply + 1}. ${move.slice(0, 12)}`;
      return { node, notice: `The line in this link is gone: the record has no ${missing} here.` };
    }
    node = child;
  }
  return { node };
}

// The replay page.

const CONTROLS = [
  ["first", "«", "First move (Home)"],
  ["previous", "‹", "Previous move (Left arrow)"],
  ["next", "›", "Next move (Right arrow)"],
  ["last", "»", "Last move (End)"],
  ["enter", "↓", "Into a variation (Down arrow)"],
  ["leave", "↑", "Out of the variation (Up arrow)"],
  ["mark", "?!", "Next marked move (N)"],
];
const DIAGRAM_MM = 105;

const tree = new Tree(DATA);
const board = new Board();
const score = new Score(tree, byId("score"), showNode);
let followsTheReader = false; // the address stays as it was given until the reader moves

function showNode(node) {
  board.show(node);
  document.body.dataset.ply = node.ply;
  byId("caption").textContent = tree.caption(node);
  byId("notice").hidden = true;
  for (const [id, target] of Object.entries(score.targets)) enable(byId(id), Boolean(target));
  if (followsTheReader) setAddress(addressOf(tree, node));
}

function followAddress() {
  const { node = tree.nodes[DATA.opensAt], notice = "" } = findAddress(tree, location.hash);
  followsTheReader = false;
  score.show(node);
  followsTheReader = true;
  byId("notice").textContent = notice;
  byId("notice").hidden = !notice;
  score.bringIntoView();
}

for (const [id, symbol, label] of CONTROLS) {
  const button = element("button", { id, title: label, "aria-label": label }, symbol);
  onPress(button, () => score.follow(id));
  byId("controls").append(button);
}
byId("mark").hidden = !score.marked.length;
byId("enter").hidden = byId("leave").hidden = tree.nodes.every((node) => tree.isMain(node));
byId("replay").classList.toggle("bare", DATA.bare);
document.addEventListener("keydown", (event) => score.onKey(event));
window.addEventListener("hashchange", followAddress);
window.addEventListener("resize", () => score.bringIntoView());
beforePrinting(() => drawArticleDiagrams(tree, byId("score"), DIAGRAM_MM, DATA.bare));
followAddress();
