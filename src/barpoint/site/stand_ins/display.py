"""Stands in for `pyscript.display`, which Barpoint never calls. It would bring every HTML entity's name with it."""

HTML = display = None
