"""What a screen is: an `update` and a `view` over a frozen model, and the effects that an update may ask for."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Generic, NamedTuple, Never, TypeAlias, TypeVar, get_args

from barpoint.errors import BarpointError
from barpoint.formats.links.base62 import hyphenate
from barpoint.msg import Msg, name_of
from barpoint.runtime.services import Services
from barpoint.storage.database import Changes
from barpoint.storage.preferences import Preferences
from barpoint.ui.views import View

Model = TypeVar("Model")
M = TypeVar("M", bound=Msg)
N = TypeVar("N", bound=Msg)
M_co = TypeVar("M_co", bound=Msg, covariant=True)


class Shared(NamedTuple):
    """What every update and view may read besides its own model."""

    preferences: Preferences
    is_animating: bool = False
    can_share: bool = False
    site_address: str = ""

    def link_to(self, route: str) -> str:
        """The whole address of a route, fit to be sent."""
        return f"{self.site_address}#{hyphenate(route)}"


class StoreChanged(Msg):
    """This tab or another has stored something, settings included. Only a screen that lists it is sent it."""

    changes: Changes


@dataclass(frozen=True, slots=True)
class Effect(Generic[M_co]):
    """Something for the runtime to do, which may answer with messages. `runtime/effects.py` makes them."""

    work: Callable[[Services], Any]
    outlives_screen: bool = False
    name: str = ""
    failed: Callable[[BarpointError], Msg] | None = None

    def named(self, name: str) -> "Effect[M_co]":
        """It cancels the last one of this name, so a stale answer never arrives."""
        return replace(self, name=name)

    def on_error(self, failed: Callable[[BarpointError], N]) -> "Effect[M_co | N]":
        """A failure becomes this message, where otherwise it would be shown in a toast."""
        return Effect(self.work, self.outlives_screen, self.name, failed)


Next: TypeAlias = tuple[Model, Sequence[Effect[M]]]


@dataclass(frozen=True)
class Screen(Generic[Model, M]):
    """`update` annotates its parameter `message` with the union of all that it handles."""

    update: Callable[[Model, M, Shared], Next[Model, M]]
    view: Callable[[Model, Shared], View]

    @cached_property
    def messages(self) -> dict[str, Any]:
        """The classes in that union, by their names in markup."""
        union = self.update.__annotations__["message"]
        return {name_of(kind): kind for kind in get_args(union) or [union] if kind is not Never}

    def start(self, model: Model, *effects: Effect[M]) -> "Start":
        return Start(self, model, effects)


class Start(NamedTuple):
    """A screen or a dialog with its first model, as a route's opener returns it."""

    screen: Screen[Any, Any]
    model: Any
    effects: Sequence[Effect[Any]]


def static(view: View, *effects: Effect[Never]) -> Start:
    """A screen or a dialog that never changes."""
    return Start(_STATIC, view, effects)


def _no_update(view: View, message: Never, shared: Shared) -> Next[View, Never]:
    return view, []


_STATIC: Screen[View, Never] = Screen(_no_update, lambda view, _: view)
