"""Play by link: the protocol, with no page and no storage. Private; docs/links.md describes it."""
