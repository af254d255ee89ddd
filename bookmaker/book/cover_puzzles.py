"""Puzzles of a book's kinds that aren't in it, so that its cover gives nothing away."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from bookmaker.book.entry import Entry
from bookmaker.book.making import Maker
from bookmaker.book.model import Avoided
from bookmaker.book.plan import jobs_for, orders_for
from bookmaker.book.workers import Workers
from bookmaker.core.grid import Size
from bookmaker.core.levels import EASY
from bookmaker.core.rng import Rng
from bookmaker.editions.first.catalogue import PICTURE_KIND, offers
from bookmaker.errors import UnmetError
from bookmaker.kinds.registry import KINDS
from bookmaker.pictures.sources import OUTLINE
from bookmaker.spec.section import ABSTRACT, Section

_COUNT = 7  # one for the front, six for the back
_PICTURE_SIZE = Size(20, 20)

# Animals that read at a glance and without a title, even half solved.
_SHOWPIECES = (
    *("fa:f6be", "fa:f520", "fa:f6d3", "fa:f6f0", "mdi:f03d2", "mdi:f0907", "mdi:f1677"),
    *("mdi:f1558", "mdi:f1589", "mdi:f0d3b", "mdi:f1327", "noto:1f981"),
    *("noto:1f986", "noto:1f413", "noto:1f428", "noto:1f43c", "noto:1f9a2"),
)


def cover_puzzles(
    entries: Sequence[Entry], seed: str, avoided: Avoided, workers: Workers
) -> tuple[Entry, ...]:
    kinds = list(dict.fromkeys(entry.puzzle.kind for entry in entries))
    avoided = avoided.including(entries)
    if any(entry.title and entry.puzzle.kind == PICTURE_KIND for entry in entries):
        with suppress(UnmetError):  # the books may have used up the pictures
            return _make([_section(kind, True) for kind in kinds], seed, avoided, workers)
    return _make([_section(kind, False) for kind in kinds], seed, avoided, workers)


def _section(name: str, with_pictures: bool) -> Section:
    kind = KINDS[name]
    keys = {**kind.handout, "count": 1 if with_pictures else _COUNT, "difficulty": EASY}
    if name == PICTURE_KIND and with_pictures:
        keys = {"size": _PICTURE_SIZE, "count": _COUNT, "pictures": "animals"}
    elif name == PICTURE_KIND:
        keys["pictures"] = ABSTRACT
    return Section.model_validate({"kind": name, **keys})


def _make(
    sections: list[Section], seed: str, avoided: Avoided, workers: Workers
) -> tuple[Entry, ...]:
    orders = orders_for(sections, Path(), lambda _: "the cover: ", workers.reporter.note)
    free = {
        offer.picture.glyph: offer
        for offer in offers(_PICTURE_SIZE)
        if offer.style != OUTLINE and offer.picture.title not in avoided.subjects
    }
    best = (free[glyph] for glyph in Rng(seed).shuffled(_SHOWPIECES) if glyph in free)
    jobs = [
        job._replace(offer=next(best, None)) if job.themes else job
        for job in jobs_for(orders, seed, None, ())
    ]
    return Maker(jobs, seed, None, workers, avoided).make({})
