// Solves deals 1 to N with freecell.js. Prints the signature, and the CPU seconds. embedding.py runs it.

import { load } from "../build/web/freecell.js";

const freecell = await load();

function solveDeals(count) {
  let states = 0;
  for (let number = 1; number <= count; number++) states += freecell.solve(number).states;
  return states;
}

// Node compiles the hot code again, on other threads, while the first deals run.
solveDeals(32000);
await new Promise((resolve) => setTimeout(resolve, 1000));
const start = process.cpuUsage();
const states = solveDeals(Number(process.argv[2] ?? 32000));
const { user, system } = process.cpuUsage(start);
console.log(states, (user + system) / 1e6);
