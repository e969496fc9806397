"use strict";
// No rules are here. Each of the solver's turns lists every legal move, whether it is right, where
// its piece lands, and the replies to it.
const byId = (id) => document.getElementById(id);
const { texts, puzzles } = JSON.parse(byId("book").textContent);
const REPLY_MS = 450;
const solved = new Set();
let number, puzzle, state, chosen, hints, timer;

function unpack([flags, turn, ...numbers]) {
  const steps = [];
  for (let i = 0; i < numbers.length; i += 3) {
    const text = texts[numbers[i]];
    steps.push({ text, piece: text.split(" ")[0], x: numbers[i + 1], y: numbers[i + 2] });
  }
  return { right: (flags & 1) > 0, ends: flags > 1, turn, move: steps[0], replies: steps.slice(1) };
}

// A state's `turn` is null while the solver is not to move. `before` is where a retry goes back to.
const options = () => (state.turn === null ? [] : puzzle.turns[state.turn].map(unpack));

function played(from, { piece, x, y }) {
  if (piece === "pass") return { ...from, last: null, turn: null };
  return {
    ...from,
    pieces: [...from.pieces.filter(([name]) => name !== piece), [piece, x, y]],
    hands: from.hands.map((hand) => hand.filter((name) => name !== piece)),
    last: piece,
    turn: null,
  };
}

// ---- Drawing

function element(tag, attributes, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

const centre = (x, y) => [(2 * x - y) * 43.3, -y * 75];
const ring = () => element("use", { href: "#hex", class: "ring" });

function asButton(node, label, action) {
  node.setAttribute("role", "button");
  node.setAttribute("tabindex", 0);
  node.setAttribute("aria-label", label);
  node.addEventListener("click", action);
  node.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    action();
    (document.querySelector(".target") ?? byId("board")).focus();
  });
}

function tile(name, movable, ...extras) {
  const node = element("g", { "data-piece": name }, element("use", { href: `#${name}` }), ring());
  node.append(...extras);
  node.classList.toggle("last", name === state.last);
  node.classList.toggle("chosen", name === chosen);
  if (movable.has(name)) asButton(node, name, () => choose(name === chosen ? null : name));
  return node;
}

function drawBoard(movable) {
  const piles = new Map();
  for (const [name, x, y] of state.pieces) {
    piles.set(`${x},${y}`, [...(piles.get(`${x},${y}`) ?? []), name]);
  }
  const place = (node, x, y) => element("g", { transform: `translate(${centre(x, y)})` }, node);
  const tiles = [...piles].map(([spot, pile]) => {
    const under = pile.slice(0, -1).reverse();
    const label = element("text", { y: -27, class: "label" }, `on ${under.join(" ")}`);
    const extras = under.length ? [label] : [];
    return place(tile(pile.at(-1), movable, ...extras), ...spot.split(",").map(Number));
  });
  const targets = options()
    .filter((option) => option.move.piece === chosen)
    .sort((a, b) => b.move.y - a.move.y || a.move.x - b.move.x)
    .map((option) => {
      const node = element("g", { class: "target", "data-move": option.move.text }, ring());
      asButton(node, option.move.text, () => play(option));
      return place(node, option.move.x, option.move.y);
    });
  // Room for a piece on every side, so that the frame hints at nothing.
  const centres = [...puzzle.pieces, ...state.pieces, ["", 0, 0]]
    .slice(0, puzzle.pieces.length ? -1 : undefined)
    .map(([, x, y]) => centre(x, y));
  const [xs, ys] = [0, 1].map((axis) => centres.map((point) => point[axis]));
  const [left, top] = [Math.min(...xs) - 135, Math.min(...ys) - 130];
  const size = [Math.max(...xs) + 135 - left, Math.max(...ys) + 130 - top];
  byId("board").setAttribute("viewBox", [left, top, ...size].join(" "));
  byId("board").replaceChildren(...tiles, ...targets);
}

function drawHand(id, side, movable) {
  const hand = state.hands[side];
  const firsts = hand.filter((name) => hand.find((other) => other[1] === name[1]) === name);
  const tiles = firsts.map((name) => {
    const count = hand.filter((other) => other[1] === name[1]).length;
    const label = element("text", { x: 28, y: -24, class: "label count" }, count);
    const extras = count > 1 ? [label] : [];
    return element("svg", { viewBox: "-48 -54 96 108" }, tile(name, movable, ...extras));
  });
  byId(id).replaceChildren(...(tiles.length ? tiles : [`${side ? "Black" : "White"}'s hand is empty`]));
}

