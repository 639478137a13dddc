"""Makes the files in release_1_1/: `python -m tests.compat.make_release_1_1 CHECKOUT`.

CHECKOUT is a clone at commit 728f663, which writes everything that is kept. Run this again only to
add a case, never to make a test pass.
"""

import json
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing
from pathlib import Path

from tests.compat.making import FAR_FUTURE, Maker
from tests.compat.playing import placing, play_on
from tests.compat.release import RELEASE_1_1
from tests.support.client import Client
from tests.support.programs import Program, wait_for
from tests.support.site import after, environment

ACCOUNTS = ("Skipper", "Zoë", "Leaver")
PASSWORD = "slack water at noon"
CLOCKS = {"placement_seconds": None, "turn_seconds": None}
# Times are signed, so they cannot be moved afterwards. The site's own clock is set back instead.
LONG_AGO = """
import datetime, games.now
assert games.now.__file__.startswith({checkout!r})
true_time = games.now.now
games.now.now = lambda: true_time() - datetime.timedelta(days=400)
"""
# Run by the old release: its verdict on each record that it is given.
JUDGE = """
import json, sys
from bots.replay import verify
keys, records = json.load(sys.stdin)
print(json.dumps([verify(record, keys).status for record in records]))
"""


def shots(count):
    return lambda game: len(game["shots"]) >= count and not game["awaiting"]


