// Ripple Effect's board in the playable page.
{
  const PENCIL_ICON = "M4 20l1-5L16 4l4 4L9 19zM13 7l4 4";
  const ERASE_ICON = "M9 5h12v14H9l-6-7zM12 9l5 6M17 9l-5 6";

  /** Whether a cell has a wall on its right, and below it. */
  function walls({ width, clues }, cell) {
    const [row, column] = [Math.floor(cell / width), cell % width];
    const room = clues.rooms[row][column];
    return [clues.rooms[row][column + 1] !== room, clues.rooms[row + 1]?.[column] !== room];
  }

  class RippleBoard {
    constructor(player) {
      const { grid, puzzle } = player;
      Object.assign(this, { player, grid, puzzle, pencil: false, typed: null });
      const labels = puzzle.clues.rooms.flat();
      const rooms = [];
      labels.forEach((label, cell) => (rooms[label] ??= []).push(cell));
      this.roomOf = labels.map((label) => rooms[label]);
      this.roomNumbers = labels.map((label) => label + 1);
      this.largest = Math.max(...rooms.map((room) => room.length));
      this.#build();
      this.#makeTools();
    }

    draw(marks, light) {
      const { grid, puzzle } = this;
      const clashes = marks.map((_, cell) => this.#clash(marks, cell));
      const showsCursor = this.player.isEditable;
      const reach = showsCursor ? this.#withinReach(grid.cursor, marks[grid.cursor].value) : [];
      grid.cells.forEach((element, cell) => {
        this.#write(element, marks[cell], light.struck.get(cell) ?? []);
        element.classList.toggle("in-reach", reach.includes(cell));
        setAttribute(element, "aria-selected", showsCursor && cell === grid.cursor);
        setAttribute(element, "aria-invalid", clashes[cell] ? true : null);
      });
      this.#updatePad(marks[grid.cursor]);
      return (cell) => {
        const { value, notes } = marks[cell];
        const room = { number: this.roomNumbers[cell], size: this.roomOf[cell].length };
        return [
          value === null ? say("play_blank") : value,
          puzzle.start[cell] !== null && say("play_given"),
          notes.length && say("play_notes", { digits: notes.join(" ") }),
          clashes[cell] && say(clashes[cell]),
          say("play_room", room),
        ]
          .filter(Boolean)
          .join(", ");
      };
    }

    press(key, { code }) {
      // By position too: a French keyboard needs Shift for its digits.
      const figure = /^\d$/.exec(key)?.[0] ?? /^Digit(\d)$/.exec(code)?.[1];
      if (figure) this.#type(Number(figure));
      else if (key === "p" || key === " ") this.#togglePencil();
      else if (key === "Backspace" || key === "Delete") this.#put(mark(null));
      else return false;
      return true;
    }

    #build() {
      const { grid, puzzle } = this;
      for (const heads of [grid.rowHeads, grid.columnHeads]) {
        heads.forEach((head, index) => head.append(String(index + 1)));
      }
      grid.element.style.setProperty("--notes-across", Math.ceil(Math.sqrt(this.largest)));
      grid.cells.forEach((element, cell) => {
        const [right, below] = walls(puzzle, cell);
        element.classList.toggle("wall-right", right);
        element.classList.toggle("wall-below", below);
        element.classList.toggle("given", puzzle.start[cell] !== null);
        element.addEventListener("click", () => grid.focus(cell));
      });
    }

    #makeTools() {
      this.keys = range(this.largest).map((index) =>
        button(String(index + 1), null, () => this.#enter(index + 1, { mayErase: true })),
      );
      this.pad = html("div", { class: "ripple-pad" }, this.keys);
      this.pad.style.setProperty("--keys-across", Math.min(this.largest, 8));
      this.pencilButton = button(say("play_pencil"), PENCIL_ICON, () => this.#togglePencil());
      this.pencilButton.setAttribute("aria-pressed", false);
      const erase = button(say("play_erase"), ERASE_ICON, () => this.#put(mark(null)));
      this.tools = [this.pad, this.pencilButton, erase];
    }

    #updatePad({ notes }) {
      const { cursor } = this.grid;
      this.keys.forEach((key, index) => {
        setEnabled(key, this.puzzle.start[cursor] === null && index < this.roomOf[cursor].length);
        setAttribute(key, "aria-pressed", this.pencil ? notes.includes(index + 1) : null);
      });
    }

    #write(element, { value, notes }, struck) {
      const content = `${value}/${notes}/${struck}`;
      if (element.dataset.content === content) return;
      element.dataset.content = content;
      const note = (digit) => {
        if (struck.includes(digit)) return html("s", {}, String(digit));
        return html("span", {}, notes.includes(digit) && String(digit));
      };
      const last = Math.min(this.largest, Math.max(0, ...notes, ...struck));
      const small = range(last).map((index) => note(index + 1));
      element.replaceChildren(value ?? (last ? html("div", { class: "notes" }, small) : ""));
    }

    /** The cells of its row and column that are too close to repeat a cell's digit. */
    #withinReach(cell, digit) {
      const { width, height } = this.puzzle;
      const [row, column] = this.grid.placeOf(cell);
      return range(Math.min(digit ?? 0, this.largest))
        .flatMap((index) => [index + 1, -index - 1])
        .flatMap((offset) => [[row + offset, column], [row, column + offset]])
        .filter(([y, x]) => y >= 0 && y < height && x >= 0 && x < width)
        .map(([y, x]) => y * width + x);
    }

    /** The entry of the language table for the rule that a cell breaks, if any. */
    #clash(marks, cell) {
      const { value } = marks[cell];
      const repeats = (other) => other !== cell && marks[other].value === value;
      if (value === null) return null;
      if (value > this.roomOf[cell].length) return "play_too_large";
      if (this.roomOf[cell].some(repeats)) return "play_room_clash";
      return this.#withinReach(cell, value).some(repeats) ? "play_distance_clash" : null;
    }

    #togglePencil() {
      this.pencil = !this.pencil;
      this.typed = null;
      this.pencilButton.setAttribute("aria-pressed", this.pencil);
      this.pad.classList.toggle("pencil", this.pencil);
      this.player.draw();
    }

    /** In a room of ten cells or more, two figures in a row make one number. */
    #type(figure) {
      const { cursor } = this.grid;
      const { game } = this.player;
      const { typed } = this;
      const follows = typed?.cell === cursor && typed.after === game.marks[cursor];
      const joined = follows ? 10 * typed.figure + figure : Infinity;
      this.typed = null;
      if (joined <= this.roomOf[cursor].length) {
        this.#enter(joined, { over: typed.before });
      } else if (figure === 0) {
        this.#put(mark(null));
      } else {
        const before = game.marks[cursor];
        this.#enter(figure);
        this.typed = { cell: cursor, figure, before, after: game.marks[cursor] };
      }
    }

    /** A digit too large for its room can be typed, and is then marked like a clash. */
    #enter(digit, { mayErase = false, over = this.player.game.marks[this.grid.cursor] } = {}) {
      const fits = digit <= this.roomOf[this.grid.cursor].length;
      if (!fits && (this.pencil || mayErase)) return;
      if (this.pencil) {
        const others = over.notes.filter((note) => note !== digit);
        const notes = others.length < over.notes.length ? others : [...others, digit];
        this.#put(mark(null, notes.sort((one, other) => one - other)));
      } else {
        this.#put(mark(mayErase && over.value === digit ? null : digit));
      }
    }

    #put(own) {
      this.player.change([[this.grid.cursor, own]]);
    }
  }

  function thumbnail(puzzle, values) {
    const { width, height } = puzzle;
    const outlines = [`M${width} 0H0V${height}`];
    const squares = [];
    values.forEach((value, cell) => {
      const [x, y] = [cell % width, Math.floor(cell / width)];
      const [right, below] = walls(puzzle, cell);
      if (right) outlines.push(`M${x + 1} ${y}v1`);
      if (below) outlines.push(`M${x} ${y + 1}h1`);
      if (value !== null) squares.push(`M${x} ${y}h1v1h-1z`);
    });
    return [
      svg("path", { class: "written", d: squares.join("") }),
      svg("path", { class: "walls", d: outlines.join("") }),
    ];
  }

  /** A what-if may lean on any cell; those of the room that it breaks are the ones to know. */
  function restsOn({ technique, focus, settles, rulesOut }, cell, digit) {
    const [[ownCell, ownDigit]] = [...settles, ...rulesOut];
    if (technique === "naked single") return cell === ownCell;
    return focus.includes(cell) && (technique === "what-if" || digit === ownDigit);
  }

  registerBoard("ripple", {
    blankMeans: null,
    cellSizes: { least: 27, scrolling: 38, most: 72, finished: 20 },
    thumbnail,
    restsOn,
    create: (player) => new RippleBoard(player),
  });
}
