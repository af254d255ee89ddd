"""The preflight of a book's inside pages."""

from collections import Counter
from itertools import groupby
from pathlib import Path

from bookmaker.preflight import rules
from bookmaker.preflight.colours import Space
from bookmaker.preflight.document import LockedError, PdfFile, PdfPage, open_pdf
from bookmaker.preflight.ink import Box
from bookmaker.preflight.rules import ROUNDING, Failure, dimensions, failures, inches
from bookmaker.spec.printers import COLOUR, Printer

_SIZE_TOLERANCE = 0.5  # some programs round a page to whole points


def preflight_interior(
    path: Path,
    printer: Printer | None,
    paper: str = "white",
    trim: tuple[float, float] | None = None,
) -> list[Failure]:
    """With no printer, fonts must be embedded and ink must be on the page, and that is all."""
    try:
        with open_pdf(path) as document:
            if printer is None:
                return _for_any_printer(document)
            return _for_printer(document, printer, paper, trim or trim_of(document))
    except LockedError:
        if printer is None:
            raise
        return failures(path, None, {"encryption": rules.encryption(printer)})


def trim_of(document: PdfFile) -> tuple[float, float]:
    """The commonest size, so that an odd first page doesn't put all the others in the wrong."""
    return Counter(document.sizes).most_common(1)[0][0]


def _for_any_printer(document: PdfFile) -> list[Failure]:
    found = []
    for page in document.pages():
        findings = {"fonts": rules.fonts(page), "page-edge": _page_edge(page)}
        found += failures(document.path, page.number, findings)
    return found


def _for_printer(
    document: PdfFile, printer: Printer, paper: str, trim: tuple[float, float]
) -> list[Failure]:
    count = len(document.sizes)
    findings = {
        "page-count": printer.count_problem(count, trim, paper) or _odd_count(count, printer),
        **rules.file_findings(document, printer),
    }
    found = failures(document.path, None, findings)
    blanks = []
    for page, size in zip(document.pages(), document.sizes):
        findings = {
            "page-size": _page_size(size, trim),
            "margins": _margins(page, printer, count),
            "line-width": _line_width(page, printer),
            **(_colour_findings(page, printer) if paper == COLOUR else {"colour": _black(page)}),
            "grey": _grey(page, printer),
            "resolution": _resolution(page, printer),
            **rules.page_findings(page, printer),
        }
        found += failures(document.path, page.number, findings)
        blanks.append(page.ink.is_blank())
    found += _blank_runs(document.path, blanks, printer)
    return sorted(found, key=lambda failure: failure.page or 0)


def _odd_count(count: int, printer: Printer) -> str | None:
    if count % 2 == 0:
        return None
    return f"the book has {count:,} pages, and {printer.name} needs an even number; add a blank one"


def _page_size(size: tuple[float, float], trim: tuple[float, float]) -> str | None:
    if rules.same_size(size, trim, _SIZE_TOLERANCE):
        return None
    return (
        f"the page is {dimensions(size)}, and the book's trim is {dimensions(trim)}; "
        "make every page that size"
    )


def _page_edge(page: PdfPage) -> str | None:
    if not (overshoot := page.ink.overshoot(page.ink.sheet)):
        return None
    side, distance = overshoot
    return f"ink runs {inches(distance)} past the {side} edge; move it onto the page or shrink it"


def _margins(page: PdfPage, printer: Printer, count: int) -> str | None:
    inside = "left" if page.number % 2 else "right"
    margins = dict.fromkeys(Box._fields, printer.outer_margin)
    margins[inside] = printer.inside_margin(count)
    left, top, right, bottom = margins.values()
    sheet = page.ink.sheet
    overshoot = page.ink.overshoot(Box(left, top, sheet.right - right, sheet.bottom - bottom))
    if not overshoot:
        return None
    side, distance = overshoot
    gap = margins[side] - distance
    where = f"is {inches(gap)} from" if gap >= 0 else f"runs {inches(-gap)} past"
    edge = side if side in ("top", "bottom") else "inside" if side == inside else "outside"
    return (
        f"ink {where} the {edge} edge, and {printer.name} needs {inches(margins[side])} clear"
        f"{f' in a book of {count:,} pages' if side == inside else ''}; widen that margin"
    )


def _line_width(page: PdfPage, printer: Printer) -> str | None:
    width = page.marks.thinnest_line
    if width >= printer.thinnest_line - ROUNDING:
        return None
    return (
        f"a {'line' if width else 'hairline'} of {width:.2g} pt is under {printer.name}'s minimum "
        f"of {printer.thinnest_line:g} pt; thicken it"
    )


def _colour_findings(page: PdfPage, printer: Printer) -> rules.Findings:
    problem = rules.rgb(page)
    if any(colour.space is Space.SPOT for colour in page.marks.colours):
        problem = "text or art is in a spot colour, and the press has four inks; set it in CMYK"
    if printer.cmyk_images and any(c.space is Space.RGB for c in page.marks.image_colours):
        problem = f"an image is in RGB, which {printer.name} doesn't take; convert it to CMYK"
    return {"colour": problem, "ink": rules.total_ink(page, printer)}


def _black(page: PdfPage) -> str | None:
    for what, colours, remedy in (
        ("text or art", page.marks.colours, "set it in grey or pure black (K)"),
        ("an image", page.marks.image_colours, "convert it to greyscale"),
    ):
        for colour in colours:
            if colour.needs_coloured_ink:
                return f"{what} is in {colour}, and the interior takes black ink only; {remedy}"
    return None


def _grey(page: PdfPage, printer: Printer) -> str | None:
    tints = (colour.black_ink or 0 for colour in page.marks.colours)
    lightest = min((tint for tint in tints if tint > ROUNDING), default=1)
    if lightest >= printer.lightest_grey - ROUNDING:
        return None
    return (
        f"a grey of {lightest:.0%} is lighter than {printer.name}'s minimum of "
        f"{printer.lightest_grey:.0%}; darken it or make it white"
    )


def _resolution(page: PdfPage, printer: Printer) -> str | None:
    if page.marks.least_dpi >= printer.least_dpi - 0.5:
        return None
    return (
        f"an image of {page.marks.least_dpi:.0f} dpi is under {printer.name}'s minimum of "
        f"{printer.least_dpi} dpi; use one with more pixels or print it smaller"
    )


def _blank_runs(path: Path, blanks: list[bool], printer: Printer) -> list[Failure]:
    found, first = [], 1
    for blank, run in groupby(blanks):
        length = len(list(run))
        if blank and length > printer.most_blank_pages:
            message = (
                f"{length:,} blank pages in a row start here, and {printer.name} allows "
                f"{printer.most_blank_pages}; remove some or print something on them"
            )
            found += failures(path, first, {"blank-pages": message})
        first += length
    return found
