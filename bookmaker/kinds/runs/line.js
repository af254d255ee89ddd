// Line logic: the values that some placement of a clue gives each cell.
// A run is [length, colour].

import { reversed } from "../../play/lists.js";
import { BLANK_BIT } from "./masks.js";

/** The blanks that must follow each run: one, where the next run has the same colour. */
export const gapsAfter = (runs) =>
  runs.map(([, colour], index) => (runs[index + 1]?.[1] === colour ? 1 : 0));

/** `fits[k][i]`: whether the first k runs, with blanks, can make up the first i cells. */
function fitting(runs, masks) {
  const fits = [new Uint8Array(masks.length + 1)];
  fits[0][0] = 1;
  for (let i = 0; masks[i] & BLANK_BIT; i++) fits[0][i + 1] = 1;
  runs.forEach(([length, colour], k) => {
    const next = new Uint8Array(masks.length + 1);
    let room = 0; // the cells in a row, up to `stop`, that may take the colour
    for (let stop = 1; stop <= masks.length; stop++) {
      room = masks[stop - 1] & (1 << colour) ? room + 1 : 0;
      const endsHere = room >= length && canStart(fits, runs, masks, k, stop - length);
      if (endsHere || (next[stop - 1] && masks[stop - 1] & BLANK_BIT)) next[stop] = 1;
    }
    fits.push(next);
  });
  return fits;
}

/** Whether the runs before run k fit in front of `start`, with the gap that it needs. */
function canStart(fits, runs, masks, k, start) {
  if (k === 0 || runs[k - 1][1] !== runs[k][1]) return fits[k][start];
  return start > 0 && masks[start - 1] & BLANK_BIT && fits[k][start - 1];
}

/** The narrowest masks, or null if the clue has no placement. */
export function narrowed(runs, masks) {
  const total = masks.length;
  const count = runs.length;
  const forward = fitting(runs, masks);
  if (!forward[count][total]) return null;
  const runsBack = reversed(runs);
  const masksBack = reversed(masks);
  const backward = fitting(runsBack, masksBack);
  const possible = masks.map(() => 0);
  for (let k = 0; k <= count; k++) {
    for (let i = 0; i < total; i++) {
      if (forward[k][i] && backward[count - k][total - 1 - i]) {
        possible[i] |= masks[i] & BLANK_BIT;
      }
    }
  }
  runs.forEach(([length, colour], k) => {
    let room = 0;
    let painted = 0;
    for (let stop = 1; stop <= total; stop++) {
      room = masks[stop - 1] & (1 << colour) ? room + 1 : 0;
      if (room < length || !canStart(forward, runs, masks, k, stop - length)) continue;
      if (!canStart(backward, runsBack, masksBack, count - 1 - k, total - stop)) continue;
      for (let i = Math.max(painted, stop - length); i < stop; i++) possible[i] |= 1 << colour;
      painted = stop;
    }
  });
  return possible;
}
