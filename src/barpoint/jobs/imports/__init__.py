"""Importing files and pasted text. A worker reads them, and the page only stores what it finds."""
