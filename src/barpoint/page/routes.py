"""What each address opens: `#name` or `#name=argument`. Links that players have sent rely on these names."""

from collections.abc import Callable

from barpoint.browser.screen import Screen

Importer = Callable[[], type[Screen]]

SCREENS: dict[str, Importer] = {}
DIALOGS: dict[str, Importer] = {}


def _late(routes: dict[str, Importer], name: str) -> Callable[[Importer], Importer]:
    """The screens below are fetched when they are first opened."""
    return lambda importer: routes.setdefault(name, importer)


@_late(SCREENS, "library")
def _library() -> type[Screen]:
    from barpoint.features.library.screen import LibraryScreen

    return LibraryScreen


@_late(SCREENS, "progress")
def _progress() -> type[Screen]:
    from barpoint.features.progress.screen import ProgressScreen

    return ProgressScreen


@_late(DIALOGS, "backup")
def _backup() -> type[Screen]:
    from barpoint.features.library.backup import BackupDialog

    return BackupDialog
