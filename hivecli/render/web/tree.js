// The moves of a game with their variations, from the data of score.py.

class Tree {
  constructor({ start, nodes, diagrams }) {
    this.diagrams = diagrams;
    this.nodes = [];
    for (const [parentNumber, text, x, y, more] of nodes) {
      const parent = this.nodes[parentNumber];
      const ply = parent ? parent.ply + 1 : 0;
      const node = { number: this.nodes.length, parent, children: [], ply, text, x, y, ...more };
      node.position = parent ? played(parent.position, node) : start;
      parent?.children.push(node);
      this.nodes.push(node);
    }
    this.root = this.nodes[0];
  }

  // The first line comes first, so only there does a node's number count its plies.
  isMain(node) {
    return node.number === node.ply;
  }

  caption(node) {
    const move = node.parent ? `Ply ${node.ply}: ${moveText(node)}` : "Start";
    const state = node.state ?? `${SIDES[node.position.side]} to move`;
    return `${move} · ${state}${this.isMain(node) ? "" : " (variation)"}`;
  }
}

const siblingsOf = (node) => node.parent?.children ?? [node];

function endOfLine(node) {
  while (node.children.length) [node] = node.children;
  return node;
}

// The move in whose place the variation around a node stands. None on the main line.
function replacedMove(node) {
  while (node.parent && siblingsOf(node)[0] === node) node = node.parent;
  return node.parent && siblingsOf(node)[0];
}

function movesTo(node) {
  const moves = [];
  for (; node.parent; node = node.parent) moves.push(node.text);
  return moves.reverse();
}
