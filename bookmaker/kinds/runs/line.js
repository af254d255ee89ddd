// Line logic: the values that some placement of a clue gives each cell.
// A run is [length, colour], and the value 0 is blank.

export const BLANK = 0;
const MAY_BE_BLANK = 1 << BLANK;

/** The blanks that must follow each run: one, where the next run has the same colour. */
export const gapsAfter = (runs) =>
  runs.map(([, colour], index) => (runs[index + 1]?.[1] === colour ? 1 : 0));

/** `fits[k][i]`: whether the first k runs, with blanks, can make up the first i cells. */
function fitting(runs, masks) {
  const fits = [new Uint8Array(masks.length + 1)];
  fits[0][0] = 1;
  for (let i = 0; masks[i] & MAY_BE_BLANK; i++) fits[0][i + 1] = 1;
  runs.forEach(([length, colour], k) => {
    const next = new Uint8Array(masks.length + 1);
    let room = 0;
    for (let stop = 1; stop <= masks.length; stop++) {
      room = masks[stop - 1] & (1 << colour) ? room + 1 : 0;
      const endsHere = room >= length && canStart(fits, runs, masks, k, stop - length);
      if (endsHere || (next[stop - 1] && masks[stop - 1] & MAY_BE_BLANK)) next[stop] = 1;
    }
    fits.push(next);
  });
  return fits;
}

function canStart(fits, runs, masks, k, start) {
  if (k === 0 || runs[k - 1][1] !== runs[k][1]) return fits[k][start];
  return start > 0 && masks[start - 1] & MAY_BE_BLANK && fits[k][start - 1];
}

/** The narrowest masks, or null if the clue has no placement. */
export function narrowed(runs, masks) {
  const [total, count] = [masks.length, runs.length];
  const forward = fitting(runs, masks);
  if (!forward[count][total]) return null;
  const [runsBack, masksBack] = [[...runs].reverse(), [...masks].reverse()];
  const backward = fitting(runsBack, masksBack);
  const possible = masks.map(() => 0);
  for (let k = 0; k <= count; k++) {
    for (let i = 0; i < total; i++) {
      if (forward[k][i] && backward[count - k][total - 1 - i]) {
        possible[i] |= masks[i] & MAY_BE_BLANK;
      }
    }
  }
  runs.forEach(([length, colour], k) => {
    let [room, painted] = [0, 0];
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
