"""What each address opens: `#name` or `#name=argument`. Links that players have sent rely on these names."""

from collections.abc import Callable

from barpoint.browser.screen import Screen

Importer = Callable[[], type[Screen]]

SCREENS: dict[str, Importer] = {}
DIALOGS: dict[str, Importer] = {}


def _late(routes: dict[str, Importer], name: str) -> Callable[[Importer], Importer]:
    """The screens below are fetched when they are first opened."""
    return lambda importer: routes.setdefault(name, importer)
