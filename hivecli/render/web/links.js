// The address of a position in a replay.
//
// On the main line it is `#ply=12`. In a variation it names every move from the start, so that it
// means the same position after the record is edited: `#line=wS1,bA1+wS1-&ply=2`.

function addressOf(tree, node) {
  if (tree.isMain(node)) return `#ply=${node.ply}`;
  const moves = movesTo(node).map((move) => encodeURIComponent(move).replaceAll("%20", "+"));
  return `#line=${moves.join(",")}&ply=${node.ply}`;
}

// The node that an address names, and a notice if that is only the nearest one that is left.
function findAddress(tree, hash) {
  const address = new URLSearchParams(hash.slice(1));
  if (address.get("line")) return findLine(tree, address.get("line").split(","));
  const [ply, number] = ["ply", "node"].map((name) => Number.parseInt(address.get(name), 10));
  if (!(ply >= 0)) return {};
  // Pages once linked to a variation by its number: `#ply=3&node=17`.
  if (tree.nodes[number]?.ply === ply) return { node: tree.nodes[number] };
  const node = tree.nodes[Math.min(ply, endOfLine(tree.root).ply)];
  return { node, notice: address.has("node") ? "The line in this link is gone from the record." : "" };
}

function findLine(tree, moves) {
  let node = tree.root;
  for (const move of moves) {
    const child = node.children.find(({ text }) => text === move);
    if (!child) {
      const missing = `${node.ply + 1}. ${move.slice(0, 12)}`;
      return { node, notice: `The line in this link is gone: the record has no ${missing} here.` };
    }
    node = child;
  }
  return { node };
}
