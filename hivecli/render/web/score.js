// Steps through a tree whose moves and comments are in a pane, and keeps the comment in view.

const SCORE_KEYS = {
  Home: "first",
  ArrowLeft: "previous",
  ArrowRight: "next",
  End: "last",
  ArrowDown: "enter",
  ArrowUp: "leave",
  Escape: "leave",
  n: "mark",
};

class Score {
  // `onShow` is called with each node that becomes the current one.
  constructor(tree, pane, onShow) {
    this.tree = tree;
    this.pane = pane;
    this.onShow = onShow;
    this.current = tree.root;
    this.buttons = new Map();
    for (const button of pane.querySelectorAll("[data-node]")) {
      const node = tree.nodes[button.dataset.node];
      this.buttons.set(node, button);
      button.tabIndex = -1;
      button.addEventListener("click", () => this.show(node));
    }
    const isMarked = (node) => tree.isMain(node) && this.buttons.get(node)?.dataset.mark;
    this.marked = tree.nodes.filter(isMarked);
  }

  // Where each control leads from the current node, or undefined if nowhere.
  get targets() {
    const node = this.current;
    return {
      first: node.parent && this.tree.root,
      previous: node.parent,
      next: node.children[0],
      last: node.children.length ? endOfLine(node) : undefined,
      enter: siblingsOf(node)[siblingsOf(node).indexOf(node) + 1],
      leave: replacedMove(node),
      mark: this.nextMark(),
    };
  }

  nextMark() {
    let node = this.current;
    while (!this.tree.isMain(node)) node = replacedMove(node);
    return this.marked.find(({ ply }) => ply > node.ply) ?? this.marked[0];
  }

  follow(control) {
    if (this.targets[control]) this.show(this.targets[control]);
  }

  onKey(event) {
    if (!SCORE_KEYS[event.key] || hasModifier(event) || event.target.matches("select")) return;
    event.preventDefault();
    this.follow(SCORE_KEYS[event.key]);
  }

  show(node) {
    const hadFocus = document.activeElement === this.buttons.get(this.current);
    this.buttons.get(this.current)?.removeAttribute("aria-current");
    for (const part of this.partsOf(this.current)) part.classList.remove("current");
    this.current = node;
    this.buttons.get(node)?.setAttribute("aria-current", "step");
    for (const part of this.partsOf(node)) part.classList.add("current");
    if (hadFocus) (this.buttons.get(node) ?? this.pane).focus({ preventScroll: true });
    this.onShow(node);
    this.bringIntoView();
  }

  partsOf({ number }) {
    return [...this.pane.querySelectorAll(`[data-node="${number}"], [data-of="${number}"]`)];
  }

  // Centres the move with its comments. If they are too long for that, their start is at the top.
  bringIntoView() {
    const boxes = this.partsOf(this.current).map((part) => part.getBoundingClientRect());
    if (!boxes.length) {
      this.pane.scrollTop = 0;
      return;
    }
    const pane = this.pane.getBoundingClientRect();
    const [top, bottom] = [boxes[0].top, boxes.at(-1).bottom];
    if (top >= pane.top && bottom <= pane.bottom) return;
    this.pane.scrollTop += top - pane.top - Math.max(0, pane.height - (bottom - top)) / 2;
  }
}
