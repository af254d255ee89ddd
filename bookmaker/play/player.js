// One puzzle on screen: its heading, the kind's board, and the controls that all kinds share.

class Player {
  constructor(puzzle) {
    this.puzzle = puzzle;
    this.game = Game.of(puzzle);
    this.title = say("puzzle", { number: puzzle.label });
    this.grid = new CellGrid(puzzle, `${this.title}, ${kindAndSize(puzzle)}`, () => this.draw());
    this.board = boards.get(puzzle.kind).create(this);
    this.lesson = null;
    this.lookingAt = null; // `everyStep` or `answer`, while one hides the player's marks
    this.coach = html("div", { class: "coach", "aria-live": "polite" });
    this.unsaved = paragraph(say("play_not_saved"), "notice");
    this.element = html(
      "div",
      { class: "player" },
      this.#heading(),
      html("div", { class: "stage" }, this.grid.frame),
      html("div", { class: "panel" }, this.#controls(), this.unsaved, this.#help()),
    );
  }

  get isEditable() {
    return !this.lookingAt && !this.game.isSolved;
  }

  /** Called once the element is in the page, where it can be measured. */
  open() {
    this.#settle();
    this.resize();
    this.grid.focus(Math.max(0, this.puzzle.start.indexOf(null)));
  }

  resize() {
    const sizes = boards.get(this.puzzle.kind).cellSizes;
    this.grid.fit(this.lesson?.isComplete ? { ...sizes, least: sizes.finished } : sizes);
  }

  /** One move, made of [cell, mark] pairs. */
  change(changes) {
    if (!this.isEditable) return;
    this.game.change(changes);
    this.#settle();
  }

  /** Shows a move that is still being made. */
  preview(changes) {
    this.draw(this.game.marksWith(changes));
  }

  draw(marks = this.lesson?.marks ?? this.game.marks) {
    const { game, grid, lesson, buttons } = this;
    const light = lesson?.light ?? spotlight();
    grid.annotate(light, this.board.draw(marks, light));
    grid.element.classList.toggle("complete", Boolean(lesson?.isComplete));
    setAttribute(grid.element, "aria-readonly", this.isEditable ? null : true);
    this.element.classList.toggle("looking", Boolean(this.lookingAt));
    this.element.classList.toggle("solved", game.isSolved);
    setEnabled(buttons.undo, game.past.length);
    setEnabled(buttons.redo, game.future.length);
    setEnabled(buttons.reset, game.isStarted);
    setEnabled(buttons.next, !game.isSolved);
    setAttribute(buttons.steps, "aria-pressed", this.lookingAt === everyStep);
    setAttribute(buttons.answer, "aria-pressed", this.lookingAt === answer);
    this.unsaved.hidden = shelf.works;
  }

  teach(lesson) {
    const hadFocus = this.coach.contains(document.activeElement);
    const wasComplete = this.lesson?.isComplete;
    this.lesson = lesson;
    this.coach.replaceChildren(lesson?.card ?? "");
    this.draw();
    if (lesson?.isComplete !== wasComplete) this.resize();
    lesson?.card.scrollIntoView({ block: "nearest" });
    lesson?.onShow?.();
    if (lesson?.cells?.length) this.grid.lead(lesson.cells, [...lesson.light.focus]);
    if (hadFocus) {
      const heir = this.coach.querySelector(".button") ?? this.buttons.next;
      heir.focus({ preventScroll: true });
    }
  }

  /** True if the key was used. */
  press(event) {
    const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    if (event.altKey) return false;
    if (event.ctrlKey || event.metaKey) {
      if (key !== "z" && key !== "y") return false;
      this.#rewind(key === "y" || event.shiftKey ? "redo" : "undo");
      return true;
    }
    const shortcut = {
      n: () => this.#nextStep(),
      u: () => this.#rewind("undo"),
      Escape: () => this.#lookAt(null),
    }[key];
    if (shortcut) {
      shortcut();
      return true;
    }
    // Other controls keep the keys that work them, and the page keeps those that scroll it.
    const inGrid = this.grid.frame.contains(event.target);
    const destination = this.grid.destination(key);
    const isContested = key === " " || key === "Enter" || destination !== undefined;
    const isFreeArrow = key.startsWith("Arrow") && !event.target.matches("input, .steps");
    if (!inGrid && isContested && !isFreeArrow) return false;
    if (this.isEditable && this.board.press(key, event)) return true;
    if (destination !== undefined) this.grid.focus(destination);
    return destination !== undefined || key === " ";
  }

  /** Brings the coach up to date with the marks. */
  #settle() {
    if (this.game.isSolved) this.teach(congratulation(this));
    else if (this.lesson?.isStale?.() ?? true) this.teach(null);
    else this.draw();
  }

