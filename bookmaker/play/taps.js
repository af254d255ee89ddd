// The second half of a double tap must not land on whatever the first half brought under it.

const DOUBLE_TAP_TIME = 450; // milliseconds
const DOUBLE_TAP_REACH = 30; // pixels

/** Names the control or cell at a point. A control that is built anew keeps its name. */
function nameAt({ x, y }) {
  const element = document.elementFromPoint(x, y)?.closest("button, a, [data-cell]");
  return element?.dataset.cell ?? element?.getAttribute("aria-label") ?? element?.textContent;
}

export function guardDoubleTaps() {
  let last = null;
  let isStray = false;
  const swallow = (event) => {
    if (!isStray) return;
    event.stopImmediatePropagation();
    event.preventDefault();
  };
  const on = (type, act) => addEventListener(type, act, { capture: true });
  on("pointerdown", (event) => {
    const point = { x: event.clientX, y: event.clientY };
    isStray =
      last !== null &&
      event.timeStamp - last.time < DOUBLE_TAP_TIME &&
      Math.hypot(point.x - last.x, point.y - last.y) < DOUBLE_TAP_REACH &&
      nameAt(last) !== last.name;
    if (!isStray) last = { ...point, name: nameAt(point), time: event.timeStamp };
  });
  on("pointerup", (event) => {
    if (last) last.time = event.timeStamp;
  });
  on("keydown", () => {
    last = null;
    isStray = false;
  });
  for (const type of ["pointerdown", "pointerup", "mousedown"]) on(type, swallow);
  on("click", (event) => {
    if (event.detail > 0) swallow(event); // 0 is a click by keyboard or screen reader
  });
}
