// The live verdict. A newer draft aborts the request before it, which also stops the server's work.

import { latest, post, Refusal } from "../api.js";

const PAUSE = 20; // ms, so that a drag isn't judged at every cell

/** Gives a function to call with each draft, or with null when there is nothing to judge. */
export function liveVerdict(onVerdict) {
  return latest(async (signal, draft) => {
    if (!draft) return;
    await new Promise((resolve) => setTimeout(resolve, PAUSE));
    try {
      const glance = await post("draw/verdict", { draft }, { signal });
      if (glance.is_final) return onVerdict(glance);
      const detail = "This one takes a longer search. You can go on drawing.";
      onVerdict({ ...glance, tone: "plain", headline: "Still checking…", detail });
      onVerdict(await post("draw/verdict", { draft, thorough: true }, { signal }));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      signal.throwIfAborted();
      const headline = error.status === 400 ? "Not a puzzle yet" : "No verdict";
      onVerdict({ headline, detail: error.message.replace(/\.?$/, ".") });
    }
  });
}
