import asyncio
import gc
import json
import logging
import sys

from channels_redis.core import RedisChannelLayer

from config.logs import REPEATS_PER_MINUTE, JsonLines, LimitRepeats
from tests.support.programs import free_port


def record_of(error, message="%s", level=logging.ERROR, at=0):
    try:
        raise error
    except Exception:
        record = logging.LogRecord("x", level, "", 0, message, (error,), sys.exc_info())
    record.created = at
    return record


def test_a_report_is_one_line_and_never_quotes_its_error():
    record = record_of(ValueError("Failing row contains A1H,J1V"), "two\nlines\u2028: %s")
    (line,) = JsonLines().format(record).splitlines()
    assert "A1H" not in line
    assert json.loads(line)["error"] == "ValueError"
    assert "test_logs.py" in json.loads(line)["stack"][0]


def test_a_report_names_a_groups_members_and_their_causes_and_quotes_none():
    member = record_of(KeyError("A1H")).exc_info[1]
    member.__cause__ = OSError("J1V")
    line = JsonLines().format(record_of(ExceptionGroup("C5H", [member])))
    causes = json.loads(line)["causes"]
    assert [cause["error"] for cause in causes] == ["KeyError", "OSError"]
    assert "record_of" in causes[0]["stack"][0]
    assert not any(position in line for position in ("A1H", "J1V", "C5H"))


def test_a_repeated_failure_is_counted_and_hides_no_other():
    limit = LimitRepeats()
    assert sum(limit.filter(record_of(KeyError())) for _ in range(100)) == REPEATS_PER_MINUTE
    assert limit.filter(record_of(ValueError()))
    assert limit.filter(record_of(KeyError(), level=logging.INFO))
    assert limit.filter(later := record_of(KeyError(), at=60))
    assert json.loads(JsonLines().format(later))["skipped"] == 100 - REPEATS_PER_MINUTE


def test_a_lost_redis_is_reported_for_our_forgotten_tasks_and_not_the_librarys(caplog):
    layer = RedisChannelLayer(hosts=[f"redis://127.0.0.1:{free_port()}"])

    async def ours():
        await layer.send("jobs", {})

    async def forget_both():
        theirs = asyncio.create_task(layer.send("jobs", {}), name="forgotten by them")
        await asyncio.wait([theirs, asyncio.create_task(ours(), name="forgotten by us")])

    asyncio.run(forget_both())
    gc.collect()
    assert "forgotten by us" in caplog.text
    assert "forgotten by them" not in caplog.text
