// One puzzle on screen: the kind's board, the game, and the coach that talks to the player.

import { boards, kindAndSize, say, words } from "./book.js";
import { spotlight } from "./cards.js";
import { html, paragraph, setAttribute, setEnabled } from "./dom.js";
import { Game } from "./game.js";
import { CellGrid } from "./grid.js";
import { nextHint } from "./hints.js";
import { answer, congratulation, everyStep, resetQuestion } from "./lessons.js";
import { buttonsFor, controls, drawer, heading } from "./panel.js";
import { storage } from "./storage.js";
import { Viewport } from "./viewport.js";

export class Player {
  lesson = null;
  lookingAt = null; // `everyStep` or `answer`, while one hides the player's marks

  constructor(puzzle) {
    const kind = boards.get(puzzle.kind);
    this.puzzle = puzzle;
    this.game = Game.of(puzzle);
    this.solver = kind.solverFor(puzzle, words);
    this.title = say("puzzle", { number: puzzle.label });
    this.grid = new CellGrid(puzzle, `${this.title}, ${kindAndSize(puzzle)}`, () => this.draw());
    this.viewport = new Viewport(this.grid, kind.cellSizes);
    this.board = kind.create(this);
    this.buttons = buttonsFor(this);
    this.coach = html("div", { class: "coach", "aria-live": "polite" });
    this.unsaved = paragraph(say("play_not_saved"), "notice");
    const { stage, ruler } = this.viewport;
    this.element = html(
      "div",
      { class: "player" },
      [heading(this), this.unsaved, ruler, stage, this.coach, controls(this), drawer(this)],
    );
  }

  get isEditable() {
    return !this.lookingAt && !this.game.isSolved;
  }

  /** Called once the element is in the page, where it can be measured. */
  open() {
    this.draw();
    this.viewport.fit();
    this.goTo(Math.max(0, this.game.givens.indexOf(null)));
    this.refresh();
  }

  resize() {
    this.viewport.fit();
    if (this.lesson?.isComplete) this.frameLesson();
  }

  goTo(cell) {
    this.grid.focus(cell);
    this.viewport.reveal([cell]);
  }

  /** One move, made of [cell, mark] pairs. */
  change(changes) {
    if (!this.isEditable) return;
    this.game.change(changes);
    this.refresh();
  }

  /** Shows a move that is still being made. */
  preview(changes) {
    this.draw(this.game.marksWith(changes));
  }

  /** Brings the coach up to date with the marks, leaving the grid where it is if it can. */
  refresh() {
    if (this.lookingAt) return this.draw();
    const lesson = this.game.isSolved ? congratulation(this) : (this.lesson?.updated?.() ?? null);
    if (lesson === this.lesson) this.draw();
    else if (lesson?.updated) this.#present(lesson);
    else this.teach(lesson);
  }

  draw(marks = this.lesson?.marks ?? this.game.marks) {
    const { game, grid, lesson, buttons, lookingAt } = this;
    const light = lesson?.light ?? spotlight();
    grid.annotate(light, this.board.draw(marks, light));
    grid.element.classList.toggle("complete", Boolean(lesson?.isComplete));
    setAttribute(grid.element, "aria-readonly", this.isEditable ? null : true);
    this.element.classList.toggle("looking", Boolean(lookingAt));
    this.element.classList.toggle("solved", game.isSolved);
    setEnabled(buttons.undo, !lookingAt && game.past.length);
    setEnabled(buttons.redo, !lookingAt && game.future.length);
    setEnabled(buttons.reset, game.isStarted);
    setEnabled(buttons.next, !game.isSolved);
    setAttribute(buttons.steps, "aria-pressed", lookingAt === everyStep);
    setAttribute(buttons.answer, "aria-pressed", lookingAt === answer);
    setAttribute(buttons.more, "aria-expanded", this.element.classList.contains("drawer-open"));
    this.unsaved.hidden = storage.works;
  }

  teach(lesson) {
    this.#present(lesson);
    const [cell] = lesson?.cells ?? [];
    if (cell !== undefined && this.grid.element.contains(document.activeElement)) {
      this.grid.focus(cell);
    } else if (cell !== undefined) {
      this.grid.setCursor(cell);
    }
    this.frameLesson();
    lesson?.onShow?.();
  }

  frameLesson() {
    const { lesson, viewport } = this;
    if (lesson?.isComplete) viewport.showAll();
    else if (lesson?.cells?.length) viewport.show(lesson.cells, lesson.light.restsOn);
    else viewport.restore();
  }

  /** Back to the player's own grid, with no card but the last. */
  dismiss() {
    this.lookAt(null);
  }

  lookAt(view) {
    this.lookingAt = view === this.lookingAt ? null : view;
    if (this.lookingAt) this.teach(this.lookingAt(this));
    else this.teach(this.game.isSolved ? congratulation(this) : null);
  }

  /** Asked again, it carries out the hint on show and gives the one after. */
  nextStep() {
    if (this.game.isSolved) return;
    this.lookingAt = null;
    this.lesson?.advance?.();
    if (!this.game.isSolved && !this.lesson?.advance) this.teach(nextHint(this));
  }

  rewind(direction) {
    if (this.lookingAt) return;
    this.game[direction]();
    this.refresh();
  }

  askToReset() {
    if (!this.game.isStarted) return;
    this.lookingAt = null;
    this.teach(resetQuestion(this));
  }

  toggleDrawer() {
    const isOpen = this.element.classList.toggle("drawer-open");
    this.draw();
    if (!isOpen) this.#rescueFocus();
  }

  /** True if the key was used. */
  press(event) {
    const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    if (event.altKey) return false;
    if (event.ctrlKey || event.metaKey) {
      if (key !== "z" && key !== "y") return false;
      this.rewind(key === "y" || event.shiftKey ? "redo" : "undo");
      return true;
    }
    const shortcut = {
      n: () => this.nextStep(),
      u: () => this.rewind("undo"),
      Escape: () => this.dismiss(),
    }[key];
    if (shortcut) {
      shortcut();
      return true;
    }
    // Other controls keep the keys that work them, and texts keep those that scroll them.
    const inGrid = this.viewport.frame.contains(event.target);
    const destination = this.grid.destination(key);
    const isContested = key === " " || key === "Enter" || destination !== undefined;
    const keepsArrows = event.target.matches("input, .steps, .words, .help");
    if (!inGrid && isContested && (keepsArrows || !key.startsWith("Arrow"))) return false;
    if (this.isEditable && this.board.press(key, event)) return true;
    if (destination !== undefined) this.goTo(destination);
    return destination !== undefined || key === " ";
  }

  #present(lesson) {
    const wasInCard = this.coach.contains(document.activeElement);
    this.lesson = lesson;
    this.coach.replaceChildren(...(lesson ? [lesson.card] : []));
    this.element.classList.remove("drawer-open");
    this.draw();
    if (wasInCard && lesson?.advance) this.coach.querySelector(".button").focus();
    this.#rescueFocus();
  }

  /** A control that is hidden or removed drops the keyboard's focus. The grid takes it. */
  #rescueFocus() {
    const { activeElement } = document;
    const isLost = activeElement === document.body || !activeElement.getClientRects().length;
    if (isLost) this.grid.focus();
  }
}
