"""The studio's delays as its user feels them: in Chromium, from an input to the updated screen."""

import os
import shutil
import subprocess
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

import bookmaker
from benchmarks.measure import BOOKMAKER, Row, against, skipped

if TYPE_CHECKING:
    from playwright.sync_api import Page

_DESIGNS = ("Modern", "Elegant", "Playful", "Classic")
_TIMES = 5
_PATIENCE = 60_000  # ms

# The page does the timing, so that playwright's own round trips don't count. Each watcher notes
# what is on screen before the input, and gives a function that says whether it has been updated.
_PAGES_IN_SIGHT = """() => {
  const before = document.querySelector(".page").dataset.address;
  const inSight = (page) => page.getBoundingClientRect().top < innerHeight;
  const isNew = ({ dataset }) => dataset.address && dataset.address !== before;
  return () => [...document.querySelectorAll(".page")].filter(inSight).every(isNew);
}"""
_VERDICT = """() => {
  const card = document.querySelector("#draw .verdict");
  const before = card.firstChild;
  return () => card.firstChild !== before && !card.textContent.includes("Still checking");
}"""
_STOPWATCH = """(isUpdated) => {
  const nextFrame = () => new Promise(requestAnimationFrame);
  async function time() {
    const { timeStamp } = await new Promise((resolve) => {
      for (const type of ["keydown", "pointerdown"]) addEventListener(type, resolve, true);
    });
    do await nextFrame();
    while (!isUpdated() && performance.now() - timeStamp < PATIENCE);
    await new Promise(setTimeout); // until that frame is painted
    return isUpdated() ? (performance.now() - timeStamp) / 1000 : null;
  }
  window.delay = time();
}""".replace("PATIENCE", str(_PATIENCE))


def delays() -> Iterator[Row]:
    names = ("chromium", "chromium-browser", "google-chrome")
    chromium = os.environ.get("BOOKMAKER_CHROMIUM") or next(
        filter(None, map(shutil.which, names)), None
    )
    if not (chromium and find_spec("playwright")):
        yield skipped("The studio in a browser", "Chromium and playwright")
        return
    with TemporaryDirectory() as folder, _weekly_in(chromium, folder) as page:
        yield against("The studio in Chromium, after a change of text", _text(page), 0.5)
        yield against("The studio in Chromium, after a change of design", _design(page), 0.5)
        yield against("The studio in Chromium, after new puzzles for a weekly", _puzzles(page), 1.5)
        verdict = _verdict(page, Path(folder))
        yield against("The studio in Chromium, a verdict on a 25x25 drawing", verdict, 0.2)


@contextmanager
def _weekly_in(chromium: str, folder: str) -> Iterator["Page"]:
    from playwright.sync_api import sync_playwright

    command = [*BOOKMAKER, "studio", "weekly", "--no-browser"]
    with subprocess.Popen(
        command, cwd=folder, text=True, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
    ) as studio:
        assert studio.stdout
        try:
            with sync_playwright() as playwright:
                browser = playwright.chromium.launch(executable_path=chromium)
                page = browser.new_page(viewport={"width": 1280, "height": 800})
                page.set_default_timeout(_PATIENCE)
                page.goto(studio.stdout.readline().strip())
                page.get_by_alt_text("Page 1", exact=True).wait_for()
                yield page
        finally:
            studio.terminate()


def _seconds(page: "Page", watcher: str, act: Callable[[], None]) -> float:
    page.locator("[aria-busy=true]").first.wait_for(state="detached")
    page.evaluate(_STOPWATCH, page.evaluate_handle(watcher))
    act()
    seconds: float | None = page.evaluate("window.delay")
    if seconds is None:
        raise RuntimeError("the studio's screen didn't follow the input")
    return seconds


def _text(page: "Page") -> float:
    type_a_letter = partial(page.get_by_label("Subtitle").press, "s")
    return median(_seconds(page, _PAGES_IN_SIGHT, type_a_letter) for _ in range(_TIMES))


def _design(page: "Page") -> float:
    page.get_by_role("tab", name="Design").click()
    buttons = [page.get_by_role("button", name=name) for name in _DESIGNS]
    return median(_seconds(page, _PAGES_IN_SIGHT, button.click) for button in buttons)


def _puzzles(page: "Page") -> float:
    page.get_by_role("tab", name="Puzzles").click()
    button = page.get_by_role("button", name="All new puzzles")
    return median(_seconds(page, _PAGES_IN_SIGHT, button.click) for _ in range(_TIMES))


def _verdict(page: "Page", folder: Path) -> float:
    """After a click on one cell of each of several hard pictures."""
    page.get_by_role("tab", name="Draw").click()
    pictures = bookmaker.generate("nonogram", size="25", difficulty="hard", count=_TIMES, seed="1")
    times = []
    for entry in pictures:
        path = folder / "drawing.txt"
        path.write_text("\n".join("".join(".#"[cell] for cell in row) for row in entry.solution))
        with page.expect_response("**/draw/verdict"):
            page.locator("#draw input[type=file]").set_input_files(path)
        times.append(_seconds(page, _VERDICT, page.locator("#draw .surface").click))
    return median(times)
