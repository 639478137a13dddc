"""What is signed at the players' own pace, and what a device makes of it as it plays."""

from bots.replay import verify
from games.proof.lines import signed_lines
from games.proof.receipt import ReceiptKeeper
from games.rules.view import view
from tests.games.proof.own_pace import honest, three_ahead, water, with_ahead
from tests.games.proof.table import NOW, SITE, Table
from tests.games.proof.twins import device_in_python, devices_in_node
from tests.support.client import FLEETS, hull_of, seated


def test_a_claim_leaves_the_signed_text_as_it_was():
    plain, claimed = (Table(None, claim=it).start().play(4).resign().view for it in (False, True))
    assert signed_lines(plain) == signed_lines(claimed)


def test_only_its_own_seat_gets_the_signature_on_a_run():
    game = three_ahead().game
    own, *others = (SITE.sign_view(view(game, you, NOW)) for you in (0, 1, None))
    assert "ahead_signature" in own
    for other in others:
        assert (other["signature"], other.get("ahead_signature")) == (own["signature"], None)


def test_a_run_keeps_one_statement_and_an_honest_end_covers_it():
    assert len(device_in_python(three_ahead())["receipt"]["signed"]) == 2
    for name, table, *_ in honest():
        device = device_in_python(table)
        assert (device["problem"], len(device["receipt"]["signed"])) == (None, 1), name


def test_a_device_objects_before_the_end():
    unsigned, forged = three_ahead(), three_ahead()
    del unsigned.diary[-1][1]["ahead_signature"]
    forged.diary[-1][1]["seats"][0]["ahead"][-1]["result"] = "miss"
    swapped = with_ahead(three_ahead(), lambda one, two, three: (three, two, one))
    swapped.run(1, water(swapped, 1)[:1])
    tables = unsigned, forged, swapped
    for devices in (map(device_in_python, tables), devices_in_node(tables)):
        assert [each["problem"] for each in devices] == ["unsigned", "wrong_signature", "conflict"]


def test_a_real_site_signs_a_run_so_that_its_receipt_holds(site):
    players, path = seated(site.url, pace="own")
    game = players[0].get(path)
    keys = [game["signature"]["key"]]
    keepers = [ReceiptKeeper(game["id"], lambda: keys) for _ in players]
    for player, keeper, fleet in zip(players, keepers, FLEETS, strict=True):
        keeper.saw(player.get(path))
        keeper.sending_fleet(fleet, "a1" * 32)
        keeper.saw(player.post(path + "fleet/", fleet=fleet, salt="a1" * 32))
    for seat, count in ((0, 6), (1, 2)):
        keepers[seat].saw(players[seat].get(path))
        for square in hull_of(FLEETS[1 - seat])[:count]:
            keepers[seat].sending_shot(None, square)
            keepers[seat].saw(players[seat].post(path + "shots/", square=square))
    keepers[1].sending_resign()
    record = players[1].post(path + "resign/")
    assert record["seats"][0]["ahead"]
    for keeper in keepers:
        assert keeper.problem is None
        assert verify(record | {"receipt": keeper.receipt}, keys).status == "holds"
