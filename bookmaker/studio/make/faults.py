"""An error as the places that the page can point to, each with any remedy that a click applies."""

import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from bookmaker.book.lock.closing import today
from bookmaker.errors import BookmakerError, InputError, RefusedError
from bookmaker.inputs.values import key_of
from bookmaker.spec.document import Problem, SpecError, Trail, YamlFile
from bookmaker.spec.fields import as_list
from bookmaker.spec.paths import matching
from bookmaker.spec.series import NEEDS_SERIES
from bookmaker.studio.make.changes import changes_in, data_of_issue
from bookmaker.studio.make.drafts import SpecDraft
from bookmaker.studio.make.keys import CHANGES, at
from bookmaker.studio.make.wording import in_form_words, label_of
from bookmaker.studio.web import Json
from bookmaker.studio.workspace import current_workspace

_FILE_KEYS = ("pictures", "files", "roster", "logo", "image")
_OPEN_QUOTE = re.compile(r"""[\s-]*\w[\w -]*:\s+("[^"]*|'[^']*)""")
_READING = re.compile(r'--name-columns "(.*?)" gives (.*)')
_NEEDLESS_KEY = re.compile(r"leave `(\w+)` out|remove `(\w+)`|`(\w+)` or leave it out")


def faults(error: BookmakerError, draft: SpecDraft) -> list[Json]:
    """`message` is for the YAML tab, with `line`. `plain` is for the form, with `trail`."""
    try:
        document = draft.document()
    except InputError:
        return [_unreadable(error, draft.text)]
    issue = draft.issue_in(document)
    if issue and isinstance(error, RefusedError) and "--previous none" in error.flags.values():
        return [_unanswered(issue)]
    if readings := _READING.findall(str(error)):
        return [_unclear_names(readings)]
    problems = error.problems if isinstance(error, SpecError) else _problems_in(error, document)
    data = data_of_issue(document, issue)
    found = [_fault(problem, document, data, issue) for problem in problems]
    for fault in found:
        if NEEDS_SERIES in fault["message"]:
            fault["remedies"] = [_making_a_series(draft)]
    return found


def _told(message: str, line: int = 0, trail: Trail = (), *remedies: Json) -> Json:
    message, plain = current_workspace().shortened(message), in_form_words(message, trail)
    return {"message": message, "line": line, "plain": plain, "trail": trail, "remedies": remedies}


def _remedy(label: str, action: str, **body: object) -> Json:
    """A button, and what it sends to the draft."""
    return {"label": label, "action": action, "body": body}


def _unreadable(error: BookmakerError, text: str) -> Json:
    if not isinstance(error, SpecError):
        return _told(str(error))
    problem, lines = error.problems[0], text.split("\n")
    # An open quote takes in the lines after it, so YAML stumbles somewhere further down.
    for number, line in reversed(list(enumerate(lines[: problem.line], 1))):
        if (found := _OPEN_QUOTE.fullmatch(line)) and problem.message.startswith("YAML can't"):
            words, comment = re.split(r"(?=\s{2,}#|\s*$)", line, maxsplit=1)
            closed = "\n".join(
                [*lines[: number - 1], words + found[1][0] + comment, *lines[number:]]
            )
            remedy = _remedy("Close it", "change", changes={"text": closed})
            return _told(f"the quotation mark on line {number} isn't closed", number, (), remedy)
    return _told(problem.message, problem.line)


def _unanswered(issue: int) -> Json:
    return _told(
        f"this issue prints the answers to issue {issue - 1}, which hasn't been downloaded yet",
        0,
        ("answers",),
        _remedy(f"Go to issue {issue - 1}", "note", changes={"issue": issue - 1}),
        _remedy("Print no answers this time", "note", changes={"unanswered": issue}),
    )


def _making_a_series(draft: SpecDraft) -> Json:
    """With the dates that it had, if it was one before."""
    series = draft.set_aside.get("series", {"first_issue": today().isoformat()})
    return _remedy("Make it a series", "edit", edits=[{"path": ["series"], "value": series}])


def _unclear_names(readings: list[tuple[str, str]]) -> Json:
    trail = ("handout", "name_columns")
    remedies = (
        _remedy(names.replace("`", ""), "edit", edits=[{"path": trail, "value": columns}])
        for columns, names in readings
    )
    message = "it isn't clear which columns hold the pupils' names; which of these is your class?"
    return _told(message, 0, trail, *remedies)


def _problems_in(error: BookmakerError, document: YamlFile) -> Iterator[Problem]:
    """A puzzle that can't be made says on which line its section starts."""
    for message in str(error).split("\n"):
        if found := re.fullmatch(rf"{re.escape(document.name)}:(\d+): (.*)", message):
            trails = [trail for trail, line in document.lines.items() if line == int(found[1])]
            sections = [trail for trail in trails if trail[-2:-1] == ("sections",)]
            trail = min(sections or trails, key=len, default=())
            yield Problem(document.name, int(found[1]), found[2], trail)
        else:
            yield Problem(document.name, 0, message)


