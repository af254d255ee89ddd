"""Real processes, stopped and starved."""

import errno
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from tests.support.books import contents, write_spec

pytestmark = [
    pytest.mark.usefixtures("folder"),
    pytest.mark.skipif(sys.platform != "linux", reason="these watch processes through /proc"),
]

LONG = "sections: [{kind: ripple, size: 17, rooms: small, count: 200}]"
BUSY = "sections: [{kind: ripple, size: 10, count: 30}, {kind: nonogram, size: 15, count: 30}]"


WITH_A_THREAD = """
import runpy, threading
threading.Thread(target=threading.Event().wait, daemon=True).start()
runpy.run_module("bookmaker", run_name="__main__")
"""
# A process forks its workers unless it has another thread.
PROGRAMS = {"fork": ["-m", "bookmaker"], "spawn": ["-c", WITH_A_THREAD]}


def start(line, method="fork", **more):
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True, **more}
    return subprocess.Popen(
        [sys.executable, *PROGRAMS[method], *line.split()], start_new_session=True, **options
    )


def finish(process):
    stdout, stderr = process.communicate(timeout=120)
    assert "Traceback" not in stderr, stderr
    return process.returncode, stdout, stderr


def family(process, marker=b""):
    """The living processes of a command's session."""
    found = []
    for entry in Path("/proc").glob("[0-9]*"):
        try:
            state, _, _, session = (entry / "stat").read_text().rpartition(")")[2].split()[:4]
            if (
                int(session) == process.pid
                and state != "Z"
                and marker in (entry / "cmdline").read_bytes()
            ):
                found.append(int(entry.name))
        except OSError:
            continue
    return found


def wait_until(condition):
    for _ in range(6000):
        if condition():
            return
        time.sleep(0.01)
    pytest.fail("it never happened")


@pytest.mark.parametrize(
    ("stop", "status", "message"),
    [
        (lambda process, worker: os.killpg(process.pid, signal.SIGINT), 130, "interrupted"),
        (lambda process, worker: os.kill(worker, signal.SIGKILL), 1, "a worker process died"),
        (lambda process, worker: process.kill(), -signal.SIGKILL, ""),
    ],
    ids=["ctrl-c", "worker killed", "build killed"],
)
@pytest.mark.parametrize("method", PROGRAMS)
def test_a_stopped_build_leaves_no_worker_and_the_old_files(run, method, stop, status, message):
    write_spec()
    run("build book.yaml")
    before = contents("output/book")
    write_spec(sections=LONG)
    process = start("build book.yaml --jobs 2", method)

    def workers():
        marker = b"spawn_main" if method == "spawn" else b"book.yaml"
        return [pid for pid in family(process, marker) if pid != process.pid]

    wait_until(lambda: len(workers()) == 2)
    stop(process, workers()[0])
    _, stderr = process.communicate(timeout=120)
    assert process.returncode == status
    assert message in stderr
    assert status < 0 or "Traceback" not in stderr
    wait_until(lambda: not family(process))
    assert contents("output/book") == before


KILLED_AT = """
import os, sys
from bookmaker.cli import main
left = int(sys.argv[1])
def dying(real):
    def call(*arguments, **more):
        global left
        left -= 1
        return real(*arguments, **more) if left else os._exit(9)
    return call
os.fsync, os.replace = dying(os.fsync), dying(os.replace)
main(["build", "book.yaml", "--seed", "new"])
"""


@pytest.mark.parametrize("moment", range(1, 9))
def test_a_build_killed_at_each_moment_of_writing(run, moment):
    write_spec()
    run("build book.yaml --seed new --out finished")
    run("build book.yaml")
    old, new = contents("output/book"), contents("finished/book")
    assert (
        subprocess.run(
            [sys.executable, "-c", KILLED_AT, str(moment)], capture_output=True
        ).returncode
        == 9
    )
    now = contents("output/book")
    assert all(now[name] in (old[name], new[name]) for name in old)
    assert old["book.lock.json"] in now.values()
    untouched = all(now[name] == old[name] for name in old)
    assert untouched or now["book.lock.json"] == new["book.lock.json"]
    run("check output/book", 0 if untouched else 1)
    run("build book.yaml --seed new")
    assert {
        name: data
        for name, data in contents("output/book").items()
        if "lock." not in name or name in new
    } == new


@pytest.mark.parametrize("code", [errno.ENOSPC, errno.EACCES])
def test_a_full_or_unwritable_disk_changes_nothing(run, monkeypatch, code):
    write_spec()
    run("build book.yaml")
    before, calls = contents("output/book"), []

    def fail_on_the_third_file(handle):
        calls.append(handle)
        if len(calls) == 3:
            raise OSError(code, os.strerror(code))

    monkeypatch.setattr(os, "fsync", fail_on_the_third_file)
    assert os.strerror(code).lower() in run("build book.yaml --seed new", 1).stderr
    assert contents("output/book") == before
    run("build book.yaml --seed new")


def test_two_builds_into_one_folder(run):
    write_spec()
    builds = [start(f"build book.yaml --seed {seed}") for seed in ("one", "two")]
    assert [finish(build)[0] for build in builds] == [0, 0]
    run("check output/book")
    assert set(contents("output/book")) == {
        "book.pdf",
        "answers.pdf",
        "book.lock.json",
        "book.lock.1.json",
    }


def test_workers_hash_seed_and_clock_change_no_byte():
    write_spec("hints: true", BUSY)
    for jobs, method in (("1", "fork"), ("2", "fork"), ("3", "spawn")):
        environment = os.environ | {"PYTHONHASHSEED": jobs, "SOURCE_DATE_EPOCH": jobs * 9}
        process = start(f"build book.yaml --jobs {jobs} --out {jobs}", method, env=environment)
        assert finish(process)[0] == 0
    assert contents("1/book") == contents("2/book") == contents("3/book")


def test_an_ascii_terminal():
    write_spec(head='title: "Ελλάδα [bold]×"\n')
    environment = os.environ | {"PYTHONIOENCODING": "ascii"}
    status, stdout, _ = finish(start("build book.yaml", env=environment))
    assert status == 0
    assert stdout.isascii()
    assert "[bold]x" in stdout


def test_a_closed_pipe():
    reading, writing = os.pipe()
    os.close(reading)
    process = start("generate ripple --count 3 --seed a", stdout=writing)
    os.close(writing)
    assert finish(process) == (0, None, "")
