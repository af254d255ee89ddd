// A screen's unsaved work. The server keeps it in the studio's folder. Until the server has it,
// the browser keeps a copy, so that neither a reload nor a stopped server loses it.

import { get, post, Stopped } from "./api.js";

const KEEP_AFTER = 250; // ms
const LARGEST_KEEPALIVE = 20_000; // characters; browsers allow 64 KiB once a page closes

/** A browser's storage may be full or turned off, and then the server's copy must do. */
function inBrowser(use) {
  try {
    return use(localStorage);
  } catch {
    return null;
  }
}

/** Gives `kept`, the state that was last kept or null, and `keep(state)`. */
export async function unsaved(screen) {
  const path = `unsaved/${screen}`;
  const { folder, state: onServer } = await get(path);
  const key = `${path} ${folder}`;
  let waiting = null;
  let timer;
  let sending = Promise.resolve();

  async function send(state, json) {
    try {
      await post(path, state, { keepalive: json.length < LARGEST_KEEPALIVE });
      inBrowser((storage) => storage.getItem(key) === json && storage.removeItem(key));
    } catch (error) {
      if (!(error instanceof Stopped)) throw error;
    }
  }

  function flush() {
    clearTimeout(timer);
    if (!waiting) return;
    const state = { ...waiting, keptAt: Date.now() };
    const json = JSON.stringify(state);
    waiting = null;
    inBrowser((storage) => storage.setItem(key, json));
    const next = () => send(state, json);
    sending = sending.then(next, next);
  }

  function keep(state) {
    if (!waiting) timer = setTimeout(flush, KEEP_AFTER);
    waiting = state;
  }

  addEventListener("beforeunload", flush);
  addEventListener("pagehide", flush);
  const unsent = inBrowser((storage) => JSON.parse(storage.getItem(key)));
  if (!unsent || unsent.keptAt < onServer?.keptAt) return { kept: onServer, keep };
  keep(unsent);
  return { kept: unsent, keep };
}
