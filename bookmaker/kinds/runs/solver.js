// A nonogram's next step from any grid of right marks. `values` has a value or null for each cell.

import { isSingle, range, valueOf, valuesOf } from "../../play/lists.js";
import { LineLogic, changed, grounds, settlesACell } from "./grounds.js";
import { BLANK, narrowed } from "./line.js";
import { TECHNIQUES, deductions } from "./techniques.js";

const ALL_PLACEMENTS = "all placements";
const EASIEST_FIRST = [...TECHNIQUES.keys(), ALL_PLACEMENTS];
const MOST_DETOURS = 2; // hints that only cross out, while a harder one could fill
const WHAT_IFS_COMPARED = 12;
const CROSSINGS_COMPARED = 40;
const MOST_CELLS_TRIED = 8e6; // in the search for one what-if: about a second

const onPaper = (masks) => masks.map((mask) => (isSingle(mask) ? valueOf(mask) : null));
const fills = ({ before, after }) => changed(before, after).some(([, mask]) => mask !== 1 << BLANK);
const easier = (one, other) => (!other || (one && one.tier <= other.tier) ? one : other);

export class LineSolver {
  /** `runs` has each line's [length, colour] pairs. */
  constructor({ width, height }, runs, colours, wording) {
    this.logic = new LineLogic(width, height, runs);
    Object.assign(this, { runs, wording, lines: this.logic.lines, unknown: (2 << colours) - 1 });
  }

