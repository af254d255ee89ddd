"""The four looks: how each draws mastheads, headings, badges, panels and ornament."""
