"""The steps in docs/adding-a-kind.md are all that one needs."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

from tests.support.books import REPOSITORY, lock, solutions, text_of, write_spec

COMMANDS = """
import json, sys
from bookmaker.cli import main
for line in json.loads(sys.argv[1]):
    try:
        main(line.split())
    except SystemExit as end:
        assert not end.code, line
"""


def add_a_copy_of_ripple(root):
    for name in ("bookmaker", "configs", "designs", "layouts"):
        shutil.copytree(REPOSITORY / name, root / name, ignore=shutil.ignore_patterns("*.pyc"))
    shutil.copy(REPOSITORY / "pyproject.toml", root)
    kinds = root / "bookmaker/kinds"
    shutil.copytree(kinds / "ripple", kinds / "wave")
    for path in filter(Path.is_file, (kinds / "wave").rglob("*")):
        text = path.read_text(encoding="utf-8").replace("ripple", "wave").replace("Ripple", "Wave")
        text = re.sub(r"aliases=.*", "aliases=(),", text)
        path.write_text(text, encoding="utf-8")
    registry = (kinds / "registry.py").read_text()
    registry = registry.replace(
        "\n_ALL", "\nfrom bookmaker.kinds.wave.kind import RIPPLE as WAVE\n_ALL"
    )
    (kinds / "registry.py").write_text(
        re.sub(r"(_ALL: .*= \(.*?),?\s*\)", r"\1, WAVE)", registry, count=1)
    )


def test_a_copy_of_ripple_under_another_name(run, folder):
    add_a_copy_of_ripple(folder / "copy")
    write_spec(
        "hints: true\nfront: true",
        "sections: [{kind: wave, size: 6, rooms: small}, {kind: ripple, size: 6, givens: free}]",
    )
    lines = [
        "build weekly --issue 3 --out with",
        "build book.yaml",
        "reroll output/book 1",
        "reprint output/book --from-seeds",
        "check output/book",
        "export output/book --format html",
        "handout wave --rooms large",
    ]
    environment = os.environ | {"PYTHONPATH": str(folder / "copy")}
    subprocess.run([sys.executable, "-c", COMMANDS, json.dumps(lines)], env=environment, check=True)
    assert [record["kind"] for record in lock()["puzzles"]] == ["wave", "ripple"]
    assert "How to solve Wave Effect" in text_of("output/book/book.pdf")
    run("build weekly --issue 3 --out without")
    assert solutions("with/weekly-0003") == solutions("without/weekly-0003")
