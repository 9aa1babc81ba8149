"""A loopback web server for a site held in memory."""

import socketserver
import sys
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any
from urllib.parse import unquote

from barpoint.site import Site
from barpoint.site.hosts import headers_for
from barpoint.site.relays import relays_of

HOST = "127.0.0.1"


class SiteHandler(BaseHTTPRequestHandler):
    server: "SiteServer"

    def do_GET(self) -> None:
        path = unquote(self.path.partition("?")[0])
        name = path.removeprefix(self.server.base) or "index.html"
        if path.startswith(self.server.base) and name in self.server.site:
            self.send_file(name, self.server.site[name])
        else:
            self.send_error(HTTPStatus.NOT_FOUND)

    def do_HEAD(self) -> None:
        self.do_GET()

    def send_file(self, name: str, content: bytes) -> None:
        self.send_head(headers_for(name, relays_of(self.server.site)), len(content))
        if self.command == "GET":
            self.wfile.write(content)

    def send_head(self, headers: dict[str, str], length: int) -> None:
        self.send_response(HTTPStatus.OK)
        for header, value in headers.items():
            self.send_header(header, value)
        self.send_header("Content-Length", str(length))
        self.end_headers()

    def log_message(self, format: str, *args: Any) -> None:
        """A player has no use for a request log."""


class SiteServer(ThreadingHTTPServer):
    """Serves `site` under the path `base`, with the headers that a public host should send."""

    request_queue_size = 64

    def __init__(self, site: Site, port: int, base: str = "/", handler: type[SiteHandler] = SiteHandler) -> None:
        self.site = site
        self.base = base
        super().__init__((HOST, port), handler)

    @property
    def url(self) -> str:
        return f"http://{HOST}:{self.server_port}{self.base}"

    def server_bind(self) -> None:
        # HTTPServer looks its own name up in the DNS here, which can take seconds offline.
        socketserver.TCPServer.server_bind(self)
        self.server_name, self.server_port = HOST, self.server_address[1]

    def handle_error(self, request: Any, client_address: Any) -> None:
        # A browser hangs up whenever a tab closes in mid-download.
        if not isinstance(sys.exception(), ConnectionError):
            super().handle_error(request, client_address)
