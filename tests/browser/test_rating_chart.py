from playwright.sync_api import expect

from tests.games.history.playing import long_enough
from tests.support.people import member


def test_a_profile_draws_its_rating_over_time(page, site, check_accessible):
    ann, bob = member(site.url), member(site.url)
    page.goto(f"/players/{ann.player['id']}")
    expect(page.locator("#rating-chart")).to_have_count(0)
    won = bob.post(long_enough([ann, bob]) + "resign/")["seats"][0]["rating"]
    lost = ann.post(long_enough([bob, ann]) + "resign/")["seats"][1]["rating"]

    page.reload()
    chart, ratings = page.locator("#rating-chart"), [won["before"], won["after"], lost["after"]]
    expect(chart).to_contain_text(f"From {ratings[0]} to {ratings[2]} in the last 2 rated games.")
    expect(chart.get_by_role("img")).to_have_accessible_name(
        f"The rating after each game. Lowest {min(ratings)}, highest {max(ratings)}."
    )
    assert chart.locator("polyline").get_attribute("points").split()[1] == "50.0,0.0"
    chart.get_by_text("Show as a table").click()
    newest_first = [lost["before"], lost["after"], won["before"], won["after"]]
    expect(chart.locator("td.number")).to_have_text([f"{rating}" for rating in newest_first])
    check_accessible(page)
