// The list of a book's puzzles, all, those of one difficulty or the defences: the picker, the tally and the menu's choices.
// A puzzle is given by its index in the book.

const DEFENCES = "\0defences"; // stands for a difficulty, and no record can spell it

class Contents {
  // `onChoice` is called when the reader has chosen a difficulty.
  constructor(progress, onChoice) {
    this.progress = progress;
    this.difficulty = ""; // for all
    const grades = new Set(DATA.puzzles.map(({ difficulty }) => difficulty));
    this.grades = [...grades.add("")].sort(new Intl.Collator("en", { numeric: true }).compare);
    if (DATA.puzzles.some(({ defends }) => defends)) this.grades.push(DEFENCES);
    for (const grade of this.grades) {
      onPress(byId("grades").appendChild(element("button", { dir: "auto" })), () => {
        this.difficulty = grade;
        onChoice();
      });
    }
  }

  listed(grade = this.difficulty) {
    const fits = ({ difficulty, defends }) => !grade || (grade === DEFENCES ? defends : difficulty === grade);
    return [...DATA.puzzles.keys()].filter((index) => fits(DATA.puzzles[index]));
  }

  recordOf(index) {
    return this.progress.read(DATA.puzzles[index].key);
  }

  get unsolved() {
    return this.listed().filter((index) => !this.recordOf(index).solved);
  }

  // Where each button leads from a puzzle, or undefined if nowhere.
  targets(from) {
    const unsolved = this.unsolved.filter((index) => index !== from);
    return {
      earlier: this.listed().findLast((index) => index < from),
      later: this.listed().find((index) => index > from),
      unsolved: unsolved.find((index) => index > from) ?? unsolved[0],
    };
  }

  tally(grade) {
    const records = this.listed(grade).map((index) => this.recordOf(index));
    const solved = records.filter(({ solved, shown }) => solved && !shown).length;
    const shown = records.filter(({ shown }) => shown).length;
    return `${solved} of ${records.length} solved${shown ? `, ${shown} shown` : ""}`;
  }

  entry(index) {
    const { goal, difficulty } = DATA.puzzles[index];
    const { solved, shown } = this.recordOf(index);
    const [ownTick, shownTick] = solved ? ["✓ ", "(✓) "] : ["", "○ "];
    const grade = difficulty ? ` · difficulty ${difficulty}` : "";
    return new Option(`${shown ? shownTick : ownTick}${index + 1}. ${goal}${grade}`, index);
  }

  draw(open) {
    byId("picker").replaceChildren(...this.listed().map((index) => this.entry(index)));
    byId("picker").value = open;
    const nameOf = (grade) => (grade === DEFENCES ? "Defences" : `Difficulty ${grade}`);
    const tallyOf = (grade, all) => `${grade ? `${nameOf(grade)}: ` : all}${this.tally(grade)}`;
    byId("tally").textContent = tallyOf(this.difficulty, "");
    this.grades.forEach((grade, index) => {
      const button = byId("grades").children[index];
      button.textContent = tallyOf(grade, "All: ");
      button.setAttribute("aria-pressed", grade === this.difficulty);
    });
    for (const [id, index] of Object.entries(this.targets(open))) enable(byId(id), index !== undefined);
  }
}
