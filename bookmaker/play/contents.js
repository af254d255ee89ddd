// The list of the book's puzzles. A handout shows one sheet at a time.

function contents(sheet) {
  const puzzles = puzzlesOn(sheet);
  const sections = [...new Set(puzzles.map((puzzle) => puzzle.section))].map((section) => {
    const title = book.sections[section];
    const tiles = puzzles.filter((puzzle) => puzzle.section === section).map(tile);
    return html("section", {}, title && html("h2", {}, title), html("ul", {}, tiles));
  });
  return html(
    "div",
    { class: "contents" },
    masthead(puzzles),
    book.sheets.length > 1 ? sheetChooser(sheet) : paragraph(book.sheets[0], "byline"),
    !shelf.works && paragraph(say("play_not_saved"), "notice"),
    html("div", { class: "sections" }, sections),
    html(
      "footer",
      {},
      paragraph(`${say("promise")} ${say("play_private")}`, "fine-print"),
      paragraph(book.credit, "fine-print"),
    ),
  );
}

function masthead(puzzles) {
  const done = puzzles.filter((puzzle) => Game.of(puzzle).isSolved).length;
  const tally = say("play_progress", { done, count: puzzles.length });
  return html(
    "header",
    {},
    html(
      "div",
      {},
      paragraph(book.dateline, "dateline"),
      html("h1", {}, book.title),
      paragraph(book.byline, "byline"),
    ),
    html("label", { class: "tally" }, tally, html("progress", { max: puzzles.length, value: done })),
  );
}

function sheetChooser(chosen) {
  const links = book.sheets.map((name, sheet) => {
    const current = sheet === chosen ? "page" : null;
    return html("a", { class: "button", href: sheetAddress(sheet), "aria-current": current }, name);
  });
  return html("nav", { class: "sheets", "aria-label": say("play_sheets") }, links);
}

function tile(puzzle) {
  const { isSolved, isStarted, marks } = Game.of(puzzle);
  const values = marks.map(({ value }) => value);
  const viewBox = `-0.2 -0.2 ${puzzle.width + 0.4} ${puzzle.height + 0.4}`;
  const thumbnail = svg(
    "svg",
    { viewBox, class: `thumbnail ${puzzle.kind}`, "aria-hidden": true },
    boards.get(puzzle.kind).thumbnail(puzzle, values),
  );
  const status = isSolved
    ? [icon(ICONS.tick), [say("play_done"), puzzle.picture].filter(Boolean).join(" · ")]
    : isStarted && say("play_started");
  const link = html(
    "a",
    { class: isSolved ? "tile done" : "tile", href: puzzleAddress(puzzle) },
    thumbnail,
    html(
      "div",
      {},
      html("h3", {}, say("puzzle", { number: puzzle.label })),
      paragraph(kindAndSize(puzzle)),
      levelMark(puzzle),
      paragraph(status, "status"),
      paragraph(puzzle.credit, "fine-print"),
    ),
  );
  return html("li", {}, link);
}
