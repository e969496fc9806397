// Draws the book's diagrams for paper, and the key to the notation, which the menu shows too.

const COLUMN_MM = 84;
const PLACES = { "bQ-": [1, 0], "bQ/": [1, 1], "\\bQ": [0, 1], "-bQ": [-1, 0], "/bQ": [-1, -1], "bQ\\": [0, -1] };

function drawKey(key) {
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

function drawBooklet() {
  DATA.puzzles.forEach((puzzle, index) => {
    const tree = new Tree(puzzle.solution);
    const { picture, hands, legend, isWide } = paperDiagram({ position: tree.root.position, ...puzzle.drawn }, COLUMN_MM);
    const figure = byId("questions").children[index];
    figure.classList.toggle("wide", isWide);
    figure.append(picture, ...hands, legend);
    drawArticleDiagrams(tree, byId("answers").children[index], COLUMN_MM);
  });
}
