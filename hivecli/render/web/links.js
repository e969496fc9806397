// The address of a position in a replay.
//
// On the main line it is `#ply=12`. In a variation it names every move from the start, so that it
// means the same position after the record is edited: `#line=wS1,bA1+wS1-&ply=2`. Where
// several lines have those same moves, `&twin=1` means the second of them.

function addressOf(tree, node) {
  if (tree.isMain(node)) return `#ply=${node.ply}`;
  const moves = movesTo(node).map((move) => encodeURIComponent(move).replaceAll("%20", "+"));
  const twin = findLine(tree, movesTo(node)).nodes.indexOf(node);
  return `#line=${moves.join(",")}&ply=${node.ply}${twin ? `&twin=${twin}` : ""}`;
}

// The node that an address names, and a notice if that is only the nearest one that is left.
function findAddress(tree, hash) {
  const address = new URLSearchParams(hash.slice(1));
  if (address.get("line")) {
    const { nodes, notice } = findLine(tree, address.get("line").split(","));
    return { node: nodes[Number(address.get("twin"))] ?? nodes[0], notice };
  }
  const [ply, number] = ["ply", "node"].map((name) => Number.parseInt(address.get(name), 10));
  if (!(ply >= 0)) return {};
  // Pages once linked to a variation by its number: `#ply=3&node=17`.
  if (tree.nodes[number]?.ply === ply) return { node: tree.nodes[number] };
  const node = tree.nodes[Math.min(ply, endOfLine(tree.root).ply)];
  if (address.has("node")) return { node, notice: "The line in this link is gone from the record." };
  return { node, notice: node.ply < ply ? `This link is to ply ${ply}, but the game ends at ply ${node.ply}.` : "" };
}

// Every node that these moves lead to, or as many of the moves as the record has.
function findLine(tree, moves) {
  let nodes = [tree.root];
  for (const move of moves) {
    const next = nodes.flatMap(({ children }) => children).filter(({ text }) => text === move);
    if (!next.length) {
      const missing = `${nodes[0].ply + 1}. ${move.slice(0, 12)}`;
      return { nodes, notice: `The line in this link is gone: the record has no ${missing} here.` };
    }
    nodes = next;
  }
  return { nodes };
}
