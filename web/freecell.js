// libfreecell for JavaScript, in a browser or under Node. freecell.d.ts describes what it offers.

const RANKS = "A23456789TJQK";
const SUITS = "CDHS";
const MOST_MEMORY = 2 ** 30; // WebAssembly addresses 4 GB, and a table that grows is held twice.
const WASI_ENOSYS = 52;
const RULES = ["game", "cells", "columns", "ranks"];
const SEARCH = [...RULES, "short", "optimal", "effort", "maxStates", "maxMemory", "timeout", "cards"];

// From freecell.h.
const VERDICTS = { 1: "solved", 0: "unsolvable", [-1]: "unknown" };
const GOALS = { any: 0, short: 1, optimal: 2, shortest: 3 };
const POSITION_SIZE = 512;
const BOARD_SIZE = 320;
const STEP = { move: 0, cards: 5, source: 44, target: 45 };

const encoder = new TextEncoder();
const decoder = new TextDecoder();

export async function load(wasm) {
  const clock_time_get = (clock, precision, out) => {
    const nanoseconds = BigInt(Math.round(performance.now() * 1e6));
    new DataView(instance.exports.memory.buffer).setBigUint64(out, nanoseconds, true);
    return 0;
  };
  // libc's snprintf names these three, and never calls them.
  const refuse = () => WASI_ENOSYS;
  const system = { clock_time_get, fd_close: refuse, fd_seek: refuse, fd_write: refuse };
  const bytes = wasm ?? (await readFile(new URL("freecell.wasm", import.meta.url)));
  const { instance } = await WebAssembly.instantiate(bytes, { wasi_snapshot_preview1: system });
  instance.exports._initialize();
  const library = new Library(instance.exports);
  return {
    games: library.games(),
    solve: (start, options = {}) => library.solve(start, options),
    hint: (start, options = {}) => library.hint(start, options),
    board: (start, rules = {}) => library.board(start, rules),
    play: (start, move, rules = {}) => library.play(start, move, rules),
    autoplay: (start, rules = {}) => library.autoplay(start, rules),
  };
}

async function readFile(url) {
  if (url.protocol === "file:") return (await import("node:fs/promises")).readFile(url);
  const response = await fetch(url);
  if (!response.ok) throw new Error(`could not load ${url}: ${response.status}`);
  return response.arrayBuffer();
}

export function boardText(board) {
  const { columns, cells, foundations, spares = [] } = board ?? {};
  if (![columns, cells, spares].every(Array.isArray) || !columns.every(Array.isArray) || !foundations) {
    throw new TypeError("expected a deal number, a board's text, or a board with columns, cells and foundations");
  }
  const word = (card) => {
    if (typeof card !== "string" || !/^\w\w$/.test(card)) throw new Error("cards look like 7H, TD or AS");
    return card;
  };
  const held = (card) => (card === null ? "-" : word(card));
  const height = (suit) => `0${RANKS}`[wholeNumber(`foundation ${suit}`, foundations[suit], 0, RANKS.length)];
  const lines = [
    ["Foundations:", ...[..."HCDS"].map((suit) => `${suit}-${height(suit)}`)],
    ["Freecells:", ...cells.map(held)],
    ...(spares.length ? [["Spares:", ...spares.map(held)]] : []),
    ...columns.map((column) => [":", ...column.map(word)]),
  ];
  return lines.map((line) => line.join(" ")).join("\n");
}

// The inverse, for text that the library wrote.
function boardOf(text) {
  const lines = text.split("\n").map((line) => line.split(" "));
  const rows = (label) => lines.filter((line) => line[0] === label).map((line) => line.slice(1));
  const held = (label) => rows(label).flat().map((card) => (card === "-" ? null : card));
  const height = (suit) => RANKS.indexOf(rows("Foundations:")[0].find((word) => word[0] === suit)[2]) + 1;
  return {
    columns: rows(":"),
    cells: held("Freecells:"),
    foundations: Object.fromEntries([...SUITS].map((suit) => [suit, height(suit)])),
    spares: held("Spares:"),
  };
}

// WebAssembly would quietly turn any other value into some integer.
function wholeNumber(name, value, least, most) {
  if (!Number.isInteger(value) || value < least || value > most) {
    throw new RangeError(`${name} must be a whole number from ${least} to ${most}`);
  }
  return value;
}

function checkNames(options, known) {
  if (typeof options !== "object" || options === null) throw new TypeError("the options must be an object");
  for (const name in options) {
    if (!known.includes(name)) throw new TypeError(`there is no option ${name}; they are ${known.join(", ")}`);
  }
}

const isDeal = (start) => typeof start === "number" || typeof start === "bigint";
const dealNumber = (start) => BigInt(wholeNumber("a deal", Number(start), 1, 2 ** 33 - 1));

// One solver, which is made again when the rules change, and one position.
class Library {
  #solver = 0;
  #rules = {};
  #bytes = new Uint8Array();

  constructor(exports) {
    this.c = exports;
    this.position = this.#allocate(POSITION_SIZE);
    this.output = this.#allocate(BOARD_SIZE);
  }

