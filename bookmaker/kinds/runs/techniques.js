// Line logic as a teacher would name it, simplest technique first, as in techniques.py.
// A line is what is written on paper: a value or null for each cell.

import { ascending, range, reversed, sum } from "../../play/lists.js";
import { gapsAfter } from "./line.js";
import { BLANK } from "./masks.js";

const common = (lists) => lists.reduce((kept, list) => kept.filter((item) => list.includes(item)));
const painted = (places, colour) => places.map((place) => [place, colour]);

function mayBe(cells, start, stop, colour) {
  for (let place = start; place < Math.min(stop, cells.length); place++) {
    if (cells[place] !== null && cells[place] !== colour) return false;
  }
  return true;
}

/** The [start, stop] of each stretch of cells that have the same key, unless that is falsy. */
function stretchesOf(cells, key) {
  const stretches = [];
  cells.forEach((cell, place) => {
    if (!key(cell)) return;
    if (place && key(cells[place - 1]) === key(cell)) stretches.at(-1)[1] = place + 1;
    else stretches.push([place, place + 1]);
  });
  return stretches;
}

/** The runs and cells that are left after the crosses and finished runs at the start. */
function trimmed(runs, cells) {
  let start = 0;
  while (cells[start] === BLANK) start++;
  const rest = cells.slice(start);
  if (!runs.length) return [runs, rest];
  const [length, colour] = runs[0];
  const isClosed = (runs.length > 1 && runs[1][1] !== colour) || rest[length] !== null;
  const isFilled = range(length).every((place) => rest[place] === colour);
  return isClosed && isFilled ? trimmed(runs.slice(1), rest.slice(length)) : [runs, rest];
}

/** Where each run starts if all are pushed to the front. Run `pinned` waits for `pinnedStart`. */
function earliest(runs, cells, pinned, pinnedStart) {
  let start = 0;
  return runs.map(([length, colour], index) => {
    if (runs[index - 1]?.[1] === colour) start += 1;
    if (index === pinned) start = Math.max(start, pinnedStart);
    while (!mayBe(cells, start, start + length, colour)) start += 1;
    start += length;
    return start - length;
  });
}

/** A line less the crossed cells and finished runs at its two ends. */
class OpenLine {
  constructor(clue, cells) {
    const [runs, rest] = trimmed(clue, cells);
    this.offset = cells.length - rest.length;
    [this.runs, this.cells] = trimmed(reversed(runs), reversed(rest)).map(reversed);
    this.isWhole = this.cells.length === cells.length;
    this.isBlank = !clue.length;
    this.lengths = this.runs.map(([length]) => length);
    this.gaps = gapsAfter(this.runs);
    this.places = range(this.cells.length);
    this.starts = this.packed();
  }

  /** The [first, last] start of each run, going by crosses and other colours. One may be pinned. */
  packed(pinned = -1, first = 0, last = 0) {
    const { runs, cells, lengths } = this;
    const mirroredStart = cells.length - last - lengths[pinned];
    const fromEnd = reversed(
      earliest(reversed(runs), reversed(cells), runs.length - 1 - pinned, mirroredStart),
    );
    return earliest(runs, cells, pinned, first).map((start, index) => [
      start,
      cells.length - fromEnd[index] - lengths[index],
    ]);
  }

  /** Each stretch of one colour, with the runs that could cover it and where they would start. */
  stretches() {
    return stretchesOf(this.cells, (cell) => cell).map(([from, to]) => {
      const owners = this.runs.map(([length, colour], index) => {
        const [first, last] = this.starts[index];
        const covering = range(Math.max(first, to - length), Math.min(last, from) + 1);
        const starts = covering.filter((start) => this.#canLie(start, start + length, colour));
        return { index, length, starts };
      });
      const about = range(from, to);
      return { about, colour: this.cells[from], owners: owners.filter((o) => o.starts.length) };
    });
  }

  /** The cells beside a run that are blank, as no other colour comes next to it there. */
  blankEnds(index, start) {
    const ends = [];
    if (index === 0 || this.gaps[index - 1]) ends.push(start - 1);
    if (index === this.runs.length - 1 || this.gaps[index]) ends.push(start + this.lengths[index]);
    return ends;
  }

  /** The [place, colour] pairs that a run covers wherever it starts. */
  certain() {
    return this.runs.flatMap(([length, colour], index) => {
      const [first, last] = this.starts[index];
      return painted(range(last, first + length), colour);
    });
  }

  #canLie(start, stop, colour) {
    const { cells } = this;
    const isApart = cells[start - 1] !== colour && cells[stop] !== colour;
    return isApart && mayBe(cells, start, stop, colour);
  }
}

