"""Fills a PostgreSQL database with finished games by COPY, far faster than playing them."""

from collections import Counter
from datetime import UTC, datetime, timedelta
from itertools import chain, islice, product
from random import Random

import psycopg
from psycopg.types.json import Jsonb

from games.history.ledger import add_game, listings_of
from games.history.models import Career, RulesetCareer
from games.levels import LEVELS
from games.players.models import Player
from games.rows import columns
from games.rules.board import SQUARES, mask_of, squares_in
from games.rules.events import Shot, pack
from games.rules.game import Game, Person, Rules, Seat
from games.rules.observation import answer
from games.rules.placement import hull
from games.rules.random_fleet import random_fleet
from games.rules.rulesets import CLASSIC, RULESETS

START = datetime(2026, 1, 1, tzinfo=UTC)
SPAN = timedelta(days=300)
GAMES_PER_PLAYER = 100  # on average


def player_id(number):
    return f"player{number:06}"


REGULAR = player_id(0)  # has a seat in one game in five, however many there are
TOURNAMENT = "tournament00"  # the first 60 games, all of them cancelled


def seed(url, games):
    chance = Random(games)
    people = [Person(player_id(n), f"Player {n}") for n in range(max(games // GAMES_PER_PLAYER, 3))]
    careers, rivalries = {each.id: Career(pk=each.id) for each in people}, {}
    parts = {key: RulesetCareer(pk=key) for key in product(careers, RULESETS)}
    with psycopg.connect(url) as database:
        _copy(database, "players_player", map(_player, people))
        made = _games(games, people, chance)
        while batch := list(islice(made, 10_000)):
            _copy(database, "games_game", map(columns, batch))
            _copy(
                database, "history_listing", map(_row, chain.from_iterable(map(listings_of, batch)))
            )
            for game in batch:
                _add_up(game, careers, parts, rivalries)
        _copy(database, "history_career", map(_row, careers.values()))
        _copy(database, "history_rulesetcareer", map(_row, parts.values()))
        pairs = ({"player_id": a, "opponent_id": b, **met} for (a, b), met in rivalries.items())
        _copy(database, "history_rivalry", pairs)
    with psycopg.connect(url, autocommit=True) as database:
        database.execute("VACUUM ANALYZE")  # as autovacuum would have done by now


def _games(games, people, chance):
    """Each obeys the rules, but its commitments are not real: hashing is not what is measured."""
    targets = {each: [_target(chance, each) for _ in range(15)] for each in RULESETS.values()}
    secret = chance.randbytes(32).hex()
    for number in range(games):
        host, guest = chance.sample(people[1:], 2)
        bot = f"{chance.choice(LEVELS)}/1" if chance.random() < 0.6 else None
        regular, rated = number % 5 == 0, not bot and chance.random() < 0.5
        rare = number >= 60 and not regular and chance.random() < 0.2
        ruleset = chance.choice(list(RULESETS.values())) if rare else CLASSIC
        (fleet_0, at_0), (fleet_1, at_1) = chance.sample(targets[ruleset], 2)
        events, winner = _battle(ruleset, [at_1[0], at_0[1]])
        # Cancelled games do not become more common, so asking for them is a search for a needle.
        ending = "cancelled" if number < 60 else chance.choice(["sunk"] * 8 + ["resigned"])
        # Three share each millisecond, so that ties fall across the edges of pages.
        finished_at = START + timedelta(seconds=SPAN.total_seconds() * (number // 3 * 3) // games)
        yield Game(
            id=chance.randbytes(6).hex(),
            rules=Rules(90, 60, ruleset),
            public=rated,
            rated=rated and ending != "cancelled",
            seats=(
                Seat(people[0] if regular else host, None, secret, False, fleet_0, secret),
                Seat(None if bot else guest, bot, secret, False, fleet_1, secret),
            ),
            seed=secret,
            seed_commitment=secret,
            created_at=finished_at,
            status="finished",
            first=0,
            events=b"".join(events if ending == "sunk" else events[:20]),
            winner=None if ending == "cancelled" else winner,
            ending=ending,
            tournament=TOURNAMENT if number < 60 else None,
            finished_at=finished_at,
        )


def _battle(ruleset, runs):
    """The events until one seat has fired its whole run, and that seat."""
    events, fired, seat = [], [0, 0], 0
    while True:
        event, result = runs[seat][fired[seat]]
        events.append(event)
        fired[seat] += 1
        if fired[seat] == len(runs[seat]):
            return events, seat
        seat = seat if ruleset.again_after_hit and result != "miss" else 1 - seat


def _target(chance, ruleset):
    """A fleet, and for each seat the packed events of a run of shots that ends by sinking it."""
    fleet = random_fleet(chance, (), ruleset)
    *hits, last = squares_in(hull(fleet))
    water = sorted(set(SQUARES) - {*hits, last})
    shots = hits + chance.sample(water, chance.randrange(20))
    chance.shuffle(shots)
    shots.append(last)
    answers = [answer(fleet, mask_of(shots[:n]), square) for n, square in enumerate(shots)]
    return fleet, [
        [(pack(Shot(1, seat, told, START), ruleset), told.result) for told in answers]
        for seat in (0, 1)
    ]


def _add_up(game, careers, parts, rivalries):
    if game.winner is None:
        return
    for number, (seat, other) in enumerate((game.seats, game.seats[::-1])):
        if seat.player:
            add_game(careers[seat.player.id], game)
            add_game(parts[seat.player.id, game.rules.ruleset.name], game)
        if seat.player and other.player:
            met = rivalries.setdefault((seat.player.id, other.player.id), Counter(games=0, wins=0))
            met.update(games=1, wins=number == game.winner)


def _player(person):
    return _row(Player(id=person.id, name=person.name, password="!", created_at=START))


def _row(instance):
    row = {
        field.column: getattr(instance, field.attname) for field in instance._meta.concrete_fields
    }
    return {name: Jsonb(it) if isinstance(it, dict | list) else it for name, it in row.items()}


def _copy(database, table, rows):
    first = next(rows)
    with database.cursor().copy(f"COPY {table} ({', '.join(first)}) FROM STDIN") as copy:
        for row in chain([first], rows):
            copy.write_row(list(row.values()))
