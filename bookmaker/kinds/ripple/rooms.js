// A Ripple Effect's rooms, and the cells that can't share a digit.

import { ascending, grouped, range, rowAndColumn } from "../../play/lists.js";

export class Rooms {
  #rivals = new Map();

  constructor({ width, height, clues }) {
    const labels = clues.rooms.flat();
    const byLabel = grouped(labels.map((label, cell) => [label, cell]));
    this.width = width;
    this.height = height;
    this.labels = labels;
    this.all = [...byLabel.values()];
    this.of = labels.map((label) => byLabel.get(label)); // each cell's room, as its cells
    this.largest = Math.max(...this.all.map((room) => room.length));
  }

  /** The cells of its row and column that are too close to repeat a digit, nearest first. */
  withinReach(cell, digit) {
    const { width, height } = this;
    const [row, column] = rowAndColumn(width, cell);
    return range(1, digit + 1)
      .flatMap((far) => [[-far, 0], [0, -far], [0, far], [far, 0]])
      .map(([down, across]) => [row + down, column + across])
      .filter(([y, x]) => y >= 0 && y < height && x >= 0 && x < width)
      .map(([y, x]) => y * width + x);
  }

  /** Those, and the other cells of its room. */
  rivals(cell, digit) {
    const key = digit * this.of.length + cell;
    if (!this.#rivals.has(key)) {
      const mates = this.of[cell].filter((mate) => mate !== cell);
      this.#rivals.set(key, ascending([...mates, ...this.withinReach(cell, digit)]));
    }
    return this.#rivals.get(key);
  }

  /** The [cell, digit] pairs that must be ruled out for a single, or for a dead end. */
  alternatives({ cell, digit, byPlace }) {
    const room = this.of[cell];
    if (byPlace) return room.map((mate) => [mate, digit]);
    return range(1, room.length + 1).map((other) => [cell, other]);
  }
}
