// Shows what the address asks for: #puzzle-3, #sheet-2, or else the contents.

const app = document.getElementById("app");
let onScreen = null; // the Player, or null for the contents

function route() {
  const cameFrom = onScreen?.puzzle;
  const puzzle = book.puzzles.find((candidate) => puzzleAddress(candidate) === location.hash);
  const sheet = book.sheets.findIndex((_, index) => sheetAddress(index) === location.hash);
  onScreen = puzzle ? new Player(puzzle) : null;
  app.replaceChildren(onScreen?.element ?? contents(Math.max(0, sheet)));
  document.title = onScreen ? `${onScreen.title} · ${book.title}` : book.title;
  scrollTo(0, 0);
  if (onScreen) onScreen.open();
  else if (cameFrom) app.querySelector(`[href="${puzzleAddress(cameFrom)}"]`)?.focus();
  else if (sheet >= 0) app.querySelector("[aria-current]")?.focus();
}

addEventListener("hashchange", route);
addEventListener("resize", () => onScreen?.resize());
addEventListener("keydown", (event) => {
  if (onScreen?.press(event)) event.preventDefault();
});

// Another tab has played: take its marks, or the next move here would overwrite them.
addEventListener("storage", ({ key }) => {
  const played = book.puzzles.filter((puzzle) => key === null || key === shelf.keyOf(puzzle));
  played.forEach(Game.forget);
  if (onScreen ? played.includes(onScreen.puzzle) : played.length) route();
});

route();