class SecondMaker(Maker):
    release = RELEASE_1_1

    def __init__(self, checkout, folder):
        super().__init__(checkout, folder)
        self.checkout, self.tournaments = checkout, {}

    def add_players(self):
        for name in (*ACCOUNTS, "Anne 🚢", "Pupil"):
            self.players[name] = Client.guest(self.url, name=name)
        for name in ACCOUNTS:
            self.players[name].post("me/sign-up/", username=name, password=PASSWORD)
        self.players["Guest"] = Client.guest(self.url)

    def game(self, title, names, sealed=(), **rules):
        """A game with both fleets locked."""
        players, rules = [self.players[name] for name in names], {"opponent": "friend"} | rules
        game = players[0].post("games/", **CLOCKS | rules)
        self.games[title], path = game["id"], f"games/{game['id']}/"
        for player in players[1:]:
            player.post(path + "join/")
        for seat, player in enumerate(players):
            call, body = placing(game, seat, sealed=seat in sealed)
            player.post(path + call, **body)
        return players, path

    def add_finished_games(self):
        guests = ["Anne 🚢", "Guest"]
        players, unrevealed = self.game("unrevealed", guests, sealed=[0], turn_seconds=30)
        play_on(players, unrevealed, shots(2))
        players[1].post(unrevealed + "resign/")

        play_on(*self.game("rated", ["Skipper", "Zoë"], opponent="anyone"))
        play_on(*self.game("streak", guests, ruleset="streak"))
        play_on(*self.game("russian, sealed", guests, sealed=[0, 1], ruleset="russian"))
        play_on(*self.game("classic, sealed", guests, sealed=[1]))
        play_on(*self.game("against a bot", ["Guest"], opponent="hard"))

        players, path = self.game("cheated", guests, sealed=[0])
        self.lie(players, path)
        game = players[0].get(path)
        players[0].post(path + "fleet/", **placing(game, 0)[1])

        players, path = self.game("cheated, with no winner", guests, sealed=[0, 1], turn_seconds=30)
        self.lie(players, path)
        players[0].post(path + "fleet/", **placing(players[0].get(path), 0)[1])

        for other in ("Skipper", "Zoë"):
            play_on(*self.game(f"deleted, with {other}", ["Leaver", other], opponent="anyone"))
        self.players["Leaver"].request("POST", "me/delete/", json={"password": PASSWORD})
        return [unrevealed, path]

    def lie(self, players, path):
        """Seat 0 calls a hit a miss."""
        play_on(players, path, shots(2))
        game = play_on(players, path, lambda game: game["turn"] == 0 and game["awaiting"])
        players[0].post(path + "answer/", n=game["awaiting"]["n"], result="miss")

    def tournament(self, title, names):
        """Starts a round robin. Yields its games as they begin."""
        organiser = self.players["Skipper"]
        made = organiser.post("tournaments/", name=title, system="round_robin", **CLOCKS)
        self.tournaments[title], path = made["id"], f"tournaments/{made['id']}/"
        for name in names:
            self.players[name].post(path + "join/")
        organiser.post(path + "start/")
        by_id, seen = {each.player["id"]: each for each in self.players.values()}, set()

        def fresh(tournament):
            return [game["id"] for game in tournament["games"] if game["id"] not in seen]

        while ids := fresh(organiser.until(path, lambda it: it["finished_at"] or fresh(it))):
            seen.add(ids[0])
            self.games[f"{title} {len(seen)}"], game = ids[0], f"games/{ids[0]}/"
            yield [by_id[seat["player"]["id"]] for seat in organiser.get(game)["seats"]], game

    def add_tournaments(self):
        games = self.tournament("Spring cup", ["Zoë", "Anne 🚢", "Guest", "Pupil"])
        players, path = next(games)
        players[0].post(path + "resign/")
        play_on(*next(games))
        players, path = next(games)
        play_on(players, path, shots(4))
        players[1].post(f"tournaments/{self.tournaments['Spring cup']}/leave/")
        for players, path in games:
            play_on(players, path)

        games = self.tournament("Autumn cup", ["Zoë", "Anne 🚢", "Pupil"])
        play_on(*next(games))
        play_on(*next(games), shots(5))

    def add_live_games(self):
        guests = ["Anne 🚢", "Guest"]
        players, path = self.game("awaiting an answer", guests, sealed=[0, 1], ruleset="streak")
        play_on(players, path, lambda game: len(game["shots"]) > 5 and game["awaiting"])
        players, path = self.game("awaiting a reveal", guests, sealed=[0, 1])
        play_on(players, path, lambda game: game["decision"])
        play_on(*self.game("rated, under way", ["Zoë", "Skipper"], opponent="anyone"), shots(7))

    def program(self, title):
        """`fairwater play` takes a seat against Skipper."""
        skipper = self.players["Skipper"]
        self.games[title] = skipper.post("games/", opponent="friend", **CLOCKS)["id"]
        path = f"games/{self.games[title]}/"
        hunter = self.checkout / "docs/examples/hunter.py"
        command = ["play", f"{self.url}/g/{self.games[title]}", "--program", hunter]
        settings = environment(FAIRWATER_DATA_DIR=self.folder)
        return Program([*self.launcher, *command], self.folder / "play.log", env=settings), path

    def add_programs(self):
        """A game that a program finishes, and one in which it is killed, each across a new key."""
        skipper = self.players["Skipper"]
        interrupted, live = self.program("journal")
        whole, finished = self.program("with a receipt")
        with interrupted:
            skipper.until(live, lambda game: game["status"] == "placing")
            play_on([skipper], live, lambda game: shots(8)(game) and game["turn"] == 0)
            with whole:
                skipper.until(finished, lambda game: game["status"] == "placing")
                old = play_on([skipper], finished, shots(8))["signature"]["key"]
                self.run("rotatekey")
                skipper.until(finished, lambda game: game["signature"]["key"] != old)
                play_on([skipper], finished)
                assert whole.process.wait(60) == 0, whole.output()
            interrupted.kill()
        [token] = self.folder.glob("programs/*/*.token")
        program = Client(self.url, token.read_text().strip())
        program.player = program.get("me/")["player"]
        self.players["Program"] = program

    def save_programs_files(self):
        [kept] = self.folder.glob("programs/*")
        files = {
            str(path.relative_to(kept)): path.read_text()
            for path in kept.rglob("*")
            if path.is_file()
        }
        self.save("program.json.gz", json.dumps(files).encode())
        return [json.loads(path.read_text()) for path in kept.rglob("*.json")]

    def save_proofs(self, with_receipts):
        """The old verdicts on this site's records, and the old release's own vectors."""
        keys = [each["key"] for each in self.visitor.get("keys/")["results"]]
        records = [*with_receipts, *self.release.json_lines("records.ndjson.gz")]
        judged = subprocess.check_output(
            [sys.executable, "-c", JUDGE],
            input=json.dumps([keys, records]).encode(),
            cwd=self.checkout,
        )
        proofs = (
            json.dumps({"record": record, "keys": keys, "status": status}) + "\n"
            for record, status in zip(records, json.loads(judged), strict=True)
        )
        self.save("proofs.ndjson.gz", "".join(proofs).encode())
        self.save("vectors.ndjson.gz", (self.checkout / "docs/vectors/records.ndjson").read_bytes())

    def read_everything(self):
        public = [
            *(f"games/{game_id}/" for game_id in self.games.values()),
            *(f"tournaments/{each}/" for each in self.tournaments.values()),
            *(f"games/?tournament={each}" for each in self.tournaments.values()),
            *("keys/", "leaderboard/"),
        ]
        answers = [{"as": None, "path": path, "answer": self.visitor.get(path)} for path in public]
        for name, each in self.players.items():
            own = ["me/", f"players/{each.player['id']}/"]
            own += [f"games/?player={each.player['id']}&ruleset=any"]
            if name != "Leaver":
                answers += [{"as": name, "path": path, "answer": each.get(path)} for path in own]
        return answers

    def make(self):
        long_ago = after(LONG_AGO.format(checkout=str(self.checkout)))
        long_ago.insert(1, "-P")  # or the current folder's code would run
        with self.site(long_ago) as site:
            self.url, self.visitor = site.url, Client(site.url)
            self.add_players()
            waiting = self.add_finished_games()
            self.add_programs()
            self.add_tournaments()
            self.add_live_games()
            wait_for(lambda: all(self.visitor.get(path)["finished_at"] for path in waiting))
            self.save_answers(self.visitor, self.read_everything(), ruleset="any")
            self.save_proofs(self.save_programs_files())
        with closing(sqlite3.connect(self.folder / "fairwater.sqlite3")) as connection, connection:
            connection.execute(
                "UPDATE games_game SET due_at = ? WHERE due_at NOTNULL", [FAR_FUTURE]
            )
        self.save_site(password=PASSWORD, tournaments=self.tournaments)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        SecondMaker(Path(sys.argv[1]).resolve(), Path(folder)).make()
