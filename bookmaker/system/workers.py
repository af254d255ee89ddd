"""Running jobs on several cores, with results in order whatever the number of workers."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor
from contextlib import contextmanager
from functools import partial
from itertools import chain
from typing import Protocol, TypeVar

from loky import cpu_count  # type: ignore[import-untyped]

from bookmaker.errors import WorkerDiedError, reason
from bookmaker.system.pool import Pool
from bookmaker.system.tuning import can_fork

T = TypeVar("T")
R = TypeVar("R")

MOST_WORKERS = 60  # Windows can wait for no more processes at once

# With less to do, starting a process costs more than it saves. A spawned one imports anew.
_EFFORT_PER_WORKER = {"fork": 80, "spawn": 400}
_EFFORT_PER_BATCH = 80


class Reporter(Protocol):
    """Where long work tells of itself."""

    def progress(self, task: str, done: int, total: int) -> None: ...

    def note(self, message: str) -> None: ...


class Notes:
    """A reporter that only keeps the notes."""

    def __init__(self) -> None:
        self.notes: list[str] = []

    def progress(self, task: str, done: int, total: int) -> None:
        pass

    def note(self, message: str) -> None:
        self.notes.append(message)


def all_cores() -> int:
    return int(cpu_count())


class Workers:
    """Use it in a `with`: no process outlives the block."""

    def __init__(self, jobs: int, reporter: Reporter) -> None:
        self.jobs, self.reporter = min(jobs, MOST_WORKERS), reporter
        self._pool: Pool | None = None

    def __enter__(self) -> "Workers":
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def close(self) -> None:
        pool, self._pool = self._pool, None
        if pool:
            pool.stop()

    def map(
        self, task: str, work: Callable[[T], R], items: Sequence[T], effort: Callable[[T], int]
    ) -> list[R]:
        return list(self.each(task, work, items, effort))

    def each(
        self, task: str, work: Callable[[T], R], items: Sequence[T], effort: Callable[[T], int]
    ) -> Iterator[R]:
        """Results in order, as they come. The first item to fail raises its error in its turn.

        The workers start at once, so the caller can do other things before it reads any.
        """
        efforts = list(map(effort, items))
        # A pool can't grow, so one that was started for a small task makes way for a larger.
        if self._pool and self._pool.is_idle and self._worth_starting(efforts) > self._pool.size:
            self.close()
        method = "fork" if can_fork() else "spawn"
        count = self._worth_starting(efforts, method)
        results: Iterator[R] = map(work, items)
        if count > 1 or (self._pool and items):  # running workers cost nothing to start
            batches = list(_batches(items, efforts, self.jobs))
            with _deaths_explained():
                results = self._in_parallel(count, method, work, batches)
        return self._reported(task, results, len(items))

    def _reported(self, task: str, results: Iterator[R], total: int) -> Iterator[R]:
        with _deaths_explained():
            for done, result in enumerate(results, 1):
                self.reporter.progress(task, done, total)
                yield result

    def _worth_starting(self, efforts: list[int], method: str = "spawn") -> int:
        return min(self.jobs, len(efforts), sum(efforts) // _EFFORT_PER_WORKER[method])

    def _in_parallel(
        self, count: int, method: str, work: Callable[[T], R], batches: list[list[T]]
    ) -> Iterator[R]:
        try:
            self._pool = self._pool or Pool(count, method)
            futures = self._pool.submit(partial(_run_batch, work), batches)
        except OSError as error:  # a limit on processes, or a system with no semaphores
            if self._pool and not self._pool.is_idle:
                raise
            self.close()
            self.jobs = 1
            self.reporter.note(f"can't start workers: {reason(error)}; going on with one core")
            return map(work, chain.from_iterable(batches))
        return (result for future in futures for result in future.result())


@contextmanager
def _deaths_explained() -> Iterator[None]:
    try:
        yield
    except BrokenExecutor:
        raise WorkerDiedError(
            "a worker process died, perhaps for lack of memory; earlier files are untouched, "
            "so run the command again, or use --jobs 1"
        ) from None


def _batches(items: Sequence[T], efforts: list[int], workers: int) -> Iterator[list[T]]:
    """They shrink towards the end, so that the workers finish together."""
    batch, load, left = [], 0, sum(efforts)
    for item, effort in zip(items, efforts):
        batch.append(item)
        load += effort
        if load >= min(_EFFORT_PER_BATCH, left / workers):
            yield batch
            batch, load, left = [], 0, left - load
    if batch:
        yield batch


def _run_batch(work: Callable[[T], R], batch: list[T]) -> list[R]:
    return list(map(work, batch))
