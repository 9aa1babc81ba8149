"""Where the page's Python starts."""

from pyscript import window

from barpoint.browser.drops import Drops
from barpoint.browser.keyboard import Keyboard
from barpoint.browser.listeners import Listeners
from barpoint.browser.pointer import Pointer
from barpoint.browser.screens import home, starting
from barpoint.browser.shell import Shell

# What this module imports is the first bundle: all that the first game needs, and no more.
FIRST_SCREENS = (home, starting)


def start() -> None:
    shell = Shell()
    Listeners(shell)
    Drops(shell)
    Keyboard(shell, Pointer(shell))
    unfinished = shell.journal.unfinished()
    if unfinished and not window.location.hash and not window.history.state:
        shell.set_address("")  # So that Back leads to the start screen.
        shell.set_address(f"play={unfinished[0]}", push=True)
    shell.follow_address()
    shell.spawn(shell.sounds.load())
