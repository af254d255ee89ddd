"""Running jobs on several cores, with results in order whatever the number of workers."""

import os
import signal
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from importlib import import_module
from typing import TYPE_CHECKING, Any, Protocol, TypeVar
from weakref import WeakSet

from bookmaker.core.tuning import can_fork, tune_process
from bookmaker.errors import BookmakerError, WorkerDiedError, reason

if TYPE_CHECKING:
    from concurrent.futures import Future, ProcessPoolExecutor
    from multiprocessing.context import BaseContext
    from multiprocessing.process import BaseProcess

T = TypeVar("T")
R = TypeVar("R")

MOST_WORKERS = 61  # Windows can wait for no more processes at once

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
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Workers:
    """Use it in a `with`: no process outlives the block."""

    def __init__(self, jobs: int, reporter: Reporter) -> None:
        self.jobs, self.reporter = min(jobs, MOST_WORKERS), reporter
        self._pool: ProcessPoolExecutor | None = None
        self._processes: list[BaseProcess] = []
        self._pool_size = 0
        self._futures: WeakSet[Future[Any]] = WeakSet()

    def __enter__(self) -> "Workers":
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def close(self) -> None:
        pool, self._pool = self._pool, None
        if pool:
            with _interrupts_held():
                for process in self._processes:
                    if process.pid:  # it was started
                        process.kill()
                # Or the pool would wait for ever for the rest of a result that was half sent.
                pool._result_queue._writer.close()  # type: ignore[attr-defined]
                pool.shutdown(cancel_futures=True)
                self._processes.clear()

    def import_ahead(self, module: str) -> None:
        """Any running workers load what they will need, while this process does other work."""
        if self._pool:
            from concurrent.futures import BrokenExecutor

            with _interrupts_held(), suppress(BrokenExecutor):  # the next work reports that
                for _ in self._processes:
                    self._pool.submit(_import, module)

    def map(
        self, task: str, work: Callable[[T], R], items: Sequence[T], effort: Callable[[T], int]
    ) -> list[R]:
        return list(self.each(task, work, items, effort))

    def each(
        self, task: str, work: Callable[[T], R], items: Sequence[T], effort: Callable[[T], int]
    ) -> Iterator[R]:
        """Results in order, as they come. The first item to fail raises its error here."""
        efforts = list(map(effort, items))
        # A pool can't grow, so one that was started for a small task makes way for a larger.
        if self._worth_starting(efforts, "spawn") > self._pool_size and self._is_idle():
            self.close()
        method = "fork" if can_fork() else "spawn"
        count = self._worth_starting(efforts, method)
        # Running workers cost nothing to start, and have imported what this process hasn't.
        if count < 2 and not (self._pool and items):
            results: Iterator[R] = map(work, items)
        else:
            results = self._in_parallel(count, method, work, list(_batches(items, efforts)))
        for done, result in enumerate(results, 1):
            self.reporter.progress(task, done, len(items))
            yield result

    def _worth_starting(self, efforts: list[int], method: str) -> int:
        return min(self.jobs, len(efforts), sum(efforts) // _EFFORT_PER_WORKER[method])

    def _is_idle(self) -> bool:
        return all(future.done() for future in self._futures)

    def _in_parallel(
        self, count: int, method: str, work: Callable[[T], R], batches: list[list[T]]
    ) -> Iterator[R]:
        from concurrent.futures.process import BrokenProcessPool

        try:
            for result in self._batch_results(count, method, work, batches):
                if isinstance(result, BookmakerError):
                    raise result
                yield from result
        except BrokenProcessPool:
            raise WorkerDiedError(
                "a worker process died, perhaps for lack of memory; earlier files are untouched, "
                "so run the command again, or use --jobs 1"
            ) from None

    def _batch_results(
        self, count: int, method: str, work: Callable[[T], R], batches: list[list[T]]
    ) -> Iterator[list[R] | BookmakerError]:
        from concurrent.futures import ProcessPoolExecutor

        try:
            if self._pool is None:
                context = _listing_context(method, self._processes)
                self._pool, self._pool_size = ProcessPoolExecutor(count, context, _serve), count
            # Workers start here, and inherit the held signal until they can ignore it.
            with _interrupts_held():
                futures = [self._pool.submit(_run_batch, work, batch) for batch in batches]
        except OSError as error:  # a limit on processes, or a system with no semaphores
            if not self._is_idle():
                raise
            self.close()
            self.jobs = 1
            self.reporter.note(f"can't start workers: {reason(error)}; going on with one core")
            return (_run_batch(work, batch) for batch in batches)
        self._futures.update(futures)
        return (future.result() for future in futures)


def _listing_context(method: str, processes: "list[BaseProcess]") -> "BaseContext":
    """It lists the processes that it starts, since a pool offers no way to stop busy workers."""
    from multiprocessing import get_context

    usual: Any = get_context(method)

    def listed(*arguments: Any, **keywords: Any) -> "BaseProcess":
        processes.append(usual.Process(*arguments, **keywords))
        return processes[-1]

    context: BaseContext = type(usual)()
    vars(context)["Process"] = listed
    return context


def _batches(items: Sequence[T], efforts: list[int]) -> Iterator[list[T]]:
    batch, load = [], 0
    for item, effort in zip(items, efforts):
        batch.append(item)
        load += effort
        if load >= _EFFORT_PER_BATCH:
            yield batch
            batch, load = [], 0
    if batch:
        yield batch


def _run_batch(work: Callable[[T], R], batch: list[T]) -> list[R] | BookmakerError:
    try:
        return list(map(work, batch))
    except BookmakerError as error:
        return error


def _import(module: str) -> None:
    import_module(module)


def _serve() -> None:
    """Ctrl-C is the parent's to handle, and a worker ends when the parent does."""
    from multiprocessing import parent_process

    def watch() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGTERM, signal.SIG_DFL)  # a forked one has the parent's handler
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()
    tune_process()


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """Processes started meanwhile inherit this, so a Ctrl-C can't break into their start-up."""
    with ExitStack() as undo:
        if hasattr(signal, "pthread_sigmask"):
            before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
            undo.callback(signal.pthread_sigmask, signal.SIG_SETMASK, before)
        elif windows := getattr(import_module("ctypes"), "windll", None):
            windows.kernel32.SetConsoleCtrlHandler(None, True)  # ignore Ctrl-C
            undo.callback(windows.kernel32.SetConsoleCtrlHandler, None, False)
        yield
