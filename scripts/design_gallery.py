"""Redraw docs/images/designs.png: each design's title page over its weekly's first page."""

from pathlib import Path
from tempfile import TemporaryDirectory

import pypdfium2
from PIL import Image, ImageOps

import bookmaker
from bookmaker.bundled import bundled_files
from bookmaker.spec.design import LOOKS

GALLERY = Path(__file__).parents[1] / "docs" / "images" / "designs.png"


def first_page(folder: Path, keys: str) -> Image.Image:
    spec = folder / "weekly.yaml"
    spec.write_text(f"{bundled_files('configs')['weekly'].read_text('utf-8')}{keys}\n", "utf-8")
    built = bookmaker.build(spec, issue=12, out=folder)
    with pypdfium2.PdfDocument(built.folder / "book.pdf") as pdf:
        page = pdf[0].render(scale=2.8).to_pil().convert("RGB").reduce(4)
    return ImageOps.expand(page, 6, (200, 200, 200))


def main() -> None:
    with TemporaryDirectory() as out:
        rows = [
            [first_page(Path(out), f"design: {look}\nfront: {front}") for look in LOOKS]
            for front in ("true", "false")
        ]
    width, height = rows[0][0].size
    gallery = Image.new("RGB", (len(LOOKS) * width, len(rows) * height))
    for row, pages in enumerate(rows):
        for column, page in enumerate(pages):
            gallery.paste(page, (column * width, row * height))
    gallery.save(GALLERY, optimize=True)


if __name__ == "__main__":
    main()
