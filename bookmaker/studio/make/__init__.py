"""The Make screen: a spec as a form, with its pages beside it."""
