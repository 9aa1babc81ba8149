"""What a route's opener and an effect's function are handed."""

import asyncio
from collections.abc import Callable, Coroutine
from typing import Any, Protocol, TypeVar

from barpoint.formats.fields import Json
from barpoint.msg import Msg
from barpoint.runtime.ports import Device, Display, History
from barpoint.storage.database import Changes
from barpoint.storage.preferences import Preferences
from barpoint.storage.store import Store
from barpoint.ui.views import BoardView

T = TypeVar("T")


class Services(Protocol):
    device: Device
    display: Display
    history: History
    store: Store
    preferences: Preferences
    followers: list[Callable[[Changes], None]]
    """Told of stored changes whatever the screen."""

    @property
    def board_view(self) -> BoardView | None:
        """The board on show, which a dialog over it may ask about."""

    @property
    def has_dialog(self) -> bool: ...

    def job(self, make: Callable[["Services"], T]) -> T:
        """This tab's one instance of something that outlives screens, made when it is first asked for."""

    def spawn(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        """Run it in the background, whatever the screen. Its error is shown to the player."""

    def go(self, route: str, replace: bool = False) -> None: ...

    def is_screen(self, name: str) -> bool:
        """Whether a route of this name opens a screen."""

    def send(self, message: Msg) -> None:
        """To the screen, if it handles such messages. The caller draws."""

    def show_dialog(self, start: Any) -> None:
        """Given a `Start`. A screen uses the effect `open_dialog`."""

    def close_dialog(self) -> None: ...

    def render(self) -> None: ...

    def set_preferences(self, values: Json) -> None: ...

    def toast(self, text: str, label: str = "", action: Callable[[], object] | None = None) -> None:
        """With a button if there is an `action`, which may be async."""

    def warn(self, error: Exception) -> None: ...
