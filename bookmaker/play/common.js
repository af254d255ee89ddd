// What every part of the page uses. The files are joined into one module, this one first.

const book = JSON.parse(document.getElementById("book").textContent);

/** Each kind's board by the kind's name. */
const boards = new Map();

/**
 * Called by a kind's play.js. A board has:
 *   blankMeans  the value that an unmarked cell counts as when finishing, or null
 *   cellSizes   in pixels: `least` and `most` when the grid fits, `scrolling` when it can't, and
 *               `finished` in place of `least` once there is nothing left to tap
 *   thumbnail(puzzle, values)    SVG elements, one unit to a cell
 *   restsOn(step, cell, value)   optional: whether a step needs that candidate ruled out
 *   create(player)               fills `player.grid`, and gives:
 *     tools                      its own buttons
 *     draw(marks, light)         paints, and gives a function from a cell to its content in words
 *     press(key, event)          true if it used the key
 */
function registerBoard(kind, board) {
  boards.set(kind, board);
}

function say(entry, values = {}) {
  return book.words[entry].replace(/\{(\w+)\}/g, (whole, name) => values[name] ?? whole);
}

const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);
const range = (length) => Array.from({ length }, (_, index) => index);
const clamp = (value, least, most) => Math.max(least, Math.min(most, value));

function cellName(puzzle, cell) {
  const row = Math.floor(cell / puzzle.width) + 1;
  return say("cell_at", { row, column: (cell % puzzle.width) + 1 });
}

/** Strings become text nodes, so nothing from the book is ever parsed as HTML. */
function furnish(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else setAttribute(element, name, value);
  }
  for (const child of children.flat()) if (child) element.append(child);
  return element;
}

/** Null removes the attribute. An unchanged one is left alone, which keeps large grids quick. */
function setAttribute(element, name, value) {
  if (value === null || value === undefined) element.removeAttribute(name);
  else if (element.getAttribute(name) !== String(value)) element.setAttribute(name, value);
}

function html(tag, attributes = {}, ...children) {
  return furnish(document.createElement(tag), attributes, children);
}

function svg(tag, attributes = {}, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  return furnish(element, attributes, children);
}

const ICONS = {
  list: "M4 4h6v6H4zM14 4h6v6h-6zM4 14h6v6H4zM14 14h6v6h-6z",
  left: "M15 5l-7 7 7 7",
  right: "M9 5l7 7-7 7",
  undo: "M9 4L4 9l5 5M4 9h10a5.5 5.5 0 010 11h-3",
  redo: "M15 4l5 5-5 5M20 9H10a5.5 5.5 0 000 11h3",
  reset: "M4 4v5h5M4.5 9A8 8 0 114 13",
  bulb: "M9.5 21h5M9 17c0-3-3-4-3-8a6 6 0 0112 0c0 4-3 5-3 8z",
  steps: "M3 20h5v-5h5v-5h5V5h3",
  eye: "M2 12s4-7 10-7 10 7 10 7-4 7-10 7S2 12 2 12zM12 9a3 3 0 100 6 3 3 0 000-6z",
  tick: "M5 13l5 5 9-11",
  plus: "M5 12h14M12 5v14",
  minus: "M5 12h14",
  star: "M12 2l3 6.6 7 .8-5.2 4.9 1.4 7.2L12 18l-6.2 3.5 1.4-7.2L2 9.4l7-.8z",
};

function icon(path, className = "") {
  const attributes = { viewBox: "0 0 24 24", class: `icon ${className}`, "aria-hidden": true };
  return svg("svg", attributes, svg("path", { d: path }));
}

function button(label, path, onclick, className = "") {
  const attributes = { type: "button", class: `button ${className}`, onclick };
  return html("button", attributes, path && icon(path), html("span", {}, label));
}

function iconButton(label, path, onclick) {
  const attributes = { type: "button", class: "button square", "aria-label": label, title: label };
  return html("button", { ...attributes, onclick }, icon(path));
}

/** Unlike `disabled`, this doesn't throw the keyboard's focus off the button. */
function setEnabled(control, enabled) {
  setAttribute(control, "aria-disabled", enabled ? null : true);
}

function levelMark(puzzle) {
  const star = (place) => icon(ICONS.star, place < puzzle.stars ? "star earned" : "star");
  return html("span", { class: "level" }, range(puzzle.starsOutOf).map(star), puzzle.level);
}

const kindAndSize = (puzzle) => `${book.kinds[puzzle.kind].name} ${puzzle.width}×${puzzle.height}`;
const puzzlesOn = (sheet) => book.puzzles.filter((puzzle) => puzzle.sheet === sheet);
const puzzleAddress = (puzzle) => `#puzzle-${puzzle.number}`;
const sheetAddress = (sheet) => (book.sheets.length > 1 ? `#sheet-${sheet + 1}` : "#contents");
