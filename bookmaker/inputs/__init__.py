"""Reading what users give: their files, their typed values, and the limits on both."""
