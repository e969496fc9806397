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
