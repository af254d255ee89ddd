"""The typefaces that a design may name. All are static fonts, which load quickly."""

from typing import NamedTuple

from bookmaker.graphics.drawing import Font
from bookmaker.graphics.fonts import Face, package_face


class Typeface(NamedTuple):
    files: dict[Font, str]  # a role that is left out is set in Open Sans
    has_serifs: bool = False


_TYPEFACES = {
    "open-sans": Typeface({}),
    "barlow": Typeface(
        {
            "regular": "barlow/Barlow-Regular",
            "bold": "barlow/Barlow-SemiBold",
            "italic": "barlow/Barlow-Italic",
            "bold_italic": "barlow/Barlow-SemiBoldItalic",
            "display": "barlow/Barlow-ExtraBold",
        }
    ),
    "spectral": Typeface(
        {
            "regular": "spectral/Spectral-Regular",
            "bold": "spectral/Spectral-Bold",
            "italic": "spectral/Spectral-Italic",
            "bold_italic": "spectral/Spectral-BoldItalic",
            "display": "marcellus/Marcellus-Regular",
        },
        has_serifs=True,
    ),
    "poppins": Typeface(
        {
            "regular": "poppins/Poppins-Regular",
            "bold": "poppins/Poppins-SemiBold",
            "italic": "poppins/Poppins-Italic",
            "bold_italic": "poppins/Poppins-SemiBoldItalic",
            "display": "lilita_one/LilitaOne-Regular",
        }
    ),
}


def faces_of(name: str, sans_only: bool = False) -> dict[Font, Face]:
    typeface = _TYPEFACES[name]
    if sans_only and typeface.has_serifs:
        return {}
    return {role: _face(file) for role, file in typeface.files.items()}


def _face(file: str) -> Face:
    family, _, stem = file.partition("/")
    return package_face(f"fontpkg_{family}", f"files/{stem}.ttf", stem.partition("-")[0])
