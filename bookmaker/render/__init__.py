"""Painting positioned pages as PDF, SVG and PNG."""
