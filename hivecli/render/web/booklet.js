// Draws the book's diagrams for paper.

const COLUMN_MM = 84;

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
