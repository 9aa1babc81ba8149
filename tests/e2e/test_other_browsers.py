"""Firefox and WebKit open a link, play the computer and reload offline."""

import json

import pytest
from selenium.common.exceptions import StaleElementReferenceException, TimeoutException
from selenium.webdriver import ActionChains
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from barpoint.formats import make_link, parse_id
from barpoint.rules import BAR, OFF, Play, Step, legal_plays, match_at
from tests.e2e import drivers
from tests.e2e.playing import racing_play
from tests.e2e.test_offline import OPENING, POINT_MADE

LINK = "match=" + make_link(match_at(parse_id(OPENING)).after(Play((Step(8, 3), Step(6, 1)))))

# Selenium cannot read these browsers' consoles.
NOTE_PROBLEMS = """
    window.problems = [];
    console.error = (...words) => problems.push(words.join(" "));
    addEventListener("error", (event) => problems.push(event.message));
    addEventListener("unhandledrejection", (event) => problems.push(String(event.reason)));
    addEventListener("securitypolicyviolation", (event) => problems.push(event.violatedDirective));
"""


class Player:
    def __init__(self, driver):
        self.driver = driver

    def until(self, expression):
        wait = WebDriverWait(self.driver, 90, poll_frequency=0.03)
        try:
            return wait.until(lambda driver: driver.execute_script(f"return {expression}"))
        except TimeoutException:
            seen = self.driver.execute_script("return [location.hash, problems, document.body.innerText]")
            pytest.fail(f"Waited in vain for {expression}: {seen}")

    def visit(self, address):
        # Selenium's refresh is a forced one in Firefox, which goes past the service worker.
        self.driver.get("about:blank")
        self.driver.get(address)
        self.driver.execute_script(NOTE_PROBLEMS)
        self.until("document.documentElement.dataset.state !== 'loading'")
        assert self.find("html").get_attribute("data-state") == "ready", self.find("#boot-message").text

    def expect_no_problems(self):
        assert self.driver.execute_script("return problems") == []

    def find(self, selector):
        return self.driver.find_element(By.CSS_SELECTOR, selector)

    def xgid(self):
        return self.find("#board").get_attribute("data-xgid").removeprefix("XGID=")

    def press(self, action):
        def click(driver):
            buttons = driver.find_elements(By.CSS_SELECTOR, f"[data-do={action}]:enabled")
            return buttons and not buttons[0].click()

        WebDriverWait(self.driver, 90, 0.03, [StaleElementReferenceException]).until(click, action)

    def drag(self, step):
        source, target = (
            self.find(f'[data-point="{ {BAR: "bar", OFF: "off"}.get(point, point) }"]')
            for point in (step.source, step.target)
        )
        ActionChains(self.driver, duration=0).drag_and_drop(source, target).perform()

    def play_to_the_end(self):
        """Returns the number of plays made."""
        plays = 0
        ready = "[data-do=rematch], [data-do=accept], #dock [data-do=roll], #dock [data-do=done]"
        prompt = f"(node = document.querySelector('{ready}')) && [node.dataset.do, board.dataset.xgid]"
        while True:
            action, position = self.until(prompt)
            if action == "rematch":
                return plays
            state = parse_id(position)
            if action != "done":
                self.press(action)
            elif state.dice and legal_plays(state.position, state.dice):
                for step in racing_play(state).steps:
                    self.drag(step)
                self.press("done")
                plays += 1
            else:  # The turn passes by itself.
                self.until(f"board.dataset.xgid !== '{position}' || document.querySelector('[data-do=roll]')")


# Selenium's own WebKitGTK driver causes this warning.
@pytest.mark.filterwarnings("ignore:setting remote_server_addr")
@pytest.mark.parametrize("launch", [drivers.firefox, drivers.webkit])
def test_a_link_a_game_against_the_computer_and_an_offline_reload(launch, host):
    with launch() as driver:
        player = Player(driver)
        driver.set_window_size(1200, 900)
        player.visit(f"{host.url}#xgid={OPENING}")
        assert player.xgid() == OPENING
        player.find('[data-point="8"]').click()
        player.find('[data-point="6"]').click()
        player.press("done")
        assert player.xgid() == POINT_MADE

        player.until("navigator.serviceWorker.controller?.state === 'activated'")
        player.expect_no_problems()
        host.stop()
        quick = json.dumps({"version": 1, "speed": "instant"})
        driver.execute_script("localStorage.setItem('barpoint.preferences', arguments[0])", quick)
        player.visit(driver.current_url)
        assert player.xgid() == POINT_MADE

        driver.execute_script("location.hash = 'new=computer&level=beginner'")
        player.until("far.textContent.includes('Chick')")
        assert player.play_to_the_end() > 5
        assert "win" in player.find("#notice h2").text

        driver.execute_script("location.hash = arguments[0]", LINK)
        player.until("document.querySelector('.scrubber') && panel.textContent.includes('8/5 6/5')")
        player.expect_no_problems()
    assert host.not_found == []
