"""Logos and the images in prose, read into a book's assets."""

from pathlib import Path

from bookmaker.inputs.limits import PAGE_IMAGE_BYTES
from bookmaker.inputs.textfile import read_bytes
from bookmaker.spec.layout import Assets, asset_name


def read_artwork(path: Path, what: str, assets: Assets, warnings: list[str]) -> str:
    """Puts a bitmap or an SVG into `assets`, if it opens, and gives its name there."""
    from bookmaker.pictures.own.opening import decode_picture

    data = read_bytes(path, PAGE_IMAGE_BYTES, what)
    name = asset_name(path, data)
    if name not in assets:
        warnings += decode_picture(data, str(path), side=64).warnings
        assets[name] = data
    return name
