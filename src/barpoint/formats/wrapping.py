"""What mail, forums and terminals put round a match."""

import html
import re

_FLAGS = re.IGNORECASE | re.MULTILINE | re.ASCII
_BLOCKS = "code|pre|quote|blockquote|spoiler|tt"
_STYLES = "font|size|color|span|div|html|body"
_OPENING = rf"[\[<](?:{_BLOCKS}|{_STYLES})(?:[= ][^\]>\n]{{0,200}})?[\]>]|```"
_ESCAPED = re.compile(r"=&gt; ?\d|^&nbsp;|^&gt;|^; ?\[[\w ]{1,20}&quot;", _FLAGS)
# Each needs a certain place on its line, so that a name which holds such marks stays as it is.
_LAYERS = (
    re.compile(r"\x1b\[[\d;]{0,20}m|(?<=[ -~])\0{1,100}+$", _FLAGS),
    re.compile(r"^ ?>(?: ?>){0,20}+(?: |$|(?=[\t;(\[\d]|game|[a-z]{1,2}\[))", _FLAGS),
    re.compile(rf"^(?:[^;\n]{{0,200}}?:)?(?: {{0,9}}+(?:{_OPENING}))++", _FLAGS),
    re.compile(r"(?:<br ?/?>|```)$", _FLAGS),
)
_CLOSING = re.compile(rf"^(?![ \t]*+\(?;)(.*?)[\[<]/(?:{_BLOCKS}|{_STYLES})[\]>].*", _FLAGS)


def unwrapped(text: str) -> str:
    """Whole lines, without quoting, forum tags, colour codes and padding. Every line keeps its number and indent."""
    if "&" in text and _ESCAPED.search(text):
        text = html.unescape(text).replace("\xa0", " ")
    if re.search(r"[\x1b\0<>\[`]", text):
        for layer in _LAYERS:
            text = layer.sub("", text)
    if "[/" in text or "</" in text:
        text = _CLOSING.sub(r"\1", text)
    return text
