// The book on a screen. The words of each puzzle are copied from the booklet in the same page.

const REPLY_MS = 450;
const CELL_PX = { least: 30, enlarged: 44 };

const board = new Board(pick);
const progress = new Progress();
const contents = new Contents(progress, showDifficulty);
let number, puzzle, tree, attempt; // of the puzzle that is open
let score; // steps through the solution, while that is shown
let room; // the spots that the picture holds from the start: all that the solution will need
let chosen, hinted, hints, timer; // `hinted` is the move that the last hint shows

const copyOf = (node) => node.cloneNode(true);
const question = () => byId("questions").children[number].querySelector("figcaption");
const answer = () => byId("answers").children[number];

// ---- Showing

function say(text, kind = "", ...comments) {
  byId("status").replaceChildren(element("p", { dir: "auto" }, text), ...comments);
  byId("status").className = kind;
  byId("words").scrollTop = 0;
}

// Shows a step before it is made: by an arrow or, for a piece in the hand, by a ring on its place.
function pointingAt(step, position) {
  const [piece, end] = [pieceOf(step), [step.x, step.y]];
  const start = spotOf(position, piece);
  if (piece === "pass") return {};
  return start ? { arrows: [{ start, end }] } : { chosen: piece, rings: [end] };
}

function draw(view) {
  board.show(view);
  drawButtons();
  const [x, y] = hinted ? [hinted.x, hinted.y] : (spotOf(view.position, view.chosen ?? view.position.last) ?? []);
  reveal(byId("hive").querySelector(`[data-key="${x},${y}"]`));
}

// The author's other arrows wait for the solution, since one may point at the next move.
function drawAttempt() {
  const { position } = attempt;
  const targets = hinted ? [hinted] : attempt.optionsOf(chosen).map(({ move }) => move);
  const own = position === tree.root.position ? puzzle.drawn : {};
  const drawn = hinted ? pointingAt(hinted, position) : own;
  draw({ position, room: [...room, ...attempt.room], ...drawn, chosen, targets });
}

function drawButtons() {
  const isSolving = !score && !timer && Boolean(attempt.stage.turn);
  const mustPass = isSolving && attempt.optionsOf("pass").length > 0;
  if (!mustPass && document.activeElement === byId("pass")) byId("words").focus();
  byId("pass").hidden = !mustPass;
  enable(byId("retry"), Boolean(score) || !attempt.stage.turn);
  enable(byId("hint"), isSolving);
  enable(byId("solution"), !score);
  enable(byId("back"), score ? Boolean(score.targets.previous) : attempt.stages.length > 1);
  enable(byId("forward"), score ? Boolean(score.targets.next) : !timer && attempt.canStep(1));
}

// ---- The size of the board

// On an upright screen the hands go beside a hive that is larger for it, and the words get the
// height that a wide hive leaves. This is settled once for a puzzle, so that the board stays still.
function arrange() {
  const [, , width, height] = frameOf({ position: tree.root.position, room }, LEAST_FRAME);
  const [trainer, hive, hands] = ["trainer", "hive", "hands"].map(byId);
  const cellWith = (isBeside) => {
    trainer.classList.toggle("beside", isBeside);
    if (isBeside && hands.scrollHeight > hands.clientHeight + 2) return 0;
    return 2 * ARTWORK.across * Math.min(hive.offsetWidth / width, hive.offsetHeight / height);
  };
  const enlarged = CELL_PX.enlarged / (2 * ARTWORK.across);
  trainer.style.cssText = `--shape: ${height / width}; --wide: ${width * enlarged}px; --tall: ${height * enlarged}px`;
  hands.style.minHeight = "";
  const isBeside = cellWith(true) > cellWith(false);
  byId("zoom").hidden = cellWith(isBeside) >= CELL_PX.least;
  if (!isBeside) hands.style.minHeight = `${hands.getBoundingClientRect().height}px`; // as they empty
  if (byId("zoom").hidden) enlarge(false);
}

const isEnlarged = () => byId("trainer").classList.contains("enlarged");

// An enlarged board scrolls. It opens at the queen that the puzzle is about.
function enlarge(isOn) {
  byId("trainer").classList.toggle("enlarged", isOn);
  byId("zoom").setAttribute("aria-pressed", isOn);
  const queen = ["wQ", "bQ"][puzzle.defends ? attempt.side : 1 - attempt.side];
  reveal(byId("hive").querySelector(`[data-key="${spotOf(attempt.position, queen)}"]`), "center");
}

function reveal(cell, where = "nearest") {
  if (isEnlarged()) cell?.scrollIntoView({ block: where, inline: where });
}

// ---- Solving

function stopReplies() {
  clearTimeout(timer);
  [timer, chosen, hinted, hints] = [null, null, null, 0];
}

function showStage() {
  stopReplies();
  const { option, turn, written } = attempt.stage;
  const comments = written.flatMap((node) => [...answer().querySelectorAll(`[data-of="${node.number}"]`)]);
  if (!option) say(promptText(turn.options));
  else say(verdictText(option, puzzle, attempt.side), option.outcome, ...comments.map(copyOf));
  drawAttempt();
}

// Only the first reply comes by itself. The solver steps through the rest of a refutation.
function play(option) {
  stopReplies();
  attempt.play(option);
  if (attempt.isSolved) note({ solved: true });
  if (!option.replies.length) return showStage();
  say(`${moveText(option.move)}\n${SIDES[1 - attempt.side]} is replying…`);
  timer = setTimeout(() => step(1), REPLY_MS);
  drawAttempt();
}

function step(plies) {
  attempt.stage.seen += plies;
  showStage();
}

