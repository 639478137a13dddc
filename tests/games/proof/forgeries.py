"""Records without a receipt. Each comes with the findings that must not hold, and no others."""

from bots.roster import BOTS
from games.rules.commitments import seed_commitment
from tests.games.proof.table import Table, short_game, whole_game

NO_ANSWERS = ("shots", "unknown", None)
NO_REPLAY = ("bot", "unknown", None)
UNREADABLE = ("record", "unreadable", None)


def fails(check, shot=None):
    return check, "fails", shot


def edited(record, changes):
    """`changes` maps dotted paths, such as "seats.0.salt", to their new values."""
    for path, value in changes.items():
        *parents, last = (int(step) if step.isdigit() else step for step in path.split("."))
        holder = record
        for step in parents:
            holder = holder[step]
        holder[last] = value
    return record


def short(changes, bot="hard/1"):
    return edited(short_game(bot), changes)


def relabelled(record, bot):
    """Another opponent in seat 1, under a seed commitment made to fit."""
    holder = {"seats.1.bot": bot, "seats.1.player": None if bot else {"id": "cat000000003"}}
    commitment = seed_commitment(record["id"], bot, record["seed"])
    return edited(record, holder | {"seed_commitment": commitment})


def first_shot(record, result):
    return next(shot for shot in record["shots"] if shot["result"] == result)


def forged_fleets():
    table = Table(None).join().confirm(0).resign()
    moved = table.view["seats"][0]["fleet"]
    moved["cruiser"], moved["submarine"] = moved["submarine"], moved["cruiser"]
    yield "a moved ship", edited(table.view, {"seats.0.fleet": moved}), [fails("fleets")]
    yield "another salt", short({"seats.1.salt": "0" * 64}), [fails("fleets")]
    yield "a withheld salt", short({"seats.1.salt": None}), [fails("fleets")]
    yield "a fleet with no owner", short({"seats.1.player": None}, None), [fails("fleets")]
    hidden = edited(table.view, {"seats.0.fleet": None})
    yield "a committed fleet withheld before any shot", hidden, [fails("fleets")]
    illegal = [fails("fleets"), NO_ANSWERS, NO_REPLAY]
    overlap = {"seats.1.fleet.carrier": "A1H", "seats.1.fleet.destroyer": "B1V"}
    yield "an overlap", short(overlap), illegal
    yield "a ship off the board", short({"seats.1.fleet.carrier": "H1H"}), illegal
    yield "a missing ship", short({"seats.1.fleet.destroyer": None}), illegal
    yield "a withheld fleet", short({"seats.1.fleet": None}), illegal


def forged_seeds():
    yield "another seed", short({"seed": "0" * 64}, None), [fails("seed")]
    yield "a withheld seed", short({"seed": None}), [fails("seed"), NO_REPLAY]
    yield "a rigged toss", short({"first": 1}, None), [fails("seed"), fails("shots", 1)]
    yield "an early toss", edited(Table().resign().view, {"first": 0}), [fails("seed")]
    person = {"seats.1.bot": None, "seats.1.player": {"id": "cat000000003"}}
    yield "a bot relabelled as a person", short(person), [fails("seed")]
    easy = short({"seats.1.bot": "easy/1"})
    yield "a bot relabelled as another level", easy, [fails("seed"), fails("bot", 4)]


def forged_shots():
    record = whole_game()
    hit = first_shot(record, "hit")
    hit["result"] = "miss"
    yield "a false miss", record, [fails("shots", hit["n"]), NO_REPLAY]

    record = Table(None).start().play(50).resign().view
    sinking = first_shot(record, "sunk")
    sinking.update(result="hit", ship=None, position=None)
    yield "a withheld sinking", record, [fails("shots", sinking["n"])]

    record = Table(None).start().play(50).resign().view
    sinking = first_shot(record, "sunk")
    sinking["position"] = "J10H"
    yield "a false outline", record, [fails("shots", sinking["n"])]

    again = short_game(None)["shots"][0] | {"n": 3}
    yield "a repeated square", short({"shots.2": again}, None), [fails("shots", 3)]
    yield "two shots running", short({"shots.3.seat": 0}, None), [fails("shots", 4)]
    yield "a misnumbered shot", short({"shots.4.n": 7}, None), [fails("shots", 5)]


