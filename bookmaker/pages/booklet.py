"""Imposition for an office printer: print on both sides, flip on the short edge, and fold."""

from functools import partial
from math import ceil

from bookmaker.graphics.drawing import Group, Mark
from bookmaker.pages.page import Document, FinishedPage


def sheet_order(pages: int) -> list[tuple[int, int]]:
    """The page numbers, left and right, of each sheet's sides. Those past the end are blank."""
    total = ceil(pages / 4) * 4
    return [
        side
        for sheet in range(total // 4)
        for side in ((total - 2 * sheet, 2 * sheet + 1), (2 * sheet + 2, total - 2 * sheet - 1))
    ]


def impose(document: Document) -> Document:
    width, height = document.size

    def paint(numbers: tuple[int, int]) -> list[Mark]:
        return [
            Group(document.pages[number - 1].paint(), place * width)
            for place, number in enumerate(numbers)
            if number <= len(document.pages)
        ]

    sides = [FinishedPage(partial(paint, numbers)) for numbers in sheet_order(len(document.pages))]
    return document._replace(size=(2 * width, height), pages=sides)
