// The book's language table, as `Words` in Python.

import { rowAndColumn } from "./lists.js";

export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);
export const dotted = (...parts) => parts.filter(Boolean).join(" · ");

export function wordsFrom(entries) {
  const say = (entry, values = {}) =>
    entries[entry].replace(/\{(\w+)\}/g, (whole, name) => values[name] ?? whole);
  return {
    say,
    sentence: (entry, values) => capitalised(say(entry, values)),
    technique: (name) => say(`technique_${name.replace(/\W/g, "_")}`),
    cellName(width, cell) {
      const [row, column] = rowAndColumn(width, cell);
      return say("cell_at", { row: row + 1, column: column + 1 });
    },
    listing(items, joiner = "and") {
      if (items.length < 2) return `${items[0] ?? ""}`;
      return `${items.slice(0, -1).join(", ")} ${say(joiner)} ${items.at(-1)}`;
    },
  };
}
