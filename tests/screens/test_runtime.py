"""What the runtime promises every screen, shown on a small made-up one."""

import asyncio
import sys
from types import SimpleNamespace

import pytest

from barpoint.errors import BarpointError
from barpoint.msg import Msg
from barpoint.runtime.effects import after, cancel, open_dialog, run, save, send_to_screen
from barpoint.runtime.routing import Route
from barpoint.runtime.screen import Screen, StoreChanged
from barpoint.ui.keys import latin_digits, latin_key
from barpoint.ui.markup import button, h
from barpoint.ui.views import Page
from tests.screens.window import Window

AWKWARD = "<b>\"a\", 'b' & \\ ]"


class Note(Msg):
    text: str
    times: int = 1


class Do(Msg):
    effects: list


class Refuse(Msg): ...


def update(notes, message: Note | Do | Refuse | StoreChanged, shared):
    match message:
        case Note(text, times):
            return (*notes, *[text] * times), []
        case Do(effects):
            return notes, effects
        case StoreChanged():
            return (*notes, "stored"), []
    raise BarpointError("Not now.")


def view(notes, shared):
    views.append(notes)
    return Page("Notes", h("div", button("Add", Note(AWKWARD, 2)), button("Refuse", Refuse())))


async def open_notes(services, argument):
    await asyncio.sleep(argument == "slow")
    if argument == "missing":
        raise BarpointError("No such notes.")
    return Screen(update, view).start((argument,) if argument else ())


views = []
ROUTES = {"": Route("notes:open"), "notes": Route("notes:open"), "sheet": Route("notes:open", is_dialog=True)}


@pytest.fixture
def window(monkeypatch):
    monkeypatch.setitem(sys.modules, "barpoint.screens.notes", SimpleNamespace(open=open_notes))
    return Window(routes=ROUTES)


def test_a_message_comes_back_from_markup_as_it_was(window):
    window.click("Add")
    assert window.model == (AWKWARD, AWKWARD)


def test_a_refusal_is_shown_and_changes_nothing(window):
    window.click("Refuse")
    assert (window.toast, window.model) == ("Not now.", ())


def test_a_fault_of_ours_is_logged_and_fails_the_test(window):
    with pytest.raises(ZeroDivisionError):
        window.send(Do([run(lambda _: 1 / 0)]))
    assert "Your game is safe" in window.toast


def test_an_effect_may_answer_at_once_later_or_many_times(window):
    async def count(services):
        for text in "ab":
            yield Note(text)

    window.send(Do([after(1, Note("later")), run(count), run(lambda _: Note("now"))]))
    window.wait(1)
    assert window.model == ("now", "a", "b", "later")


def test_a_named_effect_cancels_the_last_of_its_name(window):
    window.send(Do([after(1, Note("stale")).named("x"), after(2, Note("fresh")).named("x")]))
    window.send(Do([after(1, Note("cancelled")).named("y"), cancel("y")]))
    window.wait(2)
    assert window.model == ("fresh",)


def test_a_failure_becomes_a_message_where_one_is_asked_for(window):
    window.send(Do([run(open_notes, "missing").on_error(lambda error: Note(error.message))]))
    assert (window.model, window.toast) == (("No such notes.",), "")


def test_leaving_a_screen_cancels_its_work_but_not_its_writes(window):
    done = []

    async def work(services, name):
        await asyncio.sleep(1)
        done.append(name)
        return Note(name)

    window.send(Do([run(work, "read"), save(work, "write")]))
    window.go("notes=next")
    window.wait(1)
    assert (done, window.model) == (["write"], ("next",))


def test_a_fixed_dialogs_button_closes_it_and_goes_to_the_screen(window):
    window.send(Do([open_dialog(Page("Sure?", button("Yes", Note("yes"))))]))
    window.click("Yes")
    assert (window.display.dialog, window.model) == (None, ("yes",))


def test_a_dialog_has_a_model_of_its_own_and_can_answer_the_screen(window):
    window.go("sheet=mine")
    window.do(window.app.dialog.send, Do([send_to_screen(Note("answer"))]))
    assert window.model == ("mine",)
    window.escape()
    assert (window.route, window.model) == ("", ("answer",))


@pytest.mark.parametrize("slow", ["notes=slow", "sheet=slow"])
def test_what_is_slow_to_open_gives_way_to_a_later_address(window, slow):
    window.go(slow)
    window.go("notes=quick")
    window.wait(2)
    assert (window.display.dialog, window.model) == (None, ("quick",))


@pytest.mark.parametrize(("route", "cause"), [("notes=missing", "No such notes."), ("nonsense", "“nonsense”")])
def test_an_address_that_cannot_be_opened_names_the_cause(window, route, cause):
    window.go(route)
    assert cause in window.text


def test_another_windows_settings_arrive(window):
    other = Window(profile=window.profile, routes=ROUTES)
    other.do(other.app.set_preferences, {"theme": "linen"})
    assert (window.app.preferences.theme, window.model) == ("linen", ("stored",))


def test_a_view_is_made_again_only_when_its_model_changes(window):
    views.clear()
    window.send(Do([]))
    window.send(Note("a"))
    assert views == [("a",)]


@pytest.mark.parametrize(
    ("key", "code", "meant"),
    [("к", "KeyR", "r"), ("ق", "KeyR", "r"), ("R", "KeyP", "r"), ("۳", "Digit3", "3"), ("Enter", "Enter", "Enter")],
)
def test_keys_work_on_any_layout(key, code, meant):
    assert latin_key(key, code) == meant


def test_typed_moves_may_have_persian_or_arabic_digits():
    assert latin_digits("۱۳/۸ ٢٤/٢٢") == "13/8 24/22"
