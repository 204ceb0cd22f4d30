// Runs the searches, off the page's thread.

import { load } from "./freecell.js";

const loading = load();

onmessage = async ({ data: { method, board, options } }) => {
  try {
    postMessage({ result: (await loading)[method](board, options) });
  } catch (error) {
    postMessage({ error: error.message });
  }
};
