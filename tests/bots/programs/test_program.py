"""Every way in which a program can fail gets the request, the answer and a likely cause."""

import asyncio
import sys
from random import Random

import pytest

from bots.programs.command import Command
from bots.programs.process import ProgramFailure
from bots.programs.program import Program
from games.rules.fleet import fleet_line
from games.rules.observation import Answer
from games.rules.rulesets import CLASSIC, RULESETS
from tests.bots.programs.thinker import has_ended
from tests.support.programs import wait_for

FIRED_AT_A1 = [Answer(0, "miss")]
EACH_REQUEST = "import sys\nfor line in sys.stdin: "


@pytest.fixture(autouse=True)
def buffered(monkeypatch):
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)


def answering(line):
    return f"{EACH_REQUEST}sys.stdout.buffer.write({line!r} + b'\\n'); sys.stdout.flush()"


def ask(source, *requests, seconds=30):
    """What each request gives, or the text of its failure."""

    async def run():
        program, results = Program(Command([sys.executable, "-S", "-c", source]), seconds), []
        for request in requests:
            try:
                results.append(await request(program))
            except ProgramFailure as failure:
                results.append(str(failure))
        await program.stop()
        return results

    return asyncio.run(run())


def shoot(program):
    return program.shoot(CLASSIC, FIRED_AT_A1)


@pytest.mark.parametrize(
    ("source", "problem", "answer", "cause"),
    [
        ("input(); 1 / 0", "exited with status 1", "(none)", "crashed"),
        ("import os; os.kill(os.getpid(), 9)", "signal 9", "(none)", "crashed"),
        ("pass", "exited without answering", "(none)", "keep reading"),
        (answering(b"Thinking\x1b[2J"), "not JSON", "Thinking?[2J", "Stray text"),
        (answering(b"\xff"), "not JSON", "\ufffd", "Stray text"),
        (answering(b"{'square': 'B7'}"), "not JSON", "{'square': 'B7'}", "double quotes"),
        (answering(b"42"), 'no "square"', "42", "standard error"),
        (answering(b'{"fleet": null}'), 'no "square"', '{"fleet": null}', '"type"'),
        (answering(b'{"square": "K1"}'), "illegal square", '{"square": "K1"}', "column A-J"),
        (answering(b'{"square": "a1"}'), "repeated a square", '{"square": "a1"}', "fired at A1"),
        ("print('x' * 100_000)", "a line of over", "", "no newline"),
    ],
)
def test_a_wrong_answer_is_explained(source, problem, answer, cause):
    [message] = ask(source, shoot)
    first, request, shown, likely = message.splitlines()
    assert problem in first
    assert '{"type":"shoot"' in request
    assert '"shots":[{"square":"A1","result":"miss"}]' in request
    assert shown.removeprefix("  Answer:").strip().startswith(answer)
    assert cause in likely


@pytest.mark.parametrize(
    ("source", "answer", "cause"),
    [
        (EACH_REQUEST + 'print(\'{"square": "B7"}\')', "B7", "flush=True"),
        (EACH_REQUEST + 'print(\'{"square": "B7"}\', end="", flush=True)', "B7", "no newline"),
        ("import time; time.sleep(600)", "(none)", "stuck in a loop"),
    ],
)
def test_silence_is_explained(source, answer, cause):
    [message] = ask(source, shoot, seconds=0.2)
    assert "no answer in 0.2 s" in message
    assert answer in message
    assert cause in message


def test_an_illegal_fleet_is_explained():
    fleet = b'{"carrier":"A1H","battleship":"A1V","cruiser":"C5H","submarine":"E7V"}'
    [message] = ask(answering(b'{"fleet":%s}' % fleet), lambda it: it.place(CLASSIC, Random(1)))
    assert "illegal fleet" in message
    assert '{"type":"place"' in message
    assert "The carrier and the battleship overlap." in message


def test_a_null_fleet_is_a_random_one_of_the_rule_set():
    place = [lambda it, n=n: it.place(RULESETS["russian"], Random(n)) for n in (1, 1, 2)]
    one, same, other = map(fleet_line, ask(answering(b'{"fleet": null}'), *place))
    assert one == same != other
    assert one.count(",") == 9


def test_ordinary_variation_is_accepted():
    assert ask(answering(b'\r\n\xef\xbb\xbf {"square": " b 1 ", "why": 1}\r'), shoot) == [1]


def test_standard_error_passes_through_and_a_failure_starts_it_afresh(capfd):
    source = 'print("hello", file=__import__("sys").stderr); input(); print(\'{"square": "B1"}\')'
    first, second, third = ask(source, shoot, shoot, shoot)
    assert (first, third) == (1, 1)
    assert "exited without answering" in second
    assert capfd.readouterr().err.count("hello") == 2


def test_a_programs_children_end_with_it(capfd):
    source = (
        "import subprocess, sys\n"
        "print(subprocess.Popen(['sleep', '600']).pid, file=sys.stderr); print('oops')"
    )
    ask(source, shoot)
    child = int(capfd.readouterr().err)
    wait_for(lambda: has_ended(child))
