"""A newcomer's way from the front page to placing ships, on a slow phone network."""

import sys
import time

from playwright.sync_api import sync_playwright

from tests.bench.contenders import Fairwater, Release11
from tests.bench.report import medians, missed, options_for, print_table
from tests.support.programs import require

MOST_REQUESTS = 25
NETWORK = {
    "offline": False,
    "latency": 150,
    "downloadThroughput": 1_600_000 / 8,
    "uploadThroughput": 750_000 / 8,
}


def first_visit(page, url):
    """The figures of a page with an empty cache. It taps as soon as the front page has loaded."""
    asked = []  # also those that the second page takes from the cache
    page.on("request", lambda request: asked.append(request.url))
    start = time.perf_counter()
    page.goto(url)
    page.locator('[data-opponent="easy"]').dispatch_event("click")
    page.wait_for_function("() => document.querySelector('#placement [data-square]')")
    return {"Requests": len(asked), "Seconds": time.perf_counter() - start}


def main():
    runs = options_for(__doc__).parse_args().runs
    with Fairwater() as now, Release11() as before, sync_playwright() as playwright:
        urls = {"Fairwater": now.web[0].url, "Release 1.1": before.web[0].url}
        browser = playwright.chromium.launch(
            executable_path=require("chromium"), args=["--no-proxy-server"]
        )

        def measure(name):
            with browser.new_context() as context:
                network = context.new_cdp_session(page := context.new_page())
                network.send("Network.enable")
                network.send("Network.emulateNetworkConditions", NETWORK)
                return first_visit(page, urls[name])

        for name in urls:
            measure(name)  # a server's own first answers are not a visitor's
        table = medians(urls, measure, runs)
    print_table(table)
    share = table["Seconds"]["Fairwater"] / table["Seconds"]["Release 1.1"]
    misses = [
        missed("requests", table["Requests"]["Fairwater"], most=MOST_REQUESTS),
        missed("share of release 1.1's time", share, most=0.5),
    ]
    sys.exit(any(misses))


if __name__ == "__main__":
    main()
