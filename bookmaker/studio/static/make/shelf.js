// The drafts that have unsaved changes, and which book is open. The server keeps them on disk.
import { post, unsaved } from "../api.js";

export class Shelf {
  #store;
  #drafts;

  constructor(store, state) {
    this.#store = store;
    this.#drafts = new Map((state?.drafts ?? []).map((draft) => [draft.name, draft]));
    this.current = state?.current ?? null;
  }

  static async load() {
    const store = unsaved("make");
    return new Shelf(store, await store.load());
  }

  get names() {
    return [...this.#drafts.keys()];
  }

  start(template) {
    return post("make/new", { name: template, taken: this.names });
  }

  /** With its unsaved changes, if it has any. */
  async open(name) {
    return this.#drafts.get(name) ?? post("make/open", { name });
  }

  keep(draft, isSaved) {
    if (isSaved) this.#drafts.delete(draft.name);
    else this.#drafts.set(draft.name, draft);
    this.current = draft.name;
    this.#write();
  }

  discard(name) {
    this.#drafts.delete(name);
    this.#write();
  }

  putAway() {
    this.current = null;
    this.#write();
    const rerolled = [...this.#drafts.values()].map((draft) => draft.rerolled).filter(Boolean);
    return post("make/tidy", { rerolled });
  }

  #write() {
    this.#store.keep({ current: this.current, drafts: [...this.#drafts.values()] });
  }
}
