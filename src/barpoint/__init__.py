"""Barpoint: backgammon in the browser.

The public API is `BarpointError` and what `barpoint.rules`, `barpoint.formats`, `barpoint.engine` and
`barpoint.coach` list in `__all__`. Everything else is private and may change.
"""

from barpoint.errors import BarpointError

__all__ = ["BarpointError"]
