"""Live play: the same turns, carried by relays. Nothing here needs a browser. README.md specifies it."""
