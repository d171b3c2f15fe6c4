// The page's handle on a worker. Ending the worker is how any work is stopped, so nothing can hold the page up.
import { byId } from "../../explain/templates/dom.js";

/** How long the user's heuristic may take over one board. */
const PATIENCE_SECONDS = 3;

/** @type {{worker: string, wasm: string}} */
const embedded = JSON.parse(byId("data", HTMLScriptElement).text);
// A page opened from a file cannot start a worker that is a module, and the export is only for the type checker.
const workerAddress = URL.createObjectURL(new Blob([embedded.worker.replace("export {};", "")], { type: "text/javascript" }));

/** @type {(base64: string) => Promise<WebAssembly.Module>} */
async function compileEngine(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let place = 0; place < text.length; place++) bytes[place] = text.charCodeAt(place);
  const unzipped = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compile(await new Response(unzipped).arrayBuffer());
}

const compiled = compileEngine(embedded.wasm);

/** @type {(error: unknown) => string} */
export const reasonOf = (error) => (error instanceof Error ? error.message : String(error));

/** Answers requests one after another, in a worker that it starts when it needs one. */
export class Engine {
  /** @type {Worker | undefined} */
  #worker;
  /** @type {Promise<unknown>} */
  #queue = compiled.catch(() => {});

  /** `remembers` spares a worker that has taken much memory, for one whose answers build on each other. */
  constructor(remembers = false) {
    this.remembers = remembers;
  }

  /**
   * @template {keyof Exchanges} Kind
   * @param {Kind} kind
   * @param {Exchanges[Kind][0]} request
   * @param {AskOptions} options
   * @returns {Promise<Exchanges[Kind][1]>}
   */
  ask(kind, request, options = {}) {
    const reply = this.#queue.then(async () => this.#run({ module: await compiled, request: JSON.stringify({ [kind]: request }), code: options.code }, options));
    this.#queue = reply.catch(() => {});
    return reply.then(JSON.parse);
  }

  /** @type {(job: Job, options: AskOptions) => Promise<string>} */
  #run = (job, { signal, onProgress }) =>
    new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      const worker = (this.#worker ??= new Worker(workerAddress));
      let watchdog = 0;
      /** @type {(isSpent: boolean) => void} */
      const finish = (isSpent) => {
        clearTimeout(watchdog);
        signal?.removeEventListener("abort", stop);
        worker.onmessage = null;
        // The user's code may have changed anything in its worker.
        if (!isSpent && job.code === undefined) return;
        worker.terminate();
        this.#worker = undefined;
      };
      /** @type {(reason: unknown, isSpent?: boolean) => void} */
      const fail = (reason, isSpent = true) => {
        finish(isSpent);
        reject(reason);
      };
      const stop = () => fail(signal?.reason);
      signal?.addEventListener("abort", stop);
      worker.onerror = (event) => {
        event.preventDefault();
        if (worker.onmessage) fail(new Error(event.message ?? "The browser did not start a worker."));
      };
      worker.onmessage = (/** @type {MessageEvent<News>} */ { data: news }) => {
        clearTimeout(watchdog);
        if (job.code !== undefined) {
          const endless = new Error(`The code did not return within ${PATIENCE_SECONDS} seconds, so it was stopped. Does it have an endless loop?`);
          watchdog = setTimeout(() => fail(endless), 1000 * PATIENCE_SECONDS);
        }
        if (news?.kind === "progress") onProgress?.(news.task, news.share);
        if (news?.kind === "error") fail(new Error(news.text), news.isSpent);
        if (news?.kind === "reply") {
          finish(news.isSpent && !this.remembers);
          resolve(news.text);
        }
      };
      worker.postMessage(job);
    });
}

/** For the questions that are answered at once, such as what a board says. */
export const desk = new Engine();
