// One open book: its text, its history, and the preview that follows it.
// Events: "draft" at every change, "data" when the form must be drawn again, "working" when a
// preview is on its way, and "preview" when it has come.
import { latest, post } from "../api.js";

const TYPING_PAUSE = 120; // ms before a preview starts
const UNDO_STEPS = 200;

export class Session extends EventTarget {
  data = null; // null while YAML can't read the text
  book = null; // the last good preview
  faults = [];
  notes = [];
  isWorking = true;

  #drafts;
  #past = [];
  #future = [];
  #lastTyped = null; // a run of typing in one place is undone at once
  #queue = Promise.resolve();
  #queued = 0;
  #needsRedraw = false;
  #timer;
  #waiting = [];

  constructor(draft, drafts) {
    super();
    // A draft that was kept knows the text that was saved; one fresh from its file is that text.
    this.draft = { saved: draft.on_disk ? draft.text : null, ...draft };
    this.#drafts = drafts;
    this.update({});
  }

  get isSaved() {
    return this.draft.text === this.draft.saved && !this.draft.rerolled;
  }

  get canUndo() {
    return this.#past.length > 0;
  }

  get canRedo() {
    return this.#future.length > 0;
  }

  on(type, listener) {
    this.addEventListener(type, listener);
  }

  #tell(type) {
    this.dispatchEvent(new Event(type));
  }

  /** Changes the draft, with no step of history and no new preview. */
  update(changes) {
    this.draft = { ...this.draft, ...changes };
    this.#drafts.keep(this.draft, this.isSaved);
    this.#tell("draft");
  }

  #step() {
    const { text, rerolled, issue } = this.draft;
    return { text, rerolled, issue };
  }

  #record(changes, typedIn) {
    if (!typedIn || typedIn !== this.#lastTyped) {
      this.#past = [...this.#past, this.#step()].slice(-UNDO_STEPS);
    }
    this.#lastTyped = typedIn;
    this.#future = [];
    this.update(changes);
  }

  /** Makes edits to keys, in turn. `typedIn` names the control that is being typed in. */
  edit(edits, typedIn = null) {
    this.#queued++;
    this.#needsRedraw ||= !typedIn;
    this.#markWorking();
    const work = async () => {
      try {
        const { text, data } = await post("make/edit", { draft: this.draft, edits });
        if (edits.length && text !== this.draft.text) this.#record({ text }, typedIn);
        this.data = data;
      } finally {
        if (--this.#queued === 0) this.#afterEdits(typedIn ? TYPING_PAUSE : 0);
      }
    };
    return (this.#queue = this.#queue.then(work, work));
  }

  #afterEdits(pause) {
    if (this.#needsRedraw) this.#tell("data");
    this.#needsRedraw = false;
    this.#tell("draft");
    this.refresh(pause);
  }

  /** Changes the text, the rerolls or the issue, as a step that can be undone. */
  change(changes, typedIn = null) {
    this.#record(changes, typedIn);
    this.#needsRedraw = true;
    return this.edit([], typedIn);
  }

  undo() {
    return this.#travel(this.#past, this.#future);
  }

  redo() {
    return this.#travel(this.#future, this.#past);
  }

  #travel(from, to) {
    if (!from.length || this.#queued) return;
    to.push(this.#step());
    this.#lastTyped = null;
    this.update(from.pop());
    return this.edit([]);
  }

  #markWorking() {
    clearTimeout(this.#timer);
    this.#preview(false);
    this.isWorking = true;
    this.#tell("working");
  }

  refresh(pause = 0) {
    this.#markWorking();
    this.#timer = setTimeout(this.#preview, pause, true);
  }

  // Aborting the request is what stops the server's work on it.
  #preview = latest(async (signal, isWanted) => {
    if (!isWanted) return;
    let answer;
    try {
      answer = await post("make/preview", this.draft, { signal });
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      answer = { faults: [{ message: error.message, line: 0, trail: [] }] };
    }
    if (signal.aborted) return;
    Object.assign(this, answer, { isWorking: false });
    this.#tell("preview");
    for (const resolve of this.#waiting.splice(0)) resolve();
  });

  /** Once the preview is of the text as it stands. Gives whether that is free of faults. */
  async settled() {
    if (this.isWorking) await new Promise((resolve) => this.#waiting.push(resolve));
    return this.faults.length === 0;
  }

  /** Once the text has every edit so far. */
  edited() {
    return this.#queue.catch(() => {});
  }

  /** The book's folder goes by its name, so it is previewed again. */
  rename(changes) {
    this.#drafts.discard(this.draft.name);
    this.update(changes);
    this.refresh();
  }

  async close() {
    await this.edited();
    clearTimeout(this.#timer);
    this.#preview(false);
    this.isWorking = false;
  }
}
