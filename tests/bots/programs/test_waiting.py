"""Games that wait for a reveal, end without a battle, or come back from a backup."""

import asyncio
from dataclasses import replace

import pytest

from bots.programs.online import player
from bots.programs.online.storage import GameFolder
from games.rules import moves
from tests.bots.programs.stand_in import GAME, NOW, RIVAL_FLEET, StandIn


@pytest.fixture
def host(tmp_path):
    return StandIn(tmp_path)


def test_a_winner_who_is_slow_to_reveal_holds_nothing_up(host, capsys, monkeypatch):
    async def lose(host):
        await host.start(first=1)
        await host.fire("A1")
        await host.take_shot()
        host.rival_salt = host.game.seats[1].salt
        sealed = host.game.with_seat(1, sealed=True, fleet=(), salt=None)
        host.game = moves.resign(sealed, 0, NOW)
        await host.show()
        await host.take_reveal()
        await host.show()

    async def reveal(host):
        host.game = moves.confirm(host.game, 1, RIVAL_FLEET, host.rival_salt, NOW, None)
        await host.show()

    monkeypatch.setattr(player, "REVEAL_SECONDS", 0)
    assert not host.play(lose).has_failed
    assert (
        "Lost against Rival: resigned, after 1 of its shots. Not final" in capsys.readouterr().out
    )
    folder = GameFolder(next(host.folder.rglob("*.journal")).parent)
    assert (folder.interrupted(), folder.awaiting_proof()) == ([], [GAME])
    host.play(reveal, mode=lambda _: asyncio.sleep(0))
    assert "[earlier] Lost against Rival: resigned" in capsys.readouterr().out
    assert (folder.record(GAME)["winner"], folder.awaiting_proof()) == (1, [])


@pytest.mark.parametrize(
    ("seat", "reason", "said"),
    [
        (1, "left", "Won against Rival: resigned (Rival left the tournament)"),
        (1, "no_show", "Won against Rival: timeout (Rival never came)"),
        (0, "removed", "Lost against Rival: resigned (Hunter was removed by the organiser)"),
    ],
)
def test_a_walkover_is_verified_and_its_reason_is_told(host, capsys, seat, reason, said):
    async def script(host):
        await host.show()
        sealed = moves.seal(host.game, 0, (await host.receive())["commitment"], NOW)
        host.game = moves.forfeit(sealed, seat, reason, NOW)
        await host.show()

    host.game = replace(host.game, tournament="league000000")
    assert not host.play(script).has_failed
    assert f"{said}, after 0 of its shots. Verified." in capsys.readouterr().out
    assert [move["type"] for move in host.received] == ["seal"]


def restore(host, game):
    host.game = replace(game, restored=True, version=game.version + 1000)


async def two_shots_after_the_backup(host):
    host.placing = host.game
    await host.start(first=1)
    await host.fire("A1")
    await host.take_shot()
    host.backup = host.game
    await host.fire("B1")
    await host.take_shot()


async def called_off(host):
    assert await host.receive() == {"type": "call_off"}
    host.game = moves.call_off(host.game, NOW)
    await host.show()


def test_a_restored_game_that_goes_the_same_way_gets_the_same_moves(host, capsys):
    async def again(host):
        restore(host, host.backup)
        await host.show()
        await host.fire("B1")
        await host.take_shot()
        host.game = moves.resign(host.game, 1, NOW)
        await host.show()
        await host.take_reveal()
        await host.show()

    assert not host.play(two_shots_after_the_backup, again).has_failed
    assert host.received[3:5] == host.received[5:7]
    printed = capsys.readouterr().out
    assert "from a backup" in printed
    assert "Won against Rival: resigned, after 2 of its shots. Verified." in printed


async def another_square(host):
    restore(host, host.backup)
    await host.show()
    host.game = moves.fire(host.game, 1, 99, None, NOW)
    await host.claim_shot(3, "J10")


async def before_the_toss(host):
    restore(host, host.placing)
    await host.show()


async def after_the_reveal(host):
    host.game = moves.resign(host.game, 1, NOW)
    await host.show()
    await host.take_reveal()
    restore(host, host.backup)
    await host.show()


@pytest.mark.parametrize("turn", [another_square, before_the_toss, after_the_reveal])
def test_a_restored_game_that_cannot_go_on_is_called_off_with_no_accusation(host, capsys, turn):
    async def script(host):
        await turn(host)
        await called_off(host)

    assert not host.play(two_shots_after_the_backup, script).has_failed
    assert len(host.sent("answer")) == 2
    printed, warned = capsys.readouterr()
    assert "No result against Rival: cancelled (called off after a restore)" in printed
    assert "Stopped playing" not in warned


def test_a_restored_game_that_is_decided_another_way_is_still_claimed(host):
    async def script(host):
        restore(host, host.backup)
        host.game = moves.resign(host.game, 1, NOW)
        await host.show()
        await host.take_reveal()
        await host.show()

    assert not host.play(two_shots_after_the_backup, script).has_failed
    assert host.game.winner == 0


def test_an_overdue_friend_is_claimed_against_each_time(host, capsys):
    async def become_overdue():
        host.game = moves.run_out(host.game, host.game.due_at, None)
        await host.show()
        await host.receive()

    async def script(host):
        await host.start(first=1)
        await become_overdue()
        await host.fire("A1")  # the claim came too late
        await host.take_shot()
        await become_overdue()
        host.game = moves.claim(host.game, 0, NOW)
        await host.show()
        await host.take_reveal()
        await host.show()

    host.game = replace(host.game, rules=host.game.rules._replace(claim=True))
    assert not host.play(script).has_failed
    sent = [move["type"] for move in host.received]
    assert sent == ["seal", "claim", "answer", "shot", "claim", "fleet"]
    assert "Won against Rival: timeout, after 1 of its shots. Verified." in capsys.readouterr().out


def test_a_game_held_for_the_other_seat_is_sealed_and_explained(host, capsys):
    async def script(host):
        await host.show()
        sealed = moves.seal(host.game, 0, (await host.receive())["commitment"], NOW)
        host.game = moves.run_out(sealed, sealed.due_at, None)
        await host.show()

    host.game = replace(host.game, held_for=1)
    assert not host.play(script).has_failed
    assert "is away, and no clock runs" in capsys.readouterr().out
