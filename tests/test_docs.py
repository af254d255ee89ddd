"""The docs' commands and examples work as written."""

import re
import shlex

import bookmaker
from tests.support.books import REPOSITORY, lock, page_texts


def blocks(page, language):
    text = (REPOSITORY / page).read_text(encoding="utf-8")
    return re.findall(rf"```{language}\n(.*?)```", text, re.DOTALL)


def test_the_walkthroughs(run, folder):
    (roster,) = blocks("docs/walkthroughs.md", "csv")
    others = [f"{first},{last}" for first in ("Ann", "Bo", "Cy", "Di") for last in "TUVWXYZ"]
    (folder / "class.csv").write_text(roster + "\n".join(others), encoding="utf-8")
    for line in "".join(blocks("docs/walkthroughs.md", "sh")).splitlines():
        program, *arguments = shlex.split(line)
        assert program == "bookmaker"
        run(arguments)
    made = {path.relative_to(folder).as_posix() for path in folder.rglob("*.*")}
    assert made >= {
        "output/handout-ripple/answers.pdf",
        "output/handout-nonogram/sheet.pdf",
        "output/first-lesson/book.pdf",
        "output/sunday-0003/export/index.html",
        "reprints/sunday-0003/booklet.pdf",
        "output/volume-1/cover.pdf",
    }
    assert len(lock("output/handout-nonogram")["sheets"]) == 30
    assert len(page_texts("output/handout-nonogram/book.pdf")) == 15


def test_the_python_example(folder, capsys):
    (example,) = blocks("docs/commands.md", "python")
    exec(example, {})
    assert capsys.readouterr().out.endswith("multiple\n")
    assert (folder / "us/weekly-0042/book.pdf").is_file()


def test_the_typed_ripple_and_the_example_spec(folder):
    (folder / "readers").mkdir()
    (folder / "readers/a.non").write_text(blocks("docs/formats.md", "text")[1])
    (folder / "book.yaml").write_text(blocks("docs/spec.md", "yaml")[0])
    assert len(bookmaker.build("book.yaml", issue=1).puzzles) == 9


def test_the_examples_of_changes_and_collecting(folder):
    series, annual = blocks("docs/series.md", "yaml")
    (folder / "series.yaml").write_text(series)
    (folder / "annual.yaml").write_text(annual)
    built = [bookmaker.build("series.yaml", issue=issue) for issue in (19, 20, 51)]
    assert [(one.edition, len(one.puzzles)) for one in built] == [(1, 2), (2, 2), (2, 4)]
    for issue in (1, 2):
        bookmaker.build("weekly", issue=issue)
    assert len(bookmaker.build("annual.yaml").puzzles) == 4 + 2


def test_the_example_of_choosing_pictures(folder):
    (folder / "book.yaml").write_text("title: T\n" + blocks("docs/pictures.md", "yaml")[0], "utf-8")
    titles = [entry.title for entry in bookmaker.build("book.yaml").puzzles]
    assert titles[:3] + titles[7:] == ["Snowman", "Ghost", "Owl", "HAPPY BIRTHDAY", "Zoë"]


def test_the_example_of_groups(folder):
    (folder / "book.yaml").write_text(blocks("docs/classes.md", "yaml")[0])
    (folder / "class.xlsx").write_text("Name,Group\nAnn,Support\nBo,Stretch")
    sizes = [entry.puzzle.size.width for entry in bookmaker.build("book.yaml").puzzles]
    assert sizes == [6, 6, 8, 8]


def test_ci_runs_the_readmes_test_command():
    assert blocks("README.md", "sh")[1].strip() in (REPOSITORY / ".ci/run").read_text()


def test_links_lead_somewhere():
    for page in [REPOSITORY / "README.md", *REPOSITORY.glob("docs/*.md")]:
        for target in re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text(encoding="utf-8")):
            assert (page.parent / target).is_file(), f"{page.name}: {target}"