  games() {
    const names = [];
    while (this.c.freecell_game(names.length)) names.push(this.#read(this.c.freecell_game(names.length)));
    return names;
  }

  solve(start, options) {
    this.#configure(start, options);
    if (isDeal(start)) return this.#result(this.c.freecell_solve_deal(this.#solver, dealNumber(start)), options);
    this.#setPosition(start);
    return this.#result(this.c.freecell_solve_position(this.#solver, this.position), options);
  }

  hint(start, options) {
    this.#configure(start, options);
    this.#setPosition(start);
    const { verdict, length, limit } = this.#result(this.c.freecell_hint(this.#solver, this.position), {});
    return { verdict, step: length ? this.#step(0) : null, limit };
  }

  board(start, rules) {
    this.#setUp(start, rules);
    return this.#getBoard();
  }

  play(start, move, rules) {
    this.#setUp(start, rules);
    this.#check(this.#withText("a move", move, (text) => this.c.freecell_play_move(this.#solver, this.position, text)));
    return this.#getBoard();
  }

  autoplay(start, rules) {
    this.#setUp(start, rules);
    let action;
    while ((action = this.c.freecell_safe_action(this.position)) >= 0) this.c.freecell_play(this.position, action);
    return this.#getBoard();
  }

  #setUp(start, rules) {
    checkNames(rules, RULES);
    this.#setRules(start, rules);
    this.#setPosition(start);
  }

  // A board must have the rules' counts of cells and columns: one of another shape may be of another game.
  #setRules(start, options) {
    const { game = start?.game ?? "freecell", cells, columns } = options;
    if (start?.game && start.game !== game) throw new Error("the board names another game than the rules do");
    const ranks = wholeNumber("ranks", options.ranks ?? start?.ranks ?? RANKS.length, 1, RANKS.length);
    const last = this.#rules;
    if (game !== last.game || cells !== last.cells || columns !== last.columns) {
      const cellCount = cells === undefined ? -1 : wholeNumber("cells", cells, 0, 8);
      const columnCount = columns === undefined ? -1 : wholeNumber("columns", columns, 4, 10);
      const solver = this.#withText("a game", game, (name) => this.c.freecell_new(name, cellCount, columnCount));
      if (!solver && this.games().includes(game)) throw new Error("there is no memory for a solver");
      if (!solver) throw new Error(`there is no game of that name; the games are ${this.games().join(", ")}`);
      this.c.freecell_free(this.#solver);
      this.#solver = solver;
      this.#rules = { game, cells, columns };
    }
    this.c.freecell_set_ranks(this.#solver, ranks);
  }

  #configure(start, options) {
    checkNames(options, SEARCH);
    this.#setRules(start, options);
    const { optimal, effort, maxStates, maxMemory = MOST_MEMORY, timeout = Infinity } = options;
    const short = options.short || (effort !== undefined && !optimal);
    if (typeof timeout !== "number" || !(timeout > 0)) throw new RangeError("timeout must be a positive number");
    let goal = short ? GOALS.short : GOALS.any;
    if (optimal) goal = short ? GOALS.shortest : GOALS.optimal;
    this.c.freecell_set_goal(this.#solver, goal, effort === undefined ? 0 : wholeNumber("effort", effort, 1, 7));
    const states = maxStates === undefined ? 0 : wholeNumber("maxStates", maxStates, 1, Number.MAX_SAFE_INTEGER);
    const bytes = wholeNumber("maxMemory", maxMemory, 1, MOST_MEMORY);
    this.c.freecell_set_limits(this.#solver, BigInt(states), BigInt(bytes), timeout);
  }

  #setPosition(start) {
    if (isDeal(start)) {
      this.#check(this.c.freecell_deal(this.#solver, dealNumber(start), this.position));
      return;
    }
    const board = typeof start === "string" ? start : boardText(start);
    this.#check(this.#withText("a board", board, (text) => this.c.freecell_read_board(this.#solver, text, this.position)));
  }

  #getBoard() {
    this.c.freecell_write_board(this.position, this.output);
    return boardOf(this.#read(this.output));
  }

  #result(code, { cards, optimal }) {
    const { c } = this;
    const solver = this.#solver;
    const verdict = VERDICTS[this.#check(code)];
    const solved = verdict === "solved";
    const limit = c.freecell_limit(solver);
    const result = {
      verdict,
      length: solved ? c.freecell_length(solver) : null,
      card_moves: solved ? c.freecell_card_moves(solver) : null,
      states: Number(c.freecell_states(solver)),
      limit: limit ? this.#read(limit) : null,
      moves: solved ? this.#read(c.freecell_solution(solver)) : null,
    };
    if (optimal) result.optimal = c.freecell_is_optimal(solver) === 1;
    if (cards) result.steps = solved ? Array.from({ length: result.length }, (_, i) => this.#step(i)) : null;
    return result;
  }

  #step(index) {
    this.#check(this.c.freecell_get_step(this.#solver, index, this.output));
    const place = (field) => String.fromCharCode(this.#memory[this.output + field]);
    return {
      move: this.#read(this.output + STEP.move),
      cards: this.#read(this.output + STEP.cards).split(" "),
      from: place(STEP.source),
      to: place(STEP.target),
    };
  }

  #check(code) {
    if (code < -1) throw new Error(this.#read(this.c.freecell_error(this.#solver)));
    return code;
  }

  // Growing the memory empties every view of it.
  get #memory() {
    if (!this.#bytes.length) this.#bytes = new Uint8Array(this.c.memory.buffer);
    return this.#bytes;
  }

  #allocate(size) {
    const address = this.c.malloc(size);
    if (!address) throw new Error("there is no memory left");
    return address;
  }

  #read(address) {
    return decoder.decode(this.#memory.subarray(address, this.#memory.indexOf(0, address)));
  }

  #withText(what, text, use) {
    if (typeof text !== "string" || text.includes("\0")) throw new TypeError(`${what} must be plain text`);
    const bytes = encoder.encode(`${text}\0`);
    const address = this.#allocate(bytes.length);
    this.#memory.set(bytes, address);
    const result = use(address);
    this.c.free(address);
    return result;
  }
}
