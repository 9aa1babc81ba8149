"""Ways for `Host.faults` to answer, and for a tab to fail."""

from barpoint.site.hosts import headers_for

# An init script for a tab that misses what the others say, as one that was frozen in the background may.
DEAF_TAB = """for (const kind of ["focus", "visibilitychange"])
    addEventListener(kind, (event) => event.stopImmediatePropagation(), true);
    BroadcastChannel.prototype.addEventListener = () => {};"""


def server_error(handler, name, content):
    handler.send_error(503)


def cached_not_found(handler, name, content):
    """A host in mid-deploy, whose rule that assets keep for a year covers its 404s too."""
    handler.send_response(404)
    for header, value in {**headers_for(name), "Content-Length": "0"}.items():
        handler.send_header(header, value)
    handler.end_headers()


def cut_off(handler, name, content):
    handler.send_head(headers_for(name), len(content))
    handler.wfile.write(content[: len(content) // 2])


def sign_in_page(handler, name, content):
    """What a hotel's network, or a host's catch-all page, sends with status 200."""
    page = b"<html>Please sign in</html>"
    handler.send_head(headers_for(name), len(page))
    handler.wfile.write(page)


def bare_headers(handler, name, content):
    """A host that knows only the oldest types."""
    known = {"html": "text/html", "css": "text/css", "js": "application/javascript", "svg": "image/svg+xml"}
    handler.send_head({"Content-Type": known.get(name.rpartition(".")[2], "application/octet-stream")}, len(content))
    handler.wfile.write(content)


def held_until(gate):
    def answer(handler, name, content):
        gate.wait(120)
        handler.send_head(headers_for(name), len(content))
        handler.wfile.write(content)

    return answer
