// Playing a game: moves by tap or key, undo, the verdict after each move, hints, and a solution to step through.

import { linkTo } from "./link.js";
import { byId, drawTable, newTable, say, setAvailable, showControls } from "./screen.js";
import { Searcher } from "./searcher.js";
import { RANKS, SYMBOLS, pilesOf } from "./table.js";
import { gameName, sentence, stepInWords } from "./words.js";

const TALLEST = 12; // Cards in a column before it is squeezed.
const MOVE_MS = 650;
const VERDICT_WORDS = {
  searching: "Thinking…",
  solved: "Can be won",
  unsolvable: "Cannot be won",
  unknown: "Undecided",
  won: "Won!",
};

const searcher = new Searcher();

export class Game {
  #turns; // Each position so far, as { board, verdict }. The verdict is missing until a search gives one.
  #selected = null; // { place, count, moves }: the cards that the player has picked up, and where they can go.
  #hint = null; // A step.
  #solution = null; // { steps, done }
  #searching = false;
  #timer = null; // While the solution plays itself.
  #message = "";

  actions = {
    undo: () => this.#goBack(this.#turns.length - 2),
    rescue: () => this.#goBack(this.#lastWinnable),
    hint: () => (this.#hint ? this.#play(this.#hint.move) : this.#findHint()),
    solve: () => this.#findSolution(),
    stop: () => this.#stop(),
    back: () => this.#step(-1),
    next: () => this.#step(1),
    run: () => this.#runOrPause(),
    close: () => this.#changed(),
  };

  constructor(freecell, { game, deal, board }) {
    Object.assign(this, { freecell, game, deal });
    this.rules = { game, cells: board.cells.length, columns: board.columns.length };
    this.#turns = [{ board }];
  }

  get board() {
    return this.#turn.board;
  }

  get link() {
    return linkTo({ game: this.game, deal: this.#turns.length === 1 ? this.deal : null, board: this.board });
  }

  show() {
    byId("title").textContent = this.deal ? `Deal ${this.deal}` : "Your position";
    byId("rules").textContent = `${gameName(this.game)}, ${this.rules.cells} ${this.rules.cells === 1 ? "cell" : "cells"}`;
    showControls("play");
    this.table = newTable(this.board, TALLEST);
    this.#changed();
  }

  leave() {
    searcher.cancel();
    this.#pause();
  }

  // `card` is undefined where the place was chosen as a whole.
  tap(place, card) {
    const pile = this.#piles[place];
    const target = place in SYMBOLS ? "h" : place;
    const selected = this.#selected;
    const count = card ? pile.length - pile.indexOf(card) : pile.length;
    let cause = "";
    if (this.#solution) this.#changed();
    if (selected) {
      // A second tap on the same cards makes their likeliest move.
      const again = place === selected.place && (!card || this.#pickUp(place, count).count === selected.count);
      const chosen = again ? selected.moves[0] : selected.moves.find((move) => move.target === target);
      if (chosen) return this.#play(chosen.move);
      if (again) return this.#select(null, "That card has no move.");
      if (place !== selected.place) cause = this.#tryMove(selected.place + target).cause;
    }
    this.#select(pile.length && target !== "h" ? this.#pickUp(place, count) : null, cause);
  }

  // Returns whether the key means something.
  press(key) {
    const keys = this.#solution
      ? { ArrowLeft: this.actions.back, ArrowRight: this.actions.next, p: this.actions.run, Escape: this.actions.close }
      : {
          u: this.actions.undo,
          Backspace: this.actions.undo,
          "?": this.actions.hint,
          s: this.actions.solve,
          h: () => this.tap("H"),
          ArrowUp: () => this.#resize(1),
          ArrowDown: () => this.#resize(-1),
          Escape: () => (this.#searching ? this.#stop() : this.#select(null)),
        };
    if (key in keys) keys[key]();
    else if (key in this.table.slots) this.tap(key);
    else return false;
    return true;
  }

  get #turn() {
    return this.#turns.at(-1);
  }

  get #piles() {
    return pilesOf(this.board);
  }

  get #isWon() {
    return Object.values(this.board.foundations).every((height) => height === RANKS.length);
  }

  get #lastWinnable() {
    return this.#turns.map((turn) => turn.verdict).lastIndexOf("solved");
  }

  // The library knows the rules: { board } after a legal move, and { cause } for an illegal one.
  #tryMove(move) {
    try {
      return { board: this.freecell.play(this.board, move, this.rules) };
    } catch (error) {
      return { cause: sentence(error.message) };
    }
  }

  // Up to `most` cards of a place: as many as some move takes. Its moves come with the likeliest first.
  #pickUp(place, most) {
    const piles = this.#piles;
    const { columns, cells } = this.table.places;
    const isEmpty = (target) => !piles[target].length;
    const moves = [];
    const consider = (target, count) => {
      const move = count > 1 ? `${place}${target}v${count.toString(16)}` : place + target;
      const { board } = this.#tryMove(move);
      if (board) moves.push({ target, move, count: piles[place].length - pilesOf(board)[place].length });
      return Boolean(board);
    };
    for (const target of ["h", ...columns.filter((column) => !isEmpty(column))]) consider(target, 1);
    for (const target of columns.filter(isEmpty)) {
      let count = Math.min(most, RANKS.length);
      while (count && !consider(target, count)) count--;
    }
    for (const target of cells) consider(target, 1);
    const count = Math.max(1, ...moves.map((move) => move.count).filter((taken) => taken <= most));
    const takesAll = (move) => move.count === count;
    return { place, count, moves: [...moves.filter(takesAll), ...moves.filter((move) => !takesAll(move))] };
  }

