"""A drill on the board, and the page that ends a round."""

from dataclasses import replace

from barpoint.coach.decisions import Decision
from barpoint.coach.openings import opening_at
from barpoint.coach.starter import STARTER
from barpoint.components import puzzle
from barpoint.components.analysis import Extras
from barpoint.formats.notation import make_play
from barpoint.runtime.screen import Shared
from barpoint.screens.train.drills.round import Model, NextDrill, RemoveDrill, Retry
from barpoint.text import soon, t
from barpoint.ui import gallery
from barpoint.ui.icons import icon
from barpoint.ui.markup import Child, Markup, button, h, link_button
from barpoint.ui.speech import dice_text
from barpoint.ui.verdict import badge
from barpoint.ui.views import BoardView, Page


def view(model: Model, shared: Shared) -> BoardView | Page:
    if model.puzzle is None:
        return Page(t("End of the round"), _summary(model, shared), back=model.source.back)
    card, collection, is_last = model.card, model.source.collection, model.index + 1 == model.size
    title = t("Drill {number} of {drills}", number=model.index + 1, drills=model.size) if model.size > 1 else t("Drill")
    label = t("Thinking…") if model.is_waiting else t("Finish") if is_last else t("Next drill")
    onward = button(label, NextDrill(), kind="primary", aria_keyshortcuts="n")
    note = collection.notes[card.xgid] if collection else ""
    can_remove = card.is_scheduled and card.xgid not in STARTER
    extras = Extras(
        note=note and h("figure.comment", h("figcaption", t("Note")), h("blockquote", note, dir="auto")),
        aside=t("This one comes back {when}.", when=soon(card.due - model.now)) if card.is_scheduled else "",
        actions=can_remove and button((icon("delete"), t("Remove this drill")), RemoveDrill()),
    )
    board = puzzle.view(model.puzzle, shared.preferences, title, onward, (_origin(model), _marks(model)), extras)
    return replace(board, back=model.source.back)


def _origin(model: Model) -> str:
    if model.source.collection:
        return model.source.collection.name
    if model.card.loss:
        return t("You got this wrong in one of your matches.")
    opening = opening_at(model.card.state)
    if opening and (first := opening.answers) and first.state.dice:
        play = make_play(first.state.position, first.plays[0].steps)
        return t("Your opponent opened with {dice}: {play}.", dice=dice_text(first.state.dice), play=play)
    return ""


def _marks(model: Model) -> Markup:
    """How each drill of the round has gone."""
    marks = (badge(model.answers[at].grade) if at in model.answers else h("span.blank") for at in range(model.size))
    return h("p.marks", model.size > 1 and marks, aria_hidden="true")


def _summary(model: Model, shared: Shared) -> Markup:
    answers, misses = model.answers, model.misses
    right = sum(not each.grade for each in answers.values())
    heading = t("{right} of {asked} right", right=right, asked=len(answers)) if answers else t("Done")
    retry = t("Retry the miss", "Retry the {count} misses", count=len(misses))
    steps = [*_homework_steps(model), *[(retry, Retry(0))] * bool(misses)]
    if not _unanswered(model):
        steps.append((t("Another round"), model.source.again))
    buttons = (
        link_button(label, target, kind) if isinstance(target, str) else button(label, target, kind=kind)
        for number, (label, target) in enumerate([*steps, (t("Done"), model.source.back)])
        for kind in ["" if number else "primary"]
    )
    return h(
        "div.sections",
        h("section.card.round-score", h("h2.big", heading), _marks(model), _set_score(model), h("div.row", buttons)),
        bool(misses) and gallery.gallery(_miss(index, answers[index], shared) for index in misses),
    )


def _set_score(model: Model) -> Child:
    """Of all the first answers to a collection, where they are not just this round's."""
    right, asked = model.homework.score if model.homework else (0, 0)
    return asked > len(model.answers) and h(
        "p.muted", t("The whole collection: {right} of {asked} right", right=right, asked=asked)
    )


def _unanswered(model: Model) -> int:
    collection, homework = model.source.collection, model.homework
    return len(collection.notes.keys() - homework.answers.keys()) if collection and homework else 0


def _homework_steps(model: Model) -> list[tuple[str, str | Retry]]:
    if left := _unanswered(model):
        return [(t("Go on: {count} position left", "Go on: {count} positions left", count=left), model.source.again)]
    if model.homework and model.homework.is_received:
        return [(t("Send my answers"), f"handin={model.homework.collection}")]
    return []


def _miss(index: int, decision: Decision, shared: Shared) -> Markup:
    """The best play is left out, since the player is about to look for it again."""
    title = badge(decision.grade), t("You chose {play}", play=decision.name_of(decision.chosen))
    return gallery.item(gallery.diagram_of(decision.state, shared.preferences), decision.state, Retry(index), title)
