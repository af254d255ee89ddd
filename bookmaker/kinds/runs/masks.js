// As in the engine, bit v of a cell's mask is set while the cell may still take the value v.
// The value 0 is blank, and the others are colours.

import { range } from "../../play/lists.js";

export const BLANK = 0;
export const BLANK_BIT = 1 << BLANK;

export const isSingle = (mask) => mask !== 0 && (mask & (mask - 1)) === 0;
export const valueOf = (bit) => 31 - Math.clz32(bit);
export const valuesOf = (mask) => range(valueOf(mask) + 1).filter((value) => (mask >> value) & 1);

// A move is { line, before, after }: a line's masks, with `after` null if its clue no longer fits.

/** The [place, mask] pairs that a move changes. */
export const changed = ({ before, after }) =>
  [...after.entries()].filter(([place, mask]) => mask !== before[place]);

/** Those where it leaves one value. */
export const settled = (move) => changed(move).filter(([, mask]) => isSingle(mask));

/** The [place, value] pairs that it rules out, in cells that it leaves open. */
export const ruledOut = (move) =>
  changed(move)
    .filter(([, mask]) => !isSingle(mask))
    .flatMap(([place, mask]) => valuesOf(move.before[place] ^ mask).map((value) => [place, value]));
