"""Settings for a process that is all ours: the command line or a worker, never a caller's."""

import gc
import os

_ALLOCATIONS_PER_COLLECTION = 30_000  # at Python's own 700, collecting is a tenth of a build


def tune_process() -> None:
    gc.set_threshold(_ALLOCATIONS_PER_COLLECTION)
    # Our arrays are small, so NumPy's threads would only spin on the cores that workers need.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Looking for pydantic's plugins reads the metadata of every installed package.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "1")
