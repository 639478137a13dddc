"""Records as rows of CSV: one for each game, or one for each shot."""

from collections.abc import Iterator
from datetime import datetime, timedelta

from games.rules.view import Json
from games.spreadsheet import as_text

PAUSE = timedelta(minutes=10)  # at own pace, a longer one ends a sitting


def _for_each_seat(*names: str) -> tuple[str, ...]:
    return tuple(f"{name}_{seat}" for seat in (0, 1) for name in names)


# Released scripts may count these columns, so new ones go last.
GAME_COLUMNS = (
    *("id", "created_at", "finished_at", "ending", "winner", "first", "public"),
    *("placement_seconds", "turn_seconds", "bot"),
    *_for_each_seat("player", "name", "fleet", "shots"),
    *("ruleset", "rated", "tournament", "started_at"),
    *_for_each_seat("program", "placed_by", "sealed", "rating_before", "rating_after"),
    *("ended_by", "end_reason", "pace", "ahead_0", "ahead_1"),
)
SHOT_COLUMNS = (
    *("game", "ruleset", "n", "seat", "player", "program", "bot"),
    *("square", "result", "ship", "position", "at", "seconds", "pace"),
)


def game_rows(record: Json) -> Iterator[Json]:
    cells = record | record["rules"] | {"bot": record["seats"][1]["bot"]}
    cells |= {name: _flag(record[name]) for name in ("public", "rated")}
    for number, seat in enumerate(record["seats"]):
        player, rating = seat["player"] or {}, seat["rating"] or {}
        squares = (shot["square"] for shot in record["shots"] if shot["seat"] == number)
        cells |= {
            f"player_{number}": player.get("id"),
            f"name_{number}": as_text(player.get("name") or ""),
            f"fleet_{number}": ",".join((seat["fleet"] or {}).values()),
            f"shots_{number}": " ".join(squares),
            f"ahead_{number}": " ".join(shot["square"] for shot in seat["ahead"]),
            f"program_{number}": _flag(player.get("program")),
            f"placed_by_{number}": seat["placed_by"],
            f"sealed_{number}": _flag(seat["sealed"]),
            f"rating_before_{number}": rating.get("before"),
            f"rating_after_{number}": rating.get("after"),
        }
    yield cells


def shot_rows(record: Json) -> Iterator[Json]:
    rules = record["rules"]
    game = {"game": record["id"], "ruleset": rules["ruleset"], "pace": rules["pace"]}
    shooters = [game | _shooter(seat) for seat in record["seats"]]
    think_times = _within_sittings if rules["pace"] == "own" else _turn_by_turn
    for shot, seconds in zip(record["shots"], think_times(record), strict=True):
        yield shot | shooters[shot["seat"]] | {"seconds": seconds}


def _turn_by_turn(record: Json) -> Iterator[float | None]:
    previous = _moment(record["started_at"])
    for shot in record["shots"]:
        fired = _moment(shot["at"])
        yield (fired - previous).total_seconds() if fired and previous else None
        previous = fired


def _within_sittings(record: Json) -> Iterator[float | None]:
    """The seats fired at different times, so each shot follows that seat's own last one."""
    last: dict[int, datetime] = {}
    for shot in record["shots"]:
        fired, previous = datetime.fromisoformat(shot["at"]), last.get(shot["seat"])
        last[shot["seat"]] = fired
        yield (fired - previous).total_seconds() if previous and fired - previous <= PAUSE else None


def _shooter(seat: Json) -> Json:
    player = seat["player"] or {}
    return {"player": player.get("id"), "program": _flag(player.get("program")), "bot": seat["bot"]}


def _moment(timestamp: str | None) -> datetime | None:
    return datetime.fromisoformat(timestamp) if timestamp else None


def _flag(value: bool | None) -> str:
    return "" if value is None else str(value).lower()
