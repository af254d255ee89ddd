"""Settings for a process that is all ours: the command line or a worker, never a caller's."""

import gc
import os
import sys

import psutil

_ALLOCATIONS_PER_COLLECTION = 400_000  # at Python's own 700, collecting is an eighth of a paperback
_YOUNG_COLLECTIONS_PER_OLDER = 30

_is_ours = False


def tune_process() -> None:
    global _is_ours
    _is_ours = True
    gc.set_threshold(_ALLOCATIONS_PER_COLLECTION, _YOUNG_COLLECTIONS_PER_OLDER)
    # Our arrays are small, and NumPy's threads would only spin, and rule out forking.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # glibc keeps freed blocks of up to 32 MiB for each thread, so the studio would never shrink.
    os.environ.setdefault("PILLOW_BLOCK_SIZE", "64m")
    # We use none, and pydantic would read every installed package's metadata to find them.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "true")


def can_fork() -> bool:
    """A copy of this process is sound only on Linux, and while no other thread may hold a lock."""
    return _is_ours and sys.platform == "linux" and psutil.Process().num_threads() == 1
