// The index of a site. It searches every game, but puts only a hundred at a time on the page, and
// keeps the search in the address, where the Back button and a link both find it.

const ROWS_AT_A_TIME = 100;
const COLUMNS = { white: "White", black: "Black", date: "Date", event: "Event", outcome: "Result", plies: "Plies" };
const FIELDS = ["words", "result", "fewest", "most"];

// The browser knows which letters are one to a reader, such as `ø` and `o`, or `ß` and `ss`. Its
// rules for Arabic add the Persian forms of letters, and change nothing in other scripts.
const compareLetters = new Intl.Collator("ar", { sensitivity: "base" }).compare;
const LATIN = [..."abcdefghijklmnopqrstuvwxyz"];

// Without letter case and accents, and with one kind of separator in dates.
function bare(text) {
  const plain = text.normalize("NFKD").replace(/[\p{M}\p{Cf}]/gu, "").toLowerCase();
  return plain.replace(/(\d)[-/](?=\d|$)/g, "$1.");
}

// For each letter of a text, the one spelling that stands for all that are like it.
function spellingsOf(text) {
  const pairs = LATIN.flatMap((first) => LATIN.map((second) => first + second));
  const letters = [...LATIN, ...pairs, ...new Set(text)].sort(compareLetters);
  const spellings = new Map();
  let [first] = letters;
  for (const letter of letters) {
    if (compareLetters(first, letter)) first = letter;
    spellings.set(letter, first);
  }
  return spellings;
}

function folded(text) {
  const alike = (letter) => [...spellings.values()].find((other) => !compareLetters(letter, other));
  return text.replace(/[^\0-\x7f]/gu, (letter) => spellings.get(letter) ?? alike(letter) ?? letter);
}

const games = DATA.rows.map((row) => {
  const game = Object.fromEntries(DATA.columns.map((name, index) => [name, row[index]]));
  game.words = bare([game.white, game.black, game.date, game.event, game.outcome].join(" "));
  return game;
});
const spellings = spellingsOf(games.map((game) => game.words).join("").replace(/[\0-\x7f]/g, ""));
for (const game of games) game.words = folded(game.words);
const form = byId("search");
const collator = new Intl.Collator(undefined, { numeric: true, sensitivity: "base" });
let order = { column: null, descends: false };
let sorted = games;
let found = [];

// A game that lacks the value comes last, either way.
function sortedBy({ column, descends }) {
  if (!column) return games;
  const values = [...new Set(games.map((game) => game[column]))].sort(collator.compare);
  if (descends) values.reverse();
  const ranks = new Map(values.map((value, rank) => [value, value === "" ? values.length : rank]));
  return [...games].sort((a, b) => ranks.get(a[column]) - ranks.get(b[column]));
}

function matching() {
  const { words, result, fewest, most } = Object.fromEntries(new FormData(form));
  const wanted = folded(bare(words)).split(/\s+/);
  return sorted.filter(
    (game) =>
      wanted.every((word) => game.words.includes(word)) &&
      (!result || result === (game.result || "none")) &&
      (!fewest || game.plies >= Number(fewest)) &&
      (!most || game.plies <= Number(most)),
  );
}

function tableRow(game) {
  const cell = (column, content = game[column]) => element("td", { class: column }, content);
  const own = (text) => element("bdi", {}, text);
  const [white, black] = [game.white || "?", game.black || "?"];
  const link = element("a", { href: game.page, "aria-label": `${white} v ${black}` }, own(white));
  const players = [cell("white", link), cell("black", own(black))];
  const occasion = [cell("date", own(game.date)), cell("event", own(game.event))];
  return element("tr", {}, ...players, ...occasion, cell("outcome"), cell("plies"));
}

function showMore() {
  const shown = byId("games").children.length;
  const rows = found.slice(shown, shown + ROWS_AT_A_TIME).map(tableRow);
  byId("games").append(...rows);
  byId("more").hidden = shown + rows.length === found.length;
  return rows;
}

function search() {
  found = matching();
  const all = `${games.length.toLocaleString("en")} ${games.length === 1 ? "game" : "games"}`;
  const some = found.length < games.length ? `${found.length.toLocaleString("en")} of ` : "";
  byId("count").textContent = some + all;
  byId("games").replaceChildren();
  showMore();
}

function sort(column, descends) {
  order = { column, descends };
  sorted = sortedBy(order);
  for (const header of byId("columns").children) {
    const way = descends ? "descending" : "ascending";
    header.setAttribute("aria-sort", header.dataset.column === column ? way : "none");
  }
}

function searchAndRemember() {
  search();
  const address = new URLSearchParams([...new FormData(form)].filter(([, value]) => value));
  if (order.column) address.set("sort", (order.descends ? "-" : "") + order.column);
  setAddress(`#${address}`);
}

// A game's link to the index ends in `#back`, which stands for the search that the reader left.
function withLastSearch(action) {
  try {
    return action(sessionStorage, `hive-search ${location.pathname.replace(/index\.html$/, "")}`);
  } catch {
    return null; // a browser may refuse to store anything
  }
}

function followAddress() {
  if (location.hash === "#back") setAddress(withLastSearch((store, key) => store.getItem(key)) || "#");
  const address = new URLSearchParams(location.hash.slice(1));
  for (const name of FIELDS) form.elements[name].value = address.get(name) ?? "";
  const [, minus, column] = /^(-?)(.*)/.exec(address.get("sort") ?? "");
  sort(Object.hasOwn(COLUMNS, column) ? column : null, Boolean(minus));
  search();
}

for (const [column, name] of Object.entries(COLUMNS)) {
  const button = element("button", {}, name);
  onPress(button, () => {
    sort(column, order.column === column && !order.descends);
    searchAndRemember();
  });
  byId("columns").append(element("th", { scope: "col", "data-column": column }, button));
}
form.addEventListener("input", searchAndRemember);
form.addEventListener("submit", (event) => event.preventDefault());
onPress(byId("more"), () => showMore()[0].querySelector("a").focus());
window.addEventListener("pagehide", () => withLastSearch((store, key) => store.setItem(key, location.hash)));
window.addEventListener("hashchange", followAddress);
followAddress();
