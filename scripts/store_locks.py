"""Store a lock for each spec in tests/fixtures/second that has none. Stored ones never change."""

import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

import bookmaker

FIXTURES = Path(__file__).parents[1] / "tests" / "fixtures" / "second"


def main() -> None:
    with TemporaryDirectory() as scratch:
        folder = Path(shutil.copytree(FIXTURES, Path(scratch, FIXTURES.name)))
        for spec in sorted(folder.glob("*.yaml")):  # `collect` comes after the series that it reads
            for issue in (1, 2) if bookmaker.load_spec(spec).settings.series else (None,):
                built = bookmaker.build(spec, issue=issue, out=folder / "output")
            stored = FIXTURES / f"{spec.stem}.lock.json"
            if not stored.exists():
                shutil.copy(built.folder / "book.lock.json", stored)


if __name__ == "__main__":
    main()
