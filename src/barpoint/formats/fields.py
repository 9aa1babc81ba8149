"""Typed reading of JSON that came from storage or a file, and cleaning of names."""

import json
from enum import Enum
from types import NoneType
from typing import Any, TypeVar, get_args, get_origin

from barpoint.formats.errors import FormatError, NewerVersionError, TooLargeError, printable
from barpoint.text import t

MAX_NAME_CHARS = 100

Json = dict[str, Any]
_T = TypeVar("_T")


def parse_json(text: str, limit: int) -> Json:
    if len(text) > limit:
        raise TooLargeError(t("The data is longer than the limit of {limit} characters.", limit=limit))
    try:
        data = json.loads(text)
    except (ValueError, RecursionError):
        data = None
    if not isinstance(data, dict):
        raise FormatError(t("The data is not a valid JSON object."))
    return data


def damaged(key: str) -> FormatError:
    return FormatError(t("Its “{key}” is missing or damaged.", key=key))


def get(data: Json, key: str, kind: type[_T]) -> _T:
    value = data.get(key)
    if type(value) is not kind:
        raise damaged(key)
    return value


def get_list(data: Json, key: str, kind: type[_T], length: int | None = None) -> list[_T]:
    values = get(data, key, list)
    if any(type(value) is not kind for value in values) or length not in (None, len(values)):
        raise damaged(key)
    return values


def structure(kind: type[_T], data: Json, **parsed: object) -> _T:
    """A dataclass or a named tuple, with each field checked by its annotation, but for those `parsed` already.

    A field that has a default may be missing, as it is from a version that came before it.
    """
    fields = {key: each for key, each in kind.__annotations__.items() if key in data and key not in parsed}
    try:
        return kind(**{key: convert(each, data[key], key) for key, each in fields.items()}, **parsed)
    except TypeError:
        raise damaged(next(key for key in kind.__annotations__ if key not in data | parsed)) from None


def convert(kind: Any, value: Any, key: str) -> Any:
    """A JSON value as a plain type, an optional one, an enum, a tuple or a named tuple. An error names `key`."""
    parts = get_args(kind)
    if type(value) is kind or (NoneType in parts and type(value) in parts):
        return value
    if get_origin(kind) is tuple and isinstance(value, list | tuple):
        parts = parts[:1] * len(value) if ... in parts else parts
        if len(parts) == len(value):
            return tuple(convert(part, each, key) for part, each in zip(parts, value, strict=True))
    if hasattr(kind, "_fields") and isinstance(value, list) and len(value) == len(kind._fields):
        return structure(kind, dict(zip(kind._fields, value, strict=True)))
    if isinstance(kind, type(Enum)) and value in [each.value for each in kind]:
        return kind(value)
    raise damaged(key)


def check_version(data: Json, newest: int) -> int:
    version = get(data, "version", int)
    if version > newest:
        raise NewerVersionError(t("It was saved by a newer version of Barpoint. Reload the page to update."))
    if version < 1:
        raise damaged("version")
    return version


def clean_name(name: str) -> str:
    return " ".join(printable(name[:1000]).split())[:MAX_NAME_CHARS].strip()
