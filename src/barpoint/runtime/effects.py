"""The effects that an update returns beside its model."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable
from typing import Any, Concatenate, Never, ParamSpec, TypeVar, overload

from barpoint.formats.fields import Json
from barpoint.msg import Msg
from barpoint.runtime.ports import ShareOutcome
from barpoint.runtime.screen import Effect, M, Start, static
from barpoint.runtime.services import Services
from barpoint.text import sentences, t
from barpoint.ui.scene import Frame
from barpoint.ui.views import Page

P = ParamSpec("P")
T = TypeVar("T")
_Work = Callable[Concatenate[Services, P], T]
NOT_COPIED = t("This browser would not copy it. Select the text and copy it yourself.")


@overload
def run(work: _Work[P, AsyncIterator[M]], *args: P.args, **named: P.kwargs) -> Effect[M]: ...
@overload
def run(work: _Work[P, Awaitable[M | None]], *args: P.args, **named: P.kwargs) -> Effect[M]: ...
@overload
def run(work: _Work[P, M | None], *args: P.args, **named: P.kwargs) -> Effect[M]: ...
def run(work: Callable[..., Any], *args: Any, **named: Any) -> Effect[Any]:
    """Call `work(services, ...)` at once. What it returns, awaits or yields comes back as messages.

    It is cancelled when the screen closes.
    """
    return Effect(lambda services: work(services, *args, **named))


def save(work: _Work[P, Awaitable[M | None]], *args: P.args, **named: P.kwargs) -> Effect[M]:
    """As `run`, but it goes on to its end though the screen closes. Use it for whatever writes."""
    return Effect(lambda services: work(services, *args, **named), outlives_screen=True)


def cancel(name: str) -> Effect[Never]:
    """The effect that was `named` so."""
    return Effect(lambda _: None, name=name)


def after(seconds: float, message: M) -> Effect[M]:
    return Effect(lambda _: asyncio.sleep(seconds, message))


def go(route: str, replace: bool = False) -> Effect[Never]:
    """Open a screen or a dialog, such as `replay=<id>`."""
    return Effect(lambda services: services.go(route, replace))


def set_address(route: str) -> Effect[Never]:
    """Change what a reload or Back opens, without changing the screen."""
    return Effect(lambda services: services.history.replace(route))


def open_dialog(dialog: Start | Page) -> Effect[Never]:
    """A button whose message the dialog does not handle closes it, and sends that to the screen beneath."""
    return Effect(lambda services: services.show_dialog(static(dialog) if isinstance(dialog, Page) else dialog))


def close_dialog() -> Effect[Never]:
    return Effect(lambda services: services.close_dialog())


def send_to_screen(message: Msg) -> Effect[Never]:
    """From a dialog to the screen beneath it."""
    return Effect(lambda services: services.send(message))


def set_preferences(values: Json) -> Effect[Never]:
    return Effect(lambda services: services.set_preferences(values))


def say(text: str) -> Effect[Never]:
    """To screen readers."""
    return Effect(lambda services: services.display.say(text))


def toast(text: str) -> Effect[Never]:
    return Effect(lambda services: services.toast(text))


def sound(name: str) -> Effect[Never]:
    return Effect(lambda services: services.display.sound(name))


def animate(frames: Iterable[Frame]) -> Effect[Never]:
    """Show these on the board, then the view's own scene. `Shared.is_animating` is true meanwhile."""

    async def redraw_when_settled(services: Services) -> None:
        await services.display.settled()
        services.render()

    def start(services: Services) -> Awaitable[None]:
        services.display.animate(frames)
        return redraw_when_settled(services)

    return Effect(start)


def focus(selector: str) -> Effect[Never]:
    return _once_drawn(lambda services: services.display.focus(selector))


def scroll_to_top(selector: str = "#panel, #panel > *") -> Effect[Never]:
    return _once_drawn(lambda services: services.display.scroll_to_top(selector))


def scroll_into_view(selector: str) -> Effect[Never]:
    return _once_drawn(lambda services: services.display.scroll_into_view(selector))


def copy(text: str, confirmation: str) -> Effect[Never]:
    async def report(services: Services, copying: Awaitable[bool]) -> None:
        services.toast(confirmation if await copying else NOT_COPIED)

    return Effect(lambda services: report(services, services.device.copy(text)), outlives_screen=True)


def share(text: str, link: str) -> Effect[Never]:
    """Hand a link to the share sheet or, with none, copy it."""

    async def report(services: Services, sharing: Awaitable[ShareOutcome]) -> None:
        words = {"copied": t("The link is copied."), "failed": sentences(NOT_COPIED, link)}
        if outcome := words.get(await sharing):
            services.toast(outcome)

    return Effect(lambda services: report(services, services.device.share(text, link)), outlives_screen=True)


def download(name: str, content: str) -> Effect[Never]:
    return Effect(lambda services: services.device.download(name, content))


def _once_drawn(work: Callable[[Services], None]) -> Effect[Never]:
    def draw_first(services: Services) -> None:
        services.render()
        work(services)

    return Effect(draw_first)
