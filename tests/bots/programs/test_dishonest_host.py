"""A host learns no more of a sealed fleet than the rules give it, whatever it sends."""

import asyncio
import json
import re
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime

import pytest

from bots.programs.online.site import SiteError, retry_after
from bots.programs.online.storage import GameFolder, InUse
from games.proof.signing import Signer
from games.rules import moves
from games.rules.commitments import fleet_commitment
from games.rules.fleet import parse_fleet
from tests.bots.programs.stand_in import GAME, NOW, SIGNER, StandIn

REVEAL = {"what": "reveal"}


@pytest.fixture
def host(tmp_path):
    return StandIn(tmp_path)


def journal_of(host):
    [path] = host.folder.rglob("*.journal")
    return [json.loads(line) for line in path.read_text().splitlines()]


async def rival_resigns(host):
    host.game = moves.resign(host.game, 1, NOW)
    await host.show()
    await host.take_reveal()


async def two_squares_for_one_shot(host):
    await host.start(first=1)
    await host.claim_shot(1, "A1")
    await host.receive()
    await host.claim_shot(1, "B1")


async def a_shot_on_our_turn(host):
    await host.start(first=0)
    await host.claim_shot(1, "A1")


async def two_shots_running(host):
    await host.start(first=1)
    await host.fire("A1")
    await host.claim_shot(2, "B1")


async def a_shot_from_the_future(host):
    await host.start(first=1)
    await host.claim_shot(3, "A1")


async def a_shot_of_ours_invented(host):
    await host.start(first=0)
    square = "A1" if (await host.receive())["square"] != "A1" else "A2"
    shot = {"n": 1, "seat": 0, "square": square, "result": "miss"}
    await host.send(SIGNER.sign_event(GAME, {"type": "shot", "shot": shot}))
    await host.claim_shot(2, "A1")


async def our_answer_changed(host):
    await host.start(first=1)
    await host.claim_shot(1, "A1")
    result = "miss" if (await host.receive())["result"] == "hit" else "hit"
    await host.show(shots=[{"n": 1, "seat": 1, "square": "A1", "result": result}])


async def a_square_twice(host):
    await host.start(first=1)
    await host.fire("A1")
    await host.take_shot()
    await host.claim_shot(3, "A1")


async def a_square_off_the_board(host):
    await host.start(first=1)
    await host.claim_shot(1, "K1")


async def the_toss_changed(host):
    await host.start(first=0)
    await host.show(first=1, unanswered={"n": 1, "seat": 1, "square": "A1"})


async def seats_swapped(host):
    await host.start(first=0)
    await host.show(you=1)


async def a_reveal_with_no_ending(host):
    await host.start(first=1)
    await host.show(awaiting=REVEAL)


async def an_ending_left_out_of_the_signature(host):
    await host.start(first=1)
    decision = {"ending": "resigned", "winner": 0}
    await host.show(host.signed() | {"awaiting": REVEAL, "decision": decision})


async def an_ending_signed_by_a_stranger(host):
    await host.start(first=1)
    decision = {"ending": "resigned", "winner": 0}
    await host.show(host.signed(Signer("22" * 32), awaiting=REVEAL, decision=decision))


async def a_stranger_from_the_start(host):
    await host.show(host.signed(Signer("22" * 32)))


async def no_signature(host):
    await host.start(first=1)
    await host.send({"type": "fired", "n": 1, "seat": 1, "square": "A1"})


async def nonsense(host):
    await host.send({"type": "state", "game": [1]})


async def a_legal_move_refused(host):
    await host.start(first=0)
    await host.receive()
    await host.send({"type": "error", "code": "invalid", "detail": "No.\x1b", "command": "shot"})


@pytest.mark.parametrize(
    ("script", "answers", "complaint"),
    [
        (two_squares_for_one_shot, 1, "changed something that it had shown"),
        (a_shot_on_our_turn, 0, "shot 1 out of turn"),
        (two_shots_running, 1, "shot 2 out of turn"),
        (a_shot_from_the_future, 0, "out of order"),
        (a_shot_of_ours_invented, 0, "neither fired nor answered"),
        (our_answer_changed, 1, "changed shot 1"),
        (a_square_twice, 1, "asked about A1 twice"),
        (a_square_off_the_board, 0, "not on the board"),
        (the_toss_changed, 0, "changed something that it had shown"),
        (seats_swapped, 0, "another game or seat"),
        (a_reveal_with_no_ending, 0, "signed no ending"),
        (an_ending_left_out_of_the_signature, 0, "wrong signature"),
        (an_ending_signed_by_a_stranger, 0, "a key that it does not list"),
        (a_stranger_from_the_start, 0, "a key that it does not list"),
        (no_signature, 0, "did not sign"),
        (nonsense, 0, "not part of a game"),
        (a_legal_move_refused, 0, "refused a legal move (No.?)"),
    ],
)
def test_a_trick_stops_the_game_and_gains_nothing(host, capsys, script, answers, complaint):
    assert host.play(script).has_failed
    assert complaint in capsys.readouterr().err
    assert len(host.sent("answer")) == answers
    assert {move["type"] for move in host.received} <= {"seal", "shot", "answer"}
    assert not list(GameFolder(next(host.folder.rglob("*.journal")).parent).interrupted())


