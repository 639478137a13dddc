"""Chromium against a running site. Whatever a page complains of fails its test."""

import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.support.programs import require

PATIENCE_MS = 30_000

expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture(scope="session")
def browser_type_launch_args(browser_type_launch_args):
    return browser_type_launch_args | {
        "executable_path": require("chromium"),
        "args": ["--disable-background-networking", "--disable-gpu", "--no-proxy-server"],
    }


@pytest.fixture
def expected_errors():
    """Patterns of the console errors that a test provokes on purpose, such as "404"."""
    return []


@pytest.fixture
def new_context(new_context, site, expected_errors):
    """Each context is another person's browser. `page` comes from one too."""
    complaints = []

    def heard(message):
        if message.type == "error":  # Chromium reports CSP violations here too
            complaints.append(f"{message.text} ({message.location['url']})")

    def watched(base_url=site.url, **options):
        def requested(request):
            if request.url.startswith("http") and not request.url.startswith(f"{base_url}/"):
                complaints.append(f"third-party request: {request.url}")

        context = new_context(**{"base_url": base_url, "reduced_motion": "reduce"} | options)
        context.set_default_timeout(PATIENCE_MS)
        context.on("console", heard)
        context.on("weberror", lambda thrown: complaints.append(thrown.error.stack))
        context.on("request", requested)
        return context

    yield watched
    assert not [
        complaint
        for complaint in complaints
        if not any(re.search(pattern, complaint) for pattern in expected_errors)
    ]


@pytest.fixture
def check_accessible():
    """Assert that a page, as it stands, passes axe in light and dark and fits 320 px."""

    def check(page):
        size = page.viewport_size
        # Colours are all that the schemes differ in, so one full run covers both.
        page.emulate_media(color_scheme="dark")
        dark = Axe().run(page, options={"runOnly": ["color-contrast", "link-in-text-block"]})
        assert not dark.violations_count, dark.generate_report()
        page.emulate_media(color_scheme="light")
        page.set_viewport_size({"width": 320, "height": 640})
        light = Axe().run(page)
        assert not light.violations_count, light.generate_report()
        assert page.evaluate("document.documentElement.scrollWidth") <= 320
        page.set_viewport_size(size)

    return check
