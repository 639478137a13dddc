"""The odds that Learn ships. Run as a module, this writes them afresh."""

import json
import re

from django.test import Client

from bots.review.counting import count_fleets
from frontend.pages.learn import EXAMPLES, ODDS_FILE
from games.rules.observation import Observation


def counted():
    percent = {
        name: [round(100 * chance, 4) for chance in count_fleets(example.play()[1]).chances]
        for name, example in EXAMPLES.items()
        if example.shows_odds
    }
    return {"fleets": count_fleets(Observation()).fleets, "percent": percent}


def test_the_odds_that_ship_are_the_true_ones():
    assert json.loads(ODDS_FILE.read_text()) == counted()


def test_only_sealed_fleets_are_called_sealed():
    page = Client().get("/learn").text
    assert "sealed" in page
    assert (
        "seal"
        not in re.sub(
            r'<section id="sealed".*?</section>|<nav.*?</nav>', "", page, flags=re.S
        ).lower()
    )


if __name__ == "__main__":
    ODDS_FILE.write_text(json.dumps(counted()) + "\n")
