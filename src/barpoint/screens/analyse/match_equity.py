"""`#met`: the match equity table, and the take points and gammon values that follow from it."""

from dataclasses import dataclass, replace

from barpoint.components.match_form import RULES_CHOICES
from barpoint.rules.rule_sets import Rules
from barpoint.rules.state import Settings
from barpoint.runtime.screen import Next, Screen, Shared, Start
from barpoint.runtime.services import Services
from barpoint.text import sentences, t
from barpoint.ui.form_messages import ChangeField
from barpoint.ui.forms import segments
from barpoint.ui.markup import form, h, join
from barpoint.ui.score_tables import AFTER_CRAWFORD, COLUMNS, LENGTHS, MY_ROWS, TABLES, length_choice, score_table
from barpoint.ui.views import Page

_RULES = {rules: name for rules, name in RULES_CHOICES.items() if rules != Rules.NACKGAMMON}
_MEANINGS = {
    "equity": t("Your chance of winning the match, in percent."),
    "take": t("The winning chances that you need to take a first double, in percent. Gammons are left out."),
    "gammon": t("What a gammon is worth to you, compared with a win. In money play it is 0.5."),
}


@dataclass(frozen=True, slots=True)
class Model:
    rules: str = Rules.STANDARD.value
    longest: int = LENGTHS[0]


async def open_tables(services: Services, argument: str) -> Start:
    return Screen(update, view).start(Model())


def update(model: Model, message: ChangeField, shared: Shared) -> Next[Model, ChangeField]:
    if message.name == "rules":
        return replace(model, rules=message.value), []
    return replace(model, longest=int(message.value)), []


def view(model: Model, shared: Shared) -> Page:
    settings = Settings.of(Rules(model.rules), model.longest)
    choices = h("div.compact.unlabelled", segments(t("Rules"), "rules", _RULES, model.rules))
    tables = (
        h("section", h("h2", TABLES[name]), h("p.muted", meaning), score_table(name, model.longest, settings))
        for name, meaning in _MEANINGS.items()
        if settings.has_cube or name != "take"
    )
    body = join(
        form(choices, length_choice(model.longest), on_change=ChangeField, class_="row"),
        h("p", sentences(MY_ROWS, COLUMNS, settings.has_cube and AFTER_CRAWFORD)),
        h("div.score-tables.small" if model.longest == LENGTHS[0] else "div.score-tables", tables),
        settings.has_cube and h("p.muted.fine", t("From Neil Kazaross’s XG2 match equity table.")),
    )
    return Page(t("Match equity table"), body, back="analyse")
