"""Opens the site in Chromium and notes everything that a page must never do."""

import re

from tests.needs import program

PHONE = (390, 844)
DESKTOP = (1440, 900)
TOUCH_BELOW = 900
PATIENCE_MS = 60_000


def launch_options(*preferred):
    """The Chromium on PATH, or else Playwright's own."""
    path = program(*preferred, "chromium", "chromium-browser", "google-chrome")
    return {"executable_path": path} if path else {}


def wait_ready(page):
    page.wait_for_selector("html[data-state=ready], html[data-state=failed]", timeout=PATIENCE_MS)
    assert page.get_attribute("html", "data-state") == "ready", page.text_content("#boot-message")


def another_tab(page):
    """At the same address, in the same profile."""
    tab = page.context.new_page()
    tab.goto(page.url)
    wait_ready(tab)
    return tab


def wait_until(page, expression, arg=None):
    """Wait for a JavaScript function, which may be async, to return something true.

    Playwright's own `wait_for_function` needs `eval`, which the site's policy forbids.
    """
    page.evaluate(
        f"""async (arg) => {{
            const deadline = Date.now() + {PATIENCE_MS};
            while (!(await ({expression})(arg))) {{
                if (Date.now() > deadline) throw new Error("timed out");
                await new Promise((resolve) => setTimeout(resolve, 25));
            }}
        }}""",
        arg,
    )


def run_python(page, code):
    """Run code in the page's Python, and return its last expression if that is a number or a string."""
    return page.evaluate(
        """async (code) => {
            const interpreter = await import(new URL(barpointBoot.runtime.start, document.baseURI));
            return (await interpreter.loadPyodide()).runPythonAsync(code);
        }""",
        code,
    )


def wait_offline_ready(page):
    """Wait until the whole site is stored. The page must have been opened with `service_workers="allow"`."""
    wait_until(page, "() => navigator.serviceWorker.controller?.state === 'activated'")


class Visitor:
    """Each `open` is a new browser profile, with storage of its own."""

    def __init__(self, browser, host):
        self.browser = browser
        self.host = host
        self.contexts = []
        self._problems = []
        self._allowed = []

    def open(self, link="", size=DESKTOP, *, wait=True, before=None, **options):
        """Open the site at `link`: a "#fragment" or a whole address.

        `before(page)` runs ahead of the first load. `options` go to Playwright's `new_context`.
        """
        defaults = {
            "viewport": {"width": size[0], "height": size[1]},
            "has_touch": min(size) < TOUCH_BELOW and max(size) < 1200,
            # Storing the whole site for each test would only cost time.
            "service_workers": "block",
        }
        context = self.browser.new_context(**{**defaults, **options})
        self.contexts.append(context)
        context.on("console", lambda entry: entry.type == "error" and self._note(entry.text, entry.location["url"]))
        context.on("weberror", lambda failure: self._note(f"uncaught {failure.error}"))
        context.on("request", self._check_request)
        context.on("page", lambda page: page.on("websocket", self._check_socket))
        page = context.new_page()
        if before:
            before(page)
        page.goto(link if "://" in link else self.host.url + link, wait_until="commit")
        if wait:
            wait_ready(page)
        return page

    def allow(self, pattern):
        """Expect problems that match this regular expression, in a test that causes them on purpose."""
        self._allowed.append(pattern)

    def problems(self):
        """Console errors, uncaught exceptions, missing files and requests that left the site."""
        found = self._problems + [f"404 {path}" for path in self.host.not_found]
        return [text for text in found if not any(re.search(pattern, text) for pattern in self._allowed)]

    def close(self):
        for context in self.contexts:
            context.close()

    def _note(self, *words):
        self._problems.append(" ".join(words))

    def _check_socket(self, socket):
        if not socket.url.startswith("ws://127.0.0.1:"):
            self._note("foreign socket", socket.url)

    def _check_request(self, request):
        if not request.url.startswith((self.host.url, "blob:", "data:")):
            self._note("foreign request", request.url)
