"""localStorage as a mapping. Where the browser blocks it, it is empty, and only a write raises an error."""

from collections.abc import Iterator, MutableMapping
from contextlib import suppress

from pyodide.ffi import JsException
from pyscript import window

from barpoint.storage.database import StorageError
from barpoint.text import t

_REFUSALS = JsException, AttributeError


class LocalStorage(MutableMapping[str, str]):
    def __getitem__(self, key: str) -> str:
        with suppress(*_REFUSALS):
            if isinstance(text := window.localStorage.getItem(key), str):
                return text
        raise KeyError(key)

    def __setitem__(self, key: str, text: str) -> None:
        try:
            window.localStorage.setItem(key, text)
        except _REFUSALS as error:
            is_full = "Quota" in str(error)  # not for players
            raise StorageError(
                t("This browser’s storage is full.") if is_full else t("This browser is blocking storage.")
            ) from None

    def __delitem__(self, key: str) -> None:
        window.localStorage.removeItem(key)

    def __iter__(self) -> Iterator[str]:
        with suppress(*_REFUSALS):
            yield from list(window.Object.keys(window.localStorage))

    def __len__(self) -> int:
        return sum(1 for _ in self)
