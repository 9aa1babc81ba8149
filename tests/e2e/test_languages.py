"""The page in other languages: choosing one, playing in it, and room for its words."""

import re
import threading
from functools import cache

from playwright.sync_api import expect

from barpoint.screens.learn.lessons.basics import BASICS, answer_steps
from barpoint.site import translations
from barpoint.site.loading_words import WHILE_LOADING
from barpoint.text import local, t
from barpoint.text.language import ENGLISH, Language, use
from tests.e2e import faults
from tests.e2e.playing import button, by_typing, centre, check_axe, drag, play_game, quick, target, xgid
from tests.e2e.tour import OPENING
from tests.e2e.visits import PHONE, wait_offline_ready, wait_ready, wait_until
from tests.needs import ROOT

LEFT_TO_RIGHT = """(element, text) => {
    const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT), letters = [];
    for (let node; (node = walker.nextNode()); ) letters.push(...node.data.split("").map((_, place) => [node, place]));
    const start = element.textContent.indexOf(text), range = document.createRange();
    const lefts = letters.slice(start, start + text.length).map(([node, place]) => {
        range.setStart(node, place);
        range.setEnd(node, place + 1);
        return range.getBoundingClientRect().left;
    });
    return lefts.every((left, place) => !place || left > lefts[place - 1]);
}"""


@cache
def language(code):
    found = translations.translation_of(code, translations.read_catalogue(ROOT / translations.FOLDER / f"{code}.po"))
    spoken = Language(code, found.is_rtl, found.plural_forms)
    spoken.learn(found.entries)
    return spoken


def said(code, message):
    use(language(code))
    try:
        words = local(message)
    finally:
        use(ENGLISH)
    assert words != message
    return words


def press(page, action):
    page.locator(f"[data-do={action.lower()}]").click()


def test_a_game_against_the_computer_in_persian(visitor):
    page = visitor.open(size=PHONE, before=quick, locale="fa-IR")
    expect(page.locator("html")).to_have_attribute("dir", "rtl")
    check_axe(page)
    page.evaluate(f"location.hash = 'setup={OPENING}:0:0:1:31:0:0:0:1:10'")
    button(page, said("fa", t("Start"))).click()
    expect(page.locator("#status")).to_contain_text("3-1")
    assert centre(target(page, 1))[0] > centre(target(page, 12))[0], "the board is not mirrored"
    assert page.locator("#status").evaluate(LEFT_TO_RIGHT, "3-1")
    press(page, "ask_for_hint")
    press(page, "show_figures")
    expect(page.locator(".ranked")).to_contain_text("8/5 6/5")
    assert page.locator(".ranked").evaluate(LEFT_TO_RIGHT, "8/5 6/5")
    check_axe(page)
    button(page, said("fa", t("Close the hint"))).click()
    play_game(page, by_typing, lambda name: press(page, name))
    expect(button(page, said("fa", t("Rematch")))).to_be_visible()
    assert not re.search("[A-Za-z]{4}", page.inner_text("#notice") + page.text_content("#speech"))
    check_axe(page)


def test_a_newcomer_passes_a_lesson_in_turkish(visitor):
    page, lesson = visitor.open("#learn=direction", PHONE, before=quick, locale="tr"), BASICS["direction"]
    expect(page.locator(".lesson .task")).to_have_text(said("tr", lesson.task))
    check_axe(page)
    for step in answer_steps(lesson):
        drag(page, step.source, step.target)
    press(page, "done")
    expect(page.locator(".lesson .praise")).to_have_text(said("tr", lesson.praise))


def test_the_start_screen_and_a_failure_are_translated_without_python(visitor, host):
    visitor.allow(".")
    gate = threading.Event()
    host.faults = {"/game-": lambda *request: gate.wait() and faults.server_error(*request)}
    page = visitor.open(wait=False, locale="el-GR")
    expect(page.get_by_role("button", name=said("el", t("Play the computer")))).to_be_visible()
    gate.set()
    expect(page.locator("#boot-message")).to_contain_text(said("el", WHILE_LOADING["download"]))


def test_a_chosen_language_is_the_only_one_fetched_keeps_the_game_and_works_offline(visitor, host):
    position = f"{OPENING}:0:0:1:31:0:0:0:1:10"
    page = visitor.open(f"#xgid={position}", locale="pt-BR", service_workers="allow")
    wait_offline_ready(page)
    button(page, "Menu").click()
    page.get_by_role("link", name="Settings").click()
    expect(page.get_by_role("dialog")).to_contain_text("No native speaker")
    page.get_by_label("Language").select_option(label="日本語")
    button(page, "Switch").click()
    expect(page.locator("html[lang=ja][data-state=ready]")).to_be_attached()
    assert xgid(page) == position
    stored = "(await (await caches.open((await caches.keys())[0])).keys())"
    wait_until(page, f"async () => {stored}.filter((each) => each.url.includes('/language-ja-')).length === 2")
    assert {found[1] for name in host.served if (found := re.match(r"assets/language-(\w+)-", name))} == {"ja"}
    host.stop()
    page.reload()
    wait_ready(page)
    page.evaluate("location.hash = 'learn=direction'")
    expect(page.locator(".lesson h2")).to_have_text(said("ja", BASICS["direction"].title))