function* finishedLine(line) {
  if (line.cells.filter(Boolean).length !== sum(line.lengths)) return;
  yield { reason: line.isBlank ? "empty_line" : "finished_line", cross: line.places };
}

function* exactFit(line) {
  if (sum(line.lengths) + sum(line.gaps) !== line.cells.length) return;
  const fill = line.certain();
  const cross = line.places.filter((place) => !fill.some(([filled]) => filled === place));
  yield { reason: line.isWhole ? "exact_fit" : "exact_rest", fill, cross, run: line.cells.length };
}

function* overlap(line) {
  yield { reason: "overlap", fill: line.certain() };
}

function* edge(line) {
  for (const [runs, inwards] of [
    [line.runs, line.places],
    [reversed(line.runs), reversed(line.places)],
  ]) {
    if (!runs.length || line.cells[inwards[0]] === null) continue;
    const [run, colour] = runs[0];
    const beyond = inwards.slice(run);
    const cross = runs.length === 1 ? beyond : beyond.slice(0, gapsAfter(runs)[0]);
    const fill = painted(inwards.slice(0, run), colour);
    yield { reason: "edge", fill, cross, run, about: inwards.slice(0, 1), colour };
  }
}

function* finishedRun(line) {
  for (const { about, colour, owners } of line.stretches()) {
    if (owners.some(({ length }) => length !== about.length)) continue;
    const cross = common(owners.map(({ index }) => line.blankEnds(index, about[0])));
    yield { reason: "finished_run", cross, run: about.length, about, colour };
  }
}

function* gapTooSmall(line) {
  for (const [from, to] of stretchesOf(line.cells, (cell) => cell !== BLANK)) {
    const fits = ([first, last], index) =>
      Math.max(from, first) <= Math.min(to - line.lengths[index], last);
    if (line.starts.some(fits)) continue;
    yield { reason: "gap_too_small", cross: range(from, to), run: to - from };
  }
}

function* reach(line) {
  for (const { about, colour, owners } of line.stretches()) {
    if (owners.length !== 1) continue;
    const [{ index, length, starts }] = owners;
    const packed = line.packed(index, starts[0], starts.at(-1));
    const isReached = (place) =>
      packed.some(([first, last], run) => first <= place && place < last + line.lengths[run]);
    const fill = painted(range(starts.at(-1), starts[0] + length), colour);
    const cross = line.places.filter((place) => !isReached(place));
    yield { reason: "reach", fill, cross, run: length, about, colour };
  }
}

function* ownership(line) {
  for (const { about, colour, owners } of line.stretches()) {
    if (owners.length < 2) continue;
    const inEveryWay = (places) =>
      common(owners.flatMap((owner) => owner.starts.map((start) => places(owner, start))));
    const covered = inEveryWay(({ length }, start) => range(start, start + length));
    const cross = inEveryWay(({ index }, start) => line.blankEnds(index, start));
    const lengths = ascending(owners.map(({ length }) => length));
    yield { reason: "ownership", fill: painted(covered, colour), cross, about, lengths };
  }
}

export const TECHNIQUES = new Map([
  ["finished line", finishedLine],
  ["exact fit", exactFit],
  ["overlap", overlap],
  ["edge", edge],
  ["finished run", finishedRun],
  ["gap too small", gapTooSmall],
  ["reach", reach],
  ["ownership", ownership],
]);

/** What a technique newly settles, as [place, value] pairs of the whole line, with its reason. */
export function* deductions(technique, clue, cells) {
  const line = new OpenLine(clue, cells);
  for (const { fill = [], cross = [], about = [], ...why } of TECHNIQUES.get(technique)(line)) {
    const settles = [...fill, ...painted(cross, BLANK)]
      .filter(([place]) => line.cells[place] === null)
      .map(([place, value]) => [place + line.offset, value]);
    if (!settles.length) continue;
    yield { settles, why: { ...why, about: about.map((place) => place + line.offset) } };
  }
}
