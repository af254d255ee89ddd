(most) => {
  const all = (selector) => [...document.querySelectorAll(selector)];
  const showsAt = (element, across, down) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    const top = document.elementFromPoint(x + width * across, y + height * down);
    return element.contains(top);
  };
  const shows = (element) => showsAt(element, 0.5, 0.5);
  const width = all("[role=columnheader]").length;
  const numbers = (own, heads) => (all(own).length ? all(own) : all(heads));
  const rows = numbers("[role=row]:not(.heads) > .number", "[role=rowheader]");
  const columns = numbers(".foot > :not(:empty)", "[role=columnheader]");
  const hints = [];
  while (hints.length < most) {
    document.body.dispatchEvent(new KeyboardEvent("keydown", { key: "n", bubbles: true }));
    const words = document.querySelector(".card .words");
    if (!words) break;
    const cells = all(".target");
    const places = cells.map((cell) => Number(cell.dataset.cell));
    const labels = places.flatMap((at) => [rows[Math.floor(at / width)], columns[at % width]]);
    hints.push({
      text: words.textContent,
      grid: all(".cell").map((cell) => cell.dataset.value ?? ".").join(""),
      fills: cells.some((cell) => cell.dataset.hint > 0),
      isMarked: cells.some((cell) => cell.dataset.value),
      inView: [words, ...cells, ...labels].every(shows),
      isWhole: words.scrollHeight <= words.clientHeight + 1,
    });
  }
  return hints;
}
