"""What has been stored, as screens are told of it."""

from typing import NamedTuple

from barpoint.storage.database import Key


class Changes(NamedTuple):
    keys: frozenset[Key] | None
    """None where it is not known, as when a tab wakes and may have missed some."""

    @classmethod
    def anything(cls) -> "Changes":
        return cls(None)

    def touch(self, store: str, key: str | None = None) -> bool:
        """Whether an entry, or with no key any in the object store, may have changed."""
        return self.keys is None or any(each[0] == store and key in (None, each[1]) for each in self.keys)
