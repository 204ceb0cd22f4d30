// A position as the part of a link after `#`. Anyone can write a link, so the library checks all that it holds.
//
//     deal=617&cells=4&columns=8&game=freecell
//     board=Foundations:+H-0+C-0+D-0+S-0/Freecells:+-+-+-+-/:+7D+TD…&cells=4&columns=8&game=freecell

import { boardText } from "./freecell.js";

const LONGEST = 1000;
const KEYS = ["deal", "board", "cells", "columns", "game"];

export function linkTo({ game, deal, board }) {
  const start = deal ? `deal=${deal}` : `board=${boardText(board).replaceAll(" ", "+").replaceAll("\n", "/")}`;
  return `#${start}&cells=${board.cells.length}&columns=${board.columns.length}&game=${game}`;
}

// Throws an Error that names the cause.
export function readLink(freecell, hash) {
  if (hash.length > LONGEST) throw new Error("it is too long");
  const fields = new URLSearchParams(hash.slice(1));
  for (const key of fields.keys()) {
    if (!KEYS.includes(key) || fields.getAll(key).length > 1) throw new Error("it has a part that does not belong");
  }
  if (fields.has("deal") === fields.has("board")) throw new Error("it must hold either a deal or a board");
  if (fields.has("board") && !fields.has("game")) throw new Error("its end is missing");
  const number = (key) => {
    if (!fields.has(key)) return undefined;
    if (!/^\d+$/.test(fields.get(key))) throw new Error(`${key} must be a whole number`);
    return Number(fields.get(key));
  };
  const game = fields.get("game") ?? "freecell";
  const deal = number("deal");
  const start = deal ?? fields.get("board").replaceAll("/", "\n");
  return { game, deal, board: freecell.board(start, { game, cells: number("cells"), columns: number("columns") }) };
}
