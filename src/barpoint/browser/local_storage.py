"""localStorage as a `KeyValueStore`."""

from collections.abc import Callable
from typing import Any

from pyodide.ffi import JsException
from pyscript import window

from barpoint.storage.database import StorageError
from barpoint.text import t


class LocalStorage:
    def read(self, key: str) -> str | None:
        text = _attempt(lambda storage: storage.getItem(key))
        return text if isinstance(text, str) else None

    def write(self, key: str, text: str) -> None:
        _attempt(lambda storage: storage.setItem(key, text))

    def erase(self, key: str) -> None:
        _attempt(lambda storage: storage.removeItem(key))

    def names(self) -> list[str]:
        return list(_attempt(window.Object.keys))


def _attempt(work: Callable[[Any], Any]) -> Any:
    try:
        return work(window.localStorage)
    except (JsException, AttributeError) as error:
        is_full = "Quota" in str(error)  # not for players
        raise StorageError(
            t("This browser's storage is full.") if is_full else t("This browser is blocking storage.")
        ) from None
