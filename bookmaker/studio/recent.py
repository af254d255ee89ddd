"""Results that the page asks about later, by a key in the address."""

import secrets
from threading import Lock
from typing import Generic, TypeVar

from werkzeug.exceptions import Gone

T = TypeVar("T")


class Recent(Generic[T]):
    """The last few. Asking for an older one fails the request with the message `if_gone`."""

    def __init__(self, most: int, if_gone: str) -> None:
        self._most, self._if_gone = most, if_gone
        self._results: dict[str, T] = {}
        self._lock = Lock()

    def add(self, result: T) -> str:
        key = secrets.token_hex(8)
        self[key] = result
        return key

    def __setitem__(self, key: str, result: T) -> None:
        with self._lock:
            self._results[key] = result
            if len(self._results) > self._most:
                del self._results[next(iter(self._results))]

    def __getitem__(self, key: str) -> T:
        try:
            return self._results[key]
        except KeyError:
            raise Gone(self._if_gone) from None
