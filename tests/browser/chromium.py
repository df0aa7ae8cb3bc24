"""Finds a Chromium for the browser tests. Run as a script, it fetches one if there is none."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

MISSING = "No Chromium: install it, or name one in CHROMIUM. The browser tests are skipped."
ARGUMENTS = ["--disable-gpu", "--disable-background-networking", "--disable-quic", "--mute-audio"]


def find(playwright):
    # The headless shell has no toolbars to draw for each new context, and is much the quickest.
    known = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    names = (os.environ.get("CHROMIUM", ""), *known)
    found = [*filter(None, map(shutil.which, names)), playwright.chromium.executable_path]
    return next((path for path in found if Path(path).exists()), None)


if __name__ == "__main__":
    with sync_playwright() as playwright:
        if not find(playwright):
            fetch = [sys.executable, "-m", "playwright", "install", "chromium"]
            if subprocess.run(fetch).returncode:
                print(MISSING)
