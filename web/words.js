// Cards, places and moves in a player's words.

import { RANKS, SYMBOLS } from "./table.js";

const SUIT_NAMES = { C: "clubs", D: "diamonds", H: "hearts", S: "spades" };
const RANK_NAMES = { A: "ace", T: "10", J: "jack", Q: "queen", K: "king" };
const GAME_WORDS = { freecell: "FreeCell", bakers: "Baker's Game", forecell: "ForeCell" };

export const DECK = Object.keys(SYMBOLS).flatMap((suit) => [...RANKS].map((rank) => rank + suit));

export const faces = (cards) => cards.map((card) => card[0].replace("T", "10") + SYMBOLS[card[1]]).join(" ");
export const spoken = (card) => `${RANK_NAMES[card[0]] ?? card[0]} of ${SUIT_NAMES[card[1]]}`;
export const capitalised = (text) => text[0].toUpperCase() + text.slice(1);
export const sentence = (text) => `${capitalised(text)}.`;
export const gameName = (game) => game.split("-").map((word) => GAME_WORDS[word] ?? capitalised(word)).join(" ");

export function placeName(place) {
  if (place in SUIT_NAMES) return `home of ${SUIT_NAMES[place]}`;
  if (/\d/.test(place)) return `column ${place.replace("0", "10")}`;
  return "xyz".includes(place) ? `spare ${place}` : `cell ${place}`;
}

export function stepInWords({ cards, to }, piles) {
  if (to === "h") return `Move ${faces(cards)} home.`;
  const onto = piles[to].slice(-1);
  return `Move ${faces(cards)} ${onto.length ? `onto ${faces(onto)}` : `to ${placeName(to)}`}.`;
}
