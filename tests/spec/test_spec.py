import re
from datetime import date
from pathlib import Path

import pytest
from PIL import Image

from bookmaker import InputError, load_spec
from bookmaker.bundled import bundled_files, package_file
from bookmaker.inputs.markdown import parse_markdown
from bookmaker.inputs.values import MM
from bookmaker.spec.schema import schema_text
from bookmaker.spec.series import Series
from tests.support.books import REPOSITORY, SERIES, write_spec

pytestmark = pytest.mark.usefixtures("folder")


def errors(text):
    Path("bad.yaml").write_text(text, encoding="utf-8")
    with pytest.raises(InputError) as refusal:
        load_spec("bad.yaml")
    return str(refusal.value).splitlines()


@pytest.mark.parametrize("typed", ["0123", "no", "1e3", "12:30", "2027", "null"])
def test_a_seed_is_kept_as_typed(typed):
    assert load_spec(write_spec(head=f"title: 2027\nseed: {typed}\n")).settings.seed == typed


def test_case_spacing_aliases_and_merges_do_not_matter():
    clean = write_spec(
        "series: {first_issue: 2026-01-05, every: week}",
        (
            "sections:\n- {kind: ripple, size: 8x8, difficulty: easy}\n"
            "- {kind: nonogram, size: 8x8, difficulty: easy}"
        ),
    )
    typed = write_spec(
        "Series: {First-Issue: 5 Jan 2026, EVERY: Weekly}\nsubtitle:",
        (
            "Sections:\n- &first {Kind: Ripple Effect, Size: 8 × 8, "
            "Difficulty: Easy}\n- {<<: *first, kind: picross}"
        ),
        name="typed",
    )
    assert load_spec(typed).settings == load_spec(clean).settings


def test_every_error_comes_at_once_with_line_and_remedy(run):
    Path("bad.yaml").write_text(
        "title: {issue}\n"
        "layout: a44\n"
        "answers: next-issue\n"
        "author: ཀ\n"
        "sections:\n"
        "  - kind: nonogram\n"
        "    dificulty: easy\n"
        "    size: 51\n"
        "    rooms: small\n"
        "    size: 10\n"
        "  - {kind: ripple, givens: minimal, difficulty: hard}\n"
        "  - {size: 10}\n"
        "  - {files: nothing/*.non}\n"
        "  - {kind: nonogram, pictures: animal, density: 0.9}\n",
        encoding="utf-8",
    )
    reported = run("build bad.yaml", 2).stderr.splitlines()
    expected = [
        (1, 'quote it: "{issue}"'),
        (2, "did you mean `a4`"),
        (3, "needs a series"),
        (4, "has no `ཀ`"),
        (7, "did you mean `difficulty`"),
        (8, "limit for a nonogram is 5 to 50"),
        (9, "has no such key"),
        (10, "on line 8 already"),
        (11, "remove `difficulty`"),
        (12, "add `kind:`"),
        (13, "no file matches"),
        (14, "did you mean `animals`"),
        (14, "0.2 to 0.8"),
    ]
    assert len(reported) == len(expected)
    for line, (number, remedy) in zip(reported, expected):
        assert line.startswith(f"error: bad.yaml:{number}: ")
        assert remedy in line
    assert not Path("output").exists()


BOMB = "a0: &a0 [x, x, x, x, x, x, x, x, x, x]\n" + "".join(
    f"a{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 10)}]\n" for n in range(1, 9)
)


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("title: a\nsections:\n\t- kind: ripple\n    size: 6\n", ":3: .*tab"),
        ("title: {issue} special\n", ':1: .*title: "{issue} special"'),
        ("title: Volume: one\n", ":1: .*put it in quotes"),
        ("title: a\nseries: {first_issue: 05/01/2026}\n", ":2: .*ambiguous"),
        ("title: a {number}\n", ":1: .*isn't a placeholder"),
        ("title: བོད\n", ":1: .*TIBETAN.*under `fonts:`"),
        ("title: !!python/object:os.system x\n", ":1: .*tags"),
        ("title: a\ntext: {answres: x}\n", ":2: .*did you mean `answers`"),
        ("title: a\nfront: {isbn: 978-0-00-000000-0}\n", ":2: .*check digit"),
        ("title: a\ncover: true\nprint: {printer: ingram}\n", ":2: .*spine_width"),
        ("title: a\nsections: [{kind: ripple, count: 10001}]\n", ":2: .*10,000"),
        ("", ":1: .*has none"),
        pytest.param("#" * 1_000_001, "limit for a spec is 1 MB", id="size"),
        pytest.param("a: " + "[" * 50_000, "limit is 20 levels", id="depth"),
        pytest.param(BOMB, "limit is 100,000 nodes", id="aliases"),
        pytest.param(f"a: &a {'x' * 10**5}\nb: [{'*a,' * 100}]", "10,000,000 char", id="long"),
    ],
)
def test_mistakes_are_named(text, complaint):
    assert any(re.search(complaint, line) for line in errors(text))


