"""Every page in every language, and in a pseudo-language that shows up stray English."""

import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.playing import cell, game_path, post
from tests.browser.test_game_page import WEIGHT
from tests.browser.tour import tour
from tests.games.history.playing import long_enough
from tests.support.client import FLEETS, Client
from tests.support.languages import LANGUAGES, PSEUDO, write_pseudo_language
from tests.support.people import member
from tests.support.site import Site, after

# All that can be read or heard, hidden or not. Code, and what declares a language, is left out.
WORDS = """() => {
  const skipped = "script, style, noscript, code, pre, samp, body [lang], [translate=no]";
  const found = [document.title, document.querySelector("meta[name=description]")?.content ?? ""];
  for (const element of document.body.querySelectorAll("*")) {
    if (element.closest(skipped)) continue;
    for (const name of ["aria-label", "aria-valuetext", "title", "alt", "placeholder"])
      found.push(element.getAttribute(name) ?? "");
    for (const node of element.childNodes)
      if (node.nodeType === Node.TEXT_NODE) found.push(node.data);
  }
  return found;
}"""
# The site's name, addresses, ids and hashes, a bot's version, and the time zone.
NOT_ENGLISH = re.compile(r"Fairwater|http\S+|\b(?=\w*\d)\w+|\b[a-z]{12}\b|\w+/\d|UTC")
# Controls and headings that are too narrow for their words.
CLIPPED = """() => [...document.querySelectorAll("button, .button, h1, h2, h3, th, label, .badge")]
  .filter((each) => !each.matches(".skip, .visually-hidden"))
  .filter((each) => each.clientWidth > 1 && each.scrollWidth > each.clientWidth + 1)
  .map((each) => each.textContent.trim())"""
OVERLAPPING = """() => {
  const shown = [...document.querySelectorAll("main :is(button, .button, label, summary)")]
    .filter((each) => each.checkVisibility({ visibilityProperty: true }))
    .filter((each) => !each.closest(".visually-hidden, [role=grid]"))
    .map((each) => [each, each.getBoundingClientRect()]);
  const shared = (a, b, from, to) => Math.min(a[to], b[to]) - Math.max(a[from], b[from]) > 4;
  return shown.flatMap(([one, a], n) => shown.slice(n + 1)
    .filter(([other, b]) => !one.contains(other) && shared(a, b, "left", "right"))
    .filter(([, b]) => shared(a, b, "top", "bottom"))
    .map(([other]) => `${one.textContent.trim()} and ${other.textContent.trim()}`));
}"""


@pytest.fixture
def pseudo_site(tmp_path):
    write_pseudo_language(tmp_path / "locale")
    launcher = after(
        "from config import settings\n"
        f"settings.LANGUAGES.append(({PSEUDO!r}, 'Ψευδο'))\n"
        f"settings.LOCALE_PATHS.append({str(tmp_path / 'locale')!r})"
    )
    with Site(tmp_path, launcher) as running:
        yield running


def strays(page):
    texts = page.evaluate(WORDS)
    return [text.strip() for text in texts if re.search("[A-Za-z]{2}", NOT_ENGLISH.sub("", text))]


def test_no_english_is_left_in_a_pseudo_language(new_context, pseudo_site, expected_errors):
    expected_errors.append("404.*/nowhere")
    page = new_context(base_url=pseudo_site.url, locale=PSEUDO).new_page()
    assert not {text: stop for stop in tour(page, pseudo_site) for text in strays(page)}
    page.locator("h1").evaluate("heading => { heading.title = 'Left in' }")
    assert strays(page) == ["Left in"]


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_page_is_accessible_and_fits_320_px(new_context, site, expected_errors, language):
    expected_errors.append("404.*/nowhere")
    page = new_context(locale=language, viewport={"width": 320, "height": 640}).new_page()
    faults = []
    for stop in tour(page, site):
        assert page.locator("html").get_attribute("lang") == language
        # Colours are the same in every language, and the slowest thing to check.
        found = Axe().run(page, options={"rules": {"color-contrast": {"enabled": False}}})
        if found.violations_count:
            faults.append((stop, found.generate_report()))
        if (width := page.evaluate("document.documentElement.scrollWidth")) > 320:
            faults.append((stop, f"{width} px wide"))
        faults += [(stop, f"clipped: {text}") for text in page.evaluate(CLIPPED)]
        faults += [(stop, f"overlapping: {text}") for text in page.evaluate(OVERLAPPING)]
    assert not faults, "\n".join(map(str, faults))


def test_a_leaderboard_with_players_on_it_fits_320_px(new_context, site):
    ann, bob = member(site.url), member(site.url)
    bob.post(long_enough([ann, bob]) + "resign/")
    for language in LANGUAGES:
        page = new_context(locale=language, viewport={"width": 320, "height": 640}).new_page()
        page.goto("/leaderboard")
        table, card = (page.locator(each).bounding_box() for each in (".leaders", "main .card"))
        assert table["x"] + table["width"] < card["x"] + card["width"], language


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_live_game_weighs_under_100_kb(new_context, site, language):
    page = new_context(locale=language).new_page()
    page.goto(f"/g/{Client.guest(site.url).post('games/', opponent='friend')['id']}")
    page.locator("#join button").click()
    expect(page.locator("#placement")).to_be_visible()
    sizes = dict(page.evaluate(WEIGHT))
    assert all(f"/{language}/fairwater/js/" in name for name in sizes if name.endswith(".js"))
    assert sum(sizes.values()) < 100_000


def test_the_switch_needs_no_script_and_is_remembered(new_context):
    page = new_context(locale="de-AT", java_script_enabled=False).new_page()
    page.goto("/learn")
    expect(page.locator("h1")).to_have_text("Schiffe versenken lernen")
    page.get_by_role("button", name="Русский").click()
    expect(page.locator("h1")).to_have_text("Как играть в морской бой")
    page.goto("/leaderboard")
    expect(page.get_by_role("button", name="Русский")).to_have_attribute("aria-current", "true")
    page.get_by_role("button", name="English").click()
    expect(page.locator("h1")).to_have_text("Leaderboard")


def test_a_game_in_russian_on_a_russian_keyboard(new_context, site):
    page = new_context(locale="ru").new_page()
    rival = Client.guest(site.url, name="Ада")
    game = rival.post("games/", opponent="friend", placement_seconds=180, turn_seconds=300)
    page.goto(f"/g/{game['id']}")
    expect(page.locator("#game")).to_contain_text("На расстановку: 3 минуты. На ход: 5 минут.")
    page.locator("#join button").click()
    expect(page.locator("#placement")).to_be_visible()
    post(page, game_path(page) + "fleet/", fleet=FLEETS[1])
    if rival.post(game_path(page) + "fleet/", fleet=FLEETS[0])["turn"] == 0:
        rival.post(game_path(page) + "shots/", square="J10")
    expect(page.locator("#far.armed")).to_be_visible()
    cell(page, "A1").focus()
    cell(page, "A1").dispatch_event("keydown", {"key": "с", "code": "KeyC"})
    page.keyboard.press("5")
    page.keyboard.press("Enter")
    expect(page.locator("#announcements")).to_contain_text("Ваш выстрел в C5: ранен.")
