// The drafts that have unsaved changes, and which book is open.
import { post } from "../api.js";

export class Drafts {
  #store;
  #unsaved;

  constructor(store) {
    this.#store = store;
    this.#unsaved = new Map((store.kept?.drafts ?? []).map((draft) => [draft.name, draft]));
    this.current = store.kept?.current ?? null;
  }

  get names() {
    return [...this.#unsaved.keys()];
  }

  start(template) {
    return post("make/new", { name: template, taken: this.names });
  }

  /** With its unsaved changes, if it has any. */
  async open(name) {
    return this.#unsaved.get(name) ?? post("make/open", { name });
  }

  keep(draft, isSaved) {
    if (isSaved) this.#unsaved.delete(draft.name);
    else this.#unsaved.set(draft.name, draft);
    this.current = draft.name;
    this.#write();
  }

  discard(name) {
    this.#unsaved.delete(name);
    this.#write();
  }

  closeCurrent() {
    this.current = null;
    this.#write();
    const rerolled = [...this.#unsaved.values()].map((draft) => draft.rerolled).filter(Boolean);
    return post("make/tidy", { rerolled });
  }

  #write() {
    this.#store.keep({ current: this.current, drafts: [...this.#unsaved.values()] });
  }
}
