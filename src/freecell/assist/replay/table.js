// Draws a card table, for the replay page and for the site in web/. It knows no rules.
//
// A place is its character in the notation, and a foundation is its suit's letter. `piles` holds the cards of
// each place, with the exposed one last.

// The selector asks for the plain symbol, where a phone would draw an emoji.
export const SYMBOLS = { C: "♣\ufe0e", D: "♦\ufe0e", H: "♥\ufe0e", S: "♠\ufe0e" };
export const RANKS = "A23456789TJQK";
// In card widths, but for the strip of names, which is in pixels.
const PITCH = 1.1, CARD_HEIGHT = 1.4, LEAST_FAN = 0.41, MOST_FAN = 0.55, NAME_PX = 18;
const WIDEST_CARD_PX = 110;

export function add(parent, tag, className = "", text = "") {
  return parent.appendChild(Object.assign(document.createElement(tag), { className, textContent: text }));
}

// The places of a board as `show --json` prints it.
export function placesOf(board) {
  return {
    columns: [..."1234567890"].slice(0, board.columns.length),
    cells: [..."abcdefgi"].slice(0, board.cells.length),
    spares: [..."xyz"].slice(0, board.spares.length),
  };
}

export function pilesOf(board) {
  const { columns, cells, spares } = placesOf(board);
  const piles = {};
  columns.forEach((place, i) => (piles[place] = [...board.columns[i]]));
  cells.forEach((place, i) => (piles[place] = [board.cells[i]].filter(Boolean)));
  spares.forEach((place, i) => (piles[place] = [board.spares[i]].filter(Boolean)));
  for (const suit in SYMBOLS) piles[suit] = [...RANKS.slice(0, board.foundations[suit])].map((rank) => rank + suit);
  return piles;
}

export function addFace(element, card) {
  element.classList.toggle("red", "DH".includes(card[1]));
  element.dataset.card = card;
  const corner = add(element, "b");
  add(corner, "span", "", card[0].replace("T", "10"));
  add(corner, "span", "", SYMBOLS[card[1]]);
}

export class Table {
  slots = {};
  cards = new Map();
  #names = {};
  #piles = {};
  #marks = {};
  #spots = {};
  #cardWidth = 0;
  #fanRoom = 0; // The height left for a column, less its exposed card.

  // Cards are as large as leaves room for a column of `tallest`. A taller one is squeezed.
  constructor(element, places, { tallest, slotTag = "div" }) {
    Object.assign(this, { element, places, tallest });
    element.replaceChildren();
    for (const place of [...places.cells, ...places.spares, ...Object.keys(SYMBOLS), ...places.columns]) {
      this.slots[place] = add(element, slotTag, places.columns.includes(place) ? "slot column" : "slot");
      this.slots[place].dataset.place = place;
      add(this.slots[place], "span", "", SYMBOLS[place] ?? "");
      this.#names[place] = add(element, "div", "name", place in SYMBOLS ? "" : place.replace("0", "10"));
    }
    this.layOut();
  }

  // `marks` gives, for each class of CSS, the cards and places that have it. `flying` cards pass over the rest.
  draw(piles, marks = {}) {
    this.#piles = piles;
    this.#marks = marks;
    const onTable = new Set(Object.values(piles).flat());
    for (const [card, element] of this.cards) {
      if (onTable.has(card)) continue;
      element.remove();
      this.cards.delete(card);
    }
    const classesOf = (name) => Object.keys(marks).filter((mark) => marks[mark].includes(name)).join(" ");
    for (const [place, slot] of Object.entries(this.slots)) {
      const [x, y] = this.#spots[place];
      const fan = this.#fanOf(place);
      slot.dataset.marks = classesOf(place);
      piles[place]?.forEach((card, depth) => {
        const element = this.cards.get(card) ?? this.#addCard(card);
        element.style.transform = `translate(${x}px, ${y + depth * fan}px)`;
        element.style.zIndex = depth + (marks.flying?.includes(card) ? 100 : 1);
        element.dataset.marks = classesOf(card);
        element.dataset.place = place;
      });
    }
  }

  // Call it whenever the element's size changes.
  layOut() {
    const { element, places } = this;
    const groups = [places.cells, places.spares, Object.keys(SYMBOLS)].filter((group) => group.length);
    // On a narrow screen, many cells leave larger cards if they have a row to themselves.
    const oneRow = this.#fit([groups]);
    const twoRows = this.#fit([groups.slice(-1), groups.slice(0, -1)]);
    const { rows, across, height, card } = twoRows.card > 1.2 * oneRow.card ? twoRows : oneRow;
    const step = Math.min(element.clientWidth / across, card * 1.25);
    const left = (element.clientWidth - across * step + step - card) / 2;
    [...rows, [places.columns]].forEach((row, i) => {
      const room = across - row.flat().length;
      const y = NAME_PX + i * (NAME_PX + CARD_HEIGHT * card);
      let x = row.length > 1 ? 0 : room / 2;
      for (const group of row) {
        for (const place of group) this.#spots[place] = [left + step * x++, y];
        x += room / (row.length - 1);
      }
    });
    this.#cardWidth = card;
    this.#fanRoom = height - (rows.length + 1) * CARD_HEIGHT * card;
    element.style.setProperty("--card", `${card}px`);
    element.style.setProperty("--fan-room", `${this.#fanRoom}px`);
    for (const [place, [x, y]] of Object.entries(this.#spots)) {
      this.slots[place].style.transform = `translate(${x}px, ${y}px)`;
      this.#names[place].style.transform = `translate(${x}px, ${y - NAME_PX}px)`;
    }
    element.classList.add("still");
    this.draw(this.#piles, this.#marks);
    element.getBoundingClientRect(); // Settles the cards before their transitions return.
    element.classList.remove("still");
  }

  // The largest cards for which these rows of places, and the tallest column, all fit.
  #fit(rows) {
    const widths = rows.map((groups) => groups.flat().length + 0.2 * (groups.length - 1));
    const across = Math.max(this.places.columns.length, ...widths);
    const height = this.element.clientHeight - (rows.length + 1) * NAME_PX - 8;
    const down = (rows.length + 1) * CARD_HEIGHT + (this.tallest - 1) * LEAST_FAN;
    const card = Math.min(this.element.clientWidth / across / PITCH, height / down, WIDEST_CARD_PX);
    return { rows, across, height, card };
  }

  #fanOf(place) {
    if (!this.places.columns.includes(place)) return 0;
    const cards = Math.max(this.tallest, this.#piles[place]?.length ?? 0, 2);
    return Math.min(MOST_FAN * this.#cardWidth, this.#fanRoom / (cards - 1));
  }

  #addCard(card) {
    const element = add(this.element, "div", "card");
    element.setAttribute("aria-hidden", true);
    addFace(element, card);
    add(element, "i", "", SYMBOLS[card[1]]);
    this.cards.set(card, element);
    return element;
  }
}
