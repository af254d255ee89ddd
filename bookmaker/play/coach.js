// The panel that talks to the player: hints, the walk through every step, the answer, the finish.
//
// Each of these is a lesson, of which only the card is required:
//   card        what the panel shows
//   light       the spotlight on the grid, and `cells` to scroll to
//   marks       shown in place of the player's own; `isComplete` if the grid is finished
//   advance()   what Next step does while the lesson is on show
//   isStale()   whether the player's last move has outdated it
//   onShow()    called once the card is in the page

function card(tone, heading, ...body) {
  return html("div", { class: `card ${tone}` }, heading && html("h2", {}, heading), ...body);
}

/** Its button stands beside the heading, to leave a phone's screen to the grid. */
function actionCard(tone, heading, [label, act], ...texts) {
  const action = button(say(label), null, act);
  const top = html("div", { class: "row" }, html("h2", {}, heading), action);
  return card(tone, null, top, ...texts.map((text) => paragraph(text)));
}

const paragraph = (text, className = null) => text && html("p", { class: className }, text);
const pictureName = ({ picture }) => paragraph(picture, "picture-name");

function nextHint(player) {
  const wrong = wrongCells(player.game);
  if (wrong.length) return mistakeHint(player, wrong);
  const chain = nextSteps(player.game);
  return chain.length ? stepHint(player, chain, 0) : outOfSteps(player);
}

function mistakeHint(player, wrong) {
  const { game, puzzle } = player;
  const [cell] = wrong;
  const { value } = game.marks[cell];
  const clear = () => player.change([[cell, mark(null)]]);
  return {
    card: actionCard(
      "alarm",
      say("play_mistake"),
      ["play_clear_cell", clear],
      say("play_wrong_cell", { cell: cellName(puzzle, cell) }),
      wrong.length > 1 && say("play_wrong_count", { count: wrong.length }),
    ),
    light: spotlight({ wrong: [cell] }),
    cells: [cell],
    advance: clear,
    isStale: () => game.marks[cell].value !== value,
  };
}

function stepHint(player, chain, part) {
  const { game } = player;
  const step = chain[part];
  const isLast = part === chain.length - 1;
  const settles = lacking(game, step);
  const rulesOut = chain.slice(0, part + 1).flatMap((earlier) => earlier.rulesOut);
  const apply = () => player.change(settles.map(([cell, value]) => [cell, mark(value)]));
  const goOn = () => player.teach(stepHint(player, chain, part + 1));
  const count = chain.length > 1 && say("play_part", { number: part + 1, count: chain.length });
  return {
    card: actionCard(
      "hint",
      [capitalised(step.name), count && html("small", {}, count)],
      isLast ? ["play_apply", apply] : ["play_go_on", goOn],
      step.text,
    ),
    light: spotlight({ focus: step.focus, settles, rulesOut }),
    cells: cellsOf(isLast ? settles : step.rulesOut),
    advance: isLast ? apply : goOn,
    isStale: () => !lacking(game, chain.at(-1)).length,
  };
}

function outOfSteps(player) {
  const reveal = () => {
    const [cell, value] = giveaway(player.game);
    player.change([[cell, mark(value)]]);
    if (!player.game.isSolved) player.teach(lesson([[cell, value]]));
  };
  const lesson = (settles) => ({
    card: actionCard(
      "hint",
      say("play_no_steps_title"),
      ["play_reveal_cell", reveal],
      say("play_no_steps"),
    ),
    light: spotlight({ settles }),
    cells: cellsOf(settles),
    advance: reveal,
    isStale: () => true,
  });
  return lesson([]);
}

function everyStep(player) {
  const { game, puzzle } = player;
  const { steps } = puzzle;
  const runsOut = marksAfter(game, steps).some(({ value }) => value === null);
  const items = steps.map((step, index) =>
    html(
      "li",
      { onclick: () => show(index) },
      html("b", {}, say("lesson_step", { number: index + 1, technique: step.name })),
      step.text,
    ),
  );
  const list = html("ol", { class: "steps", "aria-label": say("play_every_step") }, items);
  const slider = html("input", {
    type: "range",
    min: 0,
    max: steps.length - 1,
    "aria-label": say("play_every_step"),
    oninput: () => show(slider.valueAsNumber),
  });
  const back = iconButton(say("play_step_back"), ICONS.left, () => show(current - 1));
  const forward = iconButton(say("play_step_forward"), ICONS.right, () => show(current + 1));
  const lesson = {
    card: card(
      "walk",
      null,
      steps.length > 0 && [html("div", { class: "row" }, back, slider, forward), list],
      runsOut && paragraph(say("play_no_steps"), "aside"),
    ),
    marks: game.start,
    onShow: () => steps.length && show(0),
  };
  let current = 0;

  function show(index) {
    items[current].removeAttribute("aria-current");
    current = clamp(index, 0, steps.length - 1);
    const step = steps[current];
    items[current].setAttribute("aria-current", "step");
    list.scrollTop = items[current].offsetTop;
    slider.value = current;
    slider.setAttribute("aria-valuetext", `${current + 1}. ${step.text}`);
    setEnabled(back, current > 0);
    setEnabled(forward, current < steps.length - 1);
    lesson.marks = marksAfter(game, steps.slice(0, current + 1));
    lesson.light = spotlight(step);
    player.draw();
    player.grid.reveal(cellsOf([...step.settles, ...step.rulesOut]));
  }

  return lesson;
}

function answer({ puzzle }) {
  return {
    card: card("", say("play_answer"), pictureName(puzzle), paragraph(say("play_marks_kept"))),
    marks: puzzle.solution.map((value) => mark(value)),
    isComplete: true,
  };
}

function afterReset() {
  return { card: card("", null, paragraph(say("play_was_reset"))), isStale: () => true };
}

function congratulation({ puzzle }) {
  const open = puzzlesOn(puzzle.sheet).filter((other) => !Game.of(other).isSolved);
  const next = open.find((other) => other.number > puzzle.number) ?? open[0];
  const href = next ? puzzleAddress(next) : sheetAddress(puzzle.sheet);
  const label = say(next ? "play_next_puzzle" : "play_all_puzzles");
  return {
    card: card(
      "success",
      [icon(ICONS.tick), say("play_solved")],
      pictureName(puzzle),
      !next && paragraph(say("play_all_solved")),
      html("a", { class: "button", href }, label, icon(ICONS.right)),
    ),
    isComplete: true,
  };
}
