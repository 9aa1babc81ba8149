"""The computer's judgement of plays and cubes. The names in `__all__` are public; the modules are private."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from barpoint.engine.answers import Chances, CubeVerdict, EngineError, RankedPlay
    from barpoint.engine.engine import Engine
    from barpoint.engine.local import local_engine
    from barpoint.engine.match_equity import match_winning_chance

__all__ = ["Chances", "CubeVerdict", "Engine", "EngineError", "RankedPlay", "local_engine", "match_winning_chance"]

# Imported on first use: the start screen needs only the levels, and the browser has no wasmtime.
_HOMES = {
    "answers": ("Chances", "CubeVerdict", "EngineError", "RankedPlay"),
    "engine": ("Engine",),
    "local": ("local_engine",),
    "match_equity": ("match_winning_chance",),
}


def __getattr__(name: str) -> object:
    for module, names in _HOMES.items():
        if name in names:
            return getattr(import_module(f"{__name__}.{module}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
