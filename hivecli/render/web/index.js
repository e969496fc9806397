// The index of a site. It searches every game, but puts only a hundred at a time on the page, and
// keeps the search and the number of rows in the address, where the Back button and a link find them.

const ROWS_AT_A_TIME = 100;
const COLUMNS = { white: "White", black: "Black", date: "Date", event: "Event", outcome: "Result", plies: "Plies" };
const FIELDS = ["words", "player", "result", "fewest", "most"];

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
  game.words = bare([game.white, game.black, game.date, game.event, game.title, game.outcome].join(" "));
  game.players = [game.white, game.black].map((name) => name.toLowerCase());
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

// How a game went for one of its players: "won", "lost", "draw" or "none".
function resultFor(player, { players, result }) {
  if (result !== "white" && result !== "black") return result || "none";
  return players[result === "white" ? 0 : 1] === player ? "won" : "lost";
}

// The `v` between two names is no word to look for.
const isSought = (word, index, words) => !(/^vs?\.?$/.test(word) && index > 0 && index < words.length - 1);

// The games that pass every field but the result.
function matching({ words, player, fewest, most }) {
  const wanted = folded(bare(words)).split(/\s+/).filter(isSought);
  return sorted.filter(
    (game) =>
      wanted.every((word) => game.words.includes(word)) &&
      (!player || game.players.includes(player)) &&
      (!fewest || game.plies >= Number(fewest)) &&
      (!most || game.plies <= Number(most)),
  );
}

function scoreText(player, played) {
  const count = (result) => played.filter((game) => resultFor(player, game) === result).length;
  const [won, lost, drawn, open] = ["won", "lost", "draw", "none"].map(count);
  const rest = open ? `, ${open} with no result` : "";
  return `Score ${won + drawn / 2} of ${won + lost + drawn}: ${won} won, ${lost} lost, ${drawn} drawn${rest}`;
}

// A game with no players has its title in their place. Any other has it above the event.
function tableRow(game) {
  const cell = (column, ...content) => element("td", { class: column }, ...content);
  const own = (text, attributes) => element("bdi", attributes, text);
  const link = (text, label) => element("a", { href: game.page, "aria-label": label }, own(text));
  const [white, black] = [game.white || "?", game.black || "?"];
  const hasPlayers = game.white || game.black;
  const players = hasPlayers
    ? [cell("white", link(white, `${white} v ${black}`)), cell("black", own(black))]
    : [element("td", { class: "white", colspan: 2 }, link(game.title, game.title))];
  const title = hasPlayers && game.title ? [own(game.title, { class: "title" })] : [];
  const occasion = [cell("date", own(game.date)), cell("event", ...title, own(game.event))];
  return element("tr", {}, ...players, ...occasion, cell("outcome", game.outcome), cell("plies", game.plies));
}

function showMore(count) {
  const shown = byId("games").children.length;
  const rows = found.slice(shown, shown + count).map(tableRow);
  for (const row of rows) byId("games").append(row);
  byId("more").hidden = shown + rows.length === found.length;
  return rows;
}

function search(rows = ROWS_AT_A_TIME) {
  const player = form.elements.player.value;
  for (const option of form.querySelectorAll(".own")) {
    option.hidden = option.disabled = !player;
    if (option.selected && !player) form.elements.result.value = "";
  }
  const { result, ...fields } = Object.fromEntries(FIELDS.map((name) => [name, form.elements[name].value]));
  const played = matching(fields);
  found = played.filter((game) => !result || result === game.result || result === resultFor(player, game));
  const all = `${games.length.toLocaleString("en")} ${games.length === 1 ? "game" : "games"}`;
  const some = found.length < games.length ? `${found.length.toLocaleString("en")} of ` : "";
  byId("count").textContent = some + all;
  byId("score").textContent = player && scoreText(player, played);
  byId("games").replaceChildren();
  showMore(rows);
}

function sort(column, descends) {
  order = { column, descends };
  sorted = sortedBy(order);
  for (const header of byId("columns").children) {
    const way = descends ? "descending" : "ascending";
    header.setAttribute("aria-sort", header.dataset.column === column ? way : "none");
  }
}

function remember() {
  const address = new URLSearchParams([...new FormData(form)].filter(([, value]) => value));
  if (order.column) address.set("sort", (order.descends ? "-" : "") + order.column);
  const rows = byId("games").children.length;
  if (rows > ROWS_AT_A_TIME) address.set("rows", rows);
  setAddress(`#${address}`);
}

function searchAndRemember() {
  search();
  remember();
}

// A game's link to the index ends in `#back=` and its page, which stands for the list from which
// that game was opened, in whichever tab. Some hosts leave `.html` out of an address.
const stemOf = (page) => page.split("/").pop().replace(/\.html$/, "");

function withListOf(page, action) {
  try {
    return action(localStorage, `hive-list ${location.pathname.replace(/index(\.html)?$/, "")} ${stemOf(page)}`);
  } catch {
    return null; // a browser may refuse to store anything
  }
}

function onOpening({ target }) {
  const link = target.closest("a");
  if (link) withListOf(link.pathname, (store, key) => store.setItem(key, location.hash));
}

function followAddress() {
  const [, cameFrom] = /^#back=(.*)/.exec(location.hash) ?? [];
  if (cameFrom) setAddress(withListOf(cameFrom, (store, key) => store.getItem(key)) || "#");
  const address = new URLSearchParams(location.hash.slice(1));
  for (const name of FIELDS) form.elements[name].value = address.get(name) ?? "";
  const [, minus, column] = /^(-?)(.*)/.exec(address.get("sort") ?? "");
  sort(Object.hasOwn(COLUMNS, column) ? column : null, Boolean(minus));
  search(Math.max(Number(address.get("rows")) || 0, ROWS_AT_A_TIME));
  const player = address.get("player");
  if (player && !form.elements.player.value) {
    form.elements.player.value = "";
    byId("score").replaceChildren("No game here has the player in this link, ", element("bdi", {}, player), ".");
  }
  const link = cameFrom && [...byId("games").querySelectorAll("a")].find((a) => stemOf(a.pathname) === stemOf(cameFrom));
  if (!link) return;
  link.scrollIntoView({ block: "center" });
  link.focus({ preventScroll: true });
}

// Names that differ only in letter case are one player.
const names = new Map(games.flatMap(({ white, black }) => [white, black]).map((name) => [name.toLowerCase(), name]));
for (const player of [...names.keys()].filter(Boolean).sort(collator.compare)) {
  form.elements.player.append(element("option", { value: player }, names.get(player)));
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
onPress(byId("more"), () => {
  showMore(ROWS_AT_A_TIME)[0].querySelector("a").focus();
  remember();
});
for (const type of ["pointerdown", "click", "contextmenu"]) byId("games").addEventListener(type, onOpening);
window.addEventListener("hashchange", followAddress);
followAddress();
