"""Both verifiers read files as people save them, and refuse the same things in the same words."""

import base64
import io
import json

import pytest

from games.proof.documents import DEEPEST, LARGEST, LONGEST, WINDOW, parse_records
from games.proof.fields import Unreadable
from games.textfile import open_text
from tests.games.proof.table import Table, short_game
from tests.games.proof.twins import in_node

RECORD = short_game()
RECORD["seats"][0]["player"]["name"] = 'Zoë "}]\\ \u2028 🚢 ```'
LINE = json.dumps(RECORD, ensure_ascii=False)
PRETTY = json.dumps(RECORD, indent=4, sort_keys=True).replace("\n", "\r\n")
LIVE = json.dumps(Table().view)
MANY = LONGEST // len(LINE) + 50
MY_DATA = '{"player": {"games": 2}, "tokens": [], "games": [%s], "more": null}'

SAVED = {
    "plain": (LINE.encode(), 1),
    "a BOM": (LINE.encode("utf-8-sig"), 1),
    "PowerShell": (f"{PRETTY}\r\n".encode("utf-16"), 1),
    "UTF-16 without a BOM": (LINE.encode("utf-16-le"), 1),
    "big-endian without a BOM": (LINE.encode("utf-16-be"), 1),
    "a long list after a deeper one of its name": (
        (MY_DATA.replace("2", "[2]") % ",".join([LINE] * MANY)).encode(),
        MANY,
    ),
    "PowerShell's files joined": (f"{PRETTY}\r\n".encode("utf-16") * 2, 2),
    "joined with no line end": (f"{LINE}{LINE}[{LINE}]".encode(), 3),
    "fenced files joined": (f"```\n{LINE}\n```\n".encode("utf-8-sig") * 2, 2),
    "a long fence": (("```\n" + f"{LINE}\n" * MANY).encode(), MANY),
    "a long page, pretty-printed": (
        json.dumps({"next": None, "results": [RECORD] * MANY}, indent=1).encode("utf-16"),
        MANY,
    ),
    "big-endian": (f"\ufeff{LINE}".encode("utf-16-be"), 1),
    "NDJSON with blank lines": (f"\n{LINE}\r\n\r\n  \n{LINE}\r{LINE}\n\n".encode(), 3),
    "files joined together": (PRETTY.encode("utf-8-sig") * 2, 2),
    "a list": (f"[{LINE}, {PRETTY}]".encode(), 2),
    "a page of results": (f'{{"results": [{LINE}], "next": null}}'.encode(), 1),
    "my data, with a game in play": ((MY_DATA % f"{LIVE}, {LINE}").encode(), 1),
    "years of my data": ((MY_DATA % ",".join([LIVE, *[LINE] * MANY])).encode(), MANY),
    "a long list": (f"[{', '.join([LINE] * MANY)}]\n{LINE}".encode(), MANY + 1),
    "a fence": (f"```json\r\n{PRETTY}\r\n```\r\n".encode("utf-8-sig"), 1),
    "a fence on one line": (f"```{LINE}```".encode(), 1),
    "a fence left open": (f"```\n{LINE}".encode(), 1),
    "fences in a message": (
        f"[A](x)\n```sh\nls\n```\n  ~~~ JSON\n{LINE}\n  ~~~\n&\n````\n{LINE}\n````\nBye".encode(),
        2,
    ),
    "nothing": (b" \n", 0),
}
REFUSED = {
    "truncated": (LINE[:-40], "line 1 is cut off"),
    "truncated in a string": (LINE[:20], "line 1 is cut off"),
    "a later line truncated": (f"{LINE}\r\n\r\n{LINE[:200]}", "line 3 is cut off"),
    "truncated in a fence": (f"Look:\n\n```json\n{LINE[:200]}\n```", "line 4 is cut off"),
    "a fence with no JSON": ("```\nls\n```", "line 1 is not JSON"),
    "years of my data truncated": ((MY_DATA % ",".join([LINE] * MANY))[:-99], "line 1 is cut off"),
    "a web page": ("<!doctype html>", "line 1 is not JSON"),
    "a number": ("9" * 10_000, "line 1 is not JSON"),
    "NaN": ('{"format": NaN}', "is not JSON"),
    "deep": ("[" * 1_000_000, "nested too deeply"),
    "deep objects": ('{"a":' * 200_000, "nested too deeply"),
    "huge": (f'{{"a": "{"x" * LONGEST}"}}', "longer than 2,000,000"),
    "endless": ('{"a": "' + "x" * 3 * LONGEST, "longer than 2,000,000"),
    "endless escapes": ('{"a": "' + "\\n" * LONGEST, "longer than 2,000,000"),
    "a key twice": (LINE[:-1] + ', "w\\u0069nner" : 0}', "the same key twice"),
    "a key twice, deep down": ('[{"a": [{"b:": ":", "b:": {}}]}]', "the same key twice"),
    "a key twice around a long list": (
        MY_DATA.replace("more", "games") % ",".join([LINE] * MANY),
        "the same key twice",
    ),
    "a long list's last comma": (f"[{f'{LINE},' * MANY}]", "is not JSON"),
    "a huge record in a list": (f'[{{"a": "{"x" * LONGEST}"}}]', "longer than 2,000,000"),
    "a level too deep": ("[" * (DEEPEST + 1) + "]" * (DEEPEST + 1), "nested too deeply"),
    "a late fence": ("x\n" * LONGEST + f"```\n{LINE}", "line 1 is not JSON"),
    "a control character": (f"{LINE}\n\x1c{LINE}", "line 2 is not JSON"),
}
REFUSED = {name: (text.encode(), cause) for name, (text, cause) in REFUSED.items()} | {
    encoding: (LINE.encode(encoding), "UTF-8 or UTF-16")
    for encoding in ("utf-32", "utf-32-le", "utf-32-be")
}


