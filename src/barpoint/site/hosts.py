"""What a host needs besides the site: headers and files. `netlify.toml` repeats the headers, and a test checks that."""

import html
from collections.abc import Sequence

from barpoint.site import Site

CACHE_FOREVER = "public, max-age=31536000, immutable"
CACHE_AND_CHECK = "public, max-age=0, must-revalidate"

CONTENT_TYPES = {
    ".css": "text/css; charset=utf-8",
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".json": "application/json",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".txt": "text/plain; charset=utf-8",
    ".wasm": "application/wasm",
    ".webmanifest": "application/manifest+json",
}

PREVIEW = "preview.png"
# Without it, Cloudflare Pages answers for a missing file with index.html and status 200.
_NOT_FOUND = """<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<title>404</title><h1>404</h1><p><a href="{address}">Barpoint</a></p></html>
"""


def page_policy(relays: Sequence[str] = ()) -> str:
    """The page carries this in a meta tag as well, so it holds on hosts that send no headers."""
    origins = dict.fromkeys("/".join(relay.split("/")[:3]) for relay in relays)
    reachable = " ".join(["'self'", *origins])
    return (
        "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; img-src 'self'; font-src 'self'; "
        f"media-src 'self'; connect-src {reachable}; worker-src 'self'; manifest-src 'self'; base-uri 'none'; "
        "form-action 'none'"
    )


def security_headers(relays: Sequence[str] = ()) -> dict[str, str]:
    return {
        # Browsers take frame-ancestors from a header only.
        "Content-Security-Policy": f"{page_policy(relays)}; frame-ancestors 'none'",
        "X-Content-Type-Options": "nosniff",
        "X-Frame-Options": "DENY",
        "Referrer-Policy": "no-referrer",
        "Permissions-Policy": "camera=(), geolocation=(), microphone=()",
    }


def headers_for(name: str, relays: Sequence[str] = ()) -> dict[str, str]:
    """The headers of one file of the site. Everything under assets/ has a fingerprint in its path."""
    return {
        "Content-Type": CONTENT_TYPES.get(name[name.rfind(".") :], "application/octet-stream"),
        "Cache-Control": CACHE_FOREVER if name.startswith("assets/") else CACHE_AND_CHECK,
        **security_headers(relays),
    }


def host_files(relays: Sequence[str], address: str) -> Site:
    """`address` is the site's own. `_headers` is read by Cloudflare Pages and Netlify."""
    rules = {"/*": security_headers(relays), "/assets/*": {"Cache-Control": CACHE_FOREVER}}
    lines = [line for path, headers in rules.items() for line in (path, *(f"  {k}: {v}" for k, v in headers.items()))]
    not_found = _NOT_FOUND.format(address=html.escape(address))
    return {"_headers": "\n".join([*lines, ""]).encode(), "404.html": not_found.encode()}


def with_address(page: bytes, address: str) -> bytes:
    """Most chat apps show a preview picture only if its address is absolute."""
    return page.replace(f'content="{PREVIEW}"'.encode(), f'content="{html.escape(address)}{PREVIEW}"'.encode())
