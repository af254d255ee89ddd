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

/** By name, since a new export may have the class in another order. */
function rememberedSheet() {
  if (!hasSheets) return 0;
  const [sheet, name] = [storage.read(sheetKey)].flat();
  if (book.sheets[sheet] === name && name) return sheet;
  return book.sheets.includes(name) ? book.sheets.indexOf(name) : null;
}

function route() {
  const { hash } = location;
  const cameFrom = player?.puzzle;
  const isAlone = book.puzzles.length === 1 && !hash;
  const puzzle = book.puzzles.find((own) => isAlone || puzzleAddress(own) === hash);
  const sheet = puzzle?.sheet ?? book.sheets.findIndex((_, own) => sheetAddress(own) === hash);
  if (hasSheets && sheet >= 0) storage.write(sheetKey, [sheet, book.sheets[sheet]]);
  contents?.watcher.disconnect();
  [player, contents] = [puzzle ? new Player(puzzle) : null, null];
  if (!player) {
    const isKnown = sheet >= 0 || ["", "#contents", "#sheets"].includes(hash);
    const chosen = sheet >= 0 ? sheet : hasSheets && hash === "#sheets" ? null : rememberedSheet();
    contents = new Contents(chosen, !isKnown && say("play_bad_link"));
  }
  app.replaceChildren((player ?? contents).element);
  document.title = player ? `${player.title} · ${book.title}` : book.title;
  scrollTo(0, 0);
  if (player) player.open();
  else if (hash && !contents.element.querySelector("[role=alert]")) contents.focus(cameFrom);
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