function draw() {
  const movable = new Set(options().map((option) => option.move.piece));
  const own = puzzle.side === "White" ? 0 : 1;
  drawBoard(movable);
  drawHand("own-hand", own, movable);
  drawHand("their-hand", 1 - own, movable);
  byId("pass").hidden = !movable.has("pass");
  byId("retry").hidden = !state.before;
  byId("hint").disabled = state.turn === null;
}

function say(text, kind = "") {
  byId("status").textContent = text;
  byId("status").className = kind;
}

// ---- Play

function choose(name) {
  chosen = name;
  draw();
}

// Plays some steps, one at a time, and then calls `done`.
function animate([step, ...rest], done) {
  clearTimeout(timer);
  chosen = null;
  state = played(state, step);
  if (rest.length) timer = setTimeout(() => animate(rest, done), REPLY_MS);
  else done();
  draw();
}

function refutation({ move, replies, ends }) {
  const line = replies.map((reply) => reply.text).join("; ");
  if (puzzle.defends) return `${move.text} ${line ? `loses to ${line}` : "loses at once"}.`;
  if (ends) return `${move.text} ends the game, but does not win it.`;
  return `${move.text} ${line ? `is refuted by ${line}` : "does not surround the queen"}.`;
}

function play(option) {
  const before = state;
  hints = 0;
  say(option.move.text);
  animate([option.move, ...option.replies], () => {
    if (!option.right) {
      state.before = before;
      say(refutation(option), "wrong");
    } else if (option.turn) {
      state.turn = option.turn;
      say(`Right. The best defence is ${option.replies[0].text}. Your move.`, "right");
    } else {
      solved.add(number);
      byId("picker").options[number].textContent = nameOf(number);
      const themes = puzzle.themes.length ? ` Themes: ${puzzle.themes.join(", ")}.` : "";
      say(`Solved with ${option.move.text}.${themes}`, "right");
    }
  });
}

function hint() {
  const { move } = options()[0];
  const words = [`Try ${move.piece === "pass" ? "a pass" : move.piece}.`, `Play ${move.text}.`];
  if (puzzle.hint && state.turn === 0) words.unshift(puzzle.hint);
  say(words[Math.min(hints, words.length - 1)]);
  hints += 1;
  if (hints >= words.length - 1) choose(move.piece);
}

function showSolution() {
  openPuzzle(number);
  const steps = [];
  let turn = 0;
  do {
    const option = unpack(puzzle.turns[turn][0]);
    steps.push(option.move, ...option.replies);
    turn = option.turn;
  } while (turn);
  say(`Solution: ${steps.map((step) => step.text).join("; ")}`);
  animate(steps, () => {});
}

function openPuzzle(wanted) {
  clearTimeout(timer);
  number = Math.max(0, Math.min(puzzles.length - 1, wanted));
  puzzle = puzzles[number];
  state = { pieces: puzzle.pieces, hands: puzzle.hands, last: puzzle.last, turn: 0 };
  [chosen, hints] = [null, 0];
  const grade = puzzle.difficulty && `Difficulty ${puzzle.difficulty}`;
  byId("task").textContent = puzzle.task;
  byId("credit").textContent = [puzzle.title, puzzle.credit, grade].filter(Boolean).join(" · ");
  byId("picker").value = number;
  byId("previous").disabled = number === 0;
  byId("next").disabled = number === puzzles.length - 1;
  history.replaceState(null, "", `#${number + 1}`);
  say("Pick a piece, then its place. On a keyboard, use Tab and Enter.");
  draw();
}

function retry() {
  state = state.before;
  say("Your move.");
  draw();
}

const nameOf = (n) => `${n + 1} of ${puzzles.length}${solved.has(n) ? " ✓" : ""}`;
const followAddress = () => openPuzzle((Number.parseInt(location.hash.slice(1), 10) || 1) - 1);
const actions = {
  previous: () => openPuzzle(number - 1),
  next: () => openPuzzle(number + 1),
  restart: () => openPuzzle(number),
  pass: () => play(options()[0]),
  solution: showSolution,
  hint,
  retry,
};

byId("board").setAttribute("tabindex", -1);
byId("picker").append(...puzzles.map((_, n) => new Option(nameOf(n), n)));
byId("picker").addEventListener("change", (event) => openPuzzle(Number(event.target.value)));
for (const [id, action] of Object.entries(actions)) byId(id).addEventListener("click", action);
document.addEventListener("keydown", (event) => event.key === "Escape" && choose(null));
window.addEventListener("hashchange", followAddress);
followAddress();
