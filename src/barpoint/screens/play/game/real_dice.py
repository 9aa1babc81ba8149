"""Entering the faces of real dice, and correcting them."""

from barpoint.rules.rolling import has_opening_throw, opening_winner
from barpoint.screens.play.game.messages import CorrectRoll, EnterFace
from barpoint.session.session import Session
from barpoint.session.take_back import roll_to_correct
from barpoint.text import t
from barpoint.ui.drawing import die_face
from barpoint.ui.markup import NOTHING, Child, Markup, button, h
from barpoint.ui.seating import Seating


def dice_entry(session: Session, seating: Seating) -> Markup:
    faces = (
        button(
            h("svg.die.near", die_face(face, 90), viewBox="-50 -50 100 100", aria_hidden="true"),
            EnterFace(face),
            kind="face",
            aria_label=str(face),
            aria_keyshortcuts=str(face),
        )
        for face in range(1, 7)
    )
    start_over = button(t("Start over"), EnterFace(0), kind="quiet", disabled=not session.entered)
    undo = (not session.entered and correction(session)) or start_over
    return h("div.card", _question(session, seating), h("div.faces", faces), undo)


def correction(session: Session) -> Markup:
    if not roll_to_correct(session):
        return NOTHING
    return button(t("Correct last roll"), CorrectRoll(), kind="correction quiet", aria_keyshortcuts="o")


def _question(session: Session, seating: Seating) -> Child:
    player, entered = session.state.turn, session.entered or ()
    asked = t("What did you roll?"), t("What did {name} roll?"), t("What did the computer roll?")
    if has_opening_throw(session.state):
        if len(entered) < 2:
            return h("h2", seating.about(0 if entered else 1, *asked)), h("p", t("One die each decides who starts."))
        player, entered = opening_winner((entered[0], entered[1])), entered[2:]
    return h("h2", t("{die} and…", die=str(entered[0])) if entered else seating.about(player, *asked))
