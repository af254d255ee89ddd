// A nonogram's next step from any grid of right marks. `values` has a value or null for each cell.

import { range, reversed } from "../../play/lists.js";
import { LineLogic, grounds } from "./grounds.js";
import { narrowed } from "./line.js";
import { BLANK, BLANK_BIT, isSingle, valueOf, valuesOf } from "./masks.js";
import { changed, ruledOut, settled } from "./masks.js";
import { TECHNIQUES, deductions } from "./techniques.js";

const ALL_PLACEMENTS = "all placements";
const EASIEST_FIRST = [...TECHNIQUES.keys(), ALL_PLACEMENTS];
const FINISHED_LINE = EASIEST_FIRST.indexOf("finished line");
const MOST_DETOURS = 2; // hints that only cross out, while a harder one could fill
const WHAT_IFS_COMPARED = 12;
const CROSSINGS_COMPARED = 40;
const MOST_CELLS_TRIED = 8e6; // in the search for one what-if: about a second

const onPaper = (masks) => masks.map((mask) => (isSingle(mask) ? valueOf(mask) : null));
const fills = (move) => changed(move).some(([, mask]) => mask !== BLANK_BIT);
const settlesACell = (move) => settled(move).length > 0;

/** The first move of the lowest tier. A line with no move has undefined in its place. */
function easiest(moves) {
  let best;
  for (const move of moves) if (move && (!best || move.tier < best.tier)) best = move;
  return best;
}

export class LineSolver {
  /** `runs` has each line's [length, colour] pairs. */
  constructor({ width, height }, runs, colours, wording) {
    this.logic = new LineLogic(width, height, runs);
    this.lines = this.logic.lines;
    this.runs = runs;
    this.wording = wording;
    this.unknown = (1 << (colours + 1)) - 1; // the mask of blank and every colour
  }

