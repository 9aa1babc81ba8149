"""Make sure that the browser tests have a Chromium: the one on PATH, Playwright's own, or the system's package."""

import os
import shutil
import subprocess
import sys

from playwright.sync_api import Error, sync_playwright

from tests.e2e.visits import launch_options


def chromium_starts() -> bool:
    with sync_playwright() as playwright:
        try:
            playwright.chromium.launch(**launch_options()).close()
        except Error:
            return False
    return True


def from_playwright() -> None:
    subprocess.run([sys.executable, "-m", "playwright", "install", "--only-shell", "chromium"], check=False)


def from_apt() -> None:
    if not shutil.which("apt-get") or not (os.geteuid() == 0 or shutil.which("sudo")):
        return
    apt = [*(["sudo"] if os.geteuid() else []), "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
    subprocess.run([*apt, "update"], check=False)
    subprocess.run([*apt, "install", "-y", "--no-install-recommends", "chromium", "fonts-noto-core"], check=False)


def main() -> None:
    if chromium_starts():
        return
    for where, install in {"Playwright": from_playwright, "the system's packages": from_apt}.items():
        print(f"The browser tests need Chromium. Getting it from {where}.", flush=True)
        install()
        if chromium_starts():
            return
    sys.exit("Could not get a Chromium that starts. Install one, put it on PATH, and try again.")


if __name__ == "__main__":
    main()
