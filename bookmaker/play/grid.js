// The frame that every board is drawn in: cells, heads that stay in view, a cursor, and zoom.

const ZOOM_STEP = 1.2;
const SMALLEST_CELL = 8;
const LARGEST_CELL = 96;
const MOST_FOR_HEADS = 0.6; // of the frame; larger heads scroll away, or they would hide the cells

class CellGrid {
  constructor(puzzle, label, onCursor) {
    Object.assign(this, { puzzle, onCursor, cursor: 0, zoomed: false });
    const { width, height } = puzzle;
    const heads = (role, count) => range(count).map(() => html("div", { role, class: "head" }));
    this.rowHeads = heads("rowheader", height);
    this.columnHeads = heads("columnheader", width);
    this.cells = range(width * height).map((cell) =>
      html("div", { role: "gridcell", class: "cell", tabindex: cell ? -1 : 0, "data-cell": cell }),
    );
    this.corner = html("div", { role: "cell", class: "head corner" });
    const rows = this.rowHeads.map((head, row) =>
      html("div", { role: "row" }, head, this.cells.slice(row * width, (row + 1) * width)),
    );
    this.element = html(
      "div",
      {
        role: "grid",
        class: `grid ${puzzle.kind}`,
        "aria-label": label,
        onfocusin: ({ target }) => this.setCursor(this.cellOf(target) ?? this.cursor),
      },
      html("div", { role: "row", class: "heads" }, this.corner, this.columnHeads),
      rows,
    );
    this.frame = html("div", { class: "frame", tabindex: -1 }, this.element);
  }

  cellOf(target) {
    const element = target.closest("[data-cell]");
    return element && Number(element.dataset.cell);
  }

  placeOf(cell) {
    return [Math.floor(cell / this.puzzle.width), cell % this.puzzle.width];
  }

  /** The cell at a place, or the nearest one inside the grid. */
  cellAt(row, column) {
    const { width, height } = this.puzzle;
    return clamp(row, 0, height - 1) * width + clamp(column, 0, width - 1);
  }

  cellNearest({ clientX, clientY }) {
    const { left, top, width, height } = this.cells[0].getBoundingClientRect();
    return this.cellAt(Math.floor((clientY - top) / height), Math.floor((clientX - left) / width));
  }

  /** Where a key sends the cursor, if it is one that moves it. */
  destination(key) {
    const [row, column] = this.placeOf(this.cursor);
    const place = {
      ArrowUp: [row - 1, column],
      ArrowDown: [row + 1, column],
      ArrowLeft: [row, column - 1],
      ArrowRight: [row, column + 1],
      Home: [row, 0],
      End: [row, Infinity],
      PageUp: [0, column],
      PageDown: [Infinity, column],
    }[key];
    return place && this.cellAt(...place);
  }

  setCursor(cell) {
    if (cell === this.cursor) return;
    this.cells[this.cursor].tabIndex = -1;
    this.cells[cell].tabIndex = 0;
    this.cursor = cell;
    this.onCursor();
  }

  focus(cell = this.cursor) {
    this.setCursor(cell);
    this.cells[cell].focus({ preventScroll: true });
    this.reveal([cell]);
  }

  /** Puts the cursor on the first of some cells, without taking the focus from a button. */
  lead(cells, surroundings) {
    this.setCursor(cells[0]);
    if (this.frame.contains(document.activeElement)) this.focus();
    this.reveal(surroundings);
    this.reveal(cells);
  }

  /** Scrolls to as many of the cells as fit, and to the first for certain. */
  reveal(cells) {
    for (const cell of [cells.at(-1), cells[0]]) {
      this.cells[cell]?.scrollIntoView({ block: "nearest", inline: "nearest" });
    }
  }

  /** `describe` gives the words for a cell's content, for screen readers. */
  annotate(light, describe) {
    this.cells.forEach((element, cell) => {
      const isWrong = light.wrong.has(cell);
      const isTarget = light.settles.has(cell) || light.struck.has(cell);
      element.classList.toggle("in-focus", light.focus.has(cell));
      element.classList.toggle("target", isTarget);
      element.classList.toggle("wrong", isWrong);
      const remark = isWrong ? say("play_cell_wrong") : isTarget && say("play_cell_hinted");
      const state = [describe(cell), remark].filter(Boolean).join(", ");
      const name = say("play_cell", { cell: cellName(this.puzzle, cell), state });
      setAttribute(element, "aria-label", capitalised(name));
    });
  }

  /** The largest cells with which all is in view, unless they would be too small to play. */
  fit({ least, scrolling, most }) {
    if (this.zoomed) return this.#resize(this.cellSize);
    const { width, height } = this.puzzle;
    const across = this.frame.parentElement.clientWidth;
    const down = parseFloat(getComputedStyle(this.frame).maxHeight);
    const fits = (size) => {
      this.#resize(size);
      return this.element.offsetWidth <= across && this.element.offsetHeight <= down;
    };
    let size = Math.floor(Math.min(most, across / width, down / height));
    while (size >= least && !fits(size)) size -= 1;
    if (size >= least) return this.#resize(size);
    // Very long clues stay in view only beside smaller cells.
    size = scrolling;
    do this.#resize(size);
    while (!this.element.classList.contains("pinned") && --size >= least);
  }

  zoom(direction) {
    this.zoomed = true;
    const size = Math.round(this.cellSize * ZOOM_STEP ** direction);
    this.#resize(clamp(size, SMALLEST_CELL, LARGEST_CELL));
    this.reveal([this.cursor]);
  }

  #resize(size) {
    const { frame, element } = this;
    this.cellSize = size;
    element.style.setProperty("--cell", `${size}px`);
    const { offsetWidth: left, offsetHeight: top } = this.corner;
    const pinned =
      left <= MOST_FOR_HEADS * frame.parentElement.clientWidth &&
      top <= MOST_FOR_HEADS * parseFloat(getComputedStyle(frame).maxHeight);
    element.classList.toggle("pinned", pinned);
    frame.style.scrollPadding = pinned ? `${top + 2}px 4px 4px ${left + 2}px` : "4px";
    const scrolls =
      frame.scrollWidth > frame.clientWidth || frame.scrollHeight > frame.clientHeight;
    frame.dispatchEvent(new CustomEvent("fitted", { detail: { scrolls } }));
  }
}
