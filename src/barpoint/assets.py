"""Where the static files are: in `static/` in a checkout, inside the built site in an installed wheel. Private."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent

CHECKOUT = _PACKAGE.parent.parent
INSTALLED_SITE = _PACKAGE / "_site"


def static_file(name: str) -> Path:
    """The path of a file in a folder of `static/`, such as "engine/kernel.wasm"."""
    folder, _, rest = name.partition("/")
    for fingerprinted in INSTALLED_SITE.glob(f"assets/{folder}-*"):
        return fingerprinted / rest
    return CHECKOUT / "static" / name
