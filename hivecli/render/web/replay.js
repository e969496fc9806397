"use strict";
const byId = (id) => document.getElementById(id);
// Each node has its board's markup, which holds no text from the record. The main line comes first,
// so there a node's number is its ply.
const nodes = JSON.parse(byId("nodes").textContent);
const buttons = new Map(
  [...document.querySelectorAll("#moves button")].map((b) => [Number(b.dataset.node), b]),
);
const marked = [...document.querySelectorAll("#moves [data-ply][data-mark]")].map((b) =>
  Number(b.dataset.node),
);
let at = 0;

const siblings = (n) => (nodes[n].parent === null ? [n] : nodes[nodes[n].parent].children);
const isMain = (n) => nodes[n].ply === n;

function endOfLine(n) {
  while (nodes[n].children.length) n = nodes[n].children[0];
  return n;
}

// The move that the variation around a node stands in place of.
function replaced(n) {
  while (n !== 0 && siblings(n)[0] === n) n = nodes[n].parent;
  return n === 0 ? undefined : siblings(n)[0];
}

function nextMark() {
  let n = at;
  while (!isMain(n)) n = replaced(n);
  return marked.find((ply) => ply > n) ?? marked[0];
}

// Where each control leads from the present node, or undefined if nowhere.
const targets = {
  first: () => (at ? 0 : undefined),
  previous: () => nodes[at].parent ?? undefined,
  next: () => nodes[at].children[0],
  last: () => (nodes[at].children.length ? endOfLine(at) : undefined),
  enter: () => siblings(at)[siblings(at).indexOf(at) + 1],
  leave: () => replaced(at),
  mark: nextMark,
};
const keys = {
  Home: "first",
  ArrowLeft: "previous",
  ArrowRight: "next",
  End: "last",
  ArrowDown: "enter",
  ArrowUp: "leave",
  Escape: "leave",
  n: "mark",
};

function show(n) {
  buttons.get(at)?.removeAttribute("aria-current");
  at = n;
  document.body.dataset.ply = nodes[n].ply;
  byId("board").innerHTML = nodes[n].board;
  byId("caption").textContent = nodes[n].caption + (isMain(n) ? "" : " (variation)");
  for (const [id, target] of Object.entries(targets)) byId(id).disabled = target() === undefined;
  buttons.get(n)?.setAttribute("aria-current", "step");
  buttons.get(n)?.scrollIntoView({ block: "nearest" });
}

function go(n) {
  if (n === undefined) return;
  show(n);
  history.replaceState(null, "", isMain(n) ? `#ply=${n}` : `#ply=${nodes[n].ply}&node=${n}`);
}

function followAddress() {
  const address = new URLSearchParams(location.hash.slice(1));
  const [ply, node] = ["ply", "node"].map((name) => Number.parseInt(address.get(name), 10));
  if (nodes[node]) show(node);
  else if (ply >= 0) show(Math.min(ply, endOfLine(0)));
}

byId("mark").hidden = !marked.length;
byId("enter").hidden = byId("leave").hidden = endOfLine(0) === nodes.length - 1;
for (const id of Object.keys(targets)) byId(id).addEventListener("click", () => go(targets[id]()));
for (const [n, button] of buttons) button.addEventListener("click", () => go(n));
document.addEventListener("keydown", (event) => {
  if (keys[event.key] && !event.altKey && !event.ctrlKey && !event.metaKey) {
    event.preventDefault();
    go(targets[keys[event.key]]());
  }
});
window.addEventListener("hashchange", followAddress);
show(Number(document.body.dataset.ply));
followAddress();
