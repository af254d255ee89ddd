// Choosing from the engine's recorded steps. Nothing here solves a puzzle.

const cellsOf = (pairs) => pairs.map(([cell]) => cell);

function wrongCells({ puzzle, marks }) {
  const isWrong = (cell) => ![null, puzzle.solution[cell]].includes(marks[cell].value);
  return range(marks.length).filter(isWrong);
}

/** The [cell, value] pairs of a step that the player hasn't marked. */
function lacking(game, step) {
  return step.settles.filter(([cell, value]) => game.marks[cell].value !== value);
}

/**
 * The first step that settles a cell which the player lacks, after the steps that rule out the
 * candidates it rests on. Every cell settled before it is on the grid, so its reason holds there.
 * Empty when the steps have run out.
 */
function nextSteps(game) {
  const { steps, kind } = game.puzzle;
  const { restsOn = () => true } = boards.get(kind);
  const goal = steps.findIndex((step) => lacking(game, step).length);
  if (goal < 0) return [];
  const chain = [steps[goal]];
  const isNeeded = ([cell, value]) =>
    game.marks[cell].value === null && chain.some((later) => restsOn(later, cell, value));
  for (const step of steps.slice(0, goal).reverse()) {
    if (step.rulesOut.some(isNeeded)) chain.unshift(step);
  }
  return chain;
}

/** A [cell, value] pair of the answer to give away, for when the steps have run out. */
function giveaway({ puzzle, marks }) {
  const { blankMeans } = boards.get(puzzle.kind);
  const cell = marks.findIndex((own, at) => (own.value ?? blankMeans) !== puzzle.solution[at]);
  return [cell, puzzle.solution[cell]];
}

function marksAfter(game, steps) {
  const marks = [...game.start];
  for (const step of steps) for (const [cell, value] of step.settles) marks[cell] = mark(value);
  return marks;
}

/** What a hint shows on the grid: cells to look at, to settle, to rule out in, and to clear. */
function spotlight({ focus = [], settles = [], rulesOut = [], wrong = [] } = {}) {
  const struck = new Map();
  for (const [cell, value] of rulesOut) struck.set(cell, [...(struck.get(cell) ?? []), value]);
  return { focus: new Set(focus), settles: new Map(settles), struck, wrong: new Set(wrong) };
}
