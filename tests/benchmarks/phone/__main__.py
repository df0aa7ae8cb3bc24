"""python -m tests.benchmarks.phone [visits] [frames] [--runs N]"""

import argparse
import sys
from statistics import median

from playwright.sync_api import sync_playwright

from tests.browser import chromium
from tests.harness.server import Server

from . import frames, visits


def main():
    parser = argparse.ArgumentParser(description=sys.modules[__package__].__doc__)
    parser.add_argument("scenarios", nargs="*", default=["visits", "frames"])
    parser.add_argument("--runs", type=int, default=5, help="of each visit; the median is shown")
    options = parser.parse_args()
    with Server() as server, sync_playwright() as playwright:
        path = chromium.find(playwright)
        browser = playwright.chromium.launch(executable_path=path, args=chromium.ARGUMENTS)
        # The language picks the deck, and the decks differ in size.
        for locale in ("en", "es") if "visits" in options.scenarios else ():
            runs = [visits.measure(browser, server, locale) for _ in range(options.runs)]
            for name in runs[0]:
                seconds, requests, size = map(
                    median, zip(*(run[name] for run in runs), strict=True)
                )
                print(f"{locale} {name:22}{seconds:5.2f} s {requests:3.0f} requests {size:4.0f} kB")
        for slowdown in (1, frames.SLOWDOWN) if "frames" in options.scenarios else ():
            print(frames.measure(browser, server, slowdown))


main()