  /** All the steps from a grid, always the easiest first, until it is full or they run out. */
  *steps(values) {
    const state = this.#stateOf(values);
    for (;;) {
      for (const move of this.#writtenMoves(state)) yield this.#told(move);
      const chain = this.#beyondOneLine(state);
      if (!chain.length) return;
      yield* chain.map((move) => this.#told(move));
      this.#write(state, chain.at(-1));
    }
  }

  /**
   * The steps to show for one hint; the last settles cells. Crosses are optional, so it gives only
   * those that the next filled cell rests on.
   */
  hint(values) {
    const state = this.#stateOf(values);
    const path = [];
    for (const move of this.#writtenMoves([...state])) {
      path.push(move);
      if (fills(move)) break;
    }
    if (!path.length) return this.#beyondOneLine(state).map((move) => this.#told(move));
    if (path.length === 1) return [this.#told(path[0])];
    const needed = fills(path.at(-1)) ? this.#leadingTo(path) : path;
    const finished = needed.filter(({ tier }) => tier === 0).map(({ line }) => line);
    const detours = needed.filter(({ tier }) => tier > 0).length - 1 + Math.sign(finished.length);
    const shortcut = detours > MOST_DETOURS && this.#easiestFill(state);
    if (shortcut) return [this.#told(shortcut)];
    if (finished.length > 1) return [this.#finishedLines(state, finished)];
    const [{ line, technique }] = needed;
    const move = this.#movesOn(state, line, [technique]).next().value ?? path[0];
    return [this.#told(move)];
  }

  /** What is left of a step that the player has begun to carry out, in words that are true now. */
  rest(step, values) {
    const state = this.#stateOf(values);
    const open = step.settles.filter(([cell]) => values[cell] === null).map(([cell]) => cell);
    const lines = step.lines.filter((line) => this.lines[line].some((cell) => open.includes(cell)));
    if (!lines.length) return null;
    if (lines.length > 1) return this.#finishedLines(state, lines);
    const move = this.#movesOn(state, lines[0]).next().value;
    return move ? this.#told(move) : null;
  }

  #stateOf(values) {
    return values.map((value) => (value === null ? this.unknown : 1 << value));
  }

  #write(state, { line, before, after }) {
    const settled = changed(before, after).filter(([, mask]) => isSingle(mask));
    for (const [place, mask] of settled) state[this.lines[line][place]] = mask;
    return settled.map(([place]) => this.lines[line][place]);
  }

  /** Carries out on `state` all that single lines settle from what is written. */
  *#writtenMoves(state) {
    const best = (line) => this.#movesOn(state, line).next().value;
    const moves = range(this.lines.length).map(best);
    for (let move; (move = moves.reduce(easier)); ) {
      yield move;
      const stale = new Set(this.#write(state, move).flatMap((cell) => this.logic.through(cell)));
      for (const line of stale) moves[line] = best(line);
    }
  }

  *#movesOn(state, line, techniques = EASIEST_FIRST) {
    const before = this.lines[line].map((cell) => state[cell]);
    const all = narrowed(this.runs[line], before);
    if (!settlesACell({ before, after: all })) return;
    for (const technique of techniques) {
      const move = { line, before, technique, tier: EASIEST_FIRST.indexOf(technique) };
      if (technique === ALL_PLACEMENTS) {
        const after = all.map((mask, place) => (isSingle(mask) ? mask : before[place]));
        yield { ...move, after, why: { reason: "all_placements" } };
        continue;
      }
      for (const found of deductions(technique, this.runs[line], onPaper(before))) {
        const after = [...before];
        for (const [place, value] of found.settles) after[place] = 1 << value;
        const crosses = found.settles.some(([, value]) => value === BLANK);
        const why = { ...found.why, crosses, fills: fills({ before, after }) };
        yield { ...move, after, found, why };
      }
    }
  }

  #easiestFill(state) {
    const best = (line) => [...this.#movesOn(state, line)].find(fills);
    return range(this.lines.length).map(best).reduce(easier);
  }

  /** The moves of a path that its last one rests on, and that one. */
  #leadingTo(path) {
    const cellsOf = (move, pairs) => pairs.map(([place]) => this.lines[move.line][place]);
    const [needed, wanted] = [[], new Set()];
    for (const move of [...path].reverse()) {
      const made = cellsOf(move, changed(move.before, move.after));
      if (needed.length && !made.some((cell) => wanted.has(cell))) continue;
      needed.unshift(move);
      for (const cell of cellsOf(move, this.#known(move))) wanted.add(cell);
    }
    return needed;
  }

  /** Where no line settles a cell by itself: colours that are ruled out, and what-ifs. */
  #beyondOneLine(written) {
    const [state, moves] = [[...written], []];
    for (let lines = range(this.lines.length); ; ) {
      for (const move of this.logic.follow(state, lines)) {
        if (settlesACell(move)) {
          this.lines[move.line].forEach((cell, place) => (state[cell] = move.before[place]));
          return this.#shortestCrossing(moves, state, written);
        }
        moves.push({ ...move, technique: "possible colours", why: { reason: "possible_colours" } });
      }
      const move = this.#shortestWhatIf(state);
      if (!move) return [];
      moves.push(move);
      if (settlesACell(move)) return this.#pruned(moves, written);
      state[move.whatIf.cell] ^= move.whatIf.bit;
      lines = this.logic.through(move.whatIf.cell);
    }
  }

  /** Of the cells that ruled-out colours now settle, the one that takes the fewest moves. */
  #shortestCrossing(moves, state, written) {
    const reason = { technique: "crossing colours", why: { reason: "crossing_colours" } };
    const endings = this.lines.flatMap((cells, line) => {
      const before = cells.map((cell) => state[cell]);
      return changed(before, narrowed(this.runs[line], before))
        .filter(([, mask]) => isSingle(mask))
        .map(([place, mask]) => before.map((old, at) => (at === place ? mask : old)))
        .map((after) => ({ ...reason, line, before, after }));
    });
    const stride = Math.ceil(endings.length / CROSSINGS_COMPARED);
    return endings
      .filter((_, index) => index % stride === 0)
      .map((last) => this.#pruned([...moves, last], written))
      .sort((one, other) => one.length - other.length)[0];
  }

  /** The moves that the last one needs, replayed so that each cites only those before it. */
  #pruned(moves, written) {
    const last = moves.at(-1);
    const goal = changed(last.before, last.after)
      .filter(([, mask]) => isSingle(mask))
      .map(([place, mask]) => [this.lines[last.line][place], this.unknown ^ mask]);
    const state = [...written];
    return this.logic.needed(moves, written, goal).map((move) => {
      const cells = this.lines[move.line];
      const before = cells.map((cell) => state[cell]);
      const all = move.whatIf ? move.after : narrowed(this.runs[move.line], before);
      for (const [at] of changed(move.before, move.after)) state[cells[at]] &= all[at];
      return { ...move, before, after: cells.map((cell) => state[cell]) };
    });
  }

  #shortestWhatIf(state) {
    const survived = state.map(() => 0);
    const found = [];
    let budget = MOST_CELLS_TRIED;
    for (const [cell, mask] of state.entries()) {
      if (found.length >= WHAT_IFS_COMPARED || budget < 0) break;
      for (const value of isSingle(mask) ? [] : valuesOf(mask & ~survived[cell])) {
        const [moves, trial] = this.logic.suppose(state, cell, 1 << value);
        budget -= state.length / 10 + moves.length * moves[0].before.length;
        if (!moves.at(-1).after) found.push({ cell, bit: 1 << value, mask, moves });
        // What follows from a value that survives can't be refuted either.
        else trial.forEach((own, other) => (survived[other] |= isSingle(own) ? own : 0));
      }
    }
    if (!found.length) return null;
    const [whatIf] = found
      .map((own) => ({ ...own, moves: this.logic.needed(own.moves, state) }))
      .sort((one, other) => one.moves.length - other.moves.length);
    const [line] = this.logic.through(whatIf.cell);
    const before = this.lines[line].map((cell) => state[cell]);
    const after = this.lines[line].map((c) => state[c] ^ (c === whatIf.cell ? whatIf.bit : 0));
    return { line, before, after, technique: "contradiction", whatIf };
  }

  /** The [place, mask] pairs that a move's reason needs. */
  #known({ line, before, after, technique, found }) {
    const loose = before.map(() => this.unknown);
    const gone = after.map((mask, at) => (mask === before[at] ? 0 : this.unknown & ~mask));
    const saysAsMuch = ({ why, settles }) =>
      JSON.stringify(why) === JSON.stringify(found.why) &&
      found.settles.every(([place, value]) => settles.some(([p, v]) => p === place && v === value));
    const holds = found
      ? (masks) => [...deductions(technique, this.runs[line], onPaper(masks))].some(saysAsMuch)
      : (masks) => this.logic.rulesOut(line, gone, masks);
    return changed(loose, grounds(before, loose, holds));
  }

