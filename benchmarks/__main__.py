import compileall
import platform
import sys

import bookmaker
from benchmarks import books, colour, generators, release, solvers, studio_browser
from benchmarks.measure import loop_seconds
from bookmaker.system.workers import all_cores

GROUPS = {
    "books": books.bundled,
    "scaling": books.scaling,
    "nonograms": generators.nonograms,
    "release": release.comparisons,
    "colour": colour.figures,
    "ripples": generators.ripples,
    "solving": solvers.solving,
    "browser": studio_browser.delays,
}


def main(names: list[str]) -> None:
    if not set(names) <= set(GROUPS):
        sys.exit(f"usage: python -m benchmarks [{' '.join(GROUPS)}]")
    compileall.compile_dir(bookmaker.__path__[0], quiet=1)  # as installing does
    print(f"Python {platform.python_version()}, {all_cores()} cores, loop {loop_seconds():.3f} s\n")
    print("| Work | Measured | Target | Met |\n|---|---|---|---|")
    for name in names or GROUPS:
        for *cells, met in GROUPS[name]():
            verdict = {True: "yes", False: "**no**", None: ""}[met]
            print("| " + " | ".join(map(str, [*cells, verdict])) + " |", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
