"""Jellyfish match text: `.mat`, `.txt` and `.gam`."""
