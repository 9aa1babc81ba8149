"""IndexedDB as a `Database`. `static/database.js` holds its layout and migrations."""

import json
from collections.abc import Mapping, Sequence
from typing import Any

from pyscript import window

from barpoint.errors import Remedy
from barpoint.storage.database import Key, StorageError
from barpoint.text import t


class LostConnectionError(StorageError):
    remedy = Remedy.RELOAD


class NewerDatabaseError(StorageError):
    remedy = Remedy.UPDATE


class IndexedDb:
    async def get(self, keys: Sequence[Key]) -> list[str | None]:
        return list(await _call("get", keys))

    async def keys(self, store: str) -> list[str]:
        return list(await _call("keys", store))

    async def count(self, store: str) -> int:
        return int(await _call("count", store))

    async def stores(self) -> list[str]:
        return list(await _call("stores"))

    async def swap(self, expected: Mapping[Key, str | None], changes: Mapping[Key, str | None]) -> bool:
        return bool(await _call("swap", list(expected.items()), list(changes.items())))


async def _call(method: str, *arguments: object) -> Any:
    """JSON both ways, which costs one crossing into JavaScript however many rows there are."""
    answer = json.loads(await window.barpointDatabase(method, json.dumps(arguments)))
    if "failure" in answer:
        raise _explained(answer["failure"])
    return answer["result"]


def _explained(failure: str) -> StorageError:
    match failure:
        case "QuotaExceededError":
            return StorageError(
                t(
                    "This device has no room left for Barpoint. Back up the library, then delete some matches or free "
                    "some space."
                )
            )
        case "SecurityError":
            return StorageError(
                t(
                    "This browser does not let Barpoint store matches. Allow site data for this page, or leave "
                    "private browsing."
                )
            )
        case "VersionError":
            return NewerDatabaseError(t("The library belongs to a newer version of Barpoint."))
        case "TimeoutError":
            return LostConnectionError(
                t("The library does not answer. Close other Barpoint tabs, and reload this one.")
            )
    return LostConnectionError(
        t("The browser’s storage failed ({cause}). Reload the page and try again.", cause=failure)
    )
