from playwright.sync_api import expect

from bots.roster import MEAN_SHOTS
from games.rules.rulesets import RULESETS


def test_learn_draws_the_real_odds_and_every_bot(page, check_accessible):
    page.goto("/learn")
    opening = page.get_by_role("grid", name="The odds on an empty board")
    corner = opening.get_by_label("A1, 8% chance")
    assert corner.evaluate("cell => getComputedStyle(cell, '::after').content") == '"8"'
    expect(opening.get_by_label("E5, 21% chance")).to_be_visible()
    expect(page.get_by_role("grid")).to_have_count(page.locator("figure").count())
    for figure in ("30,093,975,536 ways", "21.36%", "8.00%"):
        expect(page.locator("#firing")).to_contain_text(figure)
    for level, shots in MEAN_SHOTS["classic"].items():
        expect(page.get_by_role("heading", name=f"{level} {shots} shots")).to_be_visible()
    for name in RULESETS:
        expect(page.locator(f"#rules-{name} .ship").first).to_be_visible()
    expect(page.locator("#rules-russian")).to_contain_text("Boat \N{MULTIPLICATION SIGN}4")
    expect(page.locator("#rulesets").get_by_label("C4, empty, next to a sunk ship")).to_be_visible()
    for link in page.get_by_role("navigation", name="On this page").get_by_role("link").all():
        expect(page.locator(link.get_attribute("href"))).to_be_attached()
    check_accessible(page)
