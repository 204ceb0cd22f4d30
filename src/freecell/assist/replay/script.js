"use strict";
// The page knows no rules. Each step, numbered as in the terminal, comes as its singles: the single cards that it shifts, one after another.

const game = JSON.parse(document.getElementById("game").textContent);
const byId = (id) => document.getElementById(id);

const COLUMNS = [..."1234567890"].slice(0, game.columns.length);
const CELLS = [..."abcdefgi"].slice(0, game.cells.length);
const SPARES = game.spares.some(Boolean) ? [..."xyz"] : [];
// The selector asks for the plain symbol, where a phone would draw an emoji.
const SYMBOLS = { C: "♣\ufe0e", D: "♦\ufe0e", H: "♥\ufe0e", S: "♠\ufe0e" };
const HOP_MS = 280;
const MOVE_MS = 750;
// In card widths, but for the strip of names, which is in pixels.
const PITCH = 1.1, CARD_HEIGHT = 1.4, LEAST_FAN = 0.41, MOST_FAN = 0.55, NAME_PX = 18;

// frames[i] holds every pile after i singles, and ends[m] is the frame in which m moves are complete.
const frames = [{ piles: { ...game.foundations }, moved: [], move: 0 }];
const ends = [0];
COLUMNS.forEach((name, i) => (frames[0].piles[name] = game.columns[i]));
CELLS.forEach((name, i) => (frames[0].piles[name] = [game.cells[i]].filter(Boolean)));
SPARES.forEach((name, i) => (frames[0].piles[name] = [game.spares[i]].filter(Boolean)));
game.moves.forEach((move, index) => {
  for (const single of move.singles) {
    const piles = { ...frames[frames.length - 1].piles };
    const moved = piles[single.from].slice(-single.count);
    const target = single.to === "h" ? moved[0][1] : single.to;
    piles[single.from] = piles[single.from].slice(0, -single.count);
    piles[target] = [...piles[target], ...moved];
    frames.push({ piles, moved, move: index + 1 });
  }
  ends.push(frames.length - 1);
});
const lastFrame = frames.length - 1;
const tallest = Math.max(1, ...frames.flatMap((frame) => COLUMNS.map((name) => frame.piles[name].length)));

function add(parent, tag, className = "", text = "") {
  return parent.appendChild(Object.assign(document.createElement(tag), { className, textContent: text }));
}

const table = byId("table");
const slots = {}, names = {}, cards = {};
for (const [place, pile] of Object.entries(frames[0].piles)) {
  slots[place] = add(table, "div", "slot");
  add(slots[place], "span", "", SYMBOLS[place] ?? "");
  names[place] = add(table, "div", "name", place in SYMBOLS ? "" : place === "0" ? "10" : place);
  for (const card of pile) {
    cards[card] = add(table, "div", "DH".includes(card[1]) ? "card red" : "card");
    cards[card].dataset.card = card;
    const corner = add(cards[card], "b");
    add(corner, "span", "", card[0].replace("T", "10"));
    add(corner, "span", "", SYMBOLS[card[1]]);
    add(cards[card], "i", "", SYMBOLS[card[1]]);
  }
}
const items = game.moves.map((move, index) => {
  const item = add(byId("moves"), "li");
  add(item, "code", "", move.notation);
  item.append(move.words);
  item.onclick = () => jump(ends[index + 1]);
  return item;
});

let shown = 0; // The frame on the table.
let goal = 0; // The frame that it is on its way to.
let playing = false;
let timer;
let spots, fan;

// The largest cards for which these rows of places, and the tallest column of the whole game, all fit.
function fit(rows) {
  const across = Math.max(COLUMNS.length, ...rows.map((groups) => groups.flat().length + 0.2 * (groups.length - 1)));
  const height = table.clientHeight - (rows.length + 1) * NAME_PX - 8;
  const down = (rows.length + 1) * CARD_HEIGHT + (tallest - 1) * LEAST_FAN;
  return { rows, across, height, card: Math.min(table.clientWidth / across / PITCH, height / down, 110) };
}

