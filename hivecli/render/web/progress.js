// What the browser remembers: of each puzzle, whether it is `solved` and whether its solution was
// `shown` before that; and of each book, the reader's place.
//
// A puzzle is known by its position and goal, so it outlasts a new edition in another order. A book
// is known by its address. A browser may refuse to store anything, and then it lasts until the page
// is closed.

class Progress {
  constructor() {
    this.unsaved = new Map();
    this.book = `place in ${location.pathname.replace(/index\.html?$/, "")}`;
  }

  // It is read every time, since another tab may have changed it.
  read(key) {
    try {
      return this.unsaved.get(key) ?? JSON.parse(localStorage.getItem(`hive-book ${key}`)) ?? {};
    } catch {
      return {};
    }
  }

  note(key, facts) {
    const record = { ...this.read(key), ...facts };
    try {
      localStorage.setItem(`hive-book ${key}`, JSON.stringify(record));
      this.unsaved.delete(key);
    } catch {
      this.unsaved.set(key, record);
    }
  }

  // The `address` of the puzzle that the reader last turned to, and the `difficulty` that was listed.
  // Release 0.3.0 kept no place for a book, but the time at which each puzzle was `opened`.
  get place() {
    const place = this.read(this.book);
    if (place.address) return place;
    const times = DATA.puzzles.map(({ key }) => this.read(key).opened ?? 0);
    const latest = Math.max(...times);
    return latest ? { address: addressOf(times.indexOf(latest)) } : {};
  }

  set place(place) {
    this.note(this.book, place);
  }
}

// Such as `#7-3fa9c2d41b`: the puzzle's number in this edition, and the start of its key.
const addressOf = (index) => `#${index + 1}-${DATA.puzzles[index].key.slice(0, 10)}`;

// The index of the puzzle at an address, or -1. The key outranks the number, and may be left out.
function indexAt(address = "") {
  const [, number, start = ""] = address.match(/^#(\d+)(?:-(\w+))?/) ?? [];
  const fits = ({ key }) => key.startsWith(start);
  if (DATA.puzzles[number - 1] && fits(DATA.puzzles[number - 1])) return number - 1;
  return start ? DATA.puzzles.findIndex(fits) : -1;
}
