// The parts of the page that playing and entering share.

import { Table, placesOf } from "./table.js";
import { capitalised, placeName, spoken } from "./words.js";

export const byId = (id) => document.getElementById(id);

let table;
new ResizeObserver(() => table?.layOut()).observe(byId("table"));

export function newTable(board, tallest) {
  table = new Table(byId("table"), placesOf(board), { tallest, slotTag: "button" });
  return table;
}

export function drawTable(piles, marks) {
  table.draw(piles, marks);
  for (const [place, slot] of Object.entries(table.slots)) {
    const shown = table.places.columns.includes(place) ? piles[place] : piles[place].slice(-1);
    slot.ariaLabel = `${capitalised(placeName(place))}: ${shown.map(spoken).join(", ") || "empty"}`;
  }
}

// "play", "solution" or "entry". Each has its own controls.
export function showControls(mode) {
  for (const element of document.querySelectorAll("[data-modes]")) {
    element.hidden = !element.dataset.modes.split(" ").includes(mode);
  }
  document.body.dataset.mode = mode;
}

// Such a button keeps the keyboard's focus, which a disabled one would lose.
export function setAvailable(button, available) {
  button.ariaDisabled = !available;
}

export function say(text) {
  byId("words").textContent = text;
}
