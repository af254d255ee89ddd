"""Where the bundled specs, layouts and the dependencies' fonts are."""

from importlib.util import find_spec
from pathlib import Path

from bookmaker.errors import BookmakerError

_PACKAGE = Path(__file__).parent


def bundled_files(folder: str) -> dict[str, Path]:
    """The YAML files of a folder such as `layouts`, by name. A checkout's own folders win."""
    in_checkout = (_PACKAGE.parent / "pyproject.toml").is_file()
    home = _PACKAGE.parent / folder
    if not (in_checkout and home.is_dir()):
        home = _PACKAGE / "data" / folder
    return {path.stem: path for path in sorted(home.glob("*.yaml"))}


def package_file(package: str, relative: str) -> Path:
    """A data file of a dependency, found without importing it (qtawesome would need Qt)."""
    spec = find_spec(package)
    path = Path(spec.origin).parent / relative if spec and spec.origin else None
    if path is None or not path.is_file():
        raise BookmakerError(f"{relative} is missing from {package}; install bookmaker again")
    return path
