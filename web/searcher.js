// One search at a time, in a Web Worker. Ending the worker is the one way to stop a search midway.

const LIMITS = { maxMemory: 300e6, timeout: 30 }; // What a phone can spare.

export class Searcher {
  #worker = null;
  #pending = null;

  // Resolves to the result, or to null if the search is cancelled or another takes its place.
  search(method, board, options) {
    this.cancel();
    this.#worker ??= this.#startWorker();
    this.#worker.postMessage({ method, board, options: { ...LIMITS, ...options } });
    return new Promise((resolve, reject) => (this.#pending = { resolve, reject }));
  }

  cancel() {
    if (!this.#pending) return;
    this.#endWorker();
    this.#takePending().resolve(null);
  }

  #startWorker() {
    const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    worker.onmessage = ({ data }) => (data.result ? this.#takePending().resolve(data.result) : this.#fail(data.error));
    worker.onerror = () => this.#fail("the solver could not be started");
    return worker;
  }

  #endWorker() {
    this.#worker.onmessage = this.#worker.onerror = null;
    this.#worker.terminate();
    this.#worker = null;
  }

  #fail(cause) {
    this.#endWorker();
    this.#takePending()?.reject(new Error(cause));
  }

  #takePending() {
    const pending = this.#pending;
    this.#pending = null;
    return pending;
  }
}
