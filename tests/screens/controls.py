"""What a player can read and use in a piece of markup."""

from dataclasses import dataclass, field
from functools import lru_cache
from html.parser import HTMLParser

_VOID = {"input", "br", "hr", "img"}


@dataclass(eq=False)
class Element:
    tag: str
    attributes: dict
    parent: "Element | None" = None
    children: list = field(default_factory=list)

    def __getitem__(self, name):
        return self.attributes.get(name)

    def __contains__(self, name):
        return name in self.attributes

    @property
    def text(self):
        return " ".join(" ".join(each if isinstance(each, str) else each.text for each in self.children).split())

    @property
    def label(self):
        return self["aria-label"] or self.text

    def descendants(self):
        for child in self.children:
            if isinstance(child, Element):
                yield child
                yield from child.descendants()

    def closest(self, attribute):
        return self if attribute in self else self.parent and self.parent.closest(attribute)

    def controls(self):
        """Buttons and links that are enabled."""
        return [
            each
            for each in self.descendants()
            if "disabled" not in each
            and ("data-do" in each or "data-go" in each or (each["href"] or "").startswith("#") or each.submits)
        ]

    @property
    def submits(self):
        return self.tag == "button" and self["type"] in (None, "submit") and self.closest("data-submit") is not None

    def fields(self):
        return [each for each in self.descendants() if each.tag in ("input", "select", "textarea") and each["name"]]

    @property
    def options(self):
        return [each for each in self.descendants() if each.tag == "option"]

    def values(self):
        """As FormData has them."""
        found = {}
        for each in self.fields():
            if each.tag == "select":
                chosen = [option for option in each.options if "selected" in option] or each.options
                found[each["name"]] = chosen[0]["value"]
            elif each["type"] in ("radio", "checkbox"):
                found |= {each["name"]: each["value"] or "on"} if "checked" in each else {}
            elif each["type"] != "file":
                found[each["name"]] = "".join(each.children) if each.tag == "textarea" else each["value"] or ""
        return found


class _Parser(HTMLParser):
    def __init__(self):
        super().__init__()
        self.root = self._open = Element("", {})

    def handle_starttag(self, tag, attrs):
        element = Element(tag, dict(attrs), self._open)
        self._open.children.append(element)
        if tag not in _VOID:
            self._open = element

    def handle_endtag(self, tag):
        self._open = self._open.parent

    def handle_data(self, data):
        self._open.children.append(data)


@lru_cache(maxsize=16)
def parse(markup):
    parser = _Parser()
    parser.feed(markup)
    return parser.root
