// The replay, which follows table.js in one module. Each step, numbered as in the terminal, comes as its
// singles: the single cards that it shifts, one after another.

const byId = (id) => document.getElementById(id);
const game = JSON.parse(byId("game").textContent);
const HOP_MS = 280;
const MOVE_MS = 750;

// frames[i] holds every pile after i singles, and ends[m] is the frame in which m moves are complete.
const frames = [{ piles: pilesOf(game), moved: [], move: 0 }];
const ends = [0];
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

const places = placesOf(game);
if (!game.spares.some(Boolean)) places.spares = [];
const tallest = Math.max(1, ...frames.flatMap((frame) => places.columns.map((name) => frame.piles[name].length)));
const table = new Table(byId("table"), places, { tallest });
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

function draw(flying) {
  const frame = frames[shown];
  table.draw(frame.piles, { moving: frame.moved, flying });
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
draw([]);
new ResizeObserver(() => table.layOut()).observe(table.element);
