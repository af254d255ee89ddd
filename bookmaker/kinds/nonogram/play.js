// The nonogram's board in the playable page.
{
  const FILLED = 1;
  const CROSSED = 0;
  const GAP_IN_DIGITS = 0.7; // between a row's numbers, as in play.css
  const TOOL_ICONS = {
    fill: "M5 5h14v14H5z",
    cross: "M6 6l12 12M18 6L6 18",
    scroll: "M12 3v18M3 12h18M9 6l3-3 3 3M9 18l3 3 3-3M6 9l-3 3 3 3M18 9l3 3-3 3",
  };

  const cycled = (value) => (value === null ? FILLED : value === FILLED ? CROSSED : null);
  const toggled = (value, wanted) => (value === wanted ? null : wanted);
  const contentName = (value) =>
    say(value === null ? "play_blank" : value === FILLED ? "play_filled" : "play_crossed");

  function matches({ clue, cells }, marks) {
    const signs = cells.map((cell) => (marks[cell].value === FILLED ? "#" : " ")).join("");
    return `${(signs.match(/#+/g) ?? []).map((run) => run.length)}` === `${clue}`;
  }

  class NonogramBoard {
    constructor(player) {
      const { grid, puzzle } = player;
      const { rows, columns } = puzzle.clues;
      Object.assign(this, { player, grid });
      const line = (entry, heads, length, cellAt) => (clue, index) => ({
        clue,
        head: heads[index],
        name: capitalised(say(entry, { number: index + 1 })),
        cells: range(length).map((place) => cellAt(index, place)),
      });
      this.rows = rows.map(line("row", grid.rowHeads, puzzle.width, (y, x) => grid.cellAt(y, x)));
      this.columns = columns.map(
        line("column", grid.columnHeads, puzzle.height, (x, y) => grid.cellAt(y, x)),
      );
      this.lines = [...this.rows, ...this.columns];
      this.#writeClues();
      this.#makeTools();
      this.#listen();
    }

    draw(marks, light) {
      this.grid.cells.forEach((element, cell) => {
        setAttribute(element, "data-value", marks[cell].value);
        setAttribute(element, "data-hint", light.settles.get(cell));
      });
      for (const line of this.lines) {
        const isDone = matches(line, marks);
        const clue = say("play_cell", { cell: line.name, state: line.clue.join(" ") || "0" });
        setAttribute(line.head, "aria-label", isDone ? `${clue}, ${say("play_matches")}` : clue);
        line.head.classList.toggle("matches", isDone);
        line.head.classList.toggle("in-focus", line.cells.every((cell) => light.focus.has(cell)));
      }
      this.#pointAt(this.grid.cursor);
      return (cell) => contentName(marks[cell].value);
    }

    press(key, { shiftKey }) {
      const { grid, player } = this;
      const { value } = player.game.marks[grid.cursor];
      const destination = grid.destination(key);
      const written = {
        " ": this.#next(value),
        Enter: this.#next(value),
        f: toggled(value, FILLED),
        x: toggled(value, CROSSED),
        Backspace: null,
        Delete: null,
      }[key];
      if (written !== undefined) {
        player.change([[grid.cursor, mark(written)]]);
      } else if (shiftKey && destination !== undefined) {
        player.change(this.#between(grid.cursor, destination).map((cell) => [cell, mark(value)]));
        grid.focus(destination);
      } else if (key === "c") {
        this.#crossRest(this.#linesThrough(grid.cursor));
      } else {
        return false;
      }
      return true;
    }

    #writeClues() {
      const { element, corner } = this.grid;
      for (const line of this.lines) {
        const runs = line.clue.length ? line.clue : [0];
        line.head.append(...runs.map((run) => html("span", {}, String(run))));
        line.head.addEventListener("click", () => this.#crossRest([line]));
      }
      const digitsWide = ({ clue }) => clue.join("").length + GAP_IN_DIGITS * clue.length;
      element.style.setProperty("--clue-digits", Math.max(2, ...this.rows.map(digitsWide)));
      this.counter = html("span", { class: "counter", "aria-hidden": true });
      corner.append(this.counter);
    }

    #makeTools() {
      const buttons = new Map();
      const choose = (tool) => {
        this.tool = tool;
        this.grid.element.dataset.tool = tool;
        for (const [name, control] of buttons) setAttribute(control, "aria-pressed", name === tool);
      };
      for (const [name, path] of Object.entries(TOOL_ICONS)) {
        buttons.set(name, button(say(`play_${name}`), path, () => choose(name), `${name}-tool`));
      }
      choose("fill");
      this.tools = [...buttons.values()];
      this.grid.frame.addEventListener("fitted", ({ detail: { scrolls } }) => {
        buttons.get("scroll").hidden = !scrolls;
        if (!scrolls && this.tool === "scroll") choose("fill");
      });
    }

    #listen() {
      const { grid, player } = this;
      grid.element.addEventListener("contextmenu", (event) => event.preventDefault());
      grid.element.addEventListener("pointerover", ({ target, pointerType }) => {
        if (pointerType === "mouse") this.#pointAt(grid.cellOf(target) ?? grid.cursor);
      });
      grid.element.addEventListener("pointerdown", (event) => {
        const cell = grid.cellOf(event.target);
        if (cell === null || !event.isPrimary || event.button === 1 || !player.isEditable) return;
        if (this.tool !== "scroll" || event.pointerType === "mouse") this.#paint(cell, event);
      });
      // A finishing tap moves the page about, and its late click would hit whatever came there.
      grid.element.addEventListener("touchend", (event) => {
        if (event.cancelable && grid.cellOf(event.target) !== null) event.preventDefault();
      });
      // A quick stroke would count as a fling, and the next tap would do nothing but stop it.
      grid.element.addEventListener("touchmove", (event) => {
        const paints = this.tool !== "scroll" && player.isEditable && event.touches.length === 1;
        if (paints && event.cancelable && grid.cellOf(event.target) !== null) event.preventDefault();
      });
      // While a finger scrolls, only a tap marks a cell.
      grid.element.addEventListener("pointerup", (event) => {
        const cell = grid.cellOf(event.target);
        if (cell === null || this.tool !== "scroll" || event.pointerType === "mouse") return;
        player.change([[cell, mark(this.#next(player.game.marks[cell].value))]]);
      });
    }

    #next(value) {
      return this.tool === "cross" ? toggled(value, CROSSED) : cycled(value);
    }

    /** A stroke changes blanks and cells like its first, so crossing spares the filled ones. */
    #paint(first, start) {
      const { grid, player } = this;
      const { marks } = player.game;
      const old = marks[first].value;
      const painted = mark(start.button === 2 ? toggled(old, CROSSED) : this.#next(old));
      const listeners = new AbortController();
      let changes = [];
      const extend = (last) => {
        const cells = this.#between(first, last);
        const open = cells.filter((cell) => [old, null].includes(marks[cell].value));
        changes = open.map((cell) => [cell, painted]);
        this.counter.textContent = cells.length > 1 ? cells.length : "";
        player.preview(changes);
      };
      const finish = (keep) => {
        listeners.abort();
        this.counter.textContent = "";
        if (keep) player.change(changes);
        else player.draw();
      };
      const on = (type, act) => addEventListener(type, act, { signal: listeners.signal });
      on("pointermove", (event) => extend(grid.cellNearest(event)));
      on("pointerup", () => finish(true));
      on("pointercancel", () => finish(false));
      // A second finger means a pinch or a scroll.
      on("pointerdown", (event) => event !== start && finish(false));
      grid.setCursor(first);
      extend(first);
    }

    /** The cells from one towards another, along the row or column that gets closer to it. */
    #between(first, last) {
      const [row, column] = this.grid.placeOf(first);
      const [toRow, toColumn] = this.grid.placeOf(last);
      const [line, from, to] =
        Math.abs(toColumn - column) >= Math.abs(toRow - row)
          ? [this.rows[row], column, toColumn]
          : [this.columns[column], row, toRow];
      return line.cells.slice(Math.min(from, to), Math.max(from, to) + 1);
    }

    #linesThrough(cell) {
      const [row, column] = this.grid.placeOf(cell);
      return [this.rows[row], this.columns[column]];
    }

    #pointAt(cell) {
      const lines = this.#linesThrough(cell);
      for (const line of this.lines) line.head.classList.toggle("current", lines.includes(line));
    }

    #crossRest(lines) {
      const { marks } = this.player.game;
      const cells = lines.filter((line) => matches(line, marks)).flatMap((line) => line.cells);
      const blanks = cells.filter((cell) => marks[cell].value === null);
      this.player.change(blanks.map((cell) => [cell, mark(CROSSED)]));
    }
  }

  function thumbnail({ width, height }, values) {
    const square = (cell) => `M${cell % width} ${Math.floor(cell / width)}h1v1h-1z`;
    const filled = range(values.length).filter((cell) => values[cell] === FILLED);
    const rules = (step) => [
      ...range(width + 1).map((x) => (x % step && x < width ? "" : `M${x} 0v${height}`)),
      ...range(height + 1).map((y) => (y % step && y < height ? "" : `M0 ${y}h${width}`)),
    ];
    return [
      svg("path", { class: "thin", d: rules(1).join("") }),
      svg("path", { class: "thick", d: rules(5).join("") }),
      svg("path", { class: "picture", d: filled.map(square).join("") }),
    ];
  }

  registerBoard("nonogram", {
    blankMeans: CROSSED,
    cellSizes: { least: 17, scrolling: 24, most: 44, finished: 6 },
    thumbnail,
    create: (player) => new NonogramBoard(player),
  });
}