  /** Asked again, it carries out the hint on show and gives the one after. */
  #nextStep() {
    if (this.game.isSolved) return;
    if (this.lookingAt) this.#lookAt(null);
    const strayed = wrongCells(this.game).length > 0 && !this.lesson?.light?.wrong.size;
    if (!strayed) this.lesson?.advance?.();
    if (!this.game.isSolved && (strayed || !this.lesson?.advance)) this.teach(nextHint(this));
  }

  #rewind(direction) {
    if (this.lookingAt) return;
    this.game[direction]();
    this.#lookAt(null);
  }

  #reset() {
    if (!this.game.isStarted) return;
    this.game.reset();
    this.lookingAt = null;
    this.teach(afterReset());
  }

  #lookAt(view) {
    this.lookingAt = view === this.lookingAt ? null : view;
    if (this.lookingAt) this.teach(this.lookingAt(this));
    else this.teach(this.game.isSolved ? congratulation(this) : null);
  }

  #heading() {
    const { puzzle } = this;
    const siblings = puzzlesOn(puzzle.sheet);
    const link = (entry, path, href) => {
      const names = { "aria-label": say(entry), title: say(entry) };
      const state = href ? { href } : { role: "link", "aria-disabled": true };
      return html("a", { class: "button square quiet", ...names, ...state }, icon(path));
    };
    const beside = (offset) => {
      const other = siblings[siblings.indexOf(puzzle) + offset];
      return other && puzzleAddress(other);
    };
    const context = [book.sheets[puzzle.sheet], book.title].filter(Boolean).join(" · ");
    return html(
      "header",
      {},
      link("play_all_puzzles", ICONS.list, sheetAddress(puzzle.sheet)),
      html(
        "div",
        { class: "titles" },
        html("div", { class: "row" }, html("h1", {}, this.title), paragraph(context, "context")),
        html("p", { class: "facts" }, html("span", {}, kindAndSize(puzzle)), levelMark(puzzle)),
      ),
      link("play_previous_puzzle", ICONS.left, beside(-1)),
      link("play_next_puzzle", ICONS.right, beside(1)),
    );
  }

  #controls() {
    const buttons = {
      undo: iconButton(say("play_undo"), ICONS.undo, () => this.#rewind("undo")),
      redo: iconButton(say("play_redo"), ICONS.redo, () => this.#rewind("redo")),
      next: button(say("play_next_step"), ICONS.bulb, () => this.#nextStep(), "primary"),
      back: button(say("play_back"), ICONS.left, () => this.#leaveView(), "primary back"),
      steps: button(say("play_every_step"), ICONS.steps, () => this.#lookAt(everyStep)),
      answer: button(say("play_show_answer"), ICONS.eye, () => this.#lookAt(answer)),
      reset: button(say("play_reset"), ICONS.reset, () => this.#reset()),
      smaller: iconButton(say("play_zoom_out"), ICONS.minus, () => this.grid.zoom(-1)),
      larger: iconButton(say("play_zoom_in"), ICONS.plus, () => this.grid.zoom(1)),
    };
    this.buttons = buttons;
    const { undo, redo, smaller, larger, next, back } = buttons;
    for (const control of [undo, redo, next]) control.classList.add("editing");
    // A click on a tool leaves the focus on the grid, so that typing can go on.
    const onmousedown = (event) => event.target.closest("button") && event.preventDefault();
    const row = (className, ...children) => html("div", { class: `row ${className}` }, ...children);
    return html(
      "div",
      { class: "controls", onmousedown },
      row("tools editing", this.board.tools),
      row("moves", undo, redo, smaller, larger, next, back),
      this.coach,
      row("extras", buttons.steps, buttons.answer, buttons.reset),
    );
  }

  #leaveView() {
    this.#lookAt(null);
    this.grid.focus();
  }

  #help() {
    const { kind, credit } = this.puzzle;
    const topic = (title, open, ...texts) =>
      html("details", { open }, html("summary", {}, title), texts.map((text) => paragraph(text)));
    return html(
      "div",
      { class: "help" },
      topic(say("how_to_solve"), "", book.kinds[kind].rules, say(`play_${kind}_help`)),
      topic(say("play_keyboard"), null, say(`play_${kind}_keys`), say("play_keys")),
      paragraph(credit, "fine-print"),
    );
  }
}