def read(data):
    return list(parse_records(open_text(io.BytesIO(data))))


@pytest.fixture(scope="module")
def read_in_node():
    files = {name: data for name, (data, _) in (SAVED | REFUSED).items()}
    results = in_node("read", [base64.b64encode(data).decode() for data in files.values()])
    return dict(zip(files, results, strict=True))


@pytest.mark.parametrize("name", SAVED)
def test_a_saved_file_reads_like_a_clean_one(name, read_in_node):
    data, count = SAVED[name]
    assert read(data) == read_in_node[name] == [RECORD] * count


@pytest.mark.parametrize("name", REFUSED)
def test_a_refusal_names_its_cause(name, read_in_node):
    data, cause = REFUSED[name]
    with pytest.raises(Unreadable, match=cause) as refusal:
        read(data)
    assert read_in_node[name] == str(refusal.value)


def test_a_long_export_is_read_as_it_arrives():
    count = 5 * LONGEST // len(LINE)
    export = io.StringIO(f"{LINE}\n" * count)
    records = parse_records(export)
    assert next(records) == RECORD
    assert export.tell() < 2 * LONGEST
    assert sum(record == RECORD for record in records) == count - 1


def test_the_deepest_nesting_is_read_by_both():
    data = b"[" * DEEPEST + b"]" * DEEPEST
    assert [read(data)] == in_node("read", [base64.b64encode(data).decode()]) == [json.loads(data)]


@pytest.mark.parametrize("edge", [LONGEST + 1, WINDOW])
def test_a_long_list_may_have_a_word_across_the_limit(edge):
    assert read(b"[1," + b" " * (edge - 6) + b"null]") == [1, None]


def test_a_fence_and_then_a_long_stream_is_refused_unread():
    stream = io.StringIO("```\n" + "{}\n" * (LARGEST // 2))
    with pytest.raises(Unreadable, match="has fences, and is longer than 20,000,000"):
        next(parse_records(stream))
    assert stream.tell() <= LARGEST + WINDOW
