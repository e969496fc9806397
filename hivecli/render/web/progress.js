// What the browser remembers of each puzzle: whether it is solved, and when it was last open.
//
// It is kept by position and goal, so it outlasts a new edition with the puzzles in another order.
// A browser may refuse to store anything, and then it lasts until the page is closed.

class Progress {
  constructor(puzzles) {
    this.puzzles = puzzles;
    this.records = new Map(puzzles.map(({ key }) => [key, Progress.stored(key)]));
  }

  static stored(key) {
    try {
      return JSON.parse(localStorage.getItem(`hive-book ${key}`)) ?? {};
    } catch {
      return {};
    }
  }

  // Another tab may have stored something since this one was opened.
  note({ key }, facts) {
    const record = { ...this.records.get(key), ...Progress.stored(key), ...facts };
    this.records.set(key, record);
    try {
      localStorage.setItem(`hive-book ${key}`, JSON.stringify(record));
    } catch {
      // It is still in `records`.
    }
  }

  isSolved({ key }) {
    return Boolean(this.records.get(key).solved);
  }

  // The index of the puzzle that was open last, or of the first.
  get latest() {
    const times = this.puzzles.map(({ key }) => this.records.get(key).opened ?? 0);
    return times.reduce((best, time, index) => (time > times[best] ? index : best), 0);
  }
}
