// Hints, worked out from the player's own grid.

import { say, words } from "./book.js";
import { actionCard, cellsOf, spotlight } from "./cards.js";
import { html } from "./dom.js";
import { mark } from "./game.js";
import { capitalised } from "./words.js";

export function nextHint(player) {
  const { wrongCells, values } = player.game;
  if (wrongCells.length) return mistakeHint(player, wrongCells[0]);
  const chain = player.solver.hint(values);
  return chain.length ? stepHint(player, chain, 0) : outOfSteps(player, []);
}

function mistakeHint(player, cell) {
  const { game, puzzle } = player;
  const count = game.wrongCells.length;
  const sentences = [say("play_wrong_cell", { cell: words.cellName(puzzle.width, cell) })];
  if (count > 1) sentences.push(say("play_wrong_count", { count }));
  const clear = () => player.change([[cell, mark(null)]]);
  const action = ["play_clear_cell", clear];
  return {
    card: actionCard(player, "alarm", say("play_mistake"), sentences.join(" "), action),
    light: spotlight({ wrong: [cell] }),
    cells: [cell],
    advance: clear,
    updated: () => (game.wrongCells.includes(cell) ? mistakeHint(player, cell) : null),
  };
}

function stepHint(player, chain, part) {
  const { game, solver } = player;
  const [step, seen] = [chain[part], `${game.values}`];
  const isLast = part === chain.length - 1;
  const rulesOut = chain.slice(0, part + 1).flatMap((earlier) => earlier.rulesOut);
  const apply = () => player.change(step.settles.map(([cell, value]) => [cell, mark(value)]));
  const goOn = () => player.teach(stepHint(player, chain, part + 1));
  const count = chain.length > 1 && say("play_part", { number: part + 1, count: chain.length });
  const heading = [capitalised(words.technique(step.technique)), count && html("small", {}, count)];
  const action = isLast ? ["play_apply", apply] : ["play_go_on", goOn];
  const lesson = {
    card: actionCard(player, "hint", heading, step.text, action),
    light: spotlight({ ...step, rulesOut }),
    cells: cellsOf(isLast ? step.settles : step.rulesOut),
    advance: action[1],
    updated() {
      if (`${game.values}` === seen) return lesson;
      const rest = isLast && !game.wrongCells.length && solver.rest(step, game.values);
      return rest ? stepHint(player, [rest], 0) : null;
    },
  };
  return lesson;
}

function outOfSteps(player, settles) {
  const { game, solver } = player;
  const reveal = () => {
    const cell = game.firstUnsolved;
    player.change([[cell, mark(game.solution[cell])]]);
    if (game.isSolved || solver.hint(game.values).length) return;
    player.teach(outOfSteps(player, [[cell, game.solution[cell]]]));
  };
  const action = ["play_reveal_cell", reveal];
  return {
    card: actionCard(player, "hint", say("play_no_steps_title"), say("play_no_steps"), action),
    light: spotlight({ settles }),
    cells: cellsOf(settles),
    advance: reveal,
  };
}
