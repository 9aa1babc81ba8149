"""A match against the computer, or for two at this screen."""
