"""`#relays`: what each of the site's relays does with a test message."""

from dataclasses import dataclass, replace
from typing import assert_never

from barpoint.components.friend_games import connections
from barpoint.friend.live.check import RelayReport, check_relay
from barpoint.friend.live.relays import blames_clock
from barpoint.msg import Msg
from barpoint.runtime.effects import run
from barpoint.runtime.screen import Effect, Next, Screen, Shared, Start, static
from barpoint.runtime.services import Services
from barpoint.text import sentences, t
from barpoint.ui.icons import icon
from barpoint.ui.markup import Markup, button, h, join
from barpoint.ui.views import Page

CUT_OFF = t("No relay can be reached. Barpoint keeps trying.")
WRONG_CLOCK = t("This device’s clock is wrong, so relays refuse its messages. Set its date and time.")
_REASONS = {
    "pow": t("It asks for proof of work."),
    "rate-limited": t("It limits how often one can send."),
    **dict.fromkeys(("blocked", "restricted", "auth-required"), t("It takes messages only from its own users.")),
}


@dataclass(frozen=True, slots=True)
class RelayCheck:
    reports: dict[str, RelayReport | None]
    clock_error: int = 0


class CheckAgain(Msg): ...


class Checked(Msg):
    url: str
    report: RelayReport
    clock_error: int


async def open_check(services: Services, argument: str) -> Start:
    if not services.device.relay_urls:
        words = t("This site uses no relays: friends play by sending links.")
        return static(Page(t("Check the connection"), h("p", words)))
    check = RelayCheck(dict.fromkeys(services.device.relay_urls))
    return SCREEN.start(check, *_checks(check))


def update(check: RelayCheck, message: CheckAgain | Checked, shared: Shared) -> Next[RelayCheck, Checked]:
    match message:
        case CheckAgain():
            return replace(check, reports=dict.fromkeys(check.reports)), _checks(check)
        case Checked(url, report, clock_error):
            return RelayCheck({**check.reports, url: report}, clock_error), []
    assert_never(message)


def _checks(check: RelayCheck) -> list[Effect[Checked]]:
    return [run(_check, url).named(url) for url in check.reports]


async def _check(services: Services, url: str) -> Checked:
    relays = await connections(services).relays()
    return Checked(url, await check_relay(relays, url), relays.clock_error)


def view(check: RelayCheck, shared: Shared) -> Page:
    reports, seconds = check.reports.values(), round(abs(check.clock_error) / 1000)
    if any(report and report.passed_on and report.kept for report in reports):
        verdict = t("Live play works. One good relay is enough.")
    else:
        verdict = t("No relay works from here. You can still send turns as links.") if all(reports) else t("Checking…")
    clock = t(
        "This device’s clock is out by {count} second, which Barpoint allows for.",
        "This device’s clock is out by {count} seconds, which Barpoint allows for.",
        count=seconds,
    )
    body = join(
        h("p", h("b", verdict), role="status"),
        seconds > 0 and h("p", clock),
        h("ul.relay-reports", (_row(url, report) for url, report in check.reports.items())),
        h("div.row", button(t("Check again"), CheckAgain(), disabled=not all(reports))),
    )
    return Page(t("Check the connection"), body)


def _row(url: str, report: RelayReport | None) -> Markup:
    name = h("b", url.partition("//")[2], dir="ltr")
    if report is None:
        return h("li", name, " ", h("small", t("Checking…")))
    steps = (
        (report.took, t("Took a message"), t("Did not take a message")),
        (report.passed_on, t("Passed it on"), t("Did not pass it on")),
        (report.kept, t("Kept it"), t("Did not keep it")),
    )
    if not (report.reached or report.reason):
        steps_shown = [(False, t("Could not be reached"))]
    else:
        steps_shown = [(is_done, yes if is_done else no) for is_done, yes, no in steps[: 3 if report.took else 1]]
    marks = (
        h("span.good" if ok else "span.bad", icon("tick" if ok else "close"), words, " ") for ok, words in steps_shown
    )
    cause = WRONG_CLOCK if blames_clock(report.reason) else _REASONS.get(report.reason.partition(":")[0])
    reason = report.reason and h("small", sentences(cause, t("It said: {reason}", reason=report.reason)))
    return h("li", name, " ", h("div", marks), reason)


SCREEN = Screen(update, view)
