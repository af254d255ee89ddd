"""The preflight of a book's inside pages."""

from collections import Counter
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple

from bookmaker.preflight import rules
from bookmaker.preflight.document import EVERY_PAGE, LockedError, PdfFile, PdfPage, open_pdf
from bookmaker.preflight.ink import TOLERANCE, Box, farthest_past
from bookmaker.preflight.rules import ROUNDING, Failure, Findings, dimensions, failures, inches
from bookmaker.printers import COLOUR, NO_BLEED, Bleed, Printer, Trim

_SIZE_TOLERANCE = 0.5  # some programs round a page to whole points
_DPI_TOLERANCE = 0.5
_AT_THE_TRIM = 1.0  # ink this near is meant to run off the page


class PageFormat(NamedTuple):
    trim: Trim
    bleed: Bleed = NO_BLEED

    def trim_box(self, page: PdfPage) -> Box:
        sheet = page.ink.sheet
        width, height = self.bleed.trim((sheet.right, sheet.bottom))
        left, top = self.bleed.left(page.number), self.bleed.outer
        return Box(left, top, left + width, top + height)


def preflight_interior(
    path: Path,
    printer: Printer | None,
    paper: str = "white",
    trim: tuple[float, float] | None = None,
    share: slice = EVERY_PAGE,
) -> list[Failure]:
    """With no printer, fonts must be embedded and ink must be on the page, and that is all.

    `share` picks the pages to check. Each share has the failures of the file as a whole too.
    """
    try:
        with open_pdf(path) as document:
            if printer is None:
                return _for_any_printer(document, share)
            page_format = PageFormat(trim) if trim else format_of(document, printer)
            return _for_printer(document, printer, paper, page_format, share)
    except LockedError:
        if printer is None:
            raise
        return failures(path, None, {"encryption": rules.encryption(printer)})


def format_of(document: PdfFile, printer: Printer) -> PageFormat:
    """A file has bleed if its trim box says so, or if it is a standard size only without it."""
    # The commonest size, so that an odd first page doesn't put all the others in the wrong.
    sheet = Counter(document.sizes).most_common(1)[0][0]
    trim = printer.bleed.trim(sheet)
    is_stated = document.trim_box and rules.same_size(document.trim_box, trim, _SIZE_TOLERANCE)
    if is_stated or (printer.is_standard(trim) and not printer.is_standard(sheet)):
        return PageFormat(trim, printer.bleed)
    return PageFormat(sheet)


def _for_any_printer(document: PdfFile, share: slice) -> list[Failure]:
    found = []
    for page in document.pages(share):
        findings = {"fonts": rules.fonts(page), "page-edge": _page_edge(page)}
        found += failures(document.path, page.number, findings)
    return found


def _for_printer(
    document: PdfFile, printer: Printer, paper: str, page_format: PageFormat, share: slice
) -> list[Failure]:
    count, trim = len(document.sizes), page_format.trim
    findings = {
        "trim-size": printer.trim_problem(trim, paper)
        or _foreign_bleed(document, page_format, printer),
        "page-count": printer.count_problem(count, trim, paper) or _odd_count(count, printer),
        **rules.file_findings(document, printer),
    }
    found = failures(document.path, None, findings)
    for page in document.pages(share):
        is_blank = page.ink.is_blank()
        findings = {
            "page-size": _page_size(document.sizes[page.number - 1], page_format),
            "margins": _margins(page, printer, count, page_format),
            "bleed": _short_bleed(page, page_format),
            "line-width": _line_width(page, printer),
            **_colour_findings(document, page, printer, paper),
            "grey": _grey(page, printer),
            "resolution": _resolution(page, printer),
            **rules.page_findings(page, printer),
            "blank-pages": _blank_run(document, page.number, printer) if is_blank else None,
            "last-page": _last_page(is_blank, printer) if page.number == count else None,
        }
        found += failures(document.path, page.number, findings)
    return found


def _colour_findings(document: PdfFile, page: PdfPage, printer: Printer, paper: str) -> Findings:
    if paper == COLOUR:
        return rules.colour_findings(document, page, printer)
    return {"colour": _black(page)}


def _odd_count(count: int, printer: Printer) -> str | None:
    if count % 2 == 0:
        return None
    return f"the book has {count:,} pages, and {printer.name} needs an even number; add a blank one"


def _foreign_bleed(document: PdfFile, page_format: PageFormat, printer: Printer) -> str | None:
    """Another printer's bleed could otherwise pass for a custom size."""
    stated = document.trim_box
    sizes = (page_format.trim, document.sizes[0])
    if stated is None or any(rules.same_size(stated, size, _SIZE_TOLERANCE) for size in sizes):
        return None
    return (
        f"a trim of {dimensions(stated)} with {printer.name}'s bleed needs pages of "
        f"{dimensions(printer.bleed.sheet(stated))}, and these are "
        f"{dimensions(document.sizes[0])}; make the file for this printer"
    )


