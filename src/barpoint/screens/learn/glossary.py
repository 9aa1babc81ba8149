"""The glossary, and the dialog that explains one term."""

from barpoint.runtime.screen import Start, static
from barpoint.runtime.services import Services
from barpoint.text import local, t
from barpoint.ui.glossary import TERMS
from barpoint.ui.markup import Markup, h
from barpoint.ui.views import Page


async def open_glossary(services: Services, argument: str) -> Start:
    return static(Page(t("Glossary"), _all_terms(), back="learn"))


async def open_term(services: Services, key: str) -> Start:
    if key not in TERMS:
        return static(Page(t("Glossary"), _all_terms()))
    return static(Page(TERMS[key].name, h("p", TERMS[key].meaning)))


def _all_terms() -> Markup:
    terms = sorted(TERMS.values(), key=lambda term: local(term.name).casefold())
    rows = (h("div", h("dt", term.name), h("dd", term.meaning)) for term in terms)
    return h("dl.glossary", rows, tabindex=0)  # With nothing to focus, the keyboard could not scroll it.
