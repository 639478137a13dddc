"""Standings from results, and that an organiser gains no place by their own acts."""

from itertools import combinations
from random import Random

import pytest

from games.rules.standings import Entry, Result, Terms, standings, tally_of

ROUND_ROBIN, ARENA = Terms(1, "o"), Terms(None, "o")


def win(winner, loser, reason=None, played=True):
    return Result("game", (winner, loser), winner, (loser,), reason, played)


def cancelled(one, other, reason):
    return Result("game", (one, other), None, (), reason, False)


def table(terms, keys, results, **states):
    """Capitals are house bots."""
    entries = [Entry(key, key.isupper(), states.get(key, "active")) for key in keys]
    rows = standings(terms, entries, tally_of(terms, results))
    return {row.entry.key: (row.rank or row.no_rank, row.wins, row.losses) for row in rows}


def test_a_removed_entrant_has_no_rank_and_their_results_stay():
    rows = table(ARENA, "abc", [win("a", "b"), win("a", "c"), win("b", "c")], a="removed")
    assert list(rows.items()) == [("b", (1, 1, 1)), ("c", (2, 0, 2)), ("a", ("removed", 2, 0))]


def test_in_an_arena_no_game_is_below_a_game_lost():
    assert table(ARENA, "abc", [win("c", "b")]) == {"c": (1, 1, 0), "b": (2, 0, 1), "a": (3, 0, 0)}


@pytest.mark.parametrize("state", ["left", "away"])
def test_results_against_someone_who_played_under_half_do_not_count(state):
    results = [win("a", "b"), win("a", "c"), win("b", "c"), win("x", "a")]
    results += [win("b", "x", "left", played=False), win("c", "x", "left", played=False)]
    assert table(ROUND_ROBIN, "abcx", results, x=state) == {
        "a": (1, 2, 0),
        "b": (2, 1, 1),
        "c": (3, 0, 2),
        "x": ("left_early", 0, 0),
    }
    assert table(ROUND_ROBIN, "abcx", results)["b"] == (2, 2, 1)  # they have come back
    assert table(ROUND_ROBIN._replace(scoring=1), "abcx", results, x=state)["x"] == (4, 1, 2)


def test_half_is_enough():
    results = [win("x", "a"), win("b", "x", "left", played=False), win("a", "b")]
    assert table(ROUND_ROBIN, "abx", results, x="left")["x"] == (1, 1, 1)


def test_an_organiser_whose_act_can_gain_nothing_keeps_their_rank():
    acted = ROUND_ROBIN._replace(intervened=True)
    out_of_reach = [win("o", "a"), win("o", "b"), cancelled("a", "b", "stopped")]
    assert table(acted, "oab", out_of_reach)["o"] == (1, 2, 0)
    last = [win("a", "o"), win("b", "o"), cancelled("a", "b", "stopped")]
    assert table(acted, "oab", last)["o"] == (3, 0, 2)
    wins_the_tie = [*(win("a", key) for key in "obc"), win("o", "b"), win("o", "c")]
    assert table(acted, "oabc", wins_the_tie)["o"] == (2, 2, 1)
    clear = [win("o", "a")] * 3 + [cancelled("a", "b", "stopped")]
    assert table(ARENA._replace(intervened=True), "oab", clear)["o"] == (1, 3, 0)


def test_an_organiser_who_may_have_gained_has_no_rank():
    ahead = [win("o", "a"), cancelled("o", "b", "stopped")]
    assert table(ROUND_ROBIN._replace(intervened=True), "oab", ahead)["o"] == ("organiser", 1, 0)
    assert table(ROUND_ROBIN, "oab", ahead)["o"] == (1, 1, 0)  # the host stopped it
    early = ARENA._replace(intervened=True, while_pairing=True)
    assert table(early, "oa", [win("o", "a")] * 9) == {"a": (1, 0, 9), "o": ("organiser", 9, 0)}
    assert table(early, "oa", [win("a", "o")])["o"] == (2, 0, 1)


def played_out(terms, games, events):
    """The results and the states. `events` say before which game someone goes, or all stops."""
    results, states, under_way = [], {}, 0
    for number, game in enumerate(games):
        for what, key in events.get(number, []):
            under_way = number + 2
            if what == "stopped":
                rest = games[number : under_way if terms.games_per_pair else None]
                return results + [cancelled(*each.entrants, what) for each in rest], states
            if states.get(key) != "removed":
                states[key] = what
        gone = tuple(key for key in game.entrants if key in states)
        reason = "removed" if "removed" in map(states.get, gone) else "left"
        if not gone:
            results.append(game)
        elif number < under_way and reason == "removed" and gone[0].isupper():
            results.append(cancelled(*game.entrants, reason))
        else:
            there = next((key for key in game.entrants if key not in gone), None)
            begun = number < under_way and len(gone) == 1 and reason == "removed"
            results.append(Result(None, game.entrants, there, gone, reason, begun))
    return results, states


@pytest.mark.parametrize("per_pair", [1, 2, None])
def test_no_act_of_an_organiser_raises_their_own_place(per_pair):
    """Each tournament is played twice with the same winners: once left alone, and once not."""
    kept = 0
    for seed in range(1500):
        chance, terms = Random(seed), Terms(per_pair, "o")
        keys = "o" + "abcd"[: chance.randint(1, 4)] + "B" * chance.randint(0, 1)
        pairs = list(combinations(keys, 2)) * (per_pair or 2)
        games = [win(*chance.sample(pair, 2)) for pair in chance.sample(pairs, len(pairs))]
        alone = {chance.randrange(len(games)): [("left", "a")]} if chance.random() < 0.3 else {}
        meddled = {number: list(events) for number, events in alone.items()}
        for _ in range(chance.randint(1, 2)):
            act = chance.choice(["stopped", "removed"]), chance.choice(keys[1:])
            meddled.setdefault(chance.randrange(len(games)), []).append(act)

        results, states = played_out(terms, games, alone)
        fair = table(terms, keys, results, **states)["o"][0]
        results, states = played_out(terms, games, meddled)
        got = table(terms._replace(intervened=True), keys, results, **states)["o"][0]
        # A leaver who was still to go when it stopped is not the organiser's doing.
        if "a" in states or not alone:
            assert got == "organiser" or got >= fair, seed
            kept += got != "organiser"
    assert kept > 100
