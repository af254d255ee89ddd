// Small helpers for numbers and arrays.

export const range = (start, stop) =>
  stop === undefined
    ? range(0, start)
    : Array.from({ length: Math.max(0, stop - start) }, (_, index) => start + index);

export const clamp = (value, least, most) => Math.max(least, Math.min(most, value));
export const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
export const ascending = (numbers) => [...new Set(numbers)].sort((one, other) => one - other);

/** The seconds of some [key, item] pairs, by key, in the order in which the keys come. */
export function grouped(pairs) {
  const groups = new Map();
  for (const [key, item] of pairs) {
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key).push(item);
  }
  return groups;
}

// As in the engine, bit v of a cell's mask is set while the cell may still take the value v.

export const isSingle = (mask) => mask !== 0 && (mask & (mask - 1)) === 0;
export const valueOf = (bit) => 31 - Math.clz32(bit);
export const valuesOf = (mask) => range(valueOf(mask) + 1).filter((value) => (mask >> value) & 1);