def _page_size(size: tuple[float, float], page_format: PageFormat) -> str | None:
    sheet = page_format.bleed.sheet(page_format.trim)
    if rules.same_size(size, sheet, _SIZE_TOLERANCE):
        return None
    return (
        f"the page is {dimensions(size)}, and the book's trim"
        f"{' with bleed' if page_format.bleed.outer else ''} is {dimensions(sheet)}; "
        "make every page that size"
    )


def _page_edge(page: PdfPage) -> str | None:
    if not (overshoot := page.ink.overshoot(page.ink.sheet)):
        return None
    side, distance = overshoot
    return f"ink runs {inches(distance)} past the {side} edge; move it onto the page or shrink it"


def _inside_and_outside(page: PdfPage) -> tuple[str, str]:
    return ("left", "right") if page.number % 2 else ("right", "left")


def _margins(page: PdfPage, printer: Printer, count: int, page_format: PageFormat) -> str | None:
    """With bleed, art may cross the margins, and only text must keep within them."""
    inside, outside = _inside_and_outside(page)
    margins = dict.fromkeys(Box._fields, printer.outer_margin)
    margins[inside] = printer.inside_margin(count)
    left, top, right, bottom = margins.values()
    trim = page_format.trim_box(page)
    limit = Box(trim.left + left, trim.top + top, trim.right - right, trim.bottom - bottom)
    overshoot = page.ink.overshoot(limit)
    if overshoot and page_format.bleed.outer:
        reach = farthest_past(limit, page.ink.letters())
        overshoot = reach if reach and reach[1] > TOLERANCE else None
    if not overshoot:
        return None
    side, distance = overshoot
    gap = margins[side] - distance
    where = f"is {inches(gap)} from" if gap >= 0 else f"runs {inches(-gap)} past"
    what = "text" if page_format.bleed.outer else "ink"
    edge = {inside: "inside", outside: "outside"}.get(side, side)
    because = f" in a book of {count:,} pages" if side == inside else ""
    return (
        f"{what} {where} the {edge} edge, and {printer.name} needs {inches(margins[side])} clear"
        f"{because}; widen that margin"
    )


def _short_bleed(page: PdfPage, page_format: PageFormat) -> str | None:
    """The cut strays, so ink that stops at the trim may leave a white sliver."""
    if not page_format.bleed.outer:
        return None
    sheet = page.ink.sheet
    strips = sheet.strips_outside(page_format.trim_box(page).grown(-_AT_THE_TRIM))
    _, outside = _inside_and_outside(page)
    for side in ("top", "bottom", outside):
        inked = page.ink.ink_within(strips[side])
        if inked and (short := -inked.overshoot(sheet)[side]) > _SIZE_TOLERANCE:
            return (
                f"ink reaches the trim at the {side}, and stops {inches(short)} short of the "
                "bleed's edge; run it off the page, or keep it inside the margin"
            )
    return None


def _line_width(page: PdfPage, printer: Printer) -> str | None:
    width = page.marks.thinnest_line
    if width >= printer.thinnest_line - ROUNDING:
        return None
    return (
        f"a {'line' if width else 'hairline'} of {width:.2g} pt is under {printer.name}'s minimum "
        f"of {printer.thinnest_line:g} pt; thicken it"
    )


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
    if page.marks.least_dpi >= printer.least_dpi - _DPI_TOLERANCE:
        return None
    return (
        f"an image of {page.marks.least_dpi:.0f} dpi is under {printer.name}'s minimum of "
        f"{printer.least_dpi} dpi; use one with more pixels or print it smaller"
    )


def _last_page(is_blank: bool, printer: Printer) -> str | None:
    if is_blank or not printer.last_page_blank:
        return None
    return (
        f"the last page has ink on it, and {printer.name} prints its own barcode there; "
        "end with a blank page"
    )


def _blank_run(document: PdfFile, blank_page: int, printer: Printer) -> str | None:
    """It is reported at its first page."""
    if blank_page > 1 and document.is_blank(blank_page - 1):
        return None
    to_the_end = range(blank_page, len(document.sizes) + 1)
    length = len(list(takewhile(document.is_blank, to_the_end)))
    most = printer.most_blank_at_end if length == len(to_the_end) else printer.most_blank_pages
    if length <= most:
        return None
    return (
        f"{length:,} blank pages in a row start here, and {printer.name} allows "
        f"{most}; remove some or print something on them"
    )
