"""Reading and writing positions, plays and matches. The names in `__all__` are public; the modules are private."""

from typing import TYPE_CHECKING

from barpoint._lazy import lazy_names

if TYPE_CHECKING:
    from barpoint.formats.errors import FormatError
    from barpoint.formats.ids.find import parse_id
    from barpoint.formats.ids.gnubg import make_gnubg_id
    from barpoint.formats.ids.xgid import make_xgid
    from barpoint.formats.links.match import make_link, parse_link
    from barpoint.formats.mat.writer import make_mat
    from barpoint.formats.match_file import read_match
    from barpoint.formats.match_info import is_position
    from barpoint.formats.notation import AmbiguousPlayError, make_play, parse_play
    from barpoint.formats.sgf.writer import make_sgf

__all__ = [
    "AmbiguousPlayError",
    "FormatError",
    "is_position",
    "make_gnubg_id",
    "make_link",
    "make_mat",
    "make_play",
    "make_sgf",
    "make_xgid",
    "parse_id",
    "parse_link",
    "parse_play",
    "read_match",
]

# Imported on first use, so that the page can start without the readers that it does not need yet.
_HOMES = {
    "errors": ("FormatError",),
    "ids.gnubg": ("make_gnubg_id",),
    "ids.find": ("parse_id",),
    "links.match": ("make_link", "parse_link"),
    "mat.writer": ("make_mat",),
    "match_file": ("read_match",),
    "notation": ("AmbiguousPlayError", "make_play", "parse_play"),
    "sgf.writer": ("make_sgf",),
    "match_info": ("is_position",),
    "ids.xgid": ("make_xgid",),
}
__getattr__ = lazy_names(__name__, _HOMES)
