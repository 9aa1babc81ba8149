"""Which relays a site may use for live play. A site has none until `with_relays` gives it some."""

import re
from collections.abc import Sequence

from barpoint.errors import BarpointError
from barpoint.site import Site
from barpoint.site.files import fingerprint
from barpoint.site.hosts import page_policy

MOST_RELAYS = 8

# Only what a Content-Security-Policy can name, and nothing that could end its attribute or directive.
_ADDRESS = re.compile(r"(wss?://[a-z0-9-]+(?:\.[a-z0-9-]+)*(?::(\d{1,5}))?)(/[\w./~-]*)?", re.ASCII | re.IGNORECASE)
_LONGEST_ADDRESS = 200
_RELAYS = re.compile(rb'<meta name="barpoint-relays" content="([^"]*)">')
_RELEASE = re.compile(rb'<meta name="barpoint-release" content="(\w+)">')


def relay_address(text: str) -> str:
    found = _ADDRESS.fullmatch(text) if len(text) <= _LONGEST_ADDRESS else None
    if not found or not 0 < int(found[2] or 443) <= 65535:
        raise BarpointError(f"{text[:80]!r} is not a relay's address like wss://relay.example.org")
    return found[1].lower() + (found[3] or "").rstrip("/")


def relays_tag(relays: Sequence[str] = ()) -> str:
    return f'<meta name="barpoint-relays" content="{" ".join(relays)}">'


def relays_of(site: Site) -> list[str]:
    found = _RELAYS.search(site.get("index.html", b""))
    return found[1].decode().split() if found else []


def with_relays(site: Site, addresses: Sequence[str]) -> Site:
    """Other relays make another release, so that the service worker replaces the page that names the old ones."""
    relays, before = list(dict.fromkeys(map(relay_address, addresses))), relays_of(site)
    if len(relays) > MOST_RELAYS:
        raise BarpointError(f"A site can use {MOST_RELAYS} relays at most.")
    if relays == before:
        return site
    page = site["index.html"]
    for make in (page_policy, relays_tag):
        page = page.replace(make(before).encode(), make(relays).encode())
    release = _RELEASE.findall(page)[0]
    renamed = fingerprint(page).encode()
    return {**site, "index.html": page.replace(release, renamed), "sw.js": site["sw.js"].replace(release, renamed)}
