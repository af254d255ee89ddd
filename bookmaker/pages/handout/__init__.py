"""Classroom sheets, and the teacher's key."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from itertools import chain, groupby, product
from math import ceil

from bookmaker.book.entry import Entry, Seeded
from bookmaker.book.model import Book
from bookmaker.errors import InputError, UnmetError, counted, quoted, shorten
from bookmaker.inputs.values import MM
from bookmaker.pages import panels
from bookmaker.pages.captions import kind_and_size
from bookmaker.pages.flow import Block, paragraph
from bookmaker.pages.handout.key import Owner, answer_pages
from bookmaker.pages.handout.paper import imposed, part_style
from bookmaker.pages.handout.sheet import SetSheet, SheetSetter
from bookmaker.pages.hints import hint_pages
from bookmaker.pages.key import answers_lead
from bookmaker.pages.page import (
    Bookmark,
    Document,
    FinishedPage,
    Footer,
    Role,
    finish,
    fixed,
    in_sequence,
)
from bookmaker.pages.style import Style
from bookmaker.pages.text import dotted, spelt_out

_MOST_ON_A_PAGE = 48
_MOST_NAMED = 5


class Sheets:
    def __init__(self, book: Book, style: Style) -> None:
        self.book, self.style = book, style
        assert book.settings.handout
        self._handout = book.settings.handout
        per_page = self._handout.per_page
        self._part_style = part_style(style, per_page) if per_page > 1 else style
        self._notes: list[str] = []
        self._entries = [
            list(own) for _, own in groupby(book.entries, lambda entry: entry.place.sheet)
        ]

    @property
    def notes(self) -> list[str]:
        return [*self._notes, *self.style.notes]

    def document(self, only: int | None = None) -> Document:
        """Every sheet, or `only` the one at that place in the pile."""
        book, style, handout = self.book, self.style, self._handout
        places = range(len(book.copies)) if only is None else [only]
        self._note_blank_names(places)
        sheets = [self._set(place) for place in places]
        self._note_crowding(sheets)
        self._note_long_sheets(places, sheets)
        # Printed on both sides, no leaf may be shared by two pupils.
        has_fillers = handout.sides == 2 and len(sheets) > handout.per_page
        finished = [self._finished(*own, has_fillers) for own in zip(places, sheets)]
        pages = list(chain(*finished))
        if handout.per_page > 1:
            pages = imposed(style, finished, handout.per_page, handout.sides)
        author = book.settings.author or ""
        return Document(
            style.layout.page, pages, style.fonts, book.title, author, language=style.words.language
        )

    def _name(self, place: int) -> str:
        """A pupil whose name the fonts lack is known by the sheet's number."""
        name = self.book.copy_name(self.book.copies[place])
        is_blank = self.style.fonts.problem(name)
        return self.style.words("sheet_number", number=place + 1) if is_blank else name

    def _note_blank_names(self, places: Sequence[int]) -> None:
        pupils = {place: self.book.copies[place].pupil or "" for place in places}
        faults = {place: self.style.fonts.problem(name) for place, name in pupils.items()}
        blank = [f"{self._name(p)} is for {shorten(pupils[p])}" for p in places if faults[p]]
        if blank:
            self._notes.append(
                f"write in {counted(len(blank), 'name')} by hand ({', '.join(blank)}): "
                f"{next(filter(None, faults.values()))}"
            )

    def _set(self, place: int) -> SetSheet:
        """On a part of a page, a sheet gets smaller cells rather than more pages."""
        sheet, pupil = self.book.copies[place]
        entries, name, per_page = self._entries[sheet], self._name(place), self._handout.per_page
        whole = SheetSetter(self.book, self.style).sheet(entries, pupil, name)
        if per_page == 1:
            return whole
        style, failure = self._part_style, None
        settings: list[SetSheet] = []
        counts = [ceil(len(entries) / pages) for pages in range(1, len(whole.pages) + 1)]
        changes: list[Mapping[str, float | None]] = [
            *({"puzzles_per_page": None, "min_cell": style.layout.min_cell * s} for s in (1, 0.8)),
            *({"puzzles_per_page": min(_MOST_ON_A_PAGE, count)} for count in counts),
        ]
        for change, fills in product(changes, (True, False)):
            layout = style.layout.model_copy(update=change)
            setter = SheetSetter(self.book, replace(style, layout=layout), is_compact=True)
            try:
                settings.append(setter.sheet(entries, pupil, name, fills))
            except (UnmetError, InputError) as error:
                failure = error
        if not settings:
            raise UnmetError(f"with {per_page} sheets on a page, {failure}; or lower `per_page`")

        def cost(own: SetSheet) -> tuple[int, float, int, float]:
            """No more pages than on whole ones; then cells for a pencil; then fewer pages."""
            pages, cell = len(own.pages), own.smallest_cell
            shortfall = max(0, style.layout.min_cell - cell)
            return max(pages, len(whole.pages)), shortfall, pages, -cell

        best = min(settings, key=cost)
        if len(best.pages) > len(whole.pages):
            self._notes.append(
                f"with {per_page} sheets on a page, a sheet runs over {len(best.pages)} pages; "
                "lower `count`, `size` or `per_page` to save more paper"
            )
        return best

    def _note_crowding(self, sheets: Sequence[SetSheet]) -> None:
        per_page, wanted = self._handout.per_page, self.style.layout.min_cell
        smallest = min(sheet.smallest_cell for sheet in sheets)
        if per_page == 1:
            self._notes += chain.from_iterable(sheet.warnings for sheet in sheets)
        elif round(smallest / MM, 1) < round(wanted / MM, 1):
            self._notes.append(
                f"with {per_page} sheets on a page, cells are as small as {smallest / MM:.1f} mm, "
                f"and a child's pencil needs {wanted / MM:.3g} mm; lower `per_page`, `count` or "
                "`size`"
            )

    def _note_long_sheets(self, places: Sequence[int], sheets: Sequence[SetSheet]) -> None:
        """A pile is handed out a leaf each, unless the teacher knows better."""
        handout = self._handout
        leaves = [ceil(len(sheet.pages) / handout.sides) for sheet in sheets]
        longer = [self._name(place) for place, own in zip(places, leaves) if own > min(leaves)]
        if longer and handout.per_page == 1:
            named = [shorten(name) for name in longer[:_MOST_NAMED]]
            if len(longer) > _MOST_NAMED:
                named.append("...")
            self._notes.append(
                f"more paper goes to {len(longer)} of the {len(sheets)} sheets than to the rest "
                f"({', '.join(named)}); "
                "to even them out, try another design, or a lower `count` or `size`"
            )

    def _finished(self, place: int, sheet: SetSheet, has_fillers: bool) -> list[FinishedPage]:
        book, style, name = self.book, self._part_style, self._name(place)
        pages = list(sheet.pages)
        if has_fillers and len(pages) % 2:
            pages.append(fixed(panels.heading(style, style.words("working"))))
        detail = dotted(name, panels.footer_line(style, book))
        return [
            finish(
                style,
                page._replace(bookmarks=(Bookmark(name or book.title),) if number == 1 else ()),
                number,
                Footer(book.title, detail),
                str(number) if len(pages) > 1 else "",
            )
            for number, page in enumerate(pages, 1)
        ]

    def _command_lines(self, style: Style) -> list[Block]:
        """The command that makes a handout again, where no spec does."""
        book = self.book
        if not book.command:
            return []
        command = ["bookmaker", *book.command, "--seed", book.seed]
        if book.issue:
            command += ["--issue", str(book.issue)]
        usual, for_cmd = (" ".join(quoted(word, own) for word in command) for own in (False, True))
        lines = [usual] if usual == for_cmd else [usual, f"Windows (cmd): {for_cmd}"]
        texts = [style.words("made_by"), *(spelt_out(style, line) for line in lines)]
        origins = {entry.number: entry.origin for entry in book.entries}
        if rerolled := [f"#{n}" for n, o in origins.items() if isinstance(o, Seeded) and o.rerolls]:
            texts.append(style.words("rerolled", numbers=", ".join(rerolled)))
        return [
            block
            for text in texts
            for block in paragraph(style.verbatim, text, style.width, style.small, 2)
        ]

    def _owners(self) -> list[Owner]:
        """For each sheet, whose it is."""
        book = self.book
        pupils: list[list[str]] = [[] for _ in book.sheets]
        for place, copy in enumerate(book.handed_out):
            pupils[copy.sheet].append(self._name(place))
        return [
            Owner(
                book.sheet_name(sheet) if book.handed_out else self._name(place),
                spelt_out(self.style, sheet.group or ""),
                pupils[place],
            )
            for place, sheet in enumerate(book.sheets)
        ]

    def key(self, only: Collection[int] = (), restyled: Style | None = None) -> Document:
        book, style = self.book, restyled or self.style
        used = {copy.sheet for copy in book.copies}  # a small group may not need every version
        entries = [
            entry
            for entry in book.entries
            if (entry.number in only if only else entry.place.sheet in used)
        ]
        owners = self._owners()

        def label(entry: Entry) -> tuple[str, str]:
            whose = dotted(owners[entry.place.sheet].title, kind_and_size(style, entry))
            return str(book.printed_number(entry)), whose

        title = style.curled(style.words("teachers_key"))
        lead = [*answers_lead(style, book, entries, title), *self._command_lines(style)]
        columns = answer_pages(style, book, entries, owners, lead)
        pages = in_sequence(columns, title, Role.PROSE)
        if book.settings.hints:
            pages += hint_pages(style, entries, label)
        footer = Footer(book.title, dotted(title, panels.seed_line(style, book)))
        finished = [finish(style, page, number, footer) for number, page in enumerate(pages, 1)]
        return Document(
            style.layout.page,
            finished,
            style.fonts,
            f"{book.title}: {title}",
            language=style.words.language,
        )
