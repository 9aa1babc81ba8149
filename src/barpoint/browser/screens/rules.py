"""The rules, illustrated."""

from barpoint.browser.screen import Screen
from barpoint.view.rules_page import rules_page
from barpoint.view.stage import Page


class RulesScreen(Screen):
    def view(self) -> Page:
        return Page("Rules", rules_page())
