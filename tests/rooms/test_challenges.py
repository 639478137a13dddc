from tests.support.client import Client


def challenge(challenger, invited, **rules):
    return challenger.post("games/", opponent="friend", invite=invited.player["id"], **rules)


def test_only_the_challenged_player_can_accept_or_decline(site):
    host, guest, stranger = (Client.guest(site.url) for _ in range(3))
    game = challenge(host, guest)
    assert (game["invite"], challenge(host, guest)["id"]) == (guest.player, game["id"])
    path = f"games/{game['id']}/"
    for command in ("join/", "decline/"):
        assert stranger.refusal(path + command) == (403, "forbidden")
    for _ in range(2):
        declined = guest.post(path + "decline/")
        assert (declined["ending"], declined["ended_by"]) == ("aborted", 1)
    path = f"games/{challenge(host, guest)['id']}/"
    assert guest.post(path + "join/")["status"] == "placing"
    assert guest.refusal(path + "decline/") == (409, "wrong_status")


def test_a_challenge_needs_another_player_and_a_friend(site):
    host = Client.guest(site.url)
    own = host.player["id"]
    assert host.refusal("games/", opponent="friend", invite=own) == (400, "invalid")
    assert host.refusal("games/", opponent="hard", invite=own) == (400, "invalid")
    assert host.refusal("games/", opponent="friend", invite="nobody000000") == (404, "not_found")


def test_a_player_can_refuse_everybody_or_block_one(site):
    pest, friend, guest = (Client.guest(site.url) for _ in range(3))
    waiting = [f"games/{challenge(each, guest)['id']}/" for each in (pest, friend)]
    terms = {"opponent": "friend", "invite": guest.player["id"]}
    block = f"players/{pest.player['id']}/block/"
    assert guest.post(block) == {"accept": True, "blocked": [pest.player]}
    assert [guest.get(path)["status"] for path in waiting] == ["finished", "waiting"]
    blocked = pest.request("POST", "games/", json=terms)
    guest.post("me/challenges/", accept=False)
    assert guest.get(waiting[1])["ending"] == "aborted"
    refused = friend.request("POST", "games/", json=terms)
    assert (blocked.status_code, blocked.json()) == (403, refused.json())
    assert guest.get("me/data/")["challenges"] == {"accept": False, "blocked": [pest.player]}
    guest.post("me/challenges/", accept=True)
    guest.request("DELETE", block)
    path = f"games/{challenge(pest, guest)['id']}/"
    guest.request("POST", "me/delete/")
    assert pest.get(path)["ending"] == "aborted"


def test_quick_match_pairs_programs_only_with_each_other(site):
    person, one, other = (Client.guest(site.url, program=flag) for flag in (False, True, True))
    terms = {"opponent": "anyone", "turn_seconds": 777}
    theirs, sought = person.post("games/", **terms), one.post("games/", **terms)
    assert one.refusal(f"games/{theirs['id']}/join/") == (403, "forbidden")
    paired = other.post("games/", **terms)
    assert paired["id"] == sought["id"] != theirs["id"]
    assert [seat["player"]["program"] for seat in paired["seats"]] == [True, True]


def test_only_so_many_challenges_can_wait_for_one_player(lone):
    pest, victim = Client.guest(lone.url), Client.guest(lone.url)
    for seconds in range(10, 30):
        challenge(pest, victim, turn_seconds=seconds)
    assert pest.refusal("games/", opponent="friend", invite=victim.player["id"])[0] == 403
