"""Turns each `.po` file into what the page downloads for that language."""

import gettext
import json
from collections.abc import Collection, Mapping
from pathlib import Path
from typing import NamedTuple

from babel import Locale, UnknownLocaleError
from babel.messages import Catalog, Message
from babel.messages.pofile import PoFileError, read_po

from barpoint.errors import BarpointError
from barpoint.screens.play.start import start_screen
from barpoint.site import Site
from barpoint.site.loading_words import IN_THE_PAGE, WHILE_LOADING
from barpoint.text import local
from barpoint.text.language import ENGLISH, PLURAL_COUNTS, Language, catalogue_key, use
from barpoint.ui.navigation import place_links

FOLDER = "src/barpoint/text/languages"
TEMPLATE = "barpoint.pot"

Entries = dict[str, list[str]]


class Translation(NamedTuple):
    code: str
    name: str
    """In the language itself."""
    is_rtl: bool
    plural_forms: str
    entries: Entries


def read_catalogue(path: Path) -> Catalog:
    try:
        with path.open("rb") as file:
            return read_po(file, abort_invalid=True)
    except (PoFileError, ValueError, UnknownLocaleError) as error:
        raise BarpointError(f"{path.name} cannot be read: {error}") from None


def forms_of(text: object) -> list[str]:
    """A message's English or its translation, as a list whether or not it has plural forms."""
    return list(text) if isinstance(text, list | tuple) else [str(text or "")]


def key_of(message: Message) -> str:
    return catalogue_key(forms_of(message.id)[0], message.context or "")


def translation_of(code: str, catalogue: Catalog) -> Translation:
    """A sentence that is missing or marked fuzzy is left out, and so is shown in English."""
    try:
        locale = Locale.parse(code, sep="-")
    except (ValueError, UnknownLocaleError):
        raise BarpointError(f"{code}.po is not named for a language, as de.po and pt-BR.po are.") from None
    name, form_for = locale.display_name or code, gettext.c2py(catalogue.plural_expr)
    finished = (each for each in catalogue if each.id and not each.fuzzy and all(forms_of(each.string)))
    return Translation(
        *(code, name[0].upper() + name[1:], locale.text_direction == "rtl"),
        plural_forms="".join(str(form_for(count)) for count in range(PLURAL_COUNTS)),
        entries={key_of(each): forms_of(each.string) for each in finished},
    )


def translations(root: Path) -> list[Translation]:
    return [translation_of(path.stem, read_catalogue(path)) for path in sorted((root / FOLDER).glob("*.po"))]


def keys_used_by(root: Path, files: Collection[str]) -> set[str]:
    """Those of the messages in these source files, which the template names."""
    template = read_catalogue(root / FOLDER / TEMPLATE)
    return {key_of(each) for each in template if any(file in files for file, _ in each.locations)}


def files_for(translation: Translation, first_keys: Collection[str]) -> Site:
    """`first.js` comes before the page is playable, and `rest.json` with the first late bundle."""
    language = Language(translation.code, translation.is_rtl, translation.plural_forms)
    language.learn(translation.entries)
    use(language)
    try:
        first = {
            "page": [(selector, attribute, local(text)) for selector, attribute, text in IN_THE_PAGE],
            "loading": {name: local(text) for name, text in WHILE_LOADING.items()},
            "home": start_screen(),
            "nav": place_links.__wrapped__(),
            "pluralForms": translation.plural_forms,
            "entries": {key: forms for key, forms in translation.entries.items() if key in first_keys},
        }
    finally:
        use(ENGLISH)
    rest = {key: forms for key, forms in translation.entries.items() if key not in first_keys}
    return {"first.js": f"barpointLanguage.arrive({_compact(first)});\n".encode(), "rest.json": _compact(rest).encode()}


def _compact(data: Mapping[str, object]) -> str:
    return json.dumps(data, ensure_ascii=False, separators=(",", ":"))
