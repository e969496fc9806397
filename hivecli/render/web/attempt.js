// A solver's way through one puzzle. No rules are here: each turn lists every legal move.
//
// An option has the solver's `move`, its `outcome` and `length`, the `replies` to it, and the index
// of the next `turn`, or 0. render/puzzle_page.py packs them.

function unpackOption([verdict, turn, ...numbers]) {
  const steps = [];
  for (let index = 0; index < numbers.length; index += 3) {
    const [text, ...throwers] = DATA.texts[numbers[index]].split(",");
    steps.push({ text, throwers, x: numbers[index + 1], y: numbers[index + 2] });
  }
  const [outcome, length] = DATA.verdicts[verdict];
  return { outcome, length, turn, move: steps[0], replies: steps.slice(1) };
}

function unpackTurn([pairs, ...options]) {
  const stuck = {};
  for (let index = 0; index < pairs.length; index += 2) {
    stuck[DATA.texts[pairs[index]]] = DATA.texts[pairs[index + 1]];
  }
  return { stuck, options: options.map(unpackOption) };
}

class Attempt {
  // A stage has the `option` that led to it; the `positions` after each step of that, and the index
  // of the one that is `seen`; its `turn`, if the solver is to move; and `written`: the nodes of the
  // author's solution for that option, while play follows them.
  constructor(puzzle, tree) {
    this.puzzle = puzzle;
    this.side = tree.root.position.side;
    const turn = unpackTurn(puzzle.turns[0]);
    this.stages = [{ positions: [tree.root.position], seen: 0, turn, written: [], node: tree.root }];
  }

  get stage() {
    return this.stages.at(-1);
  }

  get position() {
    return this.stage.positions[this.stage.seen];
  }

  get isWrong() {
    return this.stages.length > 1 && this.stage.option.outcome !== "right";
  }

  get isSolved() {
    return !this.stage.turn && !this.isWrong;
  }

  // Where the solver's pieces can go, and where the replies land. The picture keeps room for all, so
  // it stays still, and its size hints at nothing.
  get room() {
    const moves = this.stages.flatMap(({ turn }) => turn?.options.map(({ move }) => move) ?? []);
    const replies = this.stages.flatMap(({ option }) => option?.replies ?? []);
    return [...moves, ...replies].filter(({ text }) => text !== "pass").map(({ x, y }) => [x, y]);
  }

  // Whether a wrong move's refutation has a position this many plies on.
  canStep(plies) {
    return this.isWrong && this.stage.seen + plies in this.stage.positions;
  }

  optionsOf(piece) {
    return this.stage.turn?.options.filter(({ move }) => pieceOf(move) === piece) ?? [];
  }

  play(option) {
    let [position, node] = [this.position, this.stage.node];
    const [positions, written] = [[], []];
    for (const step of [option.move, ...option.replies]) {
      position = played(position, step);
      positions.push(position);
      node = node?.children.find(({ text }) => text === step.text);
      if (node) written.push(node);
    }
    const turn = option.turn ? unpackTurn(this.puzzle.turns[option.turn]) : null;
    this.stages.push({ positions, seen: 0, turn, option, written, node });
  }

  takeBack() {
    this.stages.pop();
  }
}
