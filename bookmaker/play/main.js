// Shows what the address asks for: #puzzle-3, #sheet-2, #sheets, or else the contents.

import { book, hasSheets, puzzleAddress, say, sheetAddress } from "./book.js";
import { Contents } from "./contents.js";
import { Game } from "./game.js";
import { Player } from "./player.js";
import { historyKey, marksKey, sheetKey, storage } from "./storage.js";
import { guardDoubleTaps } from "./taps.js";

const app = document.getElementById("app");
let player = null;
let contents = null;

/** By name, since a new export may have the class in another order; by place among namesakes. */
function rememberedSheet() {
  if (!hasSheets) return 0;
  const [sheet, name] = [storage.read(sheetKey)].flat();
  if (!book.sheets.includes(name)) return null;
  return book.sheets[sheet] === name ? sheet : book.sheets.indexOf(name);
}

function rememberSheet(sheet) {
  if (hasSheets) storage.write(sheetKey, [sheet, book.sheets[sheet]]);
}

function route() {
  const { hash } = location;
  const cameFrom = player?.puzzle;
  contents?.close();
  player = contents = null;
  const isAlone = book.puzzles.length === 1 && !hash;
  const puzzle = isAlone ? book.puzzles[0] : book.puzzles.find((p) => puzzleAddress(p) === hash);
  if (puzzle) showPuzzle(puzzle);
  else showContents(hash, cameFrom);
}

function showPuzzle(puzzle) {
  rememberSheet(puzzle.sheet);
  player = new Player(puzzle);
  showScreen(player.element, `${player.title} · ${book.title}`);
  player.open();
}

function showContents(hash, cameFrom) {
  let sheet = book.sheets.findIndex((_, index) => sheetAddress(index) === hash);
  const isKnown = sheet >= 0 || ["", "#contents", "#sheets"].includes(hash);
  if (sheet >= 0) rememberSheet(sheet);
  else if (hasSheets && hash === "#sheets") sheet = null;
  else sheet = rememberedSheet();
  contents = new Contents(sheet, isKnown ? null : say("play_bad_link"));
  showScreen(contents.element, book.title);
  if (hash && isKnown) contents.focus(cameFrom);
}

function showScreen(element, title) {
  app.replaceChildren(element);
  document.title = title;
  scrollTo(0, 0);
}

/** Another tab has played: take its marks, or the next move here would overwrite them. */
function catchUp({ key }) {
  const isAbout = (puzzle) => [null, marksKey(puzzle), historyKey(puzzle)].includes(key);
  const played = book.puzzles.filter(isAbout);
  for (const puzzle of played) Game.ifPlayed(puzzle)?.load();
  contents?.refresh(played);
  if (played.includes(player?.puzzle)) player.refresh();
}

guardDoubleTaps();
addEventListener("hashchange", route);
addEventListener("storage", catchUp);
// A page that the browser kept for its Back button has missed those events.
addEventListener("pageshow", ({ persisted }) => {
  if (persisted && storage.works) catchUp({ key: null });
});
addEventListener("resize", () => player?.resize());
addEventListener("keydown", (event) => {
  if (player?.press(event)) event.preventDefault();
});
route();
