/** A rank of `A23456789TJQK` and a suit of `CDHS`, such as "7H". */
export type Card = string;

/** A position, as `freecell show --json` prints it. */
export interface Board {
  /** Each with its exposed card last. */
  columns: Card[][];
  cells: (Card | null)[];
  /** How many cards of each suit are home. */
  foundations: { C: number; D: number; H: number; S: number };
  spares: (Card | null)[];
  /** These two may be given here in place of the rules. A board that this module returns has neither. */
  game?: string;
  ranks?: number;
}

/** A deal number, a board, or a board's text as `freecell show` prints it to a pipe. */
export type Start = number | bigint | Board | string;

export interface Rules {
  /** One of `games`; "freecell" by default. */
  game?: string;
  /** From 0 to 8. The default is the game's count. A board with another count is refused. */
  cells?: number;
  /** From 4 to 10, likewise. */
  columns?: number;
  /** Play with ace to this rank only. */
  ranks?: number;
}

export interface Options extends Rules {
  /** Look for a solution of few moves. */
  short?: boolean;
  /** From 1 to 7: each step takes about four times as long, for shorter solutions. Alone, it implies `short`. */
  effort?: number;
  /** The fewest moves, with proof: of single cards, or with `short`, of whole runs. */
  optimal?: boolean;
  /** The most positions to store; 100 million by default. */
  maxStates?: number;
  /** In bytes; at most 2 ** 30, which is the default. */
  maxMemory?: number;
  /** In seconds. */
  timeout?: number;
  /** Add `steps` to the result. */
  cards?: boolean;
}

/** "unsolvable" means that a complete search ended, and "unknown" that one reached a limit. */
export type Verdict = "solved" | "unsolvable" | "unknown";
export type Limit = "states" | "memory" | "time";

/** One move. A place is its character in the notation. */
export interface Step {
  move: string;
  cards: Card[];
  from: string;
  to: string;
}

/** The fields are those of `freecell solve --json`. */
export interface Result {
  verdict: Verdict;
  /** In standard notation, such as "2h 8a 56v2". */
  moves: string | null;
  length: number | null;
  card_moves: number | null;
  states: number;
  limit: Limit | null;
  optimal?: boolean;
  steps?: Step[] | null;
}

export interface Hint {
  verdict: Verdict;
  /** Null if the game is won already, or no win was found. */
  step: Step | null;
  limit: Limit | null;
}

/** Bad input throws an `Error`. A search blocks its thread, so a page should run it in a Web Worker. */
export interface Freecell {
  games: string[];
  solve(start: Start, options?: Options): Result;
  /** The next move. A player who keeps taking hints wins, and never goes round in a circle. */
  hint(start: Start, options?: Options): Hint;
  /** Deal a number, or check a board. */
  board(start: Start, rules?: Rules): Board;
  /** The board after a move in standard notation. An illegal one throws, with the cause. */
  play(start: Start, move: string, rules?: Rules): Board;
  /** The board after all the moves home that cannot lose the game. */
  autoplay(start: Start, rules?: Rules): Board;
}

/** `wasm` is the bytes of freecell.wasm. By default they are read from beside this module. */
export function load(wasm?: BufferSource): Promise<Freecell>;

/** A board as `freecell show` prints it to a pipe. */
export function boardText(board: Board): string;
