from concurrent.futures import ThreadPoolExecutor

import jsonschema

from games.rules.board import SQUARE_NAMES
from tests.support.client import Client, hull_of


def test_processes_agree_on_the_fleet_and_lose_no_shot(urls):
    path, guest = "daily/2021-03-04/", Client.guest(urls[0])
    tabs = [guest.at(url) for url in urls]

    def fire(n):
        return tabs[n % 2].request("POST", path + "shots/", json={"square": SQUARE_NAMES[n // 2]})

    with ThreadPoolExecutor(8) as pool:
        replies = [reply.json() for reply in pool.map(fire, range(24))]
    assert len({reply["commitment"] for reply in replies}) == 1
    assert sorted(shot["square"] for shot in guest.get(path)["shots"]) == sorted(SQUARE_NAMES[:12])

    for square in SQUARE_NAMES[12:]:
        if (day := guest.post(path + "shots/", square=square))["finished"]:
            break
    perfect = Client.guest(urls[1])
    for square in hull_of(day["fleet"]):
        own = perfect.post(path + "shots/", square=square)
    assert (own["finished"], own["par"]) == (True, day["par"])

    perfect.post(path + "review/")
    review = perfect.until(path + "review/", lambda review: review["status"] == "done")
    assert (review["report"]["shots"], review["report"]["hits"]) == (17, 17)
    assert review["report"]["luck"] > 3
    assert perfect.get("me/data/")["daily"][0]["review"] == review["report"]
    components = {"components": guest.get("schema/")["components"]}
    for name, reply in [("Daily", replies[0]), ("Daily", day), ("DailyReview", review)]:
        jsonschema.validate(reply, components["components"]["schemas"][name] | components)
