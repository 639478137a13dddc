"""A tournament's results as the site signs them. Only their shape is judged here."""

import json
from collections.abc import Mapping
from typing import Any, NamedTuple, cast, get_args

from games.proof.fields import Field, UnknownFormat
from games.proof.signing import Signature
from games.rules.standings import SCORING, Entry, Result, State, Terms

KIND = "tournament_results"
FORMAT = 1
SIGNED_AS = "results"
MAX_RESULTS = 10_000_000


class Place(NamedTuple):
    """A row of the standings, as it is stated."""

    entry: Entry
    name: str
    rank: int | None
    no_rank: str | None
    wins: int
    losses: int


class Results(NamedTuple):
    id: str
    terms: Terms
    stopped: bool  # or called off before it started
    places: list[Place]
    counted: list[Result]
    uncounted: list[Result]
    signature: Signature | None


def results_lines(document: Mapping[str, Any]) -> list[str]:
    """What the signature covers, which is everything else."""
    signed = {key: value for key, value in document.items() if key != "signature"}
    return [json.dumps(signed, sort_keys=True, separators=(",", ":"))]


def read_results(data: object) -> Results:
    document = Field(data, "results")
    if document["format"].number() != FORMAT or not 1 <= document["scoring"].number() <= SCORING:
        raise UnknownFormat("Cannot check these results: this verifier does not know their format.")
    acted, ends = (document[key].optional(Field.time) for key in ("intervened_at", "ends_at"))
    per_pair = document["games_per_pair"].optional(Field.number)
    terms = Terms(
        games_per_pair=per_pair,
        organiser=document["organiser"]["id"].word(),
        intervened=bool(acted),
        while_pairing=not per_pair and bool(acted and ends and acted < ends),
        scoring=document["scoring"].number(),
    )
    return Results(
        id=document["id"].game_id(),
        terms=terms,
        stopped=bool(document["stopped_at"] or not document["started_at"]),
        places=[_place(row) for row in document["standings"].items()],
        counted=[_result(each) for each in document["results"].items(MAX_RESULTS)],
        uncounted=[_result(each) for each in document["uncounted"].items(MAX_RESULTS)],
        signature=document["signature"].optional(_signature),
    )


def _place(row: Field) -> Place:
    bot, state = row["bot"].optional(Field.word), row["state"].one_of(*get_args(State))
    key = bot or row["player"]["id"].word()
    name = None if bot else row["player"]["name"].value
    return Place(
        Entry(key, bool(bot), cast(State, state)),
        f"{name} ({key})" if isinstance(name, str) else key,
        row["rank"].optional(Field.number),
        row["no_rank"].optional(Field.word),
        row["wins"].number(),
        row["losses"].number(),
    )


def _result(result: Field) -> Result:
    sides = [each.word() for each in result["entrants"].items(2)]
    result.require(len(set(sides)) == 2, "Not a result: %(path)s must name two entrants.")
    return Result(
        result["game"].optional(Field.game_id),
        (sides[0], sides[1]),
        result["winner"].optional(Field.word),
        tuple(each.word() for each in result["losers"].items(2)),
        result["reason"].optional(Field.word),
        result["played"].boolean(),
    )


def _signature(field: Field) -> Signature:
    return {"key": field["key"].unjudged(), "value": field["value"].unjudged()}
