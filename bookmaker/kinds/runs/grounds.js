// What a step rests on, and line logic from line to line, as in grounds.py.
// A move is { line, before, after }: a line's masks, with `after` null if its clue no longer fits.

import { isSingle, range } from "../../play/lists.js";
import { narrowed } from "./line.js";

/** `known`, less each stretch of like cells without which a conclusion still holds. */
export function grounds(known, loose, holds) {
  let kept = known;
  for (let start = 0, stop = 0; start < known.length; start = stop) {
    while (known[stop] === known[start]) stop++;
    const trial = kept.map((mask, at) => (at >= start && at < stop ? loose[at] : mask));
    if (trial.some((mask, at) => mask !== kept[at]) && holds(trial)) kept = trial;
  }
  return kept;
}

/** The [place, mask] pairs where two lines differ. */
export const changed = (before, after) =>
  [...after.entries()].filter(([place, mask]) => mask !== before[place]);

export const settlesACell = ({ before, after }) =>
  changed(before, after).some(([, mask]) => isSingle(mask));

/** Lines are numbered through the rows and on through the columns. */
export class LineLogic {
  constructor(width, height, runs) {
    Object.assign(this, { width, height, runs });
    this.lines = [
      ...range(height).map((row) => range(row * width, (row + 1) * width)),
      ...range(width).map((column) => range(height).map((row) => row * width + column)),
    ];
  }

  through(cell) {
    return [Math.floor(cell / this.width), this.height + (cell % this.width)];
  }

  /** Whether the masks lose all the bits of `gone`; for null, whether they break the clue. */
  rulesOut(line, gone, masks) {
    const after = narrowed(this.runs[line], masks);
    if (!after || !gone) return !after;
    return after.every((mask, place) => !(mask & gone[place]));
  }

  /** Narrows `state`, starting with some lines, until nothing changes or a clue breaks. */
  *follow(state, lines) {
    const waiting = new Set(lines);
    for (const line of waiting) {
      waiting.delete(line);
      const cells = this.lines[line];
      const before = cells.map((cell) => state[cell]);
      const after = narrowed(this.runs[line], before);
      for (const [place, mask] of after ? changed(before, after) : []) {
        state[cells[place]] = mask;
        for (const other of this.through(cells[place])) if (other !== line) waiting.add(other);
      }
      yield { line, before, after };
      if (!after) return;
    }
  }

  /** The moves from a value that is assumed for a cell, whether or not the last breaks a clue. */
  suppose(state, cell, bit) {
    const trial = [...state];
    trial[cell] = bit;
    return [[...this.follow(trial, this.through(cell))], trial];
  }

  /**
   * The moves that the last one rests on, each changing only the cells that matter. If the last
   * breaks no clue, `goal` has the [cell, bits] pairs that it is wanted for.
   */
  needed(moves, state, goal = []) {
    const wanted = state.map(() => 0); // the bits that a cell must lose
    for (const [cell, bits] of goal) wanted[cell] = bits;
    const kept = [];
    for (const move of [...moves].reverse()) {
      const { line, before } = move;
      const cells = this.lines[line];
      const gone = move.after?.map((mask, at) => wanted[cells[at]] & before[at] & ~mask);
      if (gone && !gone.some(Boolean)) continue;
      const loose = cells.map((cell) => state[cell]);
      const holds = (masks) => this.rulesOut(line, gone, masks);
      const known = move.whatIf ? loose : grounds(before, loose, holds);
      cells.forEach((cell, at) => (wanted[cell] |= state[cell] & ~known[at]));
      const after = move.after?.map((mask, at) => (gone[at] ? mask : before[at])) ?? null;
      kept.unshift({ ...move, after });
    }
    return kept;
  }
}
