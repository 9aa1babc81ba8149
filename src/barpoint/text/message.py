"""A sentence with named values, which reads as English and can be said again in another language."""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import cache

from barpoint.text.language import ENGLISH, in_use

Value = str | int
"""An `int` is written as the language writes numbers. Pass dice, points of the board and scores as `str`."""

_RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff\u200f\u202a-\u202e\u2066-\u2069\ufb1d-\ufdff\ufe70-\ufefc]")
_ISOLATE, _END_ISOLATE = "\u2068", "\u2069"
# A middle dot looks like that script's zero.
_IN_ARABIC_SCRIPT = {" · ": " | ", ", ": "، "}


class Text(str):
    """English that knows how to be said in the language in use."""

    def pieces(self) -> Iterable[str]:
        """In the language in use. Values that are markup come through as they are."""
        raise NotImplementedError


def local(text: str) -> str:
    """What the player reads or hears. A plain string stays as it is."""
    return "".join(map(local, text.pieces())) if isinstance(text, Text) else text


class Message(Text):
    """Make one with `t`. `key` is the English template, by which a catalogue finds it."""

    key: str
    plural: str
    context: str
    values: Mapping[str, Value]

    def fill(self, **values: Value) -> "Message":
        """With more of its values given."""
        return t(self.key, self.plural, context=self.context, **{**self.values, **values})

    def pieces(self) -> Iterator[str]:
        count = _count(self.plural, self.values)
        template = in_use().template(self.key, self.context, count)
        language = in_use() if template else ENGLISH
        for index, part in enumerate(_split(template or _english(self.key, self.plural, count))):
            value = self.values.get(part, f"{{{part}}}") if index % 2 else part
            if isinstance(value, int):
                yield language.conventions.number(value)
            elif index % 2 and not isinstance(value, Text) and (language.is_rtl or _is_right_to_left(value)):
                # A name or a play keeps its own direction, and leaves the sentence round it alone.
                yield from (_ISOLATE, value, _END_ISOLATE)
            else:
                yield value


def t(template: str, plural: str = "", /, *, context: str = "", **values: Value) -> Message:
    """A whole sentence or label: `t("{name} took.", name=name)`. The templates must be literals.

    With a `plural` template, the value named `count` chooses the form. `context` tells apart two uses of one word.
    """
    parts = _split(_english(template, plural, _count(plural, values)))
    if len(parts) == 1:
        message = Message(parts[0])
    else:
        filled = list(parts)
        for index in range(1, len(parts), 2):
            value = values.get(parts[index], f"{{{parts[index]}}}")
            filled[index] = f"{value:,}" if isinstance(value, int) else value
        message = Message("".join(filled))
    message.key, message.plural, message.context, message.values = template, plural, context, values
    return message


class Joined(Text):
    """Texts side by side. Without a `separator` they are a list, as in "7, 5 and 4"."""

    items: tuple[str, ...]
    separator: str | None

    def pieces(self) -> Iterator[str]:
        if self.separator is None:
            yield in_use().conventions.listed([local(item) for item in self.items])
            return
        separator = _IN_ARABIC_SCRIPT.get(self.separator, self.separator) if in_use().is_rtl else self.separator
        for index, item in enumerate(self.items):
            if index:
                yield separator
            yield item


def joined(separator: str, *texts: str | bool | None) -> str:
    """Like `str.join`, but leaving out what is empty or false."""
    items = tuple(text for text in texts if text and isinstance(text, str))
    return _joined(separator.join(items), items, separator) if len(items) > 1 else next(iter(items), "")


def sentences(*texts: str | bool | None) -> str:
    return joined(" ", *texts)


def listed(texts: Iterable[str]) -> str:
    items = tuple(texts)
    return _joined(ENGLISH.conventions.listed(items), items, None)


def _joined(english: str, items: tuple[str, ...], separator: str | None) -> Joined:
    text = Joined(english)
    text.items, text.separator = items, separator
    return text


def _count(plural: str, values: Mapping[str, Value]) -> int | None:
    count = values.get("count")
    return count if plural and isinstance(count, int) else None


def _english(template: str, plural: str, count: int | None) -> str:
    return template if count in (None, 1) else plural


def _is_right_to_left(text: str) -> bool:
    return not text.isascii() and _RIGHT_TO_LEFT.search(text) is not None


@cache
def _split(template: str) -> tuple[str, ...]:
    """Words and the names of values, by turns. Not `str.format`, which would let a template reach into its values."""
    return tuple(re.split(r"\{(\w+)\}", template)) if "{" in template else (template,)
