"""Real relays, PyPI's `nostr-relay` and `nostr-sdk`, on loopback ports that a test can stop and start again."""

import contextlib
import json
import socket
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

from tests.needs import missing, program

# What a page logs when a relay that a test has stopped does not answer.
REFUSED = r"WebSocket connection to 'ws://127\.0\.0\.1:\d+/' failed"


class Relay:
    def __init__(self, folder, kind="nostr-relay"):
        """Any other kind is one of `sdk_relay.KINDS`."""
        self._kind = kind
        with socket.create_server(("127.0.0.1", 0)) as spare:
            self.port = spare.getsockname()[1]
        self.url, self._folder, self._process = f"ws://127.0.0.1:{self.port}", Path(folder), None
        checks = [f"nostr_relay.validators.{name}" for name in ("is_not_too_large", "is_signed", "is_recent")]
        settings = {
            "storage": {"sqlalchemy.url": "sqlite+aiosqlite:///relay.sqlite3", "validators": checks},
            "gunicorn": {"bind": f"127.0.0.1:{self.port}", "loglevel": "error"},
        }
        (self._folder / "relay.yaml").write_text(json.dumps(settings))

    def launch(self):
        words = [sys.executable, str(Path(__file__).with_name("sdk_relay.py")), self._kind, str(self.port)]
        if self._kind == "nostr-relay":
            command = program(str(Path(sys.executable).with_name("nostr-relay"))) or missing("nostr-relay")
            words = [command, "-c", "relay.yaml", "serve", "--use-uvicorn"]
        if self._process is None:
            with (self._folder / "log").open("ab") as log:
                self._process = subprocess.Popen(words, cwd=self._folder, stdout=log, stderr=log)

    def wait(self):
        for _ in range(1200):
            assert self._process.poll() is None, (self._folder / "log").read_text()
            with contextlib.suppress(OSError), socket.create_connection(("127.0.0.1", self.port), 1):
                return
            time.sleep(0.1)
        raise TimeoutError(self.url)

    def stop(self):
        if self._process:
            self._process.kill()
            self._process.wait()
        self._process = None


def start(*relays):
    for relay in relays:
        relay.launch()
    for relay in relays:
        relay.wait()


@contextlib.contextmanager
def running(*kinds):
    with contextlib.ExitStack() as stack:
        relays = [Relay(stack.enter_context(tempfile.TemporaryDirectory()), kind) for kind in kinds]
        for relay in relays:
            stack.callback(relay.stop)
        start(*relays)
        yield relays


class Traffic:
    """The sockets that a page has opened, and the events that it has sent."""

    def __init__(self, page):
        self.sockets, self.events, self.sent_to = [], {}, Counter()
        page.on("websocket", self._note)

    def _note(self, socket):
        self.sockets.append(socket.url)
        socket.on("framesent", lambda text: self._sent(socket.url, *json.loads(text)))

    def _sent(self, url, command, *rest):
        if command == "EVENT":
            self.events[rest[0]["id"]] = rest[0]
            self.sent_to[url.rstrip("/")] += 1

    @property
    def stored(self):
        return [event for event in self.events.values() if not 20000 <= event["kind"] < 30000]