def forged_endings():
    wrong = [fails("ending")]
    won = Table("medium/1").start().play()
    last = won.view["shots"][-1]
    yield "a wrong winner", won.view | {"winner": 1 - last["seat"]}, wrong
    yield "a cut-off game", won.view | {"shots": won.view["shots"][:-1]}, wrong
    yield "a win called off", won.view | {"ending": "cancelled", "winner": None}, wrong
    extra = won.view["shots"][-2] | {"n": last["n"] + 1}
    late = won.view | {"shots": [*won.view["shots"], extra]}
    overrun = [fails("shots", extra["n"]), fails("ending", extra["n"]), NO_REPLAY]
    yield "a shot after the end", late, overrun
    yield "a late abort", short({"ending": "aborted", "winner": None}), wrong
    early = Table().start().play(1).resign().view | {"ending": "resigned", "winner": 1}
    yield "a win before both have fired", early, wrong
    yield "a cancelled game with a winner", short({"ending": "cancelled"}), wrong
    yield "a resignation with no winner", short({"winner": None}), wrong
    yield "a timeout out of turn", short({"ending": "timeout", "winner": 0}, None), wrong
    yield "a bot that resigns", short({"winner": 0}), wrong


def forged_bots():
    for bot in ("easy/1", "medium/1", "hard/1", "expert/1"):
        table = Table(bot).start().play(7)
        table.land(table.other_choice(hitting=True)).play(4).resign()
        yield f"{bot} peeks while every hash and answer stays true", table.view, [fails("bot", 8)]
    yield "a level with a new commitment", relabelled(short_game(), "easy/1"), [fails("bot", 4)]
    assert "hard/999" not in BOTS
    yield "an unknown bot", relabelled(short_game(), "hard/999"), [NO_REPLAY]
    yield "a bot named after a built-in", relabelled(short_game(), "constructor"), [NO_REPLAY]
    forged = relabelled(short({"seats.0.salt": "0" * 64}), "hard/999")
    yield "an unknown bot in a forged game", forged, [fails("fleets"), NO_REPLAY]


def other_input():
    yield "a later format", {"format": 99}, [("record", "unknown", None)]
    later = short({"receipt": {"format": 2}})
    yield "a later receipt", later, [("receipt", "unknown", None)]
    yield "a game in play", Table().start().play(2).view, [UNREADABLE]
    yield "not an object", "fairwater", [UNREADABLE]
    yield "an error from the API", {"code": "not_found"}, [UNREADABLE]
    for name, changes in {
        "true for a format": {"format": True},
        "true for a winner": {"winner": True},
        "a square off the board": {"shots.0.square": "K11"},
        "an escape code in a bot's name": {"seats.1.bot": "\x1b[2J"},
        "two bots": {"seats.0.bot": "hard/1"},
        "more shots than squares": {"shots": [{}] * 201},
        "a sixth ship": {"seats.0.fleet.raft": "A1H"},
        "a receipt that is not one": {"receipt": {"format": 1, "seats": [0]}},
    }.items():
        yield name, short(changes), [UNREADABLE]

    typed = short({"winner": 1.0})
    for shot in typed["shots"]:
        shot.update(square=f" {' '.join(shot['square'].lower())} ", result=shot["result"].upper())
    for seat in typed["seats"]:
        seat["salt"] = seat["salt"].upper()
        seat["fleet"] = {ship.title(): at.lower() for ship, at in reversed(seat["fleet"].items())}
    yield "either case and stray spaces", typed, []


def records():
    kinds = forged_fleets, forged_seeds, forged_shots, forged_endings, forged_bots, other_input
    for kind in kinds:
        yield from kind()
