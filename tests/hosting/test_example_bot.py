"""docs/example_bot.py against a real site, over a connection that tampers with its frames."""

import json
import runpy
import sys
from contextlib import contextmanager
from types import SimpleNamespace

import pytest
from websockets.sync import client

from tests.support.programs import ROOT


@pytest.fixture
def play(site, monkeypatch):
    def run(*, incoming=lambda text: [text], outgoing=lambda text: text):
        sent, real_connect = [], client.connect

        @contextmanager
        def connect(*args, **kwargs):
            with real_connect(*args, proxy=None, **kwargs) as socket:

                def send(text):
                    sent.append(json.loads(text))
                    socket.send(outgoing(text))

                frames = (
                    each for text in iter(lambda: socket.recv(60), None) for each in incoming(text)
                )
                yield SimpleNamespace(send=send, recv=lambda: next(frames))

        monkeypatch.setattr(client, "connect", connect)
        monkeypatch.setattr(sys, "argv", ["example_bot.py", site.url])
        monkeypatch.setenv("no_proxy", "*")
        runpy.run_path(str(ROOT / "docs/example_bot.py"))
        return sent

    return run


def test_a_second_state_makes_it_send_nothing_twice(play, capsys):
    sent = play(incoming=lambda text: [text] * (2 if json.loads(text)["type"] == "state" else 1))
    assert [frame.get("n", "fleet") for frame in sent] == [
        "fleet",
        *range(sent[1]["n"], sent[-1]["n"] + 1, 2),
    ]
    assert capsys.readouterr().err == ""


def test_a_refusal_is_shown_and_ends_it(play, capsys):
    with pytest.raises(SystemExit, match="1"):
        play(outgoing=lambda text: text.replace("J1V", "A1V"))
    assert capsys.readouterr().err.startswith("illegal_fleet: ")
