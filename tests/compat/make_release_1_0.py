"""Makes the files in release_1_0/: `python -m tests.compat.make_release_1_0 CHECKOUT`.

CHECKOUT is a clone at commit c6a0577, which writes everything that is kept. Run this again only to
add a case, never to make a test pass.
"""

import sqlite3
import sys
import tempfile
from contextlib import closing
from datetime import datetime, timedelta
from pathlib import Path

import httpx

from tests.compat.making import FAR_FUTURE, Maker
from tests.compat.playing import play_on
from tests.compat.release import RELEASE_1_0
from tests.support.client import FLEETS, Client, finish
from tests.support.stores import Redis

PASSWORDS = {
    "Skipper": "slack water at noon",
    "Zoë": "cafe\u0301 au lait, s'il vous plai\u0302t",  # accents typed apart from their letters
    "Pirate": "pieces of eight, twice",
    "Leaver": "gone with the evening tide",
    "Harbourmaster": "keeper of all the keys",
}
VECTORS = "tests/proof/vectors.ndjson"


class FirstMaker(Maker):
    release = RELEASE_1_0

    def add_players(self, url):
        self.cookies = {}
        password = PASSWORDS["Harbourmaster"]
        admin = ["createsuperuser", "--no-input", "--username", "Harbourmaster"]
        self.run(*admin, DJANGO_SUPERUSER_PASSWORD=password)
        for name in ("Skipper", "Zoë", "Pirate", "Leaver", "Anne 🚢", "Seeker"):
            browser = httpx.Client(base_url=url, trust_env=False, timeout=60)
            browser.get("/account")
            post_as_page(browser, "/api/v1/session/", json={"name": name})
            if name in PASSWORDS:
                account = {"username": name, "password": PASSWORDS[name]}
                post_as_page(browser, "/api/v1/me/sign-up/", json=account)
            made = post_as_page(browser, "/api/v1/tokens/", json={"label": "laptop"}).json()
            self.players[name] = Client(url, made["token"], made["player"])
            self.cookies[name] = dict(browser.cookies)
        self.admin = httpx.Client(base_url=url, trust_env=False, timeout=60)
        self.admin.get("/admin/login/")
        form = {"username": "Harbourmaster", "password": password}
        post_as_page(self.admin, "/admin/login/", data=form)
        self.cookies["Harbourmaster"] = dict(self.admin.cookies)

    def game(self, title, names, *, fleets=0, shots=0, **rules):
        """A game with this many fleets confirmed, and this many shots fired along row 1."""
        players = [self.players[name] for name in names]
        rules = {"opponent": "friend", "placement_seconds": 600, "turn_seconds": 3600} | rules
        self.games[title] = players[0].post("games/", **rules)["id"]
        path = f"games/{self.games[title]}/"
        for player in players[1:]:
            player.post("games/" if rules["opponent"] == "anyone" else path + "join/", **rules)
        for player, fleet in list(zip(players, FLEETS, strict=False))[:fleets]:
            player.post(path + "fleet/", fleet=fleet)
        for n in range(shots):
            seat = players[0].until(path, lambda game: game["turn"] < len(players))["turn"]
            players[seat].post(path + "shots/", square=f"{'ABCDEFGHIJ'[n // len(players)]}1")
        return players, path

    def add_finished_games(self):
        members, mixed = ["Skipper", "Zoë"], ["Anne 🚢", "Skipper"]
        (anne, _), timeout = self.game("timeout", mixed, fleets=2, shots=3, turn_seconds=5)
        finish(*self.game("rated", members, fleets=2, opponent="anyone"))

        players, path = self.game("rematch offered", mixed, fleets=2, shots=4)
        finish(players, path)
        players[0].post(path + "rematch/")
        anne.post(path + "review/")
        anne.until(path + "review/", lambda review: review["status"] == "done")
        self.reviewed = path

        players, path = self.game("resigned", members, fleets=2, shots=5)
        players[1].post(path + "resign/")
        self.games["rematch"] = [each.post(path + "rematch/") for each in players][1]["rematch"]

        anne.post(self.game("invitation withdrawn", ["Anne 🚢"])[1] + "resign/")
        anne.post(self.game("aborted", mixed, fleets=1)[1] + "resign/")
        self.game("cancelled", mixed, fleets=2, shots=2)
        self.act_as_admin("games/storedgame", "cancel", self.games["cancelled"])

        self.game("banned", ["Pirate", "Skipper"], fleets=2, shots=2)
        self.act_as_admin("players/player", "ban", self.players["Pirate"].player["id"])
        self.game("deleted", ["Zoë", "Leaver"], fleets=2, shots=2)
        leaver = self.players["Leaver"]
        leaver.request("POST", "me/delete/", json={"password": PASSWORDS["Leaver"]})

        for level in ("easy", "medium", "hard", "expert"):
            play_on(*self.game(f"against {level}", ["Anne 🚢"], opponent=level))
        anne.until(timeout, lambda game: game["ending"] == "timeout")

    def add_live_games(self):
        members, mixed = ["Skipper", "Zoë"], ["Anne 🚢", "Skipper"]
        anne = self.players["Anne 🚢"]
        draft = {ship: FLEETS[0][ship] for ship in ("carrier", "cruiser")}
        _, path = self.game("placed by the timer", mixed, placement_seconds=5)
        anne.post(path + "draft/", fleet=draft)
        anne.until(path, lambda game: game["status"] == "playing")

        self.game("waiting", ["Anne 🚢"])
        anne.post(self.game("drafting", mixed)[1] + "draft/", fleet=draft)
        self.game("one fleet confirmed", mixed, fleets=1, placement_seconds=None)
        self.game("playing", mixed, fleets=2, shots=13, turn_seconds=None)
        self.game("playing a quick match", members, fleets=2, shots=6, opponent="anyone")
        self.game("placing against a bot", ["Zoë"], opponent="easy")
        for title, level in (("playing a bot", "expert"), ("bot to move", "hard")):
            _, path = self.game(title, ["Anne 🚢"], fleets=1, shots=4, opponent=level)
            anne.until(path, lambda game: game["turn"] == 0)
        self.game("seeking", ["Seeker"], opponent="anyone")

    def act_as_admin(self, model, action, key):
        form = {"action": action, "_selected_action": key}
        post_as_page(self.admin, f"/admin/{model}/", data=form)

    def read_everything(self):
        """What each player, and a visitor, is told."""
        public = [
            *(f"games/{game_id}/" for game_id in self.games.values()),
            *(f"players/{each.player['id']}/" for each in self.players.values()),
            *("games/", "games/?bot=hard", "games/?ending=resigned", "leaderboard/"),
        ]
        asked = [(None, path) for path in [*public, self.reviewed + "review/"]]
        for name in ("Skipper", "Zoë", "Anne 🚢", "Seeker"):
            player_id = self.players[name].player["id"]
            own = ["me/", "tokens/", f"players/{player_id}/", f"games/?winner={player_id}"]
            asked += [(name, path) for path in own]
        for path in public[: len(self.games)]:
            seated = [seat["player"] for seat in self.visitor.get(path)["seats"]]
            asked += [(name, path) for name, each in self.players.items() if each.player in seated]
        return [
            {"as": name, "path": path, "answer": self.players.get(name, self.visitor).get(path)}
            for name, path in asked
            if name != "Pirate"
        ]

    def make(self):
        with self.site() as site:
            self.add_players(site.url)
            self.add_finished_games()
            self.add_live_games()
        database = self.folder / "fairwater.sqlite3"
        make_timeless(database)
        # With Redis and no worker, a bot that is on turn stays on turn.
        with (
            Redis(self.folder) as redis,
            self.site(REDIS_URL=redis.url) as site,
        ):
            self.visitor = Client(site.url)
            self.players = {name: each.at(site.url) for name, each in self.players.items()}
            self.players["Anne 🚢"].post(f"games/{self.games['bot to move']}/shots/", square="J10")
            self.save_answers(self.visitor, self.read_everything())
        self.save_site(passwords=PASSWORDS, cookies=self.cookies)