  #resize(change) {
    if (!this.#selected) return;
    const { place, count } = this.#selected;
    this.#select(this.#pickUp(place, change > 0 ? this.#piles[place].length : Math.max(count - 1, 1)));
  }

  #select(selected, message = "") {
    this.#selected = selected;
    this.#hint = null;
    this.#message = message;
    this.#draw();
  }

  #play(move) {
    const { board } = this.#tryMove(move);
    this.#turns.push({ board: byId("autoplay").checked ? this.freecell.autoplay(board, this.rules) : board });
    this.#changed();
  }

  #goBack(index) {
    if (index < 0) return;
    this.#turns.length = index + 1;
    this.#changed();
  }

  // Drops all advice about the position before, and asks about this one.
  #changed() {
    this.leave();
    this.#searching = false;
    this.#solution = null;
    this.#select(null);
    if (!this.#turn.verdict && !this.#isWon) this.#search("solve", {});
  }

  // Resolves to the result if it is a win for the position that is still on the table; otherwise to null.
  async #search(method, options) {
    const searching = searcher.search(method, this.board, { ...this.rules, ...options });
    this.#searching = true;
    this.#select(null);
    let result;
    try {
      result = await searching;
    } catch (error) {
      result = { verdict: "unknown" };
      this.#message = sentence(error.message);
    }
    if (!result) return null;
    this.#searching = false;
    if (result.verdict !== "unknown") this.#turn.verdict = result.verdict;
    else this.#message ||= "The search reached its limit before it could tell.";
    this.#draw();
    return result.verdict === "solved" ? result : null;
  }

  #stop() {
    searcher.cancel();
    this.#searching = false;
    this.#select(null, "The search was stopped.");
  }

  get #canAdvise() {
    return !this.#isWon && this.#turn.verdict !== "unsolvable";
  }

  async #findHint() {
    const result = this.#canAdvise && (await this.#search("hint", { effort: 1 }));
    if (!result) return;
    this.#selected = null;
    this.#hint = result.step;
    this.#draw();
  }

  async #findSolution() {
    const result = this.#canAdvise && (await this.#search("solve", { short: true, cards: true }));
    if (!result) return;
    this.#solution = { steps: result.steps, done: 0 };
    this.#select(null);
    byId("next").focus({ preventScroll: true });
  }

  #step(direction) {
    const solution = this.#solution;
    this.#pause();
    if (direction > 0 && solution.done < solution.steps.length) {
      this.#turns.push({ board: this.#tryMove(solution.steps[solution.done++].move).board, verdict: "solved" });
    } else if (direction < 0 && solution.done > 0) {
      solution.done--;
      this.#turns.pop();
    }
    this.#draw();
  }

  #runOrPause() {
    const run = () => {
      this.#step(1);
      if (!this.#isWon) this.#timer = setTimeout(run, MOVE_MS);
      this.#draw();
    };
    if (!this.#timer) return run();
    this.#pause();
    this.#draw();
  }

  #pause() {
    clearTimeout(this.#timer);
    this.#timer = null;
  }

  // The cards that are about to move, and the cards or empty places that they may go to.
  #marks(piles, step) {
    const landing = (target, card) => {
      const place = target === "h" ? card[1] : target;
      return piles[place].at(-1) ?? place;
    };
    if (step) return { moving: step.cards, target: [landing(step.to, step.cards[0])] };
    if (!this.#selected) return {};
    const { place, count, moves } = this.#selected;
    return { moving: piles[place].slice(-count), target: moves.map((move) => landing(move.target, piles[place].at(-1))) };
  }

  #words(piles, step) {
    if (this.#isWon) return "All the cards are home. Well played!";
    if (step) return stepInWords(step, piles);
    if (this.#message) return this.#message;
    if (this.#selected) return "Tap a place, or the same card again.";
    if (this.#turn.verdict === "unsolvable") return "No sequence of moves wins from here.";
    return "Tap a card, and then where it should go.";
  }

  #draw() {
    const piles = this.#piles;
    const solution = this.#solution;
    const step = solution ? solution.steps[solution.done] : this.#hint;
    const hasMoved = (card, place) => this.table.cards.get(card)?.dataset.place !== place;
    const grown = Object.keys(piles).filter((place) => piles[place].some((card) => hasMoved(card, place)));
    const flying = grown.flatMap((place) => piles[place]);
    showControls(solution ? "solution" : "play");
    drawTable(piles, { ...this.#marks(piles, step), flying });
    say(this.#words(piles, step));

    let verdict = this.#searching ? "searching" : (this.#turn.verdict ?? "unknown");
    if (this.#isWon) verdict = "won";
    byId("verdict").dataset.verdict = verdict;
    byId("verdict").textContent = VERDICT_WORDS[verdict];
    byId("stop").hidden = !this.#searching;
    byId("rescue").hidden = verdict !== "unsolvable" || this.#lastWinnable < 0;
    byId("hint").textContent = this.#hint ? "Do it" : "Hint";
    setAvailable(byId("undo"), this.#turns.length > 1);
    setAvailable(byId("hint"), this.#canAdvise);
    setAvailable(byId("solve"), this.#canAdvise);
    if (solution) {
      byId("counter").textContent = `${solution.done} of ${solution.steps.length}`;
      byId("run").textContent = this.#timer ? "Pause" : "Play";
      setAvailable(byId("back"), solution.done > 0);
      setAvailable(byId("next"), !this.#isWon);
      setAvailable(byId("run"), !this.#isWon);
    }
    if (location.hash !== this.link) history.replaceState(null, "", this.link);
  }
}
