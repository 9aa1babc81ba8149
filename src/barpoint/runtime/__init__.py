"""Runs screens: addresses, dialogs, messages and effects. It needs no browser, so tests drive it as the page does."""
