"""What both screens know of a kind."""

from typing import Any

from bookmaker.kinds.kind import Kind
from bookmaker.studio.web import Json
from bookmaker.words import Words


def described(kind: Kind[Any]) -> Json:
    """Its name, the least and most cells a side, and its default size."""
    return {
        "name": kind.name,
        "label": Words()(kind.name),
        "least": kind.sides[0],
        "most": kind.sides[-1],
        **kind.default_size._asdict(),
    }
