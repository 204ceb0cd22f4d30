// Entering a position, by tapping cards from a deck into places. Each card can be used once, and the game
// starts only when none is missing.

import { byId, drawTable, newTable, say, setAvailable, showControls } from "./screen.js";
import { RANKS, SYMBOLS, add, addFace, pilesOf } from "./table.js";
import { DECK, faces, gameName, placeName, spoken } from "./words.js";

const TALLEST = 8;
const MOST_NAMED = 6; // Missing cards that the message lists.

const deck = new Map();
for (const card of DECK) {
  deck.set(card, add(byId("deck"), "button"));
  addFace(deck.get(card), card);
  deck.get(card).ariaLabel = spoken(card);
}

export class Entry {
  #piles;
  #place = "1"; // Where the next card goes.
  #gap = null; // The depth in that column of a card that was taken out; the next card fills it.
  #rank = ""; // Typed, and waiting for its suit.

  actions = {
    remove: () => this.#takeBack(this.#piles[this.#place].length - 1),
    advance: () => this.#advance(1),
    rest: () => this.#sendRestHome(),
    start: () => this.finish({ game: this.game, board: this.#board }),
  };

  // `finish` takes the position, once it is whole.
  constructor({ game, board }, finish) {
    Object.assign(this, { game, board, finish });
    this.#piles = pilesOf(board);
  }

  show() {
    byId("title").textContent = "Enter a position";
    byId("rules").textContent = gameName(this.game);
    showControls("entry");
    byId("stop").hidden = byId("rescue").hidden = true;
    this.table = newTable(this.board, TALLEST);
    this.#draw();
  }

  leave() {}

  // A tap chooses a place. One on a card of the chosen place takes that card back.
  tap(place, card) {
    if (card && place === this.#place) return this.#takeBack(this.#piles[place].indexOf(card));
    this.#choose(place);
  }

  pick(card) {
    const place = this.#place;
    const pile = this.#piles[place];
    if (!this.#missing.includes(card)) return this.#draw(`${faces([card])} is on the table already.`);
    if (place in SYMBOLS) return this.#sendHome(card);
    if (this.table.places.columns.includes(place)) {
      pile.splice(this.#gap ?? pile.length, 0, card);
      return this.#choose(place);
    }
    this.#piles[place] = [card];
    this.#advance(1);
  }

  // Returns whether the key means something. A card is typed as its rank and then its suit.
  press(key) {
    const letter = key.length === 1 && key.toUpperCase().replace(/[01]/, "T");
    const rank = this.#rank;
    this.#rank = "";
    if (letter && RANKS.includes(letter)) this.#rank = letter;
    else if (rank && letter in SYMBOLS) this.pick(rank + letter);
    else if (key === "ArrowRight" || key === "Enter") this.#advance(1);
    else if (key === "ArrowLeft") this.#advance(-1);
    else if (key === "Backspace") this.actions.remove();
    else return false;
    return true;
  }

  get #missing() {
    const used = Object.values(this.#piles).flat();
    return DECK.filter((card) => !used.includes(card));
  }

  get #board() {
    const { columns, cells, spares } = this.table.places;
    const held = (place) => this.#piles[place][0] ?? null;
    return {
      columns: columns.map((place) => this.#piles[place]),
      cells: cells.map(held),
      foundations: Object.fromEntries(Object.keys(SYMBOLS).map((suit) => [suit, this.#piles[suit].length])),
      spares: spares.map(held),
    };
  }

  #choose(place) {
    this.#place = place;
    this.#gap = null;
    this.#draw();
  }

  #advance(direction) {
    const { columns, cells, spares } = this.table.places;
    const order = [...columns, ...cells, ...spares, ...Object.keys(SYMBOLS)];
    this.#choose(order.at((order.indexOf(this.#place) + direction) % order.length));
  }

  #takeBack(depth) {
    const pile = this.#piles[this.#place];
    if (depth < 0) return;
    pile.splice(depth, this.#place in SYMBOLS ? pile.length : 1);
    this.#gap = depth < pile.length ? depth : null;
    this.#draw();
  }

  // The lower cards of its suit that lie elsewhere than home, and so keep a card from it.
  #blockers(card) {
    const lower = [...RANKS.slice(0, RANKS.indexOf(card[0]))].map((rank) => rank + card[1]);
    return lower.filter((each) => !this.#missing.includes(each) && !this.#piles[card[1]].includes(each));
  }

  // A card goes home with all the lower ones of its suit.
  #sendHome(card) {
    const blockers = this.#blockers(card);
    if (blockers.length) return this.#draw(`${faces([card])} cannot be home while ${faces([blockers[0]])} is in play.`);
    this.#piles[card[1]] = [...RANKS.slice(0, RANKS.indexOf(card[0]) + 1)].map((rank) => rank + card[1]);
    this.#choose(card[1]);
  }

  get #restCanBeHome() {
    const missing = this.#missing;
    return missing.length > 0 && missing.length < DECK.length && missing.every((card) => !this.#blockers(card).length);
  }

  #sendRestHome() {
    if (!this.#restCanBeHome) return;
    for (const card of this.#missing) this.#piles[card[1]].push(card);
    this.#draw();
  }

  #words(missing) {
    const place = this.#place;
    if (!missing.length) return "Check the table, and start.";
    if (this.#gap !== null) return "Tap the card that belongs in its place.";
    if (missing.length <= MOST_NAMED) return `Still missing: ${faces(missing)}.`;
    if (place in SYMBOLS) return "Tap each suit's highest card at home.";
    if (!this.table.places.columns.includes(place)) return `Tap the card in ${placeName(place)}, if it has one.`;
    return `Tap ${placeName(place)}'s cards, top to bottom.`;
  }

  #draw(message) {
    const missing = this.#missing;
    drawTable(this.#piles, { chosen: [this.#place] });
    for (const [card, button] of deck) setAvailable(button, missing.includes(card));
    say(message ?? this.#words(missing));
    byId("verdict").dataset.verdict = missing.length ? "unknown" : "solved";
    byId("verdict").textContent = missing.length ? `${missing.length} missing` : "Complete";
    setAvailable(byId("remove"), this.#piles[this.#place].length > 0);
    setAvailable(byId("rest"), this.#restCanBeHome);
    setAvailable(byId("start"), !missing.length);
  }
}
