"""Markup, forms, views, and the board’s geometry and scene: plain data. Private."""
