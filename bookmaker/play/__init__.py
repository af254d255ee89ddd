"""A book as one self-contained page that can be played in a browser."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from bookmaker.book.model import Book
    from bookmaker.book.workers import Workers


def to_html(book: "Book", workers: "Workers") -> bytes:
    # Workers import this package for `steps`, and shouldn't pay for specs and fonts.
    from bookmaker.play.data import book_data
    from bookmaker.play.page import page

    with workers:
        return page(book, book_data(book, workers)).encode()
