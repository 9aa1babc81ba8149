"""Firefox and WebKit, under Selenium: Playwright drives only its own builds of them."""

import contextlib
import os
import subprocess
from pathlib import Path

from selenium import webdriver
from selenium.webdriver.webkitgtk.service import Service as WebKitService

from tests.needs import ROOT, missing, program


@contextlib.contextmanager
def firefox():
    binary = program("firefox-esr", "firefox") or missing("Firefox")
    geckodriver = program("geckodriver", str(ROOT / ".cache/gecko/bin/geckodriver")) or missing("geckodriver")
    options = webdriver.FirefoxOptions()
    options.binary_location = binary
    options.add_argument("--headless")
    options.set_preference("ui.prefersReducedMotion", 1)
    with webdriver.Firefox(options, webdriver.FirefoxService(geckodriver)) as driver:
        yield driver


@contextlib.contextmanager
def webkit():
    driver_path = program("WebKitWebDriver") or missing("WebKitWebDriver (webkit2gtk-driver)")
    browser = next(Path("/usr/lib").glob("*/webkit*gtk-*/MiniBrowser"), None) or missing("WebKitGTK's MiniBrowser")
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(browser)
    options.add_argument("--automation")
    with _virtual_display() as display:
        service = WebKitService(driver_path, env={**os.environ, "DISPLAY": display})
        with webdriver.WebKitGTK(options, service) as driver:
            yield driver


@contextlib.contextmanager
def _virtual_display():
    command = [
        program("Xvfb") or missing("Xvfb"),
        "-displayfd",
        "1",
        "-screen",
        "0",
        "1280x1024x24",
        "-nolisten",
        "tcp",
    ]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            yield f":{server.stdout.readline().strip()}"
        finally:
            server.terminate()
