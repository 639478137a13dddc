"""Fills a PostgreSQL database with finished games by COPY, far faster than playing them."""

from collections import Counter
from datetime import UTC, datetime, timedelta
from itertools import chain, islice
from random import Random

import psycopg
from psycopg.types.json import Jsonb

from games.history.headings import headings_of
from games.history.ledger import count
from games.history.models import Career
from games.levels import LEVELS
from games.models import columns
from games.rules.board import SQUARES, mask_of, squares_in
from games.rules.events import EVENT_BYTES, Shot, append
from games.rules.game import Game, Person, Rules, Seat
from games.rules.observation import answer
from games.rules.placement import hull
from games.rules.random_fleet import random_fleet
from games.rules.rulesets import CLASSIC

START = datetime(2026, 1, 1, tzinfo=UTC)
SPAN = timedelta(days=300)
GAMES_PER_PLAYER = 100  # on average


def player_id(number):
    return f"player{number:06}"


REGULAR = player_id(0)  # has a seat in one game in five, however many there are


def seed(url, games):
    chance = Random(games)
    people = [Person(player_id(n), f"Player {n}") for n in range(max(games // GAMES_PER_PLAYER, 3))]
    careers, rivalries = {each.id: Career(pk=each.id) for each in people}, {}
    with psycopg.connect(url) as database:
        _copy(database, "players_player", map(_player, people))
        made = _games(games, people, chance)
        while batch := list(islice(made, 10_000)):
            _copy(database, "games_game", map(columns, batch))
            _copy(database, "history_listing", chain.from_iterable(map(_listings, batch)))
            for game in batch:
                _add_up(game, careers, rivalries)
        _copy(database, "history_career", map(_career, careers.values()))
        pairs = ({"player_id": a, "opponent_id": b, **met} for (a, b), met in rivalries.items())
        _copy(database, "history_rivalry", pairs)
        database.execute("ANALYZE")


def _games(games, people, chance):
    """Each obeys the rules, but its commitments are not real: hashing is not what is measured."""
    targets = [_target(chance) for _ in range(100)]
    secret = chance.randbytes(32).hex()
    for number in range(games):
        host, guest = chance.sample(people[1:], 2)
        bot = f"{chance.choice(LEVELS)}/1" if chance.random() < 0.6 else None
        (fleet_0, at_0), (fleet_1, at_1) = chance.sample(targets, 2)
        events = b"".join(chain.from_iterable(zip(at_1[0], at_0[1], strict=False)))
        winner = int(len(at_0[0]) < len(at_1[0]))
        # Cancelled games do not become more common, so asking for them is a search for a needle.
        ending = "cancelled" if number < 60 else chance.choice(["sunk"] * 8 + ["resigned"])
        count = len(events) // EVENT_BYTES - 1 + winner if ending == "sunk" else 20
        # Three share each millisecond, so that ties fall across the edges of pages.
        finished_at = START + timedelta(seconds=SPAN.total_seconds() * (number // 3 * 3) // games)
        yield Game(
            id=chance.randbytes(6).hex(),
            rules=Rules(90, 60),
            public=False,
            seats=(
                Seat(host if number % 5 else people[0], None, secret, False, fleet_0, secret),
                Seat(None if bot else guest, bot, secret, False, fleet_1, secret),
            ),
            seed=secret,
            seed_commitment=secret,
            created_at=finished_at,
            status="finished",
            first=0,
            events=events[: count * EVENT_BYTES],
            winner=None if ending == "cancelled" else winner,
            ending=ending,
            finished_at=finished_at,
        )


def _target(chance):
    """A fleet, and for each seat the packed events of a run of shots that ends by sinking it."""
    fleet = random_fleet(chance)
    *hits, last = squares_in(hull(fleet))
    water = sorted(set(SQUARES) - {*hits, last})
    shots = hits + chance.sample(water, chance.randrange(20))
    chance.shuffle(shots)
    shots.append(last)
    answers = [answer(fleet, mask_of(shots[:n]), square) for n, square in enumerate(shots)]
    return fleet, [
        [append(b"", Shot(1, seat, told, START), CLASSIC) for told in answers] for seat in (0, 1)
    ]


def _add_up(game, careers, rivalries):
    if game.winner is None:
        return
    for number, (seat, other) in enumerate((game.seats, game.seats[::-1])):
        if seat.player:
            count(careers[seat.player.id], game)
        if seat.player and other.player:
            met = rivalries.setdefault((seat.player.id, other.player.id), Counter(games=0, wins=0))
            met.update(games=1, wins=number == game.winner)


def _player(person):
    flags = {"is_active": True, "is_staff": False}
    return person._asdict() | flags | {"password": "!", "likeness": "", "created_at": START}


def _listings(game):
    listed = {"finished_at": game.finished_at, "game_id": game.id}
    return [listed | {"heading": heading} for heading in headings_of(game)]


def _career(career):
    row = {field.column: getattr(career, field.attname) for field in Career._meta.fields}
    return row | {name: Jsonb(row[name]) for name in ("results", "ships", "first_shots")}


def _copy(database, table, rows):
    first = next(rows)
    with database.cursor().copy(f"COPY {table} ({', '.join(first)}) FROM STDIN") as copy:
        for row in chain([first], rows):
            copy.write_row(list(row.values()))
