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
