// The replay page.

const CONTROLS = [
  ["first", "«", "First move (Home)"],
  ["previous", "‹", "Previous move (Left arrow)"],
  ["next", "›", "Next move (Right arrow)"],
  ["last", "»", "Last move (End)"],
  ["enter", "↓", "Into a variation (Down arrow)"],
  ["leave", "↑", "Out of the variation (Up arrow)"],
  ["mark", "?!", "Next marked move (N)"],
];
const DIAGRAM_MM = 105;
const TALL_HIVE = 750; // in the units of the artwork: about ten rows

const tree = new Tree(DATA);
const board = new Board();
const score = new Score(tree, byId("score"), showNode);
let followsTheReader = false; // the address stays as it was given until the reader moves

function showNode(node) {
  board.show(node);
  byId("replay").classList.toggle("tall", frameOf(node)[3] > TALL_HIVE);
  document.body.dataset.ply = node.ply;
  byId("caption").textContent = tree.caption(node);
  byId("notice").hidden = true;
  for (const [id, target] of Object.entries(score.targets)) enable(byId(id), Boolean(target));
  if (followsTheReader) setAddress(addressOf(tree, node));
}

function followAddress() {
  const { node = tree.nodes[DATA.opensAt], notice = "" } = findAddress(tree, location.hash);
  followsTheReader = false;
  score.show(node);
  followsTheReader = true;
  byId("notice").textContent = notice;
  byId("notice").hidden = !notice;
  score.bringIntoView();
}

for (const [id, symbol, label] of CONTROLS) {
  const button = element("button", { id, title: label, "aria-label": label }, symbol);
  onPress(button, () => score.follow(id));
  byId("controls").append(button);
}
byId("mark").hidden = !score.marked.length;
byId("enter").hidden = byId("leave").hidden = tree.nodes.every((node) => tree.isMain(node));
byId("replay").classList.toggle("bare", DATA.bare);
// "All games" tells the index which game the reader comes back from.
for (const link of document.querySelectorAll('#links [href$="#back"]')) link.hash = `back=${location.pathname.split("/").pop()}`;
byId("key").addEventListener("toggle", () => byId("key").append(notationKey("")), { once: true });
document.addEventListener("keydown", (event) => score.onKey(event));
window.addEventListener("hashchange", followAddress);
window.addEventListener("resize", () => score.bringIntoView());
beforePrinting(() => drawArticleDiagrams(tree, byId("score"), DIAGRAM_MM, DATA.bare));
followAddress();
