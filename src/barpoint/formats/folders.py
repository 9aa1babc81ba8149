"""Which of the files in a folder or a zip are meant as matches."""

from barpoint.formats import other_formats

_EXTENSIONS = (".mat", ".txt", ".gam", ".sgf", ".xg", ".xgp", ".zip", *other_formats.EXTENSIONS)
_JUNK = ("__macosx", "thumbs.db", "desktop.ini")


def has_match_extension(name: str) -> bool:
    """Any other file that is no match is passed over without complaint."""
    return name.lower().endswith(_EXTENSIONS)


def is_junk(path: str) -> bool:
    """What operating systems leave in folders, and anything hidden."""
    return any(part in _JUNK or (part.startswith(".") and part.strip(".")) for part in path.lower().split("/"))
