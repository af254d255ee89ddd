// The browser's storage. Private windows and frames may refuse it; a game then lasts for the visit.

import { book } from "./book.js";

const HISTORY = ":history";

export const marksKey = (puzzle) => `bookmaker:${book.id}:${puzzle.id}`;
export const historyKey = (puzzle) => marksKey(puzzle) + HISTORY;
export const sheetKey = `bookmaker:${book.id}:sheet`;

function put(key, record) {
  if (record === null) localStorage.removeItem(key);
  else localStorage.setItem(key, JSON.stringify(record));
}

export const storage = {
  works: true,

  read(key) {
    try {
      return JSON.parse(localStorage.getItem(key));
    } catch (error) {
      if (!(error instanceof SyntaxError)) this.works = false;
      return null;
    }
  },

  /** Null removes the record. When storage is full, undo histories make room for it. */
  write(key, record) {
    try {
      try {
        put(key, record);
      } catch {
        const isHistory = (own) => own.startsWith("bookmaker:") && own.endsWith(HISTORY);
        for (const own of Object.keys(localStorage).filter(isHistory)) put(own, null);
        if (!isHistory(key)) put(key, record);
      }
      this.works = true;
    } catch {
      this.works = false;
    }
  },
};
