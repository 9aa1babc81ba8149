"""What each address opens: `#name` or `#name=argument`. Links that players have sent rely on these names."""

from collections.abc import Callable

from barpoint.browser.screen import Screen

Importer = Callable[[], type[Screen]]

SCREENS: dict[str, Importer] = {}
DIALOGS: dict[str, Importer] = {}


def _late(routes: dict[str, Importer], name: str) -> Callable[[Importer], Importer]:
    """The screens below are fetched when they are first opened."""
    return lambda importer: routes.setdefault(name, importer)


@_late(SCREENS, "replay")
def _replay() -> type[Screen]:
    from barpoint.features.replay.screen import ReplayScreen

    return ReplayScreen


@_late(SCREENS, "match")
def _match() -> type[Screen]:
    from barpoint.features.replay.screen import LinkedReplayScreen

    return LinkedReplayScreen


@_late(SCREENS, "library")
def _library() -> type[Screen]:
    from barpoint.features.library.screen import LibraryScreen

    return LibraryScreen


@_late(SCREENS, "record")
def _record() -> type[Screen]:
    from barpoint.features.record.screen import RecordScreen

    return RecordScreen


@_late(SCREENS, "learn")
def _learn() -> type[Screen]:
    from barpoint.features.learn.screen import LearnScreen

    return LearnScreen


@_late(SCREENS, "review")
def _review() -> type[Screen]:
    from barpoint.features.review.screen import ReviewScreen

    return ReviewScreen


@_late(SCREENS, "analysis")
def _analysis() -> type[Screen]:
    from barpoint.features.review.stepping import AnalysisScreen

    return AnalysisScreen


@_late(SCREENS, "retry")
def _retry() -> type[Screen]:
    from barpoint.features.review.screen import RetryScreen

    return RetryScreen


@_late(SCREENS, "drills")
def _drills() -> type[Screen]:
    from barpoint.features.drills.screen import DrillsScreen

    return DrillsScreen


@_late(SCREENS, "practice")
def _practice() -> type[Screen]:
    from barpoint.features.drills.screen import PracticeScreen

    return PracticeScreen


@_late(SCREENS, "drill")
def _drill() -> type[Screen]:
    from barpoint.features.drills.screen import SharedDrillScreen

    return SharedDrillScreen


@_late(SCREENS, "progress")
def _progress() -> type[Screen]:
    from barpoint.features.progress.screen import ProgressScreen

    return ProgressScreen


@_late(SCREENS, "openings")
def _openings() -> type[Screen]:
    from barpoint.features.drills.screen import OpeningsScreen

    return OpeningsScreen


@_late(SCREENS, "cubes")
def _cubes() -> type[Screen]:
    from barpoint.features.drills.screen import CubesScreen

    return CubesScreen


@_late(SCREENS, "pips")
def _pips() -> type[Screen]:
    from barpoint.features.pips.screen import PipsScreen

    return PipsScreen


@_late(SCREENS, "leaks")
def _leaks() -> type[Screen]:
    from barpoint.features.leaks.screen import LeaksScreen

    return LeaksScreen


@_late(SCREENS, "leak")
def _leak() -> type[Screen]:
    from barpoint.features.leaks.screen import LeakScreen

    return LeakScreen


@_late(SCREENS, "leakdrill")
def _leakdrill() -> type[Screen]:
    from barpoint.features.leaks.screen import LeakDrillScreen

    return LeakDrillScreen


@_late(SCREENS, "collections")
def _collections() -> type[Screen]:
    from barpoint.features.collections.screen import CollectionsScreen

    return CollectionsScreen


@_late(SCREENS, "collection")
def _collection() -> type[Screen]:
    from barpoint.features.collections.screen import CollectionScreen

    return CollectionScreen


@_late(SCREENS, "positions")
def _positions() -> type[Screen]:
    from barpoint.features.collections.screen import SentCollectionScreen

    return SentCollectionScreen


@_late(SCREENS, "quiz")
def _quiz() -> type[Screen]:
    from barpoint.features.collections.screen import QuizScreen

    return QuizScreen


@_late(SCREENS, "print")
def _print() -> type[Screen]:
    from barpoint.features.collections.printing import PrintScreen

    return PrintScreen


@_late(SCREENS, "friends")
def _friends() -> type[Screen]:
    from barpoint.features.friend.lobby import FriendsScreen

    return FriendsScreen


@_late(SCREENS, "friend")
def _friend() -> type[Screen]:
    from barpoint.features.friend.opening import GameRoute

    return GameRoute


@_late(SCREENS, "turn")
def _turn() -> type[Screen]:
    from barpoint.features.friend.opening import TurnRoute

    return TurnRoute


@_late(SCREENS, "watch")
def _watch() -> type[Screen]:
    from barpoint.features.friend.watching import WatchScreen

    return WatchScreen


@_late(DIALOGS, "backup")
def _backup() -> type[Screen]:
    from barpoint.features.library.backup import BackupDialog

    return BackupDialog


@_late(DIALOGS, "collect")
def _collect() -> type[Screen]:
    from barpoint.features.collections.dialogs import CollectDialog

    return CollectDialog


@_late(DIALOGS, "names")
def _names() -> type[Screen]:
    from barpoint.features.leaks.following import NamesDialog

    return NamesDialog


@_late(DIALOGS, "export")
def _export() -> type[Screen]:
    from barpoint.features.share.export import ExportDialog

    return ExportDialog


@_late(DIALOGS, "import")
def _import() -> type[Screen]:
    from barpoint.features.library.importing import ImportDialog

    return ImportDialog


@_late(DIALOGS, "open")
def _open() -> type[Screen]:
    from barpoint.features.share.open_link import OpenLinkDialog

    return OpenLinkDialog


@_late(DIALOGS, "recording")
def _recording() -> type[Screen]:
    from barpoint.features.record.details import DetailsDialog

    return DetailsDialog


@_late(DIALOGS, "share")
def _share() -> type[Screen]:
    from barpoint.features.share.screen import ShareDialog

    return ShareDialog
