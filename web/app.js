// The page: its dialogs, and the passing of taps and keys to the game or the entry that is on the table.

import { Entry } from "./entry.js";
import { load } from "./freecell.js";
import { Game } from "./game.js";
import { readLink } from "./link.js";
import { byId, say } from "./screen.js";
import { gameName, sentence } from "./words.js";

const RANDOM_DEALS = 1_000_000;

const freecell = await load().catch((error) => {
  say(`The solver could not be loaded: ${error.message}`);
  throw error;
});
const form = byId("setup").elements;
let current = null; // A Game or an Entry.

function show(next) {
  current?.leave();
  current = next;
  byId("new-dialog").close();
  current.show();
  byId("table").focus(); // Or a typed space would press the button that opened the dialog.
}

const play = (position) => show(new Game(freecell, position));
const enter = (position) => show(new Entry(position, play));
const randomDeal = () => 1 + Math.floor(Math.random() * RANDOM_DEALS);
const chosenRules = () => ({ game: form.game.value, cells: Number(form.cells.value), columns: Number(form.columns.value) });

function setCounts(board) {
  form.cells.value = board.cells.length;
  form.columns.value = board.columns.length;
}

function openSetup(problem = "") {
  form.game.value = current?.game ?? freecell.games[0];
  setCounts(current?.board ?? freecell.board(1));
  byId("edit").hidden = !(current instanceof Game);
  byId("problem").textContent = problem;
  if (!byId("new-dialog").open) byId("new-dialog").showModal();
}

function playDeal(deal, rules) {
  play({ game: rules.game, deal, board: freecell.board(deal, rules) });
}

function playTypedDeal(event) {
  event.preventDefault();
  const typed = form.deal.value.trim().replace(/^#/, "");
  const isNumber = /^(\d+|\d{1,3}([, ]\d{3})+)$/.test(typed);
  try {
    playDeal(isNumber ? Number(typed.replace(/\D/g, "")) : NaN, chosenRules());
  } catch (error) {
    byId("problem").textContent = sentence(error.message);
  }
}

function enterAfresh() {
  const dealt = freecell.board(1, chosenRules());
  const board = {
    ...dealt,
    columns: dealt.columns.map(() => []),
    cells: dealt.cells.map(() => null),
    spares: dealt.spares.map(() => null),
  };
  enter({ game: form.game.value, board });
}

function openShare() {
  byId("link").value = new URL(current.link, location.href);
  byId("copy").textContent = "Copy";
  byId("share-dialog").showModal();
  byId("link").select();
}

async function copyLink() {
  byId("link").select();
  try {
    await navigator.clipboard.writeText(byId("link").value);
    byId("copy").textContent = "Copied";
  } catch {
    byId("copy").textContent = "Copy it by hand";
  }
}

// A bad link shows its cause, and never another position in its place.
function followLink() {
  if (location.hash.length <= 1) return playDeal(randomDeal(), { game: freecell.games[0] });
  let position;
  try {
    position = readLink(freecell, location.hash);
  } catch (error) {
    say("Choose a game under New.");
    return openSetup(`This link cannot be opened: ${error.message}.`);
  }
  play(position);
}

const actions = {
  new: () => openSetup(),
  random: () => playDeal(randomDeal(), chosenRules()),
  enter: enterAfresh,
  edit: () => enter(current),
  share: openShare,
  copy: copyLink,
  help: () => byId("help-dialog").showModal(),
};

addEventListener("click", ({ target }) => {
  const { dataset, id, ariaDisabled } = target.closest("button, [data-place]") ?? { dataset: {} };
  if (dataset.place) current.tap(dataset.place, dataset.card);
  else if (dataset.card) current.pick(dataset.card);
  else if ("dismiss" in dataset) target.closest("dialog").close();
  else if (ariaDisabled !== "true") (actions[id] ?? current?.actions[id])?.();
});

addEventListener("keydown", (event) => {
  const pressesButton = event.key === "Enter" && event.target.matches("button");
  if (pressesButton || event.altKey || event.ctrlKey || event.metaKey || document.querySelector("dialog[open]")) return;
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  if (key !== "Shift" && current?.press(key)) event.preventDefault();
});

form.game.append(...freecell.games.map((game) => new Option(gameName(game), game)));
for (let count = 0; count <= 8; count++) form.cells.append(new Option(count));
for (let count = 4; count <= 10; count++) form.columns.append(new Option(count));
form.game.onchange = () => setCounts(freecell.board(1, { game: form.game.value }));
byId("setup").onsubmit = playTypedDeal;
addEventListener("hashchange", followLink);
followLink();