def test_it_never_plays_on_after_revealing(host, capsys):
    async def script(host):
        await host.start(first=1)
        await host.fire("A1")
        await host.take_shot()
        undecided = host.game
        await rival_resigns(host)
        host.game = undecided
        await host.show()

    assert host.play(script).has_failed
    assert "played on after the fleet was revealed" in capsys.readouterr().err
    assert host.received[-1]["type"] == "fleet"


def test_a_new_run_remembers_what_was_answered_and_a_later_one_proves_the_trick(host, capsys):
    async def ask_then_hang_up(host):
        await host.start(first=1)
        await host.claim_shot(1, "A1")
        await host.receive()
        await host.connection.close(4401)

    async def ask_about_another(host):
        host.game = moves.fire(host.game, 1, 1, None, NOW)
        await host.show()

    async def end(host):
        host.game = moves.cancel(host.game, NOW)
        await host.show()

    with pytest.raises(SiteError):
        host.play(ask_then_hang_up)
    assert host.play(ask_about_another).has_failed
    assert [move["square"] for move in host.sent("answer")] == ["A1"]
    assert host.play(end).has_failed
    assert "signed two statements that conflict" in capsys.readouterr().err


def test_moves_are_stored_before_they_are_sent_and_repeated_after_a_lost_connection(host, capsys):
    async def lose_the_seal(host):
        await host.show()
        seal = await host.receive()
        [secret] = [entry["secret"] for entry in journal_of(host) if "secret" in entry]
        fleet = parse_fleet(secret["fleet"])
        assert seal == {
            "type": "seal",
            "commitment": fleet_commitment(GAME, 0, fleet, secret["salt"]),
        }

    async def lose_the_answer(host):
        await host.start(first=1)
        host.game = moves.fire(host.game, 1, 0, None, NOW)
        await host.show()
        assert {"sent": await host.receive()} == journal_of(host)[-1]
        await host.send({"type": "error", "code": "unavailable", "detail": "Busy."})

    async def lose_the_shot(host):
        await host.show()
        await host.take_answer()
        await host.receive()

    async def finish(host):
        await host.show()
        await host.take_shot()
        await rival_resigns(host)
        await host.show()

    assert not host.play(lose_the_seal, lose_the_answer, lose_the_shot, finish).has_failed
    for kind in ("seal", "answer", "shot"):
        first, again = host.sent(kind)
        assert first == again
    assert "Won against Rival: resigned, after 1 of its shots. Verified." in capsys.readouterr().out
    assert not list(host.folder.rglob("*.journal"))


def test_a_record_that_does_not_hold_fails_the_run(host, capsys):
    async def script(host):
        await host.start(first=1)
        host.game = moves.cancel(host.game, NOW)
        await host.show(seed="00" * 32)

    assert host.play(script).has_failed
    assert re.search("No proved result .* NOT VERIFIED", capsys.readouterr().out)


def test_it_waits_as_long_as_it_is_told(host, monkeypatch):
    waits, sleep = [], asyncio.sleep

    async def note(seconds):
        waits.append(seconds)
        await sleep(seconds if seconds == 20 else 0)  # the sockets' own pings keep their time

    async def cancelled(host):
        host.game = moves.cancel(host.game, NOW)
        await host.show()

    monkeypatch.setattr(asyncio, "sleep", note)
    host.refusals = [("keys/", 503, "100"), ("me/", 429, "200"), ("/ws/", 429, "300")]
    assert not host.play(cancelled).has_failed
    assert [int(each) for each in waits if each > 20] == [100, 200, 300]
    later = format_datetime(datetime.now(UTC) + timedelta(hours=1), usegmt=True)
    assert 3000 < retry_after({"Retry-After": later}) <= 3600
    assert retry_after({"Retry-After": "soon"}) == 0


def test_a_journal_is_private_has_one_writer_and_survives_half_a_line(tmp_path):
    folder = GameFolder(tmp_path / "games")
    with folder.journal(GAME) as journal:
        journal.add({"resigned": True})
        with pytest.raises(InUse), folder.journal(GAME):
            pass
    with folder.journal_path(GAME).open("a") as file:
        file.write('{"saw": {"ty')
    with folder.journal(GAME) as journal:
        journal.add({"stopped": "here"})
    with folder.journal(GAME) as journal:
        assert journal.earlier == [{"resigned": True}, {"stopped": "here"}]
    assert folder.journal_path(GAME).stat().st_mode & 0o077 == 0
    with pytest.raises(SiteError, match="as an id"):
        folder.journal_path("../../elsewhere")
