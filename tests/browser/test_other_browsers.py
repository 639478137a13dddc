"""What a browser's translator, or an old browser, makes of the pages."""

import pytest
from playwright.sync_api import expect

from tests.browser.playing import (
    fight_program,
    fire,
    game_path,
    headline,
    resign,
)

# The words outside any element that a browser's translator leaves alone.
TRANSLATABLE = """() => {
    const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), found = [];
    while (texts.nextNode()) {
        const parent = texts.currentNode.parentElement;
        if (parent.translate && parent.tagName !== "SCRIPT") found.push(texts.currentNode.data);
    }
    return found;
}"""


def assert_kept(page, name):
    expect(page.locator("main")).to_contain_text(name)
    exposed = [text for text in page.evaluate(TRANSLATABLE) if name in text or "\u2068" in text]
    assert not exposed
    assert "\u2068" not in page.content()


def test_a_name_is_kept_from_translators_inside_sentences_too(page, site):
    rival, game = fight_program(page, site), page.url
    fire(page, "F2")
    expect(headline(page)).to_have_text("Ada’s turn")
    assert_kept(page, "Ada")
    page.goto("/")
    assert_kept(page, "Ada")
    page.goto(f"/challenge?player={rival.player['id']}")
    assert_kept(page, "Ada")

    page.goto(game)
    rival.post(game_path(page) + "shots/", square="F2")
    resign(page)
    expect(page.locator(".verdict")).to_be_visible()
    assert_kept(page, "Ada")


@pytest.mark.parametrize("feature", [":has(", "color-mix(", "1lh"])
def test_an_old_browser_is_told_so_in_its_language_with_no_script(new_context, feature):
    def without_feature(route):
        reply = route.fetch()
        route.fulfill(
            response=reply, body=reply.text().replace(feature, f"{feature[0]}x{feature[1:]}")
        )

    page = new_context(locale="de", java_script_enabled=False).new_page()
    page.goto("/learn")
    expect(page.locator("#old-browser")).to_be_hidden()
    page.route("**/*.css", without_feature)
    page.reload()
    expect(page.locator("#old-browser")).to_be_visible()
    expect(page.locator("#old-browser")).to_contain_text("Dieser Browser ist zu alt")
