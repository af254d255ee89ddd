// The colour nonogram's board in the playable page. Letters go with the colours, as in print.

import { boards } from "../../play/book.js";
import { html, setAttribute } from "../../play/dom.js";
import { ascending } from "../../play/lists.js";
import { capitalised } from "../../play/words.js";
import { LineBoard, thumbnail } from "../runs/board.js";
import { BLANK } from "../runs/line.js";
import { solverFor } from "./solver.js";

const CHIP_IN_DIGITS = 1.5; // a clue's letter, padding and gap, as in play.css

function tint(element, pencil) {
  element.style.setProperty("--paint", pencil?.paint ?? "");
  element.style.setProperty("--on-paint", pencil?.ink ?? "");
  return element;
}

function lookOf({ puzzle: { pencils, clues }, solver: { wording } }) {
  return {
    colours: ascending(clues.rows.flat().map(([, colour]) => colour)),
    colourButton(colour, onclick) {
      const [pencil, title] = [pencils[colour - 1], capitalised(wording.name(colour))];
      const names = { "aria-label": title, title };
      const attributes = { type: "button", class: "button swatch", ...names, onclick };
      return tint(html("button", attributes, pencil.letter), pencil);
    },
    clue(length, colour) {
      const pencil = pencils[colour - 1];
      const letter = html("small", {}, pencil.letter);
      return tint(html("span", { class: "chip" }, String(length), letter), pencil);
    },
    clueWidth: (length) => String(length).length + CHIP_IN_DIGITS,
    name: (colour) => wording.name(colour),
  };
}

class ColourBoard extends LineBoard {
  draw(marks, light) {
    this.grid.cells.forEach((element, cell) => {
      const pencil = this.player.puzzle.pencils[(marks[cell].value ?? light.settles.get(cell)) - 1];
      if (element.dataset.letter === pencil?.letter) return;
      setAttribute(element, "data-letter", pencil?.letter);
      tint(element, pencil);
    });
    return super.draw(marks, light);
  }

  press(key, event) {
    const { colours } = this.look;
    // By position too: a French keyboard needs Shift for its digits.
    const figure = /^[1-9]$/.exec(key)?.[0] ?? /^Digit([1-9])$/.exec(event.code)?.[1];
    const next = (colours.indexOf(this.colour) + 1) % colours.length;
    const colour = key === "p" ? colours[next] : colours[figure - 1];
    if (!colour) return super.press(key, event);
    this.choose(colour);
    return true;
  }
}

boards.set("colour-nonogram", {
  blankMeans: BLANK,
  cellSizes: { least: 21, scrolling: 26, most: 44, finest: 9 },
  thumbnail: (puzzle, values) => thumbnail(puzzle, values, puzzle.pencils.map((own) => own.paint)),
  solverFor,
  create: (player) => new ColourBoard(player, lookOf(player)),
});
