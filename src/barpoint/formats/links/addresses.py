"""The part of an address after the `#`."""

import re

from barpoint.formats.ids.xgid import OLD_POSITION_ROUTES, upgraded_xgid
from barpoint.formats.percent import percent_decode

_LONGEST_NAME = 40


def split_route(route: str) -> tuple[str, str]:
    """A route's name and argument, even where an app has percent-encoded the `=` or put a full stop after it."""
    name, *rest = re.split("=|%(?:25)*3[dD]", route, maxsplit=1)
    name, argument = re.sub("[^0-9a-z]", "", percent_decode(name[:_LONGEST_NAME]).lower()), "".join(rest)
    return name, upgraded_xgid(percent_decode(argument)) if name in OLD_POSITION_ROUTES else argument


def route_in(text: str) -> str | None:
    """The route of the first Barpoint link in a pasted message."""
    found = re.search(r"(?:#|%(?:25)*23|^)(?=[a-z]{3,12}(?:=|%(?:25)*3[dD]))", text.strip())
    return text.strip()[found.end() :] if found else None
