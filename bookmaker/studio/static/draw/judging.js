// The live verdict. A newer draft aborts the request before it, which also stops the server's work.

import { latest, post, Refusal } from "../api.js";

const DRAG_GAP = 100; // ms; a change that follows another sooner is taken for a drag
const PAUSE = 20; // ms, so that a drag isn't judged at every cell

/** Gives a function to call with each draft, or with null when there is nothing to judge. */
export function liveVerdict(onVerdict) {
  let lastChange = -Infinity;
  return latest(async (signal, draft) => {
    if (!draft) return;
    const isDrag = performance.now() - lastChange < DRAG_GAP;
    lastChange = performance.now();
    if (isDrag) await new Promise((resolve) => setTimeout(resolve, PAUSE));
    try {
      const quick = await post("draw/verdict", { draft }, { signal });
      if (quick.is_final) return onVerdict(quick);
      const detail = "This one takes a longer search. You can go on drawing.";
      onVerdict({ ...quick, tone: "plain", headline: "Still checking…", detail });
      onVerdict(await post("draw/verdict", { draft, thorough: true }, { signal }));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      signal.throwIfAborted();
      const headline = error.status === 400 ? "Not a puzzle yet" : "No verdict";
      onVerdict({ headline, detail: error.message.replace(/\.?$/, ".") });
    }
  });
}
