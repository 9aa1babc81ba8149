"""What the app needs from outside. `browser/` has the page's implementations, and the tests have their own."""

from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Literal, Protocol, TypeVar

from barpoint.errors import BarpointError
from barpoint.jobs.locks import Locks
from barpoint.storage.database import Changes, Key
from barpoint.storage.preferences import Preferences
from barpoint.storage.store import Store
from barpoint.ui.markup import Markup
from barpoint.ui.navigation import Surroundings
from barpoint.ui.scene import Frame
from barpoint.ui.views import BoardView, Page, View

if TYPE_CHECKING:
    from barpoint.engine.engine import Engine
    from barpoint.friend.live.network import Network
    from barpoint.jobs.host import Worker

T = TypeVar("T")
ShareOutcome = Literal["shared", "cancelled", "copied", "failed"]


class Tab(Protocol):
    store: Store

    def broadcast(self, changed: frozenset[Key]) -> None:
        """Tell the other tabs what has been stored."""


class PreparedFile(Protocol):
    name: str

    def download(self) -> None: ...

    def share(self) -> Awaitable[ShareOutcome]:
        """Call it during the tap."""


class Device(Protocol):
    locks: Locks
    site_address: str
    """The page's address, without its `#` part."""
    can_share: bool
    """Whether there is a system share sheet."""
    languages: Mapping[str, str]
    """Each language's own name, by its code."""
    relay_urls: Sequence[str]
    """The site's relays for live games. The page's policy lets it reach no others."""

    def open_tab(
        self,
        run: Callable[[Coroutine[Any, Any, None]], object],
        warn: Callable[[BarpointError], None],
        follow: Callable[[Changes], None],
    ) -> Tab: ...

    def now(self) -> int:
        """Milliseconds since 1970."""

    def is_hidden(self) -> bool: ...

    async def late(self, importer: Callable[[], T]) -> T:
        """Call a function that begins with imports, downloading them first if the first game does without them."""

    async def read_asset(self, name: str) -> str:
        """The text of a file in `static/`."""

    async def engine(self, background: bool = False) -> "Engine":
        """Reviews and rollouts ask for `background`, and give way to the player."""

    async def network(self) -> "Network":
        """It connects to nothing yet."""

    def confirm_leaving(self, is_on: bool) -> None:
        """Whether the browser asks before it closes the page."""

    def copy(self, text: str) -> Awaitable[bool]:
        """Call this and `share` during the tap, before any await: Safari refuses them later."""

    def share(self, text: str, url: str) -> Awaitable[ShareOutcome]:
        """The share sheet, or else the clipboard."""

    def download(self, name: str, content: str) -> None: ...

    async def save_picture(self, name: str, diagram: Markup, board: BoardView) -> None:
        """As PNG or SVG, by the name's extension. An SVG describes the `board` in words too."""

    async def start_file_worker(self) -> "Worker":
        """A worker that reads match files. Close it after the import."""

    async def is_storage_persistent(self, asks: bool = False) -> bool:
        """Whether the browser has promised not to clear the library when space runs short."""

    @property
    def can_share_files(self) -> bool: ...

    @property
    def should_install(self) -> bool:
        """Whether this is Safari, which clears a site that is left for a week unless it is installed."""

    async def prepare_file(self, name: str, pieces: AsyncIterator[str]) -> PreparedFile:
        """It may be far larger than Python's memory."""

    def print_page(self) -> None: ...

    async def fetch_language(self, code: str) -> bool:
        """Whether it could be downloaded. An empty code is the browser's own language."""

    def reload(self) -> None: ...

    async def update_now(self) -> bool:
        """Fetch the newest release and reload into it. False if there is none to be had."""

    async def take_waiting_update(self) -> None:
        """Reload into a release that has downloaded already. For when the player has nothing in hand."""

    def log(self, error: Exception) -> None: ...


class Display(Protocol):
    @property
    def is_animating(self) -> bool: ...

    def use(self, preferences: Preferences) -> None: ...

    def paint(self, view: View, surroundings: Surroundings) -> None: ...

    def paint_step(self, view: View) -> bool:
        """Paint just the checkers, dice and buttons of a step or a turn, if it is one. `paint` then does the rest."""

    def prepare(self, view: View) -> None:
        """It may be painted soon."""

    def paint_dialog(self, page: Page | None) -> None: ...

    def after_paint(self, callback: Callable[[], None]) -> None: ...

    def leave_screen(self, depth: int | None) -> None:
        """Note how far the screen at this depth of the history was scrolled, for Back."""

    def enter_screen(self, depth: int) -> None:
        """A new screen has been painted."""

    def animate(self, frames: Iterable[Frame]) -> None: ...

    def finish_animation(self) -> None: ...

    async def settled(self) -> None:
        """Wait until the checkers have stopped moving."""

    def say(self, text: str) -> None:
        """To screen readers."""

    def show_toast(self, content: Markup) -> None: ...

    def sound(self, name: str) -> None: ...

    def focus(self, selector: str) -> None: ...

    def scroll_to_top(self, selector: str) -> None: ...

    def scroll_into_view(self, selector: str) -> None: ...


class History(Protocol):
    route: str
    is_fresh_arrival: bool

    @property
    def depth(self) -> int: ...

    @property
    def came_from(self) -> str | None: ...

    def push(self, route: str) -> None: ...

    def replace(self, route: str) -> None: ...

    def note_dialog(self) -> None: ...

    def back(self) -> None: ...
