// Small helpers for numbers and arrays.

/** As in Python: `range(stop)` or `range(start, stop)`. */
export function range(start, stop) {
  if (stop === undefined) return range(0, start);
  return Array.from({ length: Math.max(0, stop - start) }, (_, index) => start + index);
}

export const clamp = (value, least, most) => Math.max(least, Math.min(most, value));
export const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
export const reversed = (items) => [...items].reverse();

/** Sorted, with no repeats. */
export const ascending = (numbers) => [...new Set(numbers)].sort((one, other) => one - other);

/** Cells are numbered from 0, row by row. */
export const rowAndColumn = (width, cell) => [Math.floor(cell / width), cell % width];

/** A map from each key of some [key, item] pairs to its items, in the order given. */
export function grouped(pairs) {
  const groups = new Map();
  for (const [key, item] of pairs) {
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key).push(item);
  }
  return groups;
}
