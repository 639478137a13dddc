"""Reads a record and its receipt. Only their shape is judged here, not their honesty."""

from typing import TypedDict, cast, get_args

from games.proof.details import Details
from games.proof.fields import Field, UnknownFormat, Unreadable
from games.proof.receipt import Receipt
from games.proof.signing import Signature
from games.proof.statements import Statement
from games.rules.board import SQUARES
from games.rules.i18n import gettext as _
from games.rules.memory import MEMORY_SIZE
from games.rules.outcome import Ending
from games.rules.rulesets import CLASSIC, RULESETS, Ruleset

RECORD_FORMATS = (1, 2, 3)
RECEIPT_FORMATS = (1,)

_KNOWN_SHIPS = {ship for ruleset in RULESETS.values() for ship in ruleset.ships}


class Player(TypedDict):
    id: str


class Ahead(TypedDict):
    """A shot that was not yet due when the game ended."""

    square: str
    at: str | None
    result: str
    ship: str | None
    position: str | None


class Remembered(TypedDict):
    game: str | None
    fleet: dict[str, str | None]


class Seat(TypedDict):
    player: Player | None
    bot: str | None
    commitment: str | None
    fleet: dict[str, str | None] | None  # as it is written, legal or not
    salt: str | None
    sealed: bool
    placed_by: str | None
    ahead: list[Ahead]
    memory: list[Remembered] | None


class Aim(TypedDict):
    """A shot without its answer."""

    n: int
    seat: int
    square: str
    at: str | None


class Shot(Aim):
    result: str
    ship: str | None
    position: str | None


class Claim(TypedDict):
    """An outcome as the record gives it."""

    ending: Ending
    winner: int | None


class Rules(TypedDict):
    placement_seconds: int | None
    turn_seconds: int | None
    ruleset: str
    pace: str


class Record(Claim):
    """The part of a finished game's view that is audited, in its canonical spelling."""

    format: int
    status: str
    id: str
    rules: Rules
    seats: list[Seat]
    seed_commitment: str
    seed: str | None
    first: int | None
    shots: list[Shot]
    unanswered: Aim | None
    decision: Claim | None
    ended_by: int | None
    created_at: str | None
    started_at: str | None
    finished_at: str | None
    signature: Signature | None
    details_signature: Signature | None
    details: Details | None  # the audit fills this in, if they are signed


def read_record(data: object) -> Record:
    game = Field(data, "record")
    number = _format(game, RECORD_FORMATS)
    if game["status"].word() != "finished":
        raise Unreadable(_("This game is not finished. Its secrets are revealed when it ends."))
    rules = _rules(game["rules"])
    ruleset = RULESETS[rules["ruleset"]]
    return {
        "format": number,
        "status": "finished",
        "id": game["id"].game_id(),
        "rules": rules,
        "seats": _seats(game["seats"], ruleset),
        "seed_commitment": game["seed_commitment"].digest(),
        "seed": game["seed"].optional(Field.digest),
        "first": game["first"].optional(Field.seat),
        "shots": [_shot(shot, ruleset) for shot in game["shots"].items(2 * len(SQUARES))],
        "unanswered": game["unanswered"].optional(_aim),
        "decision": game["decision"].optional(_claim),
        **_claim(game),
        "ended_by": game["ended_by"].optional(Field.seat),
        "created_at": game["created_at"].optional(Field.time),
        "started_at": game["started_at"].optional(Field.time),
        "finished_at": game["finished_at"].optional(Field.time),
        "signature": game["signature"].optional(_signature),
        "details_signature": game["details_signature"].optional(_signature),
        "details": None,
    }


def read_receipt(data: object) -> Receipt | None:
    """The receipt that the record `data` carries, if it carries one."""
    receipt = Field(data, "record")["receipt"]
    if not receipt:
        return None
    return {
        "format": _format(receipt, RECEIPT_FORMATS),
        "seats": _lines(receipt["seats"]),
        # Release 1.1 kept some of these lines apart.
        "saw": _lines(receipt["saw"]) + (receipt["also_saw"].optional(_lines) or []),
        "early": _lines(receipt["early"]),
        "sent": _lines(receipt["sent"]),
        "signed": [_statement(each) for each in receipt["signed"].optional(Field.items) or []],
    }


def bot_of(record: Record) -> str | None:
    return record["seats"][0]["bot"] or record["seats"][1]["bot"]


def end_reason(record: Record) -> str | None:
    return record["details"]["end_reason"] if record["details"] else None


def is_restored(record: Record) -> bool:
    return bool(record["details"] and record["details"]["restored"])


