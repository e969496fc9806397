// The book on a screen. The words of each puzzle are copied from the booklet in the same page.

const REPLY_MS = 450;

const board = new Board(pick);
const progress = new Progress(DATA.puzzles);
let number, puzzle, tree, attempt; // of the puzzle that is open
let score; // steps through the solution, while that is shown
let frame; // around the hive, as the puzzle opens
let chosen, hints, timer;

const copyOf = (node) => node.cloneNode(true);
const question = () => byId("questions").children[number].querySelector("figcaption");
const answer = () => byId("answers").children[number];

// ---- Showing

function say(text, kind = "", ...comments) {
  byId("status").replaceChildren(element("p", { dir: "auto" }, text), ...comments);
  byId("status").className = kind;
  byId("words").scrollTop = 0;
}

// The author's other arrows wait for the solution, since one may point at the next move.
function viewOf(position) {
  return { position, room: attempt.room, ...(position === tree.root.position ? puzzle.drawn : {}) };
}

function drawAttempt(position = attempt.stage.position) {
  const targets = attempt.optionsOf(chosen).map(({ move }) => move);
  board.show({ ...viewOf(position), chosen, targets });
  drawButtons();
}

// On an upright screen the hands go beside a hive that is larger for it, and the words get the
// height that a wide hive leaves. This is settled once for a puzzle, so that the board stays still.
function arrange() {
  const [, , width, height] = frame;
  const [trainer, hive, hands] = ["trainer", "hive", "hands"].map(byId);
  trainer.style.setProperty("--shape", height / width);
  const scaleWith = (isBeside) => {
    trainer.classList.toggle("beside", isBeside);
    if (isBeside && hands.scrollHeight > hands.clientHeight + 2) return 0;
    return Math.min(hive.clientWidth / width, hive.clientHeight / height);
  };
  trainer.classList.toggle("beside", scaleWith(true) > scaleWith(false));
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
  enable(byId("forward"), Boolean(score?.targets.next));
}

function drawPicker() {
  DATA.puzzles.forEach((listed, index) => {
    const tick = progress.isSolved(listed) ? "✓ " : "";
    const grade = listed.difficulty ? ` · difficulty ${listed.difficulty}` : "";
    const text = `${tick}${index + 1}. ${listed.goal}${grade}`;
    const option = byId("picker").options[index] ?? byId("picker").appendChild(new Option());
    if (option.text !== text) option.text = text;
  });
  const solved = DATA.puzzles.filter((listed) => progress.isSolved(listed));
  byId("tally").textContent = `${solved.length} of ${DATA.puzzles.length} solved`;
}

// ---- Solving

function stopReplies() {
  clearTimeout(timer);
  [timer, chosen, hints] = [null, null, 0];
}

function showStage() {
  stopReplies();
  const { option, turn, written } = attempt.stage;
  const comments = written.flatMap((node) => [...answer().querySelectorAll(`[data-of="${node.number}"]`)]);
  if (!option) say(promptText(turn.options));
  else say(verdictText(option, puzzle, attempt.side), option.outcome, ...comments.map(copyOf));
  drawAttempt();
}

function showReplies([position, ...rest]) {
  if (!rest.length) return showStage();
  timer = setTimeout(() => showReplies(rest), REPLY_MS);
  drawAttempt(position);
}

function play(option) {
  chosen = null;
  say(`${moveText(option.move)}\n${SIDES[1 - attempt.side]} is replying…`);
  showReplies(attempt.play(option));
  if (!attempt.isSolved) return;
  progress.note(puzzle, { solved: true });
  drawPicker();
}

function pick({ piece, x, y }) {
  if (score || timer || !attempt.stage.turn) return;
  const option = attempt.optionsOf(chosen).find(({ move }) => move.x === x && move.y === y);
  if (option) return play(option);
  const { turn } = attempt.stage;
  const isNew = piece && piece !== chosen;
  say(isNew ? pickText(piece, turn, attempt.side) : promptText(turn.options));
  chosen = isNew && attempt.optionsOf(piece).length ? piece : null;
  drawAttempt();
}

function hint() {
  const { move } = attempt.stage.turn.options[0];
  const piece = pieceOf(move);
  const first = move.throwers.length ? `Try throwing ${piece}.` : `Try ${piece === "pass" ? "a pass" : piece}.`;
  const texts = [first, `Play ${moveText(move)}`];
  if (puzzle.hint && attempt.stages.length === 1) texts.unshift(puzzle.hint);
  say(texts[Math.min(hints, texts.length - 1)]);
  hints += 1;
  if (hints >= texts.length - 1 && piece !== "pass") chosen = piece;
  drawAttempt();
}

function takeBack() {
  attempt.takeBack();
  showStage();
}

function begin() {
  score = null;
  attempt = new Attempt(puzzle, tree);
  byId("notes").replaceChildren(...[...question().children].slice(1).map(copyOf));
  showStage();
}

// ---- The solution

function showSolution() {
  stopReplies();
  byId("status").replaceChildren();
  byId("status").className = "";
  byId("notes").replaceChildren(...[...answer().children].map(copyOf));
  score = new Score(tree, byId("words"), (node) => {
    board.show(node);
    drawButtons();
  });
  score.show(tree.root.children[0]);
}

// ---- From puzzle to puzzle

function openPuzzle(wanted) {
  number = Math.max(0, Math.min(DATA.puzzles.length - 1, wanted));
  puzzle = DATA.puzzles[number];
  tree = new Tree(puzzle.solution);
  progress.note(puzzle, { opened: Date.now() });
  byId("task").textContent = question().querySelector(".task").textContent;
  byId("picker").selectedIndex = number;
  enable(byId("earlier"), number > 0);
  enable(byId("later"), number < DATA.puzzles.length - 1);
  begin();
  frame = frameOf(viewOf(tree.root.position), LEAST_FRAME);
  arrange();
}

// The address names the puzzle, for a link. After a reload the position counts, and not the number.
function turnTo(wanted) {
  openPuzzle(wanted);
  setAddress(`#${number + 1}`, "turned to");
}

function followAddress() {
  const linked = Number.parseInt(location.hash.slice(1), 10);
  if (history.state) turnTo(progress.latest);
  else openPuzzle(linked ? linked - 1 : progress.latest);
}

const ACTIONS = {
  earlier: () => turnTo(number - 1),
  later: () => turnTo(number + 1),
  pass: () => play(attempt.optionsOf("pass")[0]),
  retry: () => (attempt.isWrong && !score ? takeBack() : begin()),
  hint,
  solution: showSolution,
  back: () => (score ? score.follow("previous") : takeBack()),
  forward: () => score.follow("next"),
};

for (const [id, action] of Object.entries(ACTIONS)) onPress(byId(id), action);
byId("picker").addEventListener("change", (event) => turnTo(event.target.selectedIndex));
document.addEventListener("keydown", (event) => {
  if (score) score.onKey(event);
  else if (event.key === "Escape" && chosen) pick({});
});
window.addEventListener("hashchange", () => turnTo((Number.parseInt(location.hash.slice(1), 10) || 1) - 1));
window.addEventListener("resize", arrange);
beforePrinting(drawBooklet);
drawPicker();
followAddress();
