"""The app's ports with no browser, and an event loop whose time passes only when a test says so."""

import asyncio
from functools import cache

from barpoint.assets import static_file
from barpoint.engine.local import local_engine
from barpoint.errors import DownloadError
from barpoint.jobs.imports.worker import FileWorker
from barpoint.jobs.locks import MemoryLocks
from barpoint.storage.database import Changes
from barpoint.storage.library import Library
from barpoint.storage.memory import MemoryDatabase, MemoryKeyValueStore
from barpoint.storage.store import Store
from tests.friend.simulated import Network

START_MS = 1_800_000_000_000
_MOST_ROUNDS = 200_000
_engine = cache(local_engine)


class VirtualTimeLoop(asyncio.SelectorEventLoop):
    seconds = 0.0

    def time(self):
        return self.seconds

    def run_for(self, seconds):
        """Run all that is due within so many seconds, without waiting for any of it."""
        end = self.seconds + seconds
        for _ in range(_MOST_ROUNDS):
            if not self._ready:
                due = min((timer.when() for timer in self._scheduled if not timer.cancelled()), default=end + 1)
                self.seconds = max(self.seconds, min(due, end))
                if due > end:
                    return
            self.call_soon(self.stop)
            self.run_forever()
        raise AssertionError("Something never stops running.")


class Profile:
    """One browser's storage and locks, which all of its windows share."""

    def __init__(self, loop=None, relays=None):
        self.loop = loop or VirtualTimeLoop()
        self.local_storage, self.database, self.locks = MemoryKeyValueStore(), MemoryDatabase(), MemoryLocks()
        self.tabs = []
        self.relays = relays
        """A `tests.friend.simulated.World`, for live games."""


class FakeTab:
    def __init__(self, device, run, warn, follow):
        self._profile, self.now, self.run, self.warn, self.follow = device.profile, device.now, run, warn, follow
        self._library = Library(self._profile.database, self._announce)
        self.store = Store(self._profile.local_storage, self._open_library, self)
        self._profile.tabs.append(self)

    def broadcast(self, changed):
        for tab in self._profile.tabs:
            if tab is not self:
                self._profile.loop.call_soon(tab.follow, Changes(changed))

    async def _open_library(self):
        return self._library

    def _announce(self, changes):
        self.broadcast(changes.keys)
        self.follow(changes)


class FakeFile:
    def __init__(self, device, name, content):
        self._device, self.name, self.content = device, name, content

    def download(self):
        self._device.download(self.name, self.content)

    def share(self):
        self._device.shared_file = self
        return asyncio.sleep(0, self._device.share_outcome)


class FakeFileWorker:
    def __init__(self, device):
        self._device, self._worker = device, FileWorker()
        device.file_workers += 1

    async def ask(self, request):
        await asyncio.sleep(self._device.seconds_to_read)
        return self._worker.answer(request)

    def close(self):
        self._device.file_workers -= 1


class FakeDevice:
    file_workers = seconds_to_read = 0
    is_persistent = False
    can_share_files = should_install = False
    share_outcome = "shared"
    site_address = "https://barpoint.example/"
    can_share = False

    def __init__(self, profile):
        self.profile, self.locks = profile, profile.locks
        self.languages = {"en": "English", "fa": "فارسی"}
        self.hidden, self.is_online, self.reloads = False, True, 0
        self.clipboard, self.downloads, self.faults, self.prints = "", {}, [], 0
        self.connection = profile.relays and Network(profile.relays)
        self.relay_urls, self.confirms_leaving = self.connection.urls if self.connection else [], False

    def open_tab(self, run, warn, follow):
        self.tab = FakeTab(self, run, warn, follow)
        return self.tab

    def now(self):
        return START_MS + round(1000 * self.profile.loop.time())

    def is_hidden(self):
        return self.hidden

    async def late(self, importer):
        return importer()

    async def read_asset(self, name):
        return static_file(name).read_text()

    async def engine(self, background=False):
        return _engine()

    async def network(self):
        return self.connection

    def confirm_leaving(self, is_on):
        self.confirms_leaving = is_on

    def copy(self, text):
        self.clipboard = text
        return asyncio.sleep(0, True)

    def share(self, text, url):
        self.clipboard = url
        return asyncio.sleep(0, "copied")

    def download(self, name, content):
        self.downloads[name] = content

    async def save_picture(self, name, diagram, board):
        self.downloads[name] = diagram

    async def start_file_worker(self):
        if not self.is_online:
            raise DownloadError("Part of Barpoint did not download.")
        return FakeFileWorker(self)

    async def is_storage_persistent(self, asks=False):
        self.is_persistent |= asks
        return self.is_persistent

    async def prepare_file(self, name, pieces):
        return FakeFile(self, name, "".join([piece async for piece in pieces]))

    def print_page(self):
        self.prints += 1

    async def fetch_language(self, code):
        return self.is_online

    def reload(self):
        self.reloads += 1

    async def update_now(self):
        return False

    async def take_waiting_update(self):
        pass

    def log(self, error):
        self.faults.append(error)


class FakeDisplay:
    is_animating = False

    def __init__(self):
        self.view = self.dialog = self.surroundings = self.focused = None
        self.toast, self.spoken, self.sounds, self.frames = "", [], [], []

    def paint(self, view, surroundings):
        self.view, self.surroundings = view, surroundings

    def paint_step(self, view):
        return False

    def paint_dialog(self, page):
        self.dialog = page

    def after_paint(self, callback):
        asyncio.get_running_loop().call_soon(callback)

    def animate(self, frames):
        self.frames += frames

    async def settled(self):
        pass

    def say(self, text):
        self.spoken += [text] if text else []

    def show_toast(self, content):
        self.toast = content

    def sound(self, name):
        self.sounds.append(name)

    def focus(self, selector):
        self.focused = selector

    def _ignore(self, *_):
        pass

    use = prepare = leave_screen = enter_screen = finish_animation = scroll_to_top = scroll_into_view = _ignore


class FakeHistory:
    def __init__(self, routes, is_fresh_arrival=True):
        self.routes, self.is_fresh_arrival, self.on_back = routes, is_fresh_arrival, None

    @property
    def route(self):
        return self.routes[-1]

    @property
    def depth(self):
        return len(self.routes) - 1

    @property
    def came_from(self):
        return self.routes[-2] if self.depth else None

    def push(self, route):
        self.routes.append(route)

    def replace(self, route):
        self.routes[-1] = route

    def note_dialog(self):
        pass

    def back(self):
        if self.depth:
            self.routes.pop()
            self.on_back()