def post_as_page(browser, path, **body):
    response = browser.post(path, headers={"X-CSRFToken": browser.cookies["csrftoken"]}, **body)
    assert not response.is_error, response.text
    return response


def make_timeless(database):
    """All that happened is long ago and nothing runs out, so the tests see the same on any day."""
    with closing(sqlite3.connect(database)) as connection, connection:
        connection.create_function(
            "long_before",
            1,
            lambda at: at and str(datetime.fromisoformat(at) - timedelta(days=400)),
        )
        times = connection.execute(
            "SELECT tables.name, columns.name FROM sqlite_master AS tables, "
            "pragma_table_info(tables.name) AS columns WHERE lower(columns.type) = 'datetime'"
        )
        for table, column in times.fetchall():
            connection.execute(f"UPDATE {table} SET {column} = long_before({column})")
        connection.execute("UPDATE games_game SET due_at = ? WHERE due_at NOTNULL", [FAR_FUTURE])
        connection.execute("UPDATE django_session SET expire_date = ?", [FAR_FUTURE])


if __name__ == "__main__":
    checkout = Path(sys.argv[1]).resolve()
    with tempfile.TemporaryDirectory() as folder:
        maker = FirstMaker(checkout, Path(folder))
        maker.make()
    maker.save("vectors.ndjson.gz", (checkout / VECTORS).read_bytes())
