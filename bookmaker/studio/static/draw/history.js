// One kind's draft, with undo and redo. A state is {sheet, drawing}, and is never changed in place.
// Its `sheet` holds what undo leaves alone, such as the title, until another draft takes its place.

const MOST_STEPS = 300;
const KEPT_STEPS = 3; // across a reload

export class History {
  constructor({ present, past = [] }) {
    Object.assign(this, { present, past, future: [] });
  }

  get drawing() {
    return this.present.drawing;
  }

  get sheet() {
    return this.present.sheet;
  }

  push(drawing, sheet = this.sheet) {
    this.past = [...this.past.slice(1 - MOST_STEPS), this.present];
    this.future = [];
    this.present = { sheet, drawing };
  }

  /** For the rest of a stroke, so that one undo takes back all of it. */
  amend(drawing) {
    this.present = { sheet: this.sheet, drawing };
  }

  annotate(entries, { id } = this.sheet) {
    for (const { sheet } of [...this.past, this.present, ...this.future]) {
      if (sheet.id === id) Object.assign(sheet, entries);
    }
  }

  undo() {
    if (!this.past.length) return;
    this.future.push(this.present);
    this.present = this.past.pop();
  }

  redo() {
    if (!this.future.length) return;
    this.past.push(this.present);
    this.present = this.future.pop();
  }

  toJSON() {
    return { present: this.present, past: this.past.slice(-KEPT_STEPS) };
  }
}

export function newSheet({ title = "", author = "", copyright = "" } = {}) {
  return { id: crypto.randomUUID(), title, author, copyright, saved: null };
}
