"""Keys and digits from any keyboard layout, as the Latin ones that shortcuts and moves are written in."""

STARTS_A_MOVE = frozenset("123456789b")


def latin_digits(text: str) -> str:
    return "".join([str(int(each)) if each.isdecimal() else each for each in text])


def latin_key(key: str, code: str) -> str:
    """From a KeyboardEvent's `key` and `code`. A letter comes back in lower case.

    A Latin letter counts as itself, wherever the layout has it. Any other counts as the one that shares its key.
    """
    if len(key) != 1:
        return key
    if not key.isascii() and code.startswith("Key"):  # not for players
        return code[-1].lower()
    return "?" if key == "؟" else latin_digits(key.lower())
