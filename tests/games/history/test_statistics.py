"""Totals and ratings: what counts, that it counts once, and what reading them costs."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from openskill.models import PlackettLuce

from games.keys.keyring import keyring
from games.players.models import Player
from games.rules.board import SQUARE_NAMES
from games.rules.game import Rules
from rooms import commands
from tests.games.history.playing import long_enough, never_revealed, russian_win
from tests.support.client import FLEETS, Client, finish, hull_of, play_a_bot
from tests.support.people import PASSWORD, aborted, fresh_name, matched, member, profile, under_way


def by_square(counts):
    return {name: count for name, count in zip(SQUARE_NAMES, counts, strict=True) if count}


def test_totals_add_up(urls):
    ann, bob = Client.guest(urls[0]), Client.guest(urls[1])
    for loser in (bob, bob, ann, bob):
        loser.post(under_way([ann, bob]) + "resign/")
    aborted(ann)
    under_way([bob, ann])  # an unfinished game's fleet and shots count nowhere
    assert profile(ann)["statistics"] == {
        "games": 4,
        "wins": 3,
        "losses": 1,
        "by_opponent": {
            **{level: {"wins": 0, "losses": 0} for level in ("easy", "medium", "hard", "expert")},
            "people": {"wins": 3, "losses": 1},
        },
        "mean_shots_to_win": None,
        "shots": 4,
        "hits": 0,
        "accuracy": 0,
        "streak": 1,
        "best_streak": 2,
        "rivals": [{"player": bob.player, "wins": 3, "losses": 1}],
    }
    assert profile(bob)["statistics"]["accuracy"] == 1
    habits = profile(ann)["habits"]
    assert by_square(habits["ships"]) == dict.fromkeys(hull_of(FLEETS[0]), 4)
    assert by_square(habits["first_shots"]) == {"A1": 4}
    assert bob.get(f"players/{ann.player['id']}/")["habits"] is None


def test_each_rule_set_has_totals_and_habits_of_its_own(urls):
    ann, bob = Client.guest(urls[0]), Client.guest(urls[1])
    ann.post(under_way([ann, bob]) + "resign/")
    russian_win([ann, bob])
    found = profile(ann)
    parts = {name: part["statistics"] for name, part in found["by_ruleset"].items()}
    assert [(part["wins"], part["losses"], part["shots"]) for part in parts.values()] == [
        (0, 1, 1),
        (0, 0, 0),
        (1, 0, 20),
    ]
    assert (found["statistics"]["games"], found["statistics"]["shots"]) == (2, 21)
    assert [sum(part["habits"]["ships"]) for part in found["by_ruleset"].values()] == [17, 0, 20]
    public = bob.get(f"players/{ann.player['id']}/")["by_ruleset"]
    assert [part["habits"] for part in public.values()] == [None] * 3
    ann.request("POST", "me/delete/")
    assert (
        bob.get(f"players/{ann.player['id']}/")["by_ruleset"]["russian"]["statistics"]["games"] == 0
    )


def test_a_fleet_that_was_never_revealed_counts_as_a_loss_and_not_as_a_habit(site):
    ann, bob = Client.guest(site.url), Client.guest(site.url)
    assert never_revealed([ann, bob])["ending"] == "unrevealed"
    assert (profile(ann)["statistics"]["losses"], sum(profile(ann)["habits"]["ships"])) == (1, 0)
    assert (profile(bob)["statistics"]["wins"], profile(bob)["statistics"]["hits"]) == (1, 1)
    assert ann.request("GET", f"/players/{ann.player['id']}").is_success


def test_only_sinking_the_fleet_counts_towards_shots_to_win(site):
    players = [Client.guest(site.url), Client.guest(site.url)]
    winner = finish(players, matched(players))["winner"]
    players[1 - winner].post(under_way(players) + "resign/")
    assert profile(players[winner])["statistics"]["mean_shots_to_win"] == 17
    assert profile(players[1 - winner])["statistics"]["mean_shots_to_win"] is None


def test_a_game_against_a_bot_counts_under_its_level(site):
    player = Client.guest(site.url)
    won = play_a_bot(player, "hard")["winner"] == 0
    assert profile(player)["statistics"]["by_opponent"]["hard"] == {"wins": won, "losses": not won}
    listed = player.get(f"games/?player={player.player['id']}&bot=hard&ending=sunk")
    assert len(listed["results"]) == 1


def test_only_a_decided_quick_match_between_accounts_is_rated(site):
    ann, bob, guest = member(site.url), member(site.url), Client.guest(site.url)
    bob.post(long_enough([ann, bob], "friend") + "resign/")
    guest.post(long_enough([ann, guest]) + "resign/")
    bob.post(long_enough([ann, bob], shots=8) + "resign/")  # with no ship sunk
    bob.post(matched([ann, bob]) + "resign/")
    assert (profile(ann)["rating"], profile(ann)["rated_games"]) == (None, 0)

    path = long_enough([ann, bob])
    bob.post(path + "resign/")
    bob.post(path + "rematch/")  # changes a finished game, which must not enter it again
    model = PlackettLuce()
    expected = [
        round(1000 + 20 * (skill.mu - 3 * skill.sigma))
        for [skill] in model.rate([[model.rating()], [model.rating()]])
    ]
    assert [profile(each)["rating"] for each in (ann, bob)] == expected
    leaders = guest.get("leaderboard/")["results"]
    ours = [each for each in leaders if each["player"] in (ann.player, bob.player)]
    assert [(each["player"], each["rated_games"]) for each in ours] == [
        (ann.player, 1),
        (bob.player, 1),
    ]
    assert ours[0]["rank"] < ours[1]["rank"]
    assert guest.get("leaderboard/?limit=1")["results"] == leaders[:1]


def test_programs_have_a_leaderboard_of_their_own(site):
    programs = [Client.guest(site.url, program=True) for _ in range(2)]
    for program in programs:
        program.post("me/sign-up/", username=fresh_name(), password=PASSWORD)
    programs[1].post(long_enough(programs) + "resign/")
    winner, anyone = programs[0].player["id"], Client(site.url)
    for path in ("leaderboard/", "/leaderboard"):
        assert winner not in anyone.request("GET", path).text
        assert winner in anyone.request("GET", path + "?program=true").text
    assert all(
        each["player"]["program"] for each in anyone.get("leaderboard/?program=1")["results"]
    )
    assert 'class="badge">Program<' in anyone.request("GET", f"/players/{winner}/games").text


def test_leaving_does_not_dodge_a_rated_loss(site):
    ann, bob = member(site.url), member(site.url)
    long_enough([ann, bob])
    bob.request("POST", "me/delete/", json={"password": PASSWORD})
    assert profile(ann)["rating"] > 1000
    assert bob.player["id"] not in ann.request("GET", "leaderboard/").text


def test_racing_endings_are_each_entered_once(urls):
    """Both players resign every game at once, through two processes, with the seats both ways."""
    ann, bob = member(urls[0]), member(urls[1])
    pairs = ([ann, bob], [bob, ann]) * 3
    paths = [*map(long_enough, pairs[:3]), *map(under_way, pairs[3:])]  # three a day are rated
    attempts = [(player, path + "resign/") for path in paths for player in (ann, bob)]
    with ThreadPoolExecutor(len(attempts)) as pool:
        replies = list(pool.map(lambda each: each[0].request("POST", each[1]), attempts))
    assert sorted(reply.status_code for reply in replies) == [200] * 6 + [409] * 6
    for player, resignations in ((ann, replies[0::2]), (bob, replies[1::2])):
        found, losses = profile(player), sum(reply.is_success for reply in resignations)
        assert (found["rated_games"], found["statistics"]["games"]) == (3, 6)
        assert found["by_ruleset"]["classic"]["statistics"]["games"] == 6
        assert found["statistics"]["losses"] == found["statistics"]["rivals"][0]["losses"] == losses


@pytest.mark.django_db
@pytest.mark.parametrize("games", [1, 30])
def test_reads_take_a_fixed_number_of_queries(client, django_assert_num_queries, games):
    keyring.load()  # as a server does when it starts
    player = Player.objects.create_guest()
    for _ in range(games):
        game = commands.create(player.person, Rules(None, None))
        commands.join(game.id, Player.objects.create_guest().person)
        commands.cancel(game.id)
    for queries in (3, 2):  # the first reader stores the records
        with django_assert_num_queries(queries):
            assert len(client.get(f"/api/v1/games/?player={player.id}").json()["results"]) == games
    with django_assert_num_queries(3):
        client.get(f"/api/v1/players/{player.id}/")
    with django_assert_num_queries(4):
        client.get(f"/players/{player.id}/games")
