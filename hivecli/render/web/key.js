// The key to the notation, for a replay and for a book.

const PLACES = { "bQ-": [1, 0], "bQ/": [1, 1], "\\bQ": [0, 1], "-bQ": [-1, 0], "/bQ": [-1, -1], "bQ\\": [0, -1] };

// Words between stars are bold.
const paragraph = (text) => element("p", {}, ...text.split("*").map((part, index) => (index % 2 ? element("b", {}, part) : part)));

function notationKey(heading, ...lastWords) {
  const pieces = paragraph("A piece is *w* or *b* for its colour, a letter for its bug, and a number if there are several.");
  const moves = paragraph(
    "A move names a piece, and then its place beside another piece, as in the picture. So *wA1\u00a0bQ/* puts " +
      "White's first ant above and to the right of Black's queen. With no mark, *wB1\u00a0bQ* climbs on top. " +
      "A throw is written as a move of the piece that is thrown. A ply is one turn of one side. " +
      "A stack lists its pieces from the top down.",
  );
  moves.append(...lastWords);
  const words = element("div", {}, heading, pieces, element("ul", { class: "legend" }), moves);
  const key = element("section", { class: "key" }, element("div", { class: "places" }), words);
  const places = Object.entries(PLACES).map(([name, spot]) => {
    const cell = shape(`<polygon ${ARTWORK.hexagon} fill="none" stroke="#777" stroke-width="2"/>`);
    const style = { y: 9, "font-size": ARTWORK.nameSize, "font-weight": "bold", "text-anchor": "middle" };
    return svgElement("g", placedAt(spot), cell, svgElement("text", style, name));
  });
  const frame = frameOf({ position: { pieces: [] }, room: Object.values(PLACES) });
  key.querySelector(".places").append(canvas(frame, { width: "36mm" }, drawPiece("bQ", "tile"), ...places));
  const letters = new Map(Object.entries(ARTWORK.pieces).map(([name, { kind }]) => [kind, name[1]]));
  for (const [kind, letter] of letters) {
    const look = { fill: "#333", stroke: "#333", "stroke-width": 2.4, transform: "scale(1.6)" };
    const bug = smallCanvas(shape(ARTWORK.bugs[kind], {}, look));
    key.querySelector(".legend").append(element("li", {}, bug, element("b", {}, letter), kind));
  }
  return key;
}
