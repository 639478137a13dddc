"""The shape of every reply, with examples."""

from dataclasses import replace
from datetime import UTC, datetime
from typing import get_args

from games.api.shapes import (
    COUNT,
    FLAG,
    NUMBER,
    TEXT,
    TIME,
    WHOLE,
    Shape,
    choice,
    list_of,
    matching,
    or_null,
    record,
    ref,
    said,
    shown,
)
from games.levels import LEVELS
from games.rules import commitments, moves
from games.rules.board import SQUARES, parse_square
from games.rules.fleet import parse_fleet_line
from games.rules.game import Ending, Game, Person, Rules, Seat, Status
from games.rules.observation import Result
from games.rules.refusal import Code
from games.rules.rulesets import CLASSIC
from games.rules.view import FORMAT, Json, view

ID = shown(matching("[a-z0-9]{12,}"), "p7m2x9k4q1ab")
HEX = matching("[0-9a-f]{64}")
SQUARE = shown(matching("[A-J](10|[1-9])"), "B7")
POSITION = said(matching("[A-J](10|[1-9])[HV]"), "The top or left square, then H or V.")
SEAT = WHOLE | {"minimum": 0, "maximum": 1}
NAME = shown(said(or_null(TEXT), "Null once the account is deleted."), "Ada")
SECRET = shown(said(TEXT, "Send it as `Authorization: Bearer TOKEN`. It is shown once."), "fw_1f…")
RATING = shown(said(or_null(WHOLE), "Null before the first rated game."), 1088)
_SHIPS = dict.fromkeys(CLASSIC.ships, POSITION)
_TALLY = {"wins": COUNT, "losses": COUNT}
_HEAT = list_of(COUNT, len(SQUARES))


def _example_game() -> Json:
    """Played by the rules themselves, so that it cannot drift from the real thing."""
    game_id, seed, bot = "k3jx9qp2m7za", "5e" * 32, "hard/1"
    start = datetime(2026, 12, 25, 10, tzinfo=UTC)

    def seated(number: int, seat: Seat, line: str, salt: str) -> Seat:
        fleet = parse_fleet_line(line)
        commitment = commitments.fleet_commitment(game_id, number, fleet, salt)
        return replace(seat, fleet=fleet, salt=salt, commitment=commitment)

    seats = (
        seated(0, Seat(Person("p7m2x9k4q1ab", "Ada")), "A1H,J1V,C5H,E7V,I10H", "a1" * 32),
        seated(1, Seat(bot=bot), "B2V,D9H,H3V,D4H,A10H", "b2" * 32),
    )
    promise = commitments.seed_commitment(game_id, bot, seed)
    game = Game(game_id, Rules(90, None), False, seats, seed, promise, start, 2, "playing", 0)
    for seat, square in ((0, "A10"), (1, "F6"), (0, "B10")):
        game = moves.fire(game, seat, parse_square(square), None, start)
    return view(game, 0, start)


_GAME = record(
    format=WHOLE | {"const": FORMAT},
    id=ID,
    version=said(WHOLE, "Grows with every public change."),
    status=choice(*get_args(Status)),
    rules=record(placement_seconds=or_null(WHOLE), turn_seconds=or_null(WHOLE)),
    public=said(FLAG, "True for a quick match and its rematches."),
    you=said(or_null(SEAT), "Your seat. Null for a spectator."),
    seats=list_of(ref("Seat"), 2),
    seed_commitment=HEX,
    seed=said(or_null(HEX), "Revealed at any ending."),
    first=said(or_null(SEAT), "The seat that fires first."),
    turn=or_null(SEAT),
    deadline=said(or_null(TIME), "When the running clock runs out."),
    now=said(TIME, "The server's time, to set against `deadline`."),
    shots=list_of(ref("Shot")),
    winner=or_null(SEAT),
    ending=or_null(choice(*get_args(Ending))),
    rematch_offers=list_of(FLAG, 2),
    rematch=said(or_null(ID), "The next game, once both seats have asked."),
    created_at=TIME,
    finished_at=or_null(TIME),
)

COMPONENTS: dict[str, Shape] = {
    "Error": record(
        {"field": said(TEXT, "The field or parameter at fault, if one is.")},
        code=choice(*get_args(Code)),
        detail=said(TEXT, "A sentence that a person can act on."),
    ),
    "Player": record(id=ID, name=NAME),
    "Fleet": shown(record(**_SHIPS), _example_game()["seats"][0]["fleet"]),
    "Draft": shown(record(_SHIPS), {"carrier": "A1H"}),
    "Seat": record(
        {"draft": said(ref("Draft"), "Only in your own seat.")},
        player=or_null(ref("Player")),
        bot=said(or_null(TEXT), "A bot's version, such as `hard/1`."),
        commitment=or_null(HEX),
        fleet=said(or_null(ref("Fleet")), "Only its owner sees it before the ending."),
        salt=or_null(HEX),
    ),
    "Shot": record(
        {"ship": said(choice(*CLASSIC.ships), "Only when sunk."), "position": POSITION},
        n=said(WHOLE, "Counted from 1 over both seats."),
        seat=SEAT,
        square=SQUARE,
        result=choice(*get_args(Result)),
    ),
    "Game": shown(said(_GAME, "A game as you may see it."), _example_game()),
    "GamePage": record(
        results=list_of(ref("Game")),
        next=shown(said(or_null(TEXT), "The next page's address."), None),
    ),
    "Statistics": record(
        games=COUNT,
        **_TALLY,
        by_opponent=record(**dict.fromkeys((*LEVELS, "people"), record(**_TALLY))),
        mean_shots_to_win=said(or_null(NUMBER), "Over the wins by sinking the whole fleet."),
        shots=COUNT,
        hits=COUNT,
        accuracy=said(or_null(NUMBER), "`hits` over `shots`."),
        streak=said(COUNT, "Wins since the last loss."),
        best_streak=COUNT,
        rivals=said(list_of(record(player=ref("Player"), **_TALLY)), "The ten most played."),
    ),
    "Profile": record(
        id=ID,
        name=NAME,
        registered=FLAG,
        created_at=TIME,
        rating=RATING,
        rated_games=COUNT,
        statistics=ref("Statistics"),
        habits=said(
            or_null(record(ships=_HEAT, first_shots=_HEAT)),
            "Games counted for each square, row by row from A1. Null unless the player is you.",
        ),
    ),
    "Leaderboard": record(
        results=list_of(record(rank=WHOLE, player=ref("Player"), rating=RATING, rated_games=COUNT))
    ),
    "Me": record(player=ref("Player")),
    "Credentials": record(player=ref("Player"), token=SECRET),
    "Token": record(id=ID, label=shown(TEXT, "My bot"), created_at=TIME),
    "Tokens": record(results=list_of(ref("Token"))),
    "PlayerData": record(
        player=ref("Profile"),
        username=or_null(TEXT),
        registered_at=or_null(TIME),
        last_login=or_null(TIME),
        tokens=list_of(ref("Token")),
        games=list_of(ref("Game")),
    ),
}