  /** All the steps from a grid, always the easiest first, until it is full or they run out. */
  *steps(values) {
    const state = this.#stateOf(values);
    for (;;) {
      for (const move of this.#writtenMoves(state)) yield this.#stepOf(move);
      const chain = this.#beyondOneLine(state);
      if (!chain.length) return;
      yield* chain.map((move) => this.#stepOf(move));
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
    if (!path.length) return this.#beyondOneLine(state).map((move) => this.#stepOf(move));
    if (path.length === 1) return [this.#stepOf(path[0])];
    const needed = fills(path.at(-1)) ? this.#leadingTo(path) : path;
    const finished = needed.filter(({ tier }) => tier === FINISHED_LINE).map(({ line }) => line);
    // Finished lines are all crossed out by one hint, and the last hint is no detour.
    const hints = needed.length - finished.length + (finished.length ? 1 : 0);
    const shortcut = hints - 1 > MOST_DETOURS && this.#easiestFill(state);
    if (shortcut) return [this.#stepOf(shortcut)];
    if (finished.length > 1) return [this.#finishedLines(state, finished)];
    const [{ line, technique }] = needed;
    const move = this.#firstMoveOn(state, line, [technique]) ?? path[0];
    return [this.#stepOf(move)];
  }

  /** What is left of a step that the player has begun to carry out, in words that are true now. */
  rest(step, values) {
    const state = this.#stateOf(values);
    const open = step.settles.filter(([cell]) => values[cell] === null).map(([cell]) => cell);
    const lines = step.lines.filter((line) => this.lines[line].some((cell) => open.includes(cell)));
    if (!lines.length) return null;
    if (lines.length > 1) return this.#finishedLines(state, lines);
    const move = this.#firstMoveOn(state, lines[0]);
    return move ? this.#stepOf(move) : null;
  }

  #stateOf(values) {
    return values.map((value) => (value === null ? this.unknown : 1 << value));
  }

  /** Some [place, item] pairs of a move's line, as [cell, item] pairs. */
  #inGrid({ line }, pairs) {
    return pairs.map(([place, item]) => [this.lines[line][place], item]);
  }

  #cellsOf({ line }, pairs) {
    return pairs.map(([place]) => this.lines[line][place]);
  }

  #write(state, move) {
    for (const [cell, bit] of this.#inGrid(move, settled(move))) state[cell] = bit;
  }

  /** Carries out on `state` all that single lines settle from what is written. */
  *#writtenMoves(state) {
    const moves = range(this.lines.length).map((line) => this.#firstMoveOn(state, line));
    for (let move = easiest(moves); move; move = easiest(moves)) {
      yield move;
      this.#write(state, move);
      const stale = this.#cellsOf(move, settled(move)).flatMap((cell) => this.logic.through(cell));
      for (const line of new Set(stale)) moves[line] = this.#firstMoveOn(state, line);
    }
  }

  #firstMoveOn(state, line, techniques) {
    return this.#movesOn(state, line, techniques).next().value;
  }

  *#movesOn(state, line, techniques = EASIEST_FIRST) {
    const { before, after: all } = this.logic.move(line, state);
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
    return easiest(range(this.lines.length).map(best));
  }

  /** The moves of a path that its last one rests on, and that one. */
  #leadingTo(path) {
    const needed = [];
    const wanted = new Set();
    for (const move of reversed(path)) {
      const made = this.#cellsOf(move, changed(move));
      if (needed.length && !made.some((cell) => wanted.has(cell))) continue;
      needed.unshift(move);
      for (const cell of this.#cellsOf(move, this.#known(move))) wanted.add(cell);
    }
    return needed;
  }

  /** Where no line settles a cell by itself: colours that are ruled out, and what-ifs. */
  #beyondOneLine(written) {
    const state = [...written];
    const moves = [];
    let lines = range(this.lines.length);
    for (;;) {
      for (const move of this.logic.follow(state, lines)) {
        if (settlesACell(move)) {
          // It is taken back, as another line may settle a cell with fewer moves.
          for (const [at, cell] of this.lines[move.line].entries()) state[cell] = move.before[at];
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
    const endings = [];
    for (const line of this.lines.keys()) {
      const move = this.logic.move(line, state);
      for (const [place, bit] of settled(move)) {
        const after = [...move.before];
        after[place] = bit;
        endings.push({ ...move, ...reason, after });
      }
    }
    const stride = Math.ceil(endings.length / CROSSINGS_COMPARED);
    return endings
      .filter((_, index) => index % stride === 0)
      .map((last) => this.#pruned([...moves, last], written))
      .sort((one, other) => one.length - other.length)[0];
  }

  /** The moves that the last one needs, replayed so that each cites only those before it. */
  #pruned(moves, written) {
    const last = moves.at(-1);
    const goal = this.#inGrid(last, settled(last)).map(([cell, bit]) => [cell, this.unknown ^ bit]);
    const state = [...written];
    return this.logic.needed(moves, written, goal).map((move) => {
      const cells = this.lines[move.line];
      const before = this.logic.masksOf(move.line, state);
      const all = move.whatIf ? move.after : narrowed(this.runs[move.line], before);
      for (const [at] of changed(move)) state[cells[at]] &= all[at];
      return { ...move, before, after: this.logic.masksOf(move.line, state) };
    });
  }

  #shortestWhatIf(state) {
    const survived = state.map(() => 0);
    const found = [];
    let budget = MOST_CELLS_TRIED;
    for (const [cell, mask] of state.entries()) {
      if (found.length >= WHAT_IFS_COMPARED || budget < 0) break;
      for (const value of isSingle(mask) ? [] : valuesOf(mask & ~survived[cell])) {
        const { moves, trial } = this.logic.suppose(state, cell, 1 << value);
        budget -= state.length / 10 + moves.length * moves[0].before.length;
        if (!moves.at(-1).after) {
          found.push({ cell, bit: 1 << value, mask, moves });
          continue;
        }
        // What follows from a value that survives can't be refuted either.
        trial.forEach((left, other) => {
          if (isSingle(left)) survived[other] |= left;
        });
      }
    }
    if (!found.length) return null;
    const [whatIf] = found
      .map((each) => ({ ...each, moves: this.logic.needed(each.moves, state) }))
      .sort((one, other) => one.moves.length - other.moves.length);
    const [line] = this.logic.through(whatIf.cell);
    const before = this.logic.masksOf(line, state);
    const after = [...before];
    after[this.lines[line].indexOf(whatIf.cell)] ^= whatIf.bit;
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
    return changed({ before: loose, after: grounds(before, loose, holds) });
  }

  #finishedLines(state, lines) {
    const focus = lines.flatMap((line) => this.lines[line]);
    const open = [...new Set(focus)].filter((cell) => !isSingle(state[cell]));
    const settles = open.map((cell) => [cell, BLANK]);
    const text = this.wording.finishedLines(lines);
    return { technique: "finished line", text, lines, focus, settles, rulesOut: [], restsOn: [] };
  }

  /** A move as a step, in the form that book.js describes. */
  #stepOf(move) {
    const { line, technique, whatIf } = move;
    const settles = this.#inGrid(move, settled(move)).map(([cell, bit]) => [cell, valueOf(bit)]);
    const step = { technique, settles, rulesOut: this.#inGrid(move, ruledOut(move)) };
    if (whatIf) {
      const forced = whatIf.moves.slice(0, -1);
      const restsOn = forced.flatMap((each) => this.#cellsOf(each, changed(each)));
      const focus = this.lines[whatIf.moves.at(-1).line];
      return { ...step, text: this.wording.whatIf(whatIf), lines: [], focus, restsOn };
    }
    const known = this.#known(move);
    const text = this.wording.lineStep(move, this.runs[line], known);
    const restsOn = this.#cellsOf(move, known);
    return { ...step, text, lines: [line], focus: this.lines[line], restsOn };
  }
}
