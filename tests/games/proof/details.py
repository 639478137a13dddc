"""What the second signature says, walkovers, and records with no key to trust."""

from dataclasses import replace

from games.proof.details import bound_lines
from games.rules.game import Rating
from tests.games.proof.forgeries import edited, fails
from tests.games.proof.signed import KEYS, conflict, started, take_back
from tests.games.proof.stories import doubtful, partial
from tests.games.proof.table import ADA, ROTATED, SITE, STRANGER, Table

NO_KEY = ("signature", "unknown", None)
SWAPPED = {"seats.0.player.name": "Ben", "seats.1.player.name": "Ada"}


def paired(**options):
    return Table(None, signer=SITE, tournament="cup000000001", **options)


def restored(table, keep):
    with table.away():
        take_back(table, keep)
        table.game = replace(table.game, restored=True)
    return table


def stories():
    table = started(4).resign()
    zoe = ADA._replace(name='Zo\u00eb "\U0001f6a2"\\')
    game = table.game.with_seat(0, player=zoe, rating=Rating(1200, 1184, 25.0, 25 / 3))
    table.become(replace(game.with_seat(1, rating=Rating(0, 16, -0.1234565, 1e-7)), rated=True))
    yield "a rated game, and a rename after it", table, [], KEYS
    table = started(4).resign()
    table.become(table.game.with_seat(0, player=ADA._replace(name=None)))
    yield "an account deleted after the game", table, [], KEYS

    for reason in ("left", "removed", "banned", "deleted"):
        table = paired().start().play(4).forfeit(0, reason)
        yield f"a forfeit: {reason}", table, [partial()], KEYS
    table = started(4)
    with table.away():
        table.resign()
    yield "a signed resignation from elsewhere", table, [doubtful()], KEYS

    yield "a walkover before placing", paired().join().resign(), [], KEYS
    table = paired().join().seal(0).forfeit(1, "removed")
    yield "a walkover for a sealed fleet", table, [], KEYS
    yield "a walkover after one shot", paired().start().play(1).run_out(), [], KEYS
    yield (
        "a walkover against a no-show",
        paired().join().confirm(0, None).forfeit(1, "no_show"),
        [],
        KEYS,
    )
    yield "two no-shows", paired().join().run_out().run_out(), [partial()], KEYS

    table = restored(started(4), 2).resign()
    yield "shots lost to a restore", table, [("statements", "doubtful", 3)], KEYS
    yield "a restore that lost nothing", restored(started(4), 4).resign(), [], KEYS


def edits(proof):
    """`proof` gives a fresh copy of a story's download."""
    name = "a rated game, and a rename after it"
    wrong = [fails("details")]
    for what, changes in {
        "names swapped": SWAPPED,
        "a person labelled a program": {"seats.1.player.program": True},
        "a rating edited": {"seats.0.rating.after": 1216},
        "a game moved to a tournament": {"tournament": "cup000000001"},
        "a resignation called a ban": {"end_reason": "banned"},
        "a restore made up": {"restored": True},
    }.items():
        yield what, edited(proof(name), changes), wrong, KEYS
    respelt = {"seats.0.skill.mu": 25, "seats.0.skill.sigma": 8.3333333333}
    yield "skill written with fewer digits", edited(proof(name), respelt), [], KEYS
    stripped = edited(proof(name), SWAPPED | {"details_signature": None})
    yield "names swapped, and their signature taken off", stripped, [], KEYS
    for whose, signer in (("the loser", STRANGER), ("another of the site's keys", ROTATED)):
        record = edited(proof(name), SWAPPED)
        lines = bound_lines(record, record["signature"]["value"])
        record["details_signature"] = signer.sign(record["id"], lines, "details")
        yield f"details signed by {whose}", record, wrong, KEYS
    other = SITE.sign_view(proof(name) | {"finished_at": None})["details_signature"]
    yield "the details of another record", proof(name) | {"details_signature": other}, wrong, KEYS
    record = proof(name)
    lines = bound_lines(record, record["signature"]["value"])
    record["receipt"]["signed"].append(record["details_signature"] | {"lines": lines})
    yield "details passed off as a statement", record, [("statements", "doubtful", None)], KEYS

    unsigned = {"details_signature": None}
    yield (
        "a restore that is not signed",
        proof("shots lost to a restore") | unsigned,
        conflict(3),
        KEYS,
    )
    yield "a ban that is not signed", proof("a forfeit: banned") | unsigned, [doubtful()], KEYS
    record = edited(proof("shots lost to a restore"), {"receipt.signed": []})
    yield "shots seen before a restore", record, [doubtful(3)], KEYS

    yield "signed, with no key to trust", proof(name), [NO_KEY], None, False
    yield "unsigned, with no key to trust", proof(name) | {"signature": None}, [NO_KEY], None, False

    def walkover(story, changes):
        return SITE.sign_view(edited(proof(story), changes | {"receipt": None}))

    wrong = [fails("ending"), partial()]
    yield (
        "a walkover in format 2",
        walkover("a walkover before placing", {"format": 2}),
        wrong,
        KEYS,
    )
    record = walkover("a walkover before placing", {"ended_by": None})
    yield "a walkover that nobody forfeited", record, wrong, KEYS
    turned = {"winner": 1, "ended_by": 0}
    yield (
        "a walkover against the seat that was ready",
        walkover("a walkover against a no-show", turned),
        wrong,
        KEYS,
    )
    yield (
        "a walkover against the seat that had fired",
        walkover("a walkover after one shot", turned),
        wrong,
        KEYS,
    )
