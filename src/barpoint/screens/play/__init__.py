"""Play: games against the computer, with a friend, and for two at this screen."""
