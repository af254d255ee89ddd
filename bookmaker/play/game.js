// A player's marks on one puzzle, their history, and their place in the browser's storage.

/** A cell's value or null, and its pencil notes. A mark is replaced, never changed. */
const mark = (value, notes = []) => ({ value, notes });
const sameMark = (one, other) => one.value === other.value && `${one.notes}` === `${other.notes}`;

const UNDO_DEPTH = 1000;

/** Private windows and embedded frames may refuse storage; the game then lasts for the visit. */
const shelf = {
  works: true,
  keyOf: (puzzle) => `bookmaker:${book.id}:${puzzle.id}`,

  read(puzzle) {
    try {
      return JSON.parse(localStorage.getItem(this.keyOf(puzzle)));
    } catch (error) {
      if (!(error instanceof SyntaxError)) this.works = false;
      return null;
    }
  },

  write(puzzle, record) {
    try {
      if (record) localStorage.setItem(this.keyOf(puzzle), JSON.stringify(record));
      else localStorage.removeItem(this.keyOf(puzzle));
      this.works = true;
    } catch {
      this.works = false;
    }
  },
};

class Game {
  static #byId = new Map();

  /** One game for each puzzle, so that undo survives a look at another puzzle. */
  static of(puzzle) {
    if (!Game.#byId.has(puzzle.id)) Game.#byId.set(puzzle.id, new Game(puzzle));
    return Game.#byId.get(puzzle.id);
  }

  static forget(puzzle) {
    Game.#byId.delete(puzzle.id);
  }

  constructor(puzzle) {
    this.puzzle = puzzle;
    this.start = puzzle.start.map((value) => mark(value));
    this.marks = this.#restored(shelf.read(puzzle));
    this.past = [];
    this.future = [];
  }

  get isStarted() {
    return this.marks.some((own, cell) => !sameMark(own, this.start[cell]));
  }

  get isSolved() {
    const { blankMeans } = boards.get(this.puzzle.kind);
    return this.marks.every((own, cell) => (own.value ?? blankMeans) === this.puzzle.solution[cell]);
  }

  /** The marks as they would be after some [cell, mark] pairs. Givens never change. */
  marksWith(changes) {
    const marks = [...this.marks];
    for (const [cell, own] of changes) if (this.puzzle.start[cell] === null) marks[cell] = own;
    return marks;
  }

  change(changes) {
    this.#move(this.marksWith(changes));
  }

  reset() {
    this.#move(this.start);
  }

  undo() {
    this.#travel(this.past, this.future);
  }

  redo() {
    this.#travel(this.future, this.past);
  }

  #move(marks) {
    if (marks.every((own, cell) => sameMark(own, this.marks[cell]))) return;
    this.future = [];
    this.#travel([marks], this.past);
    if (this.past.length > UNDO_DEPTH) this.past.shift();
  }

  #travel(from, to) {
    if (!from.length) return;
    to.push(this.marks);
    this.marks = from.pop();
    const record = this.marks.map(({ value, notes }) => value ?? (notes.length ? notes : null));
    shelf.write(this.puzzle, this.isStarted ? record : null);
  }

  /** A record holds a value, a list of notes or null for each cell. Anything else is dropped. */
  #restored(record) {
    if (!Array.isArray(record) || record.length !== this.start.length) return this.start;
    return this.start.map((given, cell) => {
      const stored = record[cell];
      if (given.value !== null) return given;
      if (Number.isInteger(stored)) return mark(stored);
      return Array.isArray(stored) ? mark(null, stored.filter(Number.isInteger)) : given;
    });
  }
}
