"""Workers that fail, can't start, are too few, or are stopped at an awkward moment."""

import os
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest

from bookmaker.errors import InputError, WorkerDiedError
from bookmaker.system.workers import Notes, Workers
from tests.support.books import write_spec

forking = pytest.mark.skipif(sys.platform != "linux", reason="workers are forked only on Linux")

AS_A_COMMAND = """
import multiprocessing, os, signal, sys, time
from bookmaker.system.tuning import tune_process
from bookmaker.system.workers import Notes, Workers
tune_process()
signal.signal(signal.SIGTERM, signal.default_int_handler)
heavy = lambda _: 1000
"""


def heavy(_):
    return 1000


def printed_by(program):
    """It returns once every process that shares the program's output has ended."""
    command = [sys.executable, "-c", AS_A_COMMAND + program]
    result = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert result.stderr == ""
    return result.stdout.strip()


def test_results_come_in_order_and_the_first_error_is_raised():
    def work(number):
        if number > 2:
            raise InputError(f"bad {number}")
        time.sleep(0.1 / number)
        return number, os.getpid()

    with Workers(2, Notes()) as workers:
        results = workers.each("Work", work, [1, 2, 3, 4], heavy)
        numbers, processes = zip(next(results), next(results))
        with pytest.raises(InputError, match="bad 3"):
            next(results)
    assert numbers == (1, 2)
    assert os.getpid() not in processes


def test_busy_workers_are_stopped():
    def work(seconds):
        time.sleep(seconds)
        return os.getpid()

    with Workers(2, Notes()) as workers:
        worker = next(workers.each("Work", work, [0, 600, 600], heavy))
    assert not psutil.pid_exists(worker)


@forking
def test_a_terminated_worker_ends_without_a_traceback():
    program = """
with Workers(2, Notes()) as workers:
    for _ in range(2):
        try:
            workers.map("Work", signal.raise_signal, [signal.SIGTERM] * 2, heavy)
        except Exception as error:
            print(error)
"""
    assert printed_by(program).count("a worker process died") == 2


@forking
def test_workers_can_be_stopped_while_they_send_long_results():
    program = """
for _ in range(10):
    with Workers(2, Notes()) as workers:
        next(workers.each("Work", bytes, [4_000_000] * 50, heavy))
print(multiprocessing.active_children())
"""
    assert printed_by(program) == "[]"


@forking
def test_work_goes_on_before_any_result_is_read(tmp_path):
    program = f"""
folders = [os.path.join({str(tmp_path)!r}, name) for name in "ab"]
with Workers(2, Notes()) as workers:
    results = workers.each("Work", os.mkdir, folders, heavy)
    while not all(map(os.path.isdir, folders)):
        time.sleep(0.01)
    print(list(results))
"""
    assert printed_by(program) == "[None, None]"


@forking
def test_a_small_task_does_not_limit_the_workers_of_a_large_one():
    program = """
with Workers(4, Notes()) as workers:
    unfinished = workers.each("Small", time.sleep, [0, 0], heavy)
    next(unfinished)
    print(len(multiprocessing.active_children()))
    workers.map("Large", abs, range(9), heavy)
    print(list(unfinished))
    workers.map("Large", abs, range(9), heavy)
    print(len(multiprocessing.active_children()))
"""
    assert printed_by(program).split() == ["2", "[None]", "4"]


@forking
@pytest.mark.parametrize("allowed", [0, 1])
def test_work_is_done_where_too_few_processes_can_start(allowed):
    program = f"""
forks = [os.fork] * {allowed}
def fork():
    if not forks:
        raise BlockingIOError(11, "Try again")
    return forks.pop()()
os.fork = fork
with Workers(2, notes := Notes()) as workers:
    print([workers.map("Work", abs, [-1, -2], heavy) for _ in range(2)], *notes.notes)
"""
    note = "can't start workers: try again; going on with one core"
    assert printed_by(program) == f"[[1, 2], [1, 2]] {note}"


@forking
def test_ctrl_c_waits_until_the_workers_have_started():
    program = """
import threading
signal.signal(signal.SIGINT, signal.default_int_handler)
pressed = threading.Event()
presser = threading.Thread(target=lambda: pressed.wait() and signal.raise_signal(signal.SIGINT))
presser.start()
class Flag(str):
    def __reduce__(self):  # as the arguments are made ready for a spawned worker
        pressed.set()
        presser.join()
        print("started")
        return str, ()
sys.argv.append(Flag())
try:
    with Workers(2, Notes()) as workers:
        workers.map("Work", time.sleep, [600, 600], heavy)
except KeyboardInterrupt:
    print("interrupted")
"""
    assert printed_by(program).split() == ["started", "started", "interrupted"]


def test_a_death_in_preflight_says_that_the_book_was_written(run, folder, monkeypatch):
    def die(*_, **__):
        raise WorkerDiedError("a worker process died")

    monkeypatch.setattr("bookmaker.api.checking._preflight_file", die)
    write_spec("print: {printer: kdp}\nlayout: letter")
    message = run("build book.yaml --jobs 1", 1).stderr
    assert "was written" in message and "bookmaker check" in message
    assert Path("output/book/book.pdf").is_file()
