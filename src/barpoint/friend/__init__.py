"""The protocol for playing a friend, with no page and no storage. README.md specifies it."""