def _format(document: Field, known: tuple[int, ...]) -> int:
    message = _('Not a game record: %(path)s must be an object with a "format".')
    document.require(document["format"], message)
    if (number := document["format"].number()) not in known:
        message = _("Cannot check format %(format)s: this verifier does not know it.")
        raise UnknownFormat(message % {"format": number})
    return number


def _rules(rules: Field) -> Rules:
    name = rules["ruleset"].optional(Field.word) or CLASSIC.name
    if name not in RULESETS:
        message = _('Cannot check the rule set "%(name)s": this verifier does not know it.')
        raise UnknownFormat(message % {"name": name})
    return {
        "placement_seconds": rules["placement_seconds"].optional(Field.number),
        "turn_seconds": rules["turn_seconds"].optional(Field.number),
        "ruleset": name,
        "pace": _pace(rules["pace"]),
    }


def _pace(field: Field) -> str:
    if (name := field.optional(Field.word) or "live") not in ("live", "own"):
        message = _('Cannot check the pace "%(name)s": this verifier does not know it.')
        raise UnknownFormat(message % {"name": name})
    return name


def _seats(field: Field, ruleset: Ruleset) -> list[Seat]:
    seats = [_seat(seat, ruleset) for seat in field.items()]
    message = _("Not a game record: %(path)s must be two seats, with a bot in one at most.")
    field.require(len(seats) == 2 and not all(seat["bot"] for seat in seats), message)
    return seats


def _seat(seat: Field, ruleset: Ruleset) -> Seat:
    return {
        "player": seat["player"].optional(_player),
        "bot": seat["bot"].optional(Field.word),
        "commitment": seat["commitment"].optional(Field.digest),
        "fleet": _fleet(seat["fleet"], ruleset) if seat["fleet"] else None,
        "salt": seat["salt"].optional(Field.digest),
        "sealed": seat["sealed"].optional(Field.boolean) or False,
        "placed_by": seat["placed_by"].optional(Field.word),
        "ahead": _ahead(seat["ahead"], ruleset) if seat["ahead"] else [],
        "memory": _memory(seat["memory"], ruleset) if seat["memory"] else None,
    }


def _memory(memory: Field, ruleset: Ruleset) -> list[Remembered]:
    return [
        {"game": each["game"].optional(Field.game_id), "fleet": _fleet(each["fleet"], ruleset)}
        for each in memory.items(MEMORY_SIZE)
    ]


def _player(player: Field) -> Player:
    return {"id": player["id"].word()}


def _fleet(fleet: Field, ruleset: Ruleset) -> dict[str, str | None]:
    """Another rule set's ships are kept, so that a relabelled game fails as the forgery it is."""
    members = fleet.members()
    written = {Field(key, fleet.path).unjudged(): value for key, value in members.items()}
    known = len(written) == len(members) and written.keys() <= _KNOWN_SHIPS
    fleet.require(known, _("Not a game record: %(path)s must name only ships, once each."))
    return {
        ship: _position(Field(written.get(ship), f"{fleet.path}.{ship}"), ship, ruleset)
        for ship in (*ruleset.ships, *written)
    }


def _position(field: Field, ship: str | None, ruleset: Ruleset) -> str | None:
    if not field:
        return None
    position = field.word().upper()
    single = ruleset.ships.get(ship or "") == 1
    return position[:-1] + "H" if single and position.endswith("V") else position


def _aim(shot: Field) -> Aim:
    return {
        "n": shot["n"].number(),
        "seat": shot["seat"].seat(),
        "square": shot["square"].square(),
        "at": shot["at"].optional(Field.time),
    }


def _shot(shot: Field, ruleset: Ruleset) -> Shot:
    return {**_aim(shot), **_answered(shot, ruleset)}


def _ahead(shots: Field, ruleset: Ruleset) -> list[Ahead]:
    return [_answered(shot, ruleset) for shot in shots.items(len(SQUARES))]


def _answered(shot: Field, ruleset: Ruleset) -> Ahead:
    square, at = shot["square"].square(), shot["at"].optional(Field.time)
    result, ship = shot["result"].one_of("miss", "hit", "sunk"), shot["ship"].optional(Field.word)
    position = _position(shot["position"], ship, ruleset)
    return {"square": square, "at": at, "result": result, "ship": ship, "position": position}


def _claim(field: Field) -> Claim:
    return {
        "ending": cast(Ending, field["ending"].one_of(*get_args(Ending))),
        "winner": field["winner"].optional(Field.seat),
    }


def _signature(field: Field) -> Signature:
    return {"key": field["key"].unjudged(), "value": field["value"].unjudged()}


def _statement(field: Field) -> Statement:
    return {**_signature(field), "lines": _lines(field["lines"])}


def _lines(field: Field) -> list[str]:
    return [item.line() for item in field.items()]
