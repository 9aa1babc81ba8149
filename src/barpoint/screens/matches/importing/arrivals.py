"""Where things go that are dropped or pasted on any screen."""

from collections.abc import Sequence

from barpoint.formats.kinds import holds_a_match, holds_an_id
from barpoint.formats.links.addresses import route_in, split_route
from barpoint.jobs.imports.job import ImportJob
from barpoint.jobs.imports.sources import Dropped
from barpoint.runtime.services import Services


def receive(services: Services, files: Sequence[Dropped], text: str = "") -> None:
    """Pasted text that is no match, position or link is passed over."""
    if text and holds_a_match(text):  # A drop has none, and the page would pause to compile the patterns.
        files = [text]
    elif text and is_link_or_id(services, text):
        services.go(f"open={text}")
        return
    if files:
        services.job(ImportJob).take(files)
        services.go("import")


def is_link_or_id(services: Services, text: str) -> bool:
    route = route_in(text)
    return holds_an_id(text) or bool(route and services.is_screen(split_route(route)[0]))
