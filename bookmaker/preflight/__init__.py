"""Checks of finished PDFs, ours or anyone's, against a printer's published rules."""

from bookmaker.preflight.cover import preflight_cover
from bookmaker.preflight.interior import preflight_interior
from bookmaker.preflight.rules import Failure

__all__ = ["Failure", "preflight_cover", "preflight_interior"]