  #finishedLines(state, lines) {
    const focus = lines.flatMap((line) => this.lines[line]);
    const open = [...new Set(focus)].filter((cell) => !isSingle(state[cell]));
    const settles = open.map((cell) => [cell, BLANK]);
    const text = this.wording.finishedLines(lines);
    return { technique: "finished line", text, lines, focus, settles, rulesOut: [], restsOn: [] };
  }

  #told(move) {
    const { line, before, after, technique, whatIf } = move;
    const cells = this.lines[line];
    const [settles, rulesOut] = [[], []];
    for (const [place, mask] of changed(before, after)) {
      if (isSingle(mask)) settles.push([cells[place], valueOf(mask)]);
      else rulesOut.push(...valuesOf(before[place] ^ mask).map((value) => [cells[place], value]));
    }
    const step = { technique, settles, rulesOut };
    if (whatIf) {
      const restsOn = whatIf.moves
        .slice(0, -1)
        .flatMap((own) => changed(own.before, own.after).map(([at]) => this.lines[own.line][at]));
      const focus = this.lines[whatIf.moves.at(-1).line];
      return { ...step, text: this.wording.whatIf(whatIf), lines: [], focus, restsOn };
    }
    const known = this.#known(move);
    const text = this.wording.lineStep(move, this.runs[line], known);
    return { ...step, text, lines: [line], focus: cells, restsOn: known.map(([at]) => cells[at]) };
  }
}