def _fault(problem: Problem, document: YamlFile, data: Any, issue: int | None) -> Json:
    if problem.file != document.name:
        return _told(str(problem))
    message, trail = problem.message, _in_issue(problem.trail, document, issue)
    if trail is None:
        return _told(message, problem.line) | {"plain": f"In another issue: {message}"}
    trail = _spelt_as_in(data, trail)
    named = None
    if len(trail) < 3 and (found := _naming_the_file(message, data, trail, document.folder)):
        trail, named = found
    trail = _of_the_key_named(message, data, trail)
    line = problem.line or document.problem(trail, "").line if trail else problem.line
    fault = _told(message, line, trail, *_remedies(message, data, trail, named))
    if trail and key_of(lead := message.partition(": ")[0].strip("`")) == key_of(str(trail[-1])):
        fault["plain"] = in_form_words(message.removeprefix(f"`{lead}`: "), trail)
    return fault | {"label": label_of(str(trail[-1]), trail[:-1]) if _is_key(trail) else None}


def _is_key(trail: Trail) -> bool:
    return bool(trail) and isinstance(trail[-1], str)


def _in_issue(trail: Trail, document: YamlFile, issue: int | None) -> Trail | None:
    """Its trail in the form's data. None if this issue has another value for that key."""
    is_change = trail[:1] == (CHANGES,) and len(trail) > 2
    position, own = (trail[1], trail[2:]) if is_change else (None, trail)
    holders = {key: one.position for one in changes_in(document, issue) for key in one.keys}
    return own if not own or holders.get(str(own[0])) == position else None


def _spelt_as_in(data: Any, trail: Trail) -> Trail:
    spelt: list[str | int] = []
    for step in trail:
        keys = inner if isinstance(inner := at(data, spelt), dict) else ()
        spelt.append(next((key for key in keys if key_of(key) == step), step))
    return tuple(spelt)


def _values(data: Any, trail: Trail) -> Iterator[tuple[Trail, Any]]:
    """Of every key under the trail."""
    if isinstance(data, dict | list):
        for step, value in data.items() if isinstance(data, dict) else enumerate(data):
            if isinstance(step, str):
                yield (*trail, step), value
            yield from _values(value, (*trail, step))


def _naming_the_file(
    message: str, data: Any, around: Trail, folder: Path
) -> tuple[Trail, str | None] | None:
    """The key that names the file which a message starts with; and how, unless by a wildcard."""
    for trail, value in _values(at(data, around), around):
        for pattern in as_list(value) if trail[-1] in _FILE_KEYS else ():
            with suppress(ValueError, InputError):
                paths = matching([pattern], folder) if isinstance(pattern, str) else []
                if any(message.startswith(f"{path}:") for path in paths):
                    return trail, None if paths[1:] else pattern
    return None


def _of_the_key_named(message: str, data: Any, trail: Trail) -> Trail:
    """An error at a whole section or file, or at nothing, often names the key that it is about."""
    around = trail[:-1] if trail[-1:] == ("roster",) else trail
    keys = [own for own, _ in _values(at(data, around), around)]
    names = re.findall(r"`(\w+)`", message.partition("; ")[0])
    return next((own for name in names for own in keys if own[-1] == name), trail)


def _remedies(message: str, data: Any, trail: Trail, file: str | None) -> Iterator[Json]:
    around = trail[:-1] if _is_key(trail) else trail
    for found in _NEEDLESS_KEY.finditer(message):
        name = next(filter(None, found.groups()))
        label = f"Clear “{label_of(name, around)}”"
        if at(data, (*around, name)) is not None:
            label = "Take each at its own level" if name == "difficulty" else label
            yield _remedy(label, "edit", edits=[{"path": [*around, name]}])
    if "remove this key" in message and _is_key(trail):  # the form may not show such a key
        label = label_of(str(trail[-1]), around)
        yield _remedy(f"Clear “{label}”", "edit", edits=[{"path": trail}])
    value = at(data, trail)
    meant = re.search(r"did you mean `([^`]+)`", message)
    if meant and isinstance(value, str) and "," not in value and "unknown key" not in message:
        yield _remedy(f"Use {meant[1]}", "edit", edits=[{"path": trail, "value": meant[1]}])
    if file and trail[-1] in ("pictures", "files"):
        yield _remedy(f"Take out {Path(file).name}", "edit", edits=_without(file, data, trail))


def _without(file: str, data: Any, trail: Trail) -> list[Json]:
    """A section that has nothing else goes too."""
    section, rest = trail[:-1], [own for own in as_list(at(data, trail)) if own != file]
    adjustments = {"path": [*section, "image", Path(file).name] if rest else [*section, "image"]}
    if not rest and trail[-1] == "files":
        return [{"path": section}]
    return [{"path": trail, "value": rest or None}, adjustments]
