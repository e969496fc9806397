// Draws the book's diagrams for paper: the key to the notation, the puzzles and the answers.

const COLUMN_MM = 84;
const PLACES = { "bQ-": [1, 0], "bQ/": [1, 1], "\\bQ": [0, 1], "-bQ": [-1, 0], "/bQ": [-1, -1], "bQ\\": [0, -1] };

function drawKey() {
  const places = Object.entries(PLACES).map(([name, spot]) => {
    const cell = shape(`<polygon ${ARTWORK.hexagon} fill="none" stroke="#777" stroke-width="2"/>`);
    const style = { y: 9, "font-size": ARTWORK.nameSize, "font-weight": "bold", "text-anchor": "middle" };
    return svgElement("g", placedAt(spot), cell, svgElement("text", style, name));
  });
  const frame = frameOf({ position: { pieces: [] }, room: Object.values(PLACES) });
  byId("places").append(canvas(frame, { width: "36mm" }, drawPiece("bQ", "tile"), ...places));
  const letters = new Map(Object.entries(ARTWORK.pieces).map(([name, { kind }]) => [kind, name[1]]));
  for (const [kind, letter] of letters) {
    const look = { fill: "#333", stroke: "#333", "stroke-width": 2.4, transform: "scale(1.6)" };
    const bug = smallCanvas(shape(ARTWORK.bugs[kind], {}, look));
    byId("bugs").append(element("li", {}, bug, element("b", {}, letter), kind));
  }
}

function drawBooklet() {
  drawKey();
  DATA.puzzles.forEach((puzzle, index) => {
    const tree = new Tree(puzzle.solution);
    const { picture, hands, legend, isWide } = paperDiagram({ position: tree.root.position, ...puzzle.drawn }, COLUMN_MM);
    const figure = byId("questions").children[index];
    figure.classList.toggle("wide", isWide);
    figure.append(picture, ...hands, legend);
    drawArticleDiagrams(tree, byId("answers").children[index], COLUMN_MM);
  });
}
