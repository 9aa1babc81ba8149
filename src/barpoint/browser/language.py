"""The language that `static/language.js` chose: its catalogue, and its figures as the browser's `Intl` writes them."""

import asyncio
import json
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from typing import Any

from pyodide.ffi import JsException
from pyscript import window

from barpoint.browser.dom import to_js
from barpoint.text.language import ENGLISH, Conventions, Language, in_use, use

_other_words: asyncio.Future[bool] | None = None


class _Intl(Conventions):
    def number(self, value: float, decimals: int = 0, is_signed: bool = False) -> str:
        return str(_number_format("decimal", decimals, is_signed).format(round(value, decimals) or 0))

    def percent(self, share: float, decimals: int) -> str:
        return str(_number_format("percent", decimals, False).format(share))

    def day(self, when: int) -> str:
        return str(_day_format().format(float(when)))

    def listed(self, items: Sequence[str]) -> str:
        return str(window.Intl.ListFormat.new(in_use().code).format(to_js(items)))


@cache
def _number_format(style: str, decimals: int, is_signed: bool) -> Any:
    digits = {"minimumFractionDigits": decimals, "maximumFractionDigits": decimals}
    options = {"style": style, "signDisplay": "always" if is_signed else "auto", **digits}
    return window.Intl.NumberFormat.new(in_use().code, to_js(options))


@cache
def _day_format() -> Any:
    return window.Intl.DateTimeFormat.new(in_use().code, to_js({"day": "numeric", "month": "short", "year": "numeric"}))


@cache
def offered() -> dict[str, dict[str, str]]:
    """By each language's code: its own `name`, its `dir`, and unless it is English the `folder` of its files."""
    return dict(json.loads(window.JSON.stringify(window.barpointLanguage.offered)))


def use_chosen_language() -> None:
    chosen = window.barpointLanguage
    if words := chosen.words:
        language = Language(chosen.code, offered()[chosen.code]["dir"] == "rtl", words.pluralForms, _Intl())
        language.learn(json.loads(window.JSON.stringify(words.entries)))
        use(language)


def fetch_other_words() -> asyncio.Future[bool]:
    """Those that the first game does not need. It gives whether they came, and after a failure it tries again."""
    global _other_words
    if _other_words is None or (_other_words.done() and not _other_words.result()):
        _other_words = asyncio.ensure_future(_learn_other_words())
    return _other_words


async def _learn_other_words() -> bool:
    if in_use() is not ENGLISH:
        try:
            in_use().learn(json.loads(await _fetch(in_use().code, "rest.json")))
        except ValueError:
            return False
    return True


async def can_fetch(code: str) -> bool:
    code = code or window.barpointLanguage.preferred()
    return "folder" not in offered().get(code, {}) or bool(await _fetch(code, "first.js"))


async def _fetch(code: str, name: str) -> str:
    for cache_mode in ("default", "reload"):
        with suppress(JsException):
            response = await window.fetch(offered()[code]["folder"] + name, to_js({"cache": cache_mode}))
            if response.ok and not (text := str(await response.text())).startswith("<"):
                return text
    return ""