def test_a_dropped_comment_gets_a_warning():
    (warning,) = load_spec(write_spec(head="title: Issue #12\nseed: a  # a comment\n")).warnings
    assert '"Issue #12"' in warning


@pytest.mark.parametrize(
    ("every", "issue", "day"),
    [
        ("day", 3, date(2026, 2, 2)),
        ("week", 3, date(2026, 2, 14)),
        ("month", 2, date(2026, 2, 28)),
        ("month", 12, date(2026, 12, 31)),
    ],
)
def test_issues_and_their_dates(every, issue, day):
    series = Series.model_validate({"first_issue": "2026-01-31", "every": every})
    assert series.date_of(issue) == day
    assert series.issue_on(day) == issue
    assert series.issue_on(date.fromordinal(day.toordinal() - 1)) == issue - 1


def test_layouts_extend_one_another():
    Path("house.yaml").write_text("Extends: a5\nMargins: 20 mm\nlines: {thin: 1pt}\n")
    layout = load_spec(write_spec("layout: {extends: house.yaml, margins: {top: 1cm}}")).layout
    assert layout.page == pytest.approx((148 * MM, 210 * MM))
    assert (layout.margins.top, layout.margins.bottom) == pytest.approx(
        (10 * MM, 20 * MM), abs=0.01
    )
    assert (layout.lines.thin, layout.lines.bold) == (1, 1.4)


@pytest.mark.parametrize(
    ("layout", "complaint"),
    [
        ("min_cel: 5mm", "house.yaml:1: .*did you mean `min_cell`"),
        ("page: a5\nmargins: 70mm", "house.yaml:2: .*make them smaller"),
        ("extends: house.yaml", "in a circle"),
        ("fonts: {regular: none.ttf}", "no such font file"),
        ("fonts: {regular: cut.ttf}", "the font is broken"),
        ("fonts: {regular: a.otf}", "the font is broken"),
    ],
)
def test_a_layouts_mistakes_are_named(layout, complaint):
    Path("cut.ttf").write_bytes(
        package_file("ttf_opensans", "ttf/OpenSans-Light.ttf").read_bytes()[:9000]
    )
    Path("a.otf").write_bytes(b"OTTO" + bytes(100))
    Path("house.yaml").write_text(layout)
    with pytest.raises(InputError, match=complaint):
        load_spec(write_spec("layout: house.yaml"))


def test_the_bundled_files():
    assert set(bundled_files("configs")) == {
        "children",
        "christmas",
        "classroom",
        "colour",
        "first-lesson",
        "large-print",
        "paperback",
        "weekly",
    }
    for layout in bundled_files("layouts"):
        assert not load_spec("weekly", layout=layout).warnings
    assert len(bundled_files("layouts")) == 11


def test_the_schema_is_the_models():
    stored = (REPOSITORY / "configs/spec.schema.json").read_text()
    assert stored == schema_text(), (
        "run: python -m bookmaker.spec.schema > configs/spec.schema.json"
    )


def test_a_decimal_comma_inside_braces_and_pasted_spaces():
    spec = load_spec(write_spec(sections="sections:\n\xa0 -\xa0{kind:\xa0picross, density: 0,3}"))
    assert spec.settings.sections[0].density == 0.3


def design_files(count, more=""):
    for number in range(count):
        parent = f"{number + 1}.yaml" if number + 1 < count else "classic"
        Path(f"{number}.yaml").write_text(f"extends: {parent}\n{more}")
    return write_spec("design: 0.yaml")


def test_designs_extend_one_another_up_to_a_limit():
    load_spec(design_files(20))
    with pytest.raises(InputError, match="too many designs extend one another; the limit is 20"):
        load_spec(design_files(21))
    with pytest.raises(InputError, match=r"1\.yaml: too many values; the limit is 10,000"):
        load_spec(design_files(3, f"accents: [{'red,' * 5_000}]"))


def with_prose(*sections):
    return "title: A\nsections:\n- {kind: ripple}\n" + "".join(f"- {own}\n" for own in sections)


@pytest.mark.parametrize("key", ["include: long.md", f"markdown: {'a' * 90_000}"], ids=len)
def test_too_much_markdown_is_refused_unparsed(key):
    Path("long.md").write_text("a" * 90_000)  # parsed, it would be too long for a paragraph
    (error,) = errors(with_prose(*[f"{{{key}}}"] * 7))
    assert error == "bad.yaml:9: too much Markdown; a book's limit is 500,000 characters; cut some"


