// Talking to the server. Addresses are relative, which is how they carry the token.

/** What the server said no to. One that nobody catches is shown as a toast. */
export class Refusal extends Error {
  name = "Refusal";

  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

const LARGEST_UPLOAD = 50_000_000;
const KEEP_AFTER = 250; // ms
const LARGEST_PARTING_BODY = 20_000; // characters; browsers allow 64 KiB once a page closes

async function send(path, options) {
  const offline = document.getElementById("offline");
  let response;
  try {
    response = await fetch(path, options);
  } catch (error) {
    if (error.name === "AbortError") throw error;
    offline.hidden = false;
    throw new Refusal("The studio isn't running.", 0);
  }
  offline.hidden = true;
  if (response.ok) return response.json();
  const answer = await response.json().catch(() => ({}));
  throw new Refusal(answer.error ?? response.statusText, response.status);
}

export function get(path, query = {}, options = {}) {
  const search = new URLSearchParams(query).toString();
  return send(search ? `${path}?${search}` : path, options);
}

export function post(path, data = {}, options = {}) {
  const headers = { "Content-Type": "application/json" };
  return send(path, { method: "POST", headers, body: JSON.stringify(data), ...options });
}

export async function upload(path, file, query = {}) {
  if (file.size > LARGEST_UPLOAD) {
    throw new Refusal(`${file.name} is too large; the limit is ${LARGEST_UPLOAD / 1e6} MB.`, 413);
  }
  const search = new URLSearchParams({ ...query, name: file.name });
  return send(`${path}?${search}`, { method: "POST", body: file });
}

/** Wraps work(signal, ...arguments) so that a newer call aborts the one before. */
export function latest(work) {
  let running;
  return async (...values) => {
    running?.abort();
    running = new AbortController();
    try {
      return await work(running.signal, ...values);
    } catch (error) {
      if (error.name !== "AbortError") throw error;
    }
  };
}

/** A screen's unsaved work. The server keeps it, since a restart changes the page's origin. */
export function unsaved(screen) {
  const path = `unsaved/${screen}`;
  let waiting, timer;
  let sending = Promise.resolve();

  function flush(isParting) {
    clearTimeout(timer);
    if (waiting === undefined) return;
    const state = waiting;
    waiting = undefined;
    const keepalive = JSON.stringify(state).length < LARGEST_PARTING_BODY;
    const write = () => post(path, state, { keepalive });
    sending = isParting ? write() : sending.then(write, write);
  }

  addEventListener("beforeunload", () => flush(true));
  addEventListener("pagehide", () => flush(true));
  return {
    load: () => get(path),
    keep(state) {
      if (waiting === undefined) timer = setTimeout(flush, KEEP_AFTER, false);
      waiting = state;
    },
  };
}