function layOut() {
  const groups = [CELLS, SPARES, Object.keys(SYMBOLS)].filter((group) => group.length);
  // On a narrow screen, many cells leave larger cards if they have a row to themselves.
  const oneRow = fit([groups]), twoRows = fit([groups.slice(-1), groups.slice(0, -1)]);
  const { rows, across, height, card } = twoRows.card > 1.2 * oneRow.card ? twoRows : oneRow;
  const step = Math.min(table.clientWidth / across, card * 1.25);
  const left = (table.clientWidth - across * step + step - card) / 2;
  fan = Math.min(MOST_FAN * card, (height - (rows.length + 1) * CARD_HEIGHT * card) / Math.max(tallest - 1, 1));
  spots = {};
  [...rows, [COLUMNS]].forEach((row, i) => {
    const room = across - row.flat().length;
    let x = row.length > 1 ? 0 : room / 2;
    for (const group of row) {
      for (const place of group) spots[place] = [left + step * x++, NAME_PX + i * (NAME_PX + CARD_HEIGHT * card)];
      x += room / (row.length - 1);
    }
  });
  table.style.setProperty("--card", `${card}px`);
  for (const [place, [x, y]] of Object.entries(spots)) {
    slots[place].style.transform = `translate(${x}px, ${y}px)`;
    names[place].style.transform = `translate(${x}px, ${y - NAME_PX}px)`;
  }
  table.classList.add("still");
  draw([]);
  table.getBoundingClientRect(); // Settles the cards before their transitions return.
  table.classList.remove("still");
}

// `flying` cards pass over all the others.
function draw(flying) {
  const frame = frames[shown];
  for (const [place, pile] of Object.entries(frame.piles)) {
    const [x, y] = spots[place];
    pile.forEach((card, depth) => {
      cards[card].style.transform = `translate(${x}px, ${y + (COLUMNS.includes(place) ? depth * fan : 0)}px)`;
      cards[card].style.zIndex = depth + (flying.includes(card) ? 100 : 1);
      cards[card].classList.toggle("moved", frame.moved.includes(card));
      cards[card].dataset.place = place;
    });
  }
  const move = game.moves[frame.move - 1];
  const part = move?.singles.length > 1 ? ` (card move ${shown - ends[frame.move - 1]} of ${move.singles.length})` : "";
  byId("words").textContent = !move ? "Press Next, or use the arrow keys" : move.words + part;
  if (shown === lastFrame) byId("words").textContent = move ? `${move.words}. The game is won.` : "The game is won.";
  byId("counter").textContent = `Step ${frame.move} of ${game.moves.length}`;
  byId("slider").value = frame.move;
  byId("play").textContent = playing ? "Pause" : "Play";
  for (const id of ["first", "back"]) byId(id).setAttribute("aria-disabled", shown === 0);
  for (const id of ["next", "last"]) byId(id).setAttribute("aria-disabled", shown === lastFrame);
  items.forEach((item, index) => item.setAttribute("aria-current", index + 1 === frame.move));
  items[Math.max(frame.move - 1, 0)]?.scrollIntoView({ block: "nearest" });
}

function jump(frame) {
  clearTimeout(timer);
  shown = goal = frame;
  playing = false;
  draw([]);
}

function single() {
  if (shown === goal) return;
  const flying = frames[shown < goal ? ++shown : shown--].moved;
  playing &&= shown < lastFrame;
  draw(flying);
  timer = setTimeout(single, playing && ends.includes(shown) ? MOVE_MS : HOP_MS);
}

// A press during a supermove finishes it at once, so that quick presses are never lost.
function step(direction) {
  jump(playing ? shown : goal);
  const stops = byId("single").checked ? [...frames.keys()] : ends;
  goal = (direction > 0 ? stops.find((f) => f > shown) : stops.filter((f) => f < shown).pop()) ?? shown;
  single();
}

function playOrPause() {
  const wasPlaying = playing;
  jump(shown === lastFrame ? 0 : shown);
  if (wasPlaying || !lastFrame) return;
  [playing, goal] = [true, lastFrame];
  single();
}

const actions = {
  first: () => jump(0),
  back: () => step(-1),
  play: playOrPause,
  next: () => step(1),
  last: () => jump(lastFrame),
};
const keys = { Home: "first", ArrowLeft: "back", ArrowUp: "back", " ": "play", ArrowRight: "next", ArrowDown: "next", End: "last" };
for (const [id, action] of Object.entries(actions)) byId(id).onclick = action;
byId("slider").max = game.moves.length;
byId("slider").oninput = (event) => jump(ends[event.target.value]);
addEventListener("keydown", (event) => {
  const pressesControl = event.key === " " && event.target.matches("button, [type=checkbox]");
  if (!(event.key in keys) || pressesControl || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  actions[keys[event.key]]();
});
layOut();
new ResizeObserver(layOut).observe(table);