function pick({ piece, x, y }) {
  if (score || timer || !attempt.stage.turn) return;
  const option = attempt.optionsOf(chosen).find(({ move }) => move.x === x && move.y === y);
  if (option) return play(option);
  const { turn } = attempt.stage;
  const isHintedPiece = hints > 0 && piece === chosen && piece === pieceOf(turn.options[0].move);
  if (isHintedPiece) return;
  const isNew = piece && piece !== chosen;
  say(isNew ? pickText(piece, turn, attempt.side) : promptText(turn.options));
  [chosen, hinted] = [isNew && attempt.optionsOf(piece).length ? piece : null, null];
  drawAttempt();
}

function hint() {
  const { move } = attempt.stage.turn.options[0];
  const texts = hintTexts(move);
  if (puzzle.hint && attempt.stages.length === 1) texts.unshift(puzzle.hint);
  hints = Math.min(hints + 1, texts.length);
  say(texts[hints - 1]);
  if (hints >= texts.length - 1 && move.text !== "pass") {
    [chosen, hinted] = [pieceOf(move), hints === texts.length ? move : null];
  }
  drawAttempt();
}

function takeBack() {
  attempt.takeBack();
  showStage();
}

function back() {
  if (score) score.follow("previous");
  else if (attempt.canStep(-1)) step(-1);
  else takeBack();
}

function note(facts) {
  progress.note(puzzle.key, facts);
  contents.draw(number);
}

function begin() {
  score = null;
  attempt = new Attempt(puzzle, tree);
  byId("notes").replaceChildren(...[...question().children].slice(1).map(copyOf));
  showStage();
}

// ---- The solution

// The spots that any position of the solution uses, with its arrows and rings.
function roomOf({ nodes }) {
  return [...nodes, { ...nodes[0], ...puzzle.drawn }].flatMap(({ position, arrows = [], rings = [] }) => [
    ...position.pieces.map(([, x, y]) => [x, y]),
    ...arrows.flatMap(({ start, end }) => [start, end]),
    ...rings,
  ]);
}

// A defence opens at the threat that it meets, and any other solution at its first move.
function showSolution() {
  stopReplies();
  if (!progress.read(puzzle.key).solved) note({ shown: true });
  byId("status").replaceChildren();
  byId("status").className = "";
  byId("notes").replaceChildren(...[...answer().children].map(copyOf));
  score = new Score(tree, byId("words"), (node) => {
    const threat = puzzle.threat && node === tree.root ? pointingAt(puzzle.threat, node.position) : {};
    draw({ ...node, room, ...threat });
  });
  score.show(puzzle.threat ? tree.root : tree.root.children[0]);
}

// ---- From puzzle to puzzle

// The history holds this tab's own place, for a reload.
function openPuzzle(index, address = "") {
  number = index;
  puzzle = DATA.puzzles[number];
  tree = new Tree(puzzle.solution);
  room = [...roomOf(tree), ...new Attempt(puzzle, tree).room];
  if (!contents.listed().includes(number)) contents.difficulty = "";
  setAddress(address, placeOf(number));
  contents.draw(number);
  byId("task").textContent = question().querySelector(".task").textContent;
  begin();
  arrange();
  enlarge(isEnlarged());
}

const placeOf = (index) => ({ address: addressOf(index), difficulty: contents.difficulty });

function turnTo(index) {
  openPuzzle(index, addressOf(index));
  progress.place = placeOf(index);
}

function showDifficulty() {
  byId("menu").close();
  turnTo(contents.unsolved[0] ?? contents.listed()[0]);
}

// A link opens its puzzle and leaves the saved place alone, with a way back to that.
function followAddress() {
  const isLink = Boolean(location.hash) && !history.state?.address;
  const place = history.state?.address ? history.state : progress.place;
  const [linked, saved] = [isLink ? location.hash : "", place.address].map(indexAt);
  contents.difficulty = place.difficulty ?? "";
  const index = linked >= 0 ? linked : Math.max(saved, 0);
  openPuzzle(index, location.hash || saved >= 0 ? addressOf(index) : "");
  if (isLink && linked < 0) say("The puzzle in this link is not in this edition of the book.");
  if (saved >= 0 && saved !== index) {
    const link = element("a", { href: addressOf(saved) }, `Go back to puzzle ${saved + 1}, where you left off.`);
    byId("status").append(element("p", {}, link));
  }
}

const turning = (id) => () => turnTo(contents.targets(number)[id]);
const ACTIONS = {
  earlier: turning("earlier"),
  later: turning("later"),
  unsolved: turning("unsolved"),
  "open-menu": () => byId("menu").showModal(),
  "close-menu": () => byId("menu").close(),
  zoom: () => enlarge(!isEnlarged()),
  pass: () => play(attempt.optionsOf("pass")[0]),
  retry: () => (attempt.isWrong && !score ? takeBack() : begin()),
  hint,
  solution: showSolution,
  back,
  forward: () => (score ? score.follow("next") : step(1)),
};

function onKey(event) {
  if (byId("menu").open) return;
  const plies = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (score) score.onKey(event);
  else if (event.key === "Escape" && chosen) pick({});
  else if (attempt.canStep(plies) && !hasModifier(event) && !event.target.matches("select")) step(plies);
}

for (const [id, action] of Object.entries(ACTIONS)) onPress(byId(id), action);
byId("picker").addEventListener("change", (event) => turnTo(Number(event.target.value)));
byId("hive").addEventListener("keyup", (event) => reveal(event.target));
document.addEventListener("keydown", onKey);
window.addEventListener("hashchange", followAddress);
window.addEventListener("storage", () => contents.draw(number));
window.addEventListener("resize", arrange);
const keyHeading = () => element("h2", {}, "How moves are written");
byId("menu").append(notationKey(keyHeading()));
byId("questions").before(notationKey(keyHeading(), " The answers are at the back."));
beforePrinting(drawBooklet);
followAddress();