def test_too_many_lines_of_markdown_are_refused_unparsed():
    Path("list.md").write_text("- a\n" * 10_000)  # parsed, it would be too long for a paragraph
    (error,) = errors(with_prose("{include: list.md}", "{include: list.md}", "{markdown: a}"))
    assert error == "bad.yaml:6: too much Markdown; a book's limit is 20,000 lines; cut some"


def test_no_break_spaces_in_markdowns_markers_are_plain_ones():
    text = "# A\n \n- b\n  1. c\n\n> > d"
    assert parse_markdown(text.replace(" ", "\xa0")) == parse_markdown(text)
    assert parse_markdown("- 5\xa0km")[0].spans[0].text == "5\xa0km"


def test_a_line_of_spaces_ends_a_paragraph():
    Path("spaced.md").write_text(("word " * 200 + "\n \t\n") * 20)
    Path("spaced.yaml").write_text(with_prose("{include: spaced.md}"))
    assert load_spec("spaced.yaml").settings.prose[0].markdown.count("word") == 4_000


@pytest.mark.parametrize("fault", ["Here" + " word" * 2_000, "> " * 7 + "Here"], ids=len)
def test_the_paragraph_past_a_limit_is_quoted(fault):
    Path("long.md").write_text(f"Before\n\n{fault}\n\nAfter")
    (error,) = errors(with_prose("{include: long.md}"))
    assert error.startswith("bad.yaml:4: long.md: ") and f"`{fault[:18]}" in error


@pytest.mark.parametrize("line", ["- {image: art.svg}", "design: {logo: art.svg}"])
def test_an_svg_is_tried_at_the_size_that_it_is_printed(monkeypatch, line):
    monkeypatch.setattr("bookmaker.pictures.user_images.svg.SVG_MEMORY", 100 * 10**6)
    floods = "".join(f'<feFlood result="r{number}"/>' for number in range(100))
    Path("art.svg").write_text(
        f'<svg viewBox="0 0 9 9"><filter id="f">{floods}</filter>'
        '<rect width="9" height="9" filter="url(#f)"/></svg>'
    )
    (error,) = errors(with_prose() + line)
    assert re.match(r"bad\.yaml:4: .*art\.svg: the SVG can't be drawn", error)


def test_no_image_is_decoded_after_a_broken_one():
    for name in "ab":
        Path(f"{name}.svg").write_text(f"<svg><{name}>")
    (error,) = errors(with_prose("{image: a.svg}", "{image: b.svg}"))
    assert "a.svg: the SVG is broken" in error


def test_a_value_that_many_changes_share_is_checked_once():
    changes = "".join(f"- {{issue: {issue}, design: {{colour: mauve}}}}\n" for issue in (2, 3))
    (error,) = errors(f"{with_prose()}{SERIES}\nchanges:\n{changes}")
    assert re.match(r"bad\.yaml:6: .*isn't a colour", error)


def test_a_long_markdown_file_is_told_its_own_limit():
    Path("long.md").write_text("a\n\n" * 90_000)
    assert "limit is 100,000" in errors(with_prose("{include: long.md}"))[0]


@pytest.mark.parametrize(
    ("images", "complaint"),
    [
        (["cut.png"], "is broken"),
        (["cut.png"] * 101, "limit for a book is 100"),
        (["cut.png", "vast.png"], "limit is 50 megapixels"),
        (["cut.png", "heavy.png"], "limit of 1 MB"),
    ],
)
def test_limits_on_images_are_met_before_any_is_decoded(monkeypatch, images, complaint):
    monkeypatch.setattr("bookmaker.spec.prose_files.BOOK_ASSET_BYTES", 10**6)
    Image.linear_gradient("L").save("cut.png")
    Path("cut.png").write_bytes(Path("cut.png").read_bytes()[:100])
    Path("vast.png").write_bytes(b"GIF89a\x40\x1f\x40\x1f\0\0\0,\0\0\0\0\1\0\1\0\0\2")
    Image.new("L", (1000, 1000)).save("heavy.png", compress_level=0)
    (error,) = errors(with_prose(*(f"{{image: {name}}}" for name in images)))
    assert complaint in error


@pytest.mark.parametrize(
    ("keys", "change", "complaint"),
    [
        ("back: {pages: [{text: a}]}", "handout: true", ":3: `back`: a handout is loose"),
        ("handout: {versions: 2}", "front: true", ":6: `front`: a handout is loose"),
        ("cover: true\nprint: {printer: kdp}", "print: {printer: ingram}", ":3: .*spine"),
        ("design: modern", "design: {colour: mauve}", ":6: .*isn't a colour"),
    ],
)
def test_a_change_is_checked_against_the_keys_that_it_leaves(keys, change, complaint):
    sections = "sections: [{kind: ripple}]"
    (error,) = errors(f"title: A\n{SERIES}\n{keys}\n{sections}\nchanges:\n- {{from: 9, {change}}}")
    assert re.search(complaint, error)
