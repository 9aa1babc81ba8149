"""The fields that set up a match: which rules, how long, and folded away the cube and the clock."""

from dataclasses import dataclass, replace

from barpoint.rules.errors import ImpossiblePositionError
from barpoint.rules.rule_sets import Rules, rules_named
from barpoint.rules.state import Settings
from barpoint.rules.time_control import LARGEST_BANK, OUT_OF_RANGE, check_time_control
from barpoint.session.starting import LONGEST_NEW_MATCH, parse_length, parse_query, settings_for, usual_length
from barpoint.text import t
from barpoint.ui.forms import field, segments, select, switch
from barpoint.ui.keys import latin_digits
from barpoint.ui.markup import Child, Markup, h, join
from barpoint.ui.speech import RULES_NAMES

_COMMON_LENGTHS = ("1", "3", "5", "7")
_FIRST_OTHER_LENGTH = 9
_USUAL_DELAY, _USUAL_MINUTES_A_POINT = 12, 2
RULES_CHOICES = {rules.value: RULES_NAMES.get(rules) or t("Standard", context="rules") for rules in Rules}
DIFFERENCES = {
    Rules.TAVLA: t("The starter rolls both dice afresh. A mars (gammon) is 2 points, and there is no triple win."),
    Rules.PORTES: t("The starter rolls both dice afresh, and the winner starts the next game. There is no triple win."),
    Rules.NACKGAMMON: t("Each side starts with four checkers back."),
}


@dataclass(frozen=True, slots=True)
class MatchForm:
    rules: Rules
    length: int
    is_other_length: bool
    cube: bool
    jacoby: bool
    beavers: bool
    clock: bool = False
    delay: str = str(_USUAL_DELAY)
    """As typed, like `minutes`."""
    minutes: str | None = None
    """None follows the tournament rule for the length."""
    is_length_chosen: bool = False

    @classmethod
    def of(cls, settings: Settings, jacoby: bool = True, beavers: bool = False) -> "MatchForm":
        length = settings.length
        return cls(settings.rules, length, str(length) not in _COMMON_LENGTHS, settings.cube_limit > 1, jacoby, beavers)

    @classmethod
    def from_query(cls, query: str) -> "MatchForm":
        """What `to_query` wrote. Raises a BarpointError for rules or a length that the form does not offer."""
        form = cls.of(Settings())
        for name, value in parse_query(query).items():
            form = form.changed(name, value)
        return form

    def to_query(self) -> str:
        """For an address that hands these choices to another screen."""
        delay, bank = self.time_control()
        switches = "".join(f"&{name}={'on' * getattr(self, name)}" for name in ("cube", "jacoby", "clock"))
        clock = f"&delay={delay}&minutes={bank / 60:g}" if bank else ""
        return f"rules={self.rules}&length={self.length}{switches}{clock}"

    def changed(self, name: str, value: str) -> "MatchForm":
        """After a change to one of the fields. Any other name changes nothing."""
        match name:
            case "rules":
                rules = rules_named(value)
                is_usual = self.length == usual_length(self.rules) and not self.is_length_chosen
                length = usual_length(rules) if is_usual else self.length
                is_other = self.is_other_length and length == self.length
                return replace(self, rules=rules, length=length, is_other_length=is_other, cube=rules.usually_has_cube)
            case "length" if value == "other":
                return replace(self, length=_FIRST_OTHER_LENGTH, is_other_length=True)
            case "length" | "other_length":
                is_other = name == "other_length" or value not in _COMMON_LENGTHS
                return replace(self, length=parse_length(value), is_other_length=is_other, is_length_chosen=True)
            case "cube" | "jacoby" | "beavers" | "clock":
                return replace(self, **{name: bool(value)})  # type: ignore[arg-type]
            case "delay":
                return replace(self, delay=value)
            case "minutes":
                return replace(self, minutes=value)
        return self

    @property
    def settings(self) -> Settings:
        return settings_for(self.rules, self.length, self.cube, self.jacoby, self.beavers)

    @property
    def shown_minutes(self) -> str:
        usual = min(_USUAL_MINUTES_A_POINT * (self.length or 5), LARGEST_BANK // 60)
        return str(usual) if self.minutes is None else self.minutes

    def time_control(self) -> tuple[int, int]:
        """The delay and the bank in seconds; 0 and 0 for no clock. Raises a BarpointError that names the limits."""
        if not self.clock:
            return 0, 0
        try:
            delay, minutes = (_number(text) for text in (self.delay, self.shown_minutes))
            control = round(delay), max(round(minutes * 60), 1) if minutes > 0 else -1
        except (ValueError, OverflowError):
            raise ImpossiblePositionError(OUT_OF_RANGE) from None
        check_time_control(*control)
        return control


def _number(text: str) -> float:
    return float(latin_digits(text).replace(",", ".").replace("٫", "."))


def rules_and_length(form: MatchForm, allows_money: bool = True) -> Markup:
    lengths = {**{length: length for length in _COMMON_LENGTHS}, "other": t("Other", context="length")}
    others = {
        str(length): t("Match to {count} point", "Match to {count} points", count=length)
        for length in range(2, LONGEST_NEW_MATCH + 1)
    } | ({"0": t("Money session")} if allows_money else {})
    return join(
        segments(t("Rules"), "rules", RULES_CHOICES, form.rules),
        form.rules in DIFFERENCES and h("p.muted.explains", DIFFERENCES[form.rules]),
        segments(t("Points to win"), "length", lengths, "other" if form.is_other_length else str(form.length)),
        form.is_other_length and select(t("Length"), "other_length", others, str(form.length)),
    )


def cube_fields(form: MatchForm, allows_beavers: bool = True) -> Markup:
    for_money = form.cube and not form.length and money_fields(form.jacoby, form.beavers if allows_beavers else None)
    return join(form.length != 1 and switch(t("Doubling cube"), "cube", form.cube), for_money)


def money_fields(jacoby: bool, beavers: bool | None) -> Child:
    """None leaves beavers out."""
    return (
        switch(t("Jacoby rule"), "jacoby", jacoby, t("Gammons count only once the cube is turned")),
        beavers is not None and switch(t("Beavers"), "beavers", beavers, t("Redouble at once and keep the cube")),
    )


def clock_fields(form: MatchForm) -> Markup:
    """They are plain text fields, since a browser refuses in silence to submit a folded number that it dislikes."""
    numbers = h(
        "div.row",
        field(t("Free seconds a move"), "delay", form.delay, inputmode="numeric", maxlength=6),
        field(t("Minutes each"), "minutes", form.shown_minutes, inputmode="decimal", maxlength=6),
    )
    detail = t("Some free seconds a move, then your clock runs")
    return join(switch(t("Clock"), "clock", form.clock, detail), form.clock and numbers)


def folded(*fields: Child) -> Markup:
    return h("details.more", h("summary", t("More options")), fields)
