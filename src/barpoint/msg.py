"""The base of the messages that a screen's `update` is given."""

from typing import Any, ClassVar, dataclass_transform


@dataclass_transform(frozen_default=True)
class Msg:
    """Subclass it as you would write a frozen dataclass. Making a real one for each would slow the page's start."""

    _fields: ClassVar[tuple[str, ...]]

    def __init_subclass__(cls) -> None:
        cls._fields = cls.__match_args__ = tuple(cls.__annotations__)  # type: ignore[attr-defined, misc]

    def __init__(self, *values: Any, **named: Any) -> None:
        vars(self).update(zip(self._fields, values, strict=False), **named)

    def __setattr__(self, name: str, value: Any) -> None:
        raise AttributeError(name)

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and values_of(other) == values_of(self)

    def __hash__(self) -> int:
        return hash((type(self), values_of(self)))

    def __repr__(self) -> str:
        return f"{type(self).__name__}{values_of(self)}"


def values_of(message: Msg) -> tuple[Any, ...]:
    return tuple([getattr(message, name) for name in message._fields])


def name_of(kind: Any) -> str:
    """What markup calls a class of message: "next_game" for NextGame."""
    return "".join([f"_{letter.lower()}" if letter.isupper() else letter for letter in kind.__name__])[1:]
