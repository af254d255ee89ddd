"""Positioned pages as files, and the preflight of finished PDFs."""
