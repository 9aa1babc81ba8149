"""The rules, illustrated."""

from barpoint.browser.screen import Screen
from barpoint.features.rules.view import rules_page
from barpoint.text import t
from barpoint.ui.views import Page


class RulesScreen(Screen):
    def view(self) -> Page:
        return Page(t("Rules"), rules_page())
