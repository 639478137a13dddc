"""Real processes, sending to the stand-in."""

from tests.support.client import FLEETS, Client


def test_those_who_are_not_looking_get_one_push_whatever_another_push_waits_for(urls, push_service):
    makers, rival = [Client.guest(urls[0]) for _ in range(4)], Client.guest(urls[1], name="Rita")
    _looking, hanging, hidden, absent = devices = [push_service.device() for _ in makers]
    hanging.answering.clear()
    paths = []
    for maker, device in zip(makers, devices, strict=True):
        maker.request("POST", "me/push/", json=device.subscription).raise_for_status()
        paths.append(f"games/{maker.post('games/', opponent='friend', pace='own')['id']}/")
    with makers[0].socket(paths[0]) as shown, makers[2].at(urls[1]).socket(paths[2]) as unseen:
        for socket, frames in ((shown, ["away", "ready"]), (unseen, ["away"])):
            for frame in (*frames, "say"):
                socket.send(frame, phrase="hello")
            socket.next("said")
        for path in paths:
            rival.post(path + "join/")
        for device in (hanging, hidden, absent):
            assert device.first_push()["body"] == "Against Rita"
    rival.post(paths[1] + "fleet/", fleet=FLEETS[1])
    assert makers[1].post(paths[1] + "fleet/", fleet=FLEETS[0])["status"] == "playing"
    assert [len(device.pushes) for device in devices] == [0, 1, 1, 1]
    assert {absent.signer()} == {Client(url).get("push/")["key"] for url in urls}
    hanging.answering.set()
