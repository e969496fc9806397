// What the book says to a solver. `side` is the solver's, and attempt.js describes an option.

const lineText = (steps) => steps.map(moveText).join("; ");

// By the outcomes of puzzles/exercise.py.
const WRONG_MOVES = {
  loss: ({ move, replies, length }, us, them) =>
    replies.length
      ? `${moveText(move)} loses. ${them} wins in ${length}: ${lineText(replies)}`
      : `${moveText(move)} loses at once: it surrounds ${us}'s own queen.`,
  draw: ({ move, replies }, us, them) =>
    replies.length
      ? `${moveText(move)} lets ${them} draw: ${lineText(replies)} surrounds both queens.`
      : `${moveText(move)} only draws: it surrounds both queens.`,
  repetition: ({ move, replies }, us, them) =>
    replies.length
      ? `${moveText(move)} lets ${them} draw: ${lineText(replies)} repeats a position for the third time.`
      : `${moveText(move)} only draws: it repeats a position for the third time.`,
  slower: ({ move, replies, length }, us, them) =>
    `${moveText(move)} still wins, but too slowly: it takes ${length} in all. ${them} replies ${lineText(replies)}`,
  "no-win": ({ move, replies }, us, them) =>
    `${moveText(move)} does not win in time. ${them} replies ${lineText(replies)}`,
};

function verdictText(option, puzzle, side) {
  const [us, them] = [SIDES[side], SIDES[1 - side]];
  const { outcome, move, replies, turn, length } = option;
  const stepping = replies.length > 1 ? "\nForward and Back step through it." : "";
  if (outcome !== "right") return WRONG_MOVES[outcome](option, us, them) + stepping;
  if (turn) return `Right. The best defence is ${lineText(replies)}\nYour move.`;
  if (puzzle.defends) return `Solved: ${moveText(move)} leaves ${them} no win within ${length}.`;
  const how = replies.length ? `leaves ${them} nothing better than ${lineText(replies)}` : "wins";
  const themes = puzzle.themes ? `\nThemes: ${puzzle.themes}.` : "";
  return `Solved: ${moveText(move)} ${how}${replies.length ? "" : "."}${themes}`;
}

const HOW_TO_THROW = "To throw, pick the piece to be thrown, then its place.";

function promptText(options) {
  if (options[0].move.text === "pass") return "No piece can move, so you must pass.";
  const canThrow = options.some(({ move }) => move.throwers.length);
  return `Pick a piece, then its place.${canThrow ? ` ${HOW_TO_THROW}` : ""}`;
}

// The hints at a move: its piece, and then its place. The board shows both.
function hintTexts(move) {
  const piece = pieceOf(move);
  if (piece === "pass") return ["Try a pass.", "Press Pass."];
  return [
    `Try ${move.throwers.length ? "throwing " : ""}the outlined piece, ${piece}.`,
    `Put ${piece} on the green cell. That move is written ${moveText(move)}`,
  ];
}

// To a solver who has picked a piece: what it can do, or why it can do nothing.
function pickText(piece, { options, stuck }, side) {
  const moves = options.map(({ move }) => move);
  const own = moves.filter((move) => pieceOf(move) === piece);
  const by = [...new Set(own.flatMap((move) => move.throwers))].join(" or ");
  const thrown = new Set(moves.filter((move) => move.throwers.includes(piece)).map(pieceOf));
  const sentences = [];
  if (stuck[piece]) sentences.push(`${stuck[piece].replace(/^(?![wb][A-Z])./, (c) => c.toUpperCase())}.`);
  else if (!own.length) sentences.push(`${piece} is ${SIDES[1 - side]}'s, and you play ${SIDES[side]}.`);
  else if (!by) sentences.push(`Pick a place for ${piece}.`);
  else if (own.every((move) => move.throwers.length)) sentences.push(`${by} can throw ${piece}. Pick its place.`);
  else sentences.push(`${piece} can move, or ${by} can throw it. Pick its place.`);
  if (thrown.size) sentences.push(`${piece} can throw ${[...thrown].join(" or ")}. ${HOW_TO_THROW}`);
  return sentences.join(" ");
}
