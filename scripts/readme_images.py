"""Redraw the README's pictures from the product as it is."""

import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import pypdfium2
from PIL import Image, ImageOps

import bookmaker

IMAGES = Path(__file__).parents[1] / "docs" / "images"


def main() -> None:
    with TemporaryDirectory() as out:
        built = bookmaker.build("weekly", issue=12, out=out)
        with pypdfium2.PdfDocument(built.folder / "book.pdf") as pdf:
            pages = [
                pdf[n].render(scale=2, grayscale=True).to_pil().reduce(2)
                for n in (0, 2, len(pdf) - 1)
            ]
    pages = [ImageOps.expand(page, 8, 200) for page in pages]
    strip = Image.new("L", (3 * pages[0].width, pages[0].height))
    for place, page in enumerate(pages):
        strip.paste(page, (place * page.width, 0))
    strip.save(IMAGES / "weekly.png", optimize=True)
    sheet = ["pictures", "--theme", "music", "--size", "20", "--to", str(IMAGES / "pictures.png")]
    subprocess.run([sys.executable, "-m", "bookmaker", *sheet], check=True)


if __name__ == "__main__":
    main()
