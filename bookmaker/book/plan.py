"""From sections to one job for each puzzle, each with a seed of its own."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from bookmaker.book.jobs import Job
from bookmaker.book.model import Sheet
from bookmaker.core.levels import AS_IT_COMES, EASY, ON_REQUEST
from bookmaker.core.rng import derive_seed
from bookmaker.editions.first.catalogue import PICTURE_KIND, SMALLEST_SIDE, offers
from bookmaker.errors import InputError, UnmetError, counted
from bookmaker.inputs.limits import PUZZLES_IN_BOOK
from bookmaker.kinds.puzzle import Request
from bookmaker.kinds.reading import is_one_line_puzzle, read_source
from bookmaker.kinds.registry import KINDS
from bookmaker.spec.paths import matching
from bookmaker.spec.section import ABSTRACT, Section, looks_like_path

_GOOD_SUPPLY = 20  # subjects that a size and level need before pictures are the default


def sheets_of(versions: int | None, pupils: Sequence[str]) -> tuple[Sheet, ...]:
    if pupils:
        seen: Counter[str] = Counter()
        named = []
        for name in pupils:
            seen[name] += 1
            named.append(Sheet(pupil=name if seen[name] == 1 else f"{name} ({seen[name]})"))
        return tuple(named)
    return tuple(Sheet(_letters(n)) for n in range(versions)) if versions else (Sheet(),)


def _letters(index: int) -> str:
    return (_letters(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)


def jobs_for(
    orders: Sequence[Job], seed: str, issue: int | None, sheets: Sequence[Sheet]
) -> list[Job]:
    total = len(orders) * max(1, len(sheets))
    if total > PUZZLES_IN_BOOK:
        raise InputError(
            f"that makes {total:,} puzzles; the limit for a book is {PUZZLES_IN_BOOK:,}"
        )
    jobs: list[Job] = []
    for number, sheet in enumerate(sheets or [Sheet()]):
        for order in orders:
            slot = derive_seed(seed, issue, order.slot, sheet.pupil or sheet.version or "A")
            jobs.append(order._replace(number=len(jobs) + 1, sheet=number, slot=slot, seed=slot))
    return jobs


def orders_for(
    sections: Sequence[Section],
    folder: Path,
    place: Callable[[int], str],
    note: Callable[[str], None],
    is_handout: bool = False,
    issue: int | None = None,
) -> list[Job]:
    """A job for each puzzle, not yet given a seed or a sheet."""
    orders: list[Job] = []
    twins: Counter[str] = Counter()
    faults = []
    for number, section in enumerate(sections):
        identity = _identity(section)
        if twins[identity]:
            identity = derive_seed(identity, section.title)
        twins[identity] += 1
        base = Job(place(number), 0, number, 0, derive_seed(identity, twins[identity]), "", None)
        try:
            if section.files:
                own = _from_files(section, base, folder)
            elif section.pictures and looks_like_path(section.pictures[0]):
                own = _from_images(section, base, folder, issue or 1, note)
            else:
                own = list(_generated(section, base, note, is_handout))
        except InputError as error:
            faults.append(f"{base.place}{error}")
        else:
            orders += [order._replace(slot=f"{order.slot}/{i}") for i, order in enumerate(own)]
    if faults:
        raise InputError("\n".join(faults))
    return orders


def _identity(section: Section) -> str:
    """All but the title and the count, so that changing those keeps the puzzles."""
    if section.files or not section.kind:
        return "files"
    kind = KINDS[section.kind]
    options = kind.with_defaults(section.typed_options())
    themes = section.themes
    return derive_seed(
        kind.name, section.size or kind.default_size, section.difficulty, themes, options
    )


def _request(section: Section, levels: Sequence[str]) -> Request:
    kind = KINDS[section.kind or ""]
    rising = tuple(level for level in ON_REQUEST if level in levels)
    options = kind.with_defaults(section.typed_options())
    return Request(kind.name, section.size or kind.default_size, rising, options)


def _generated(
    section: Section, base: Job, note: Callable[[str], None], is_handout: bool
) -> Iterator[Job]:
    # Sheets must be equally hard, so a handout never takes levels as they come.
    ramp = section.difficulty or ((EASY,) if is_handout else ())
    count = section.count or len(ramp) or 1
    requests = [_request(section, [level]) for level in ramp] or [_request(section, AS_IT_COMES)]
    themes = [
        _themes(section, request, lambda text: note(base.place + text)) for request in requests
    ]
    for index in range(count):
        step = index * len(requests) // count
        if 1 < count < len(requests):  # too few to take every level: keep both ends
            step = index * (len(requests) - 1) // (count - 1)
        yield base._replace(request=requests[step], themes=themes[step])


def _themes(
    section: Section, request: Request, note: Callable[[str], None]
) -> tuple[str, ...] | None:
    """The themes of the catalogue pictures wanted, or None for no picture."""
    if section.pictures:
        return None if ABSTRACT in section.pictures else section.themes
    if request.kind != PICTURE_KIND or section.typed_options():
        return None
    subjects = {
        offer.picture.title for offer in offers(request.size) if offer.level in request.levels
    }
    if len(subjects) >= _GOOD_SUPPLY:
        return ()
    if min(request.size) >= SMALLEST_SIDE:
        note(
            f"few pictures suit {' or '.join(request.levels)} {request.size}, so these are "
            "abstract (`pictures: abstract` asks for that)"
        )
    return None


def _first(count: int | None, orders: list[Job], what: str, place: str) -> list[Job]:
    if count and count > len(orders):
        raise UnmetError(
            f"{place}`count` is {count}, but it names only {counted(len(orders), what)}; "
            "add more, or lower `count` or leave it out"
        )
    return orders[:count]


def _from_images(
    section: Section, base: Job, folder: Path, issue: int, note: Callable[[str], None]
) -> list[Job]:
    """Each issue of a series takes the next images."""
    request = _request(section, section.difficulty or AS_IT_COMES)
    base = base._replace(request=request, is_ramp=bool(section.difficulty))
    paths = matching(section.pictures or (), folder)
    used = (issue - 1) * (section.count or len(paths))
    turn = used % len(paths)
    orders = [base._replace(path=path) for path in paths[turn:] + paths[:turn]]
    orders = _first(section.count, orders, "image", base.place)
    if used + len(orders) > len(paths):
        note(f"{base.place}the series has used all these images, so they now come again")
    return orders


def _from_files(section: Section, base: Job, folder: Path) -> list[Job]:
    orders, faults = [], []
    sources: list[str | Path] = []
    for name in section.files or ():
        sources += [name] if is_one_line_puzzle(name) else matching([name], folder)
    for source in dict.fromkeys(sources):
        try:
            puzzles = read_source(source)
        except InputError as error:
            faults.append(str(error))
            continue
        path = source if isinstance(source, Path) else Path(f"link {sources.index(source) + 1}")
        for number, found in enumerate(puzzles, 1):
            place = f"{source}: puzzle {number}: " if len(puzzles) > 1 else f"{source}: "
            if section.kind in (None, found.puzzle.kind):
                orders.append(base._replace(place=place, path=path, found=found))
            else:
                faults.append(f"{place}it isn't a {section.kind}; remove `kind`, or the file")
    if faults:
        raise InputError(f"\n{base.place}".join(faults))
    return _first(section.count, orders, "puzzle", base.place)
