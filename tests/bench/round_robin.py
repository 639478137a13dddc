"""A classroom: many `fairwater play` programs on one address play a round robin of sealed games.

    python -m tests.bench.round_robin [--programs 30]

The site is one process on SQLite, with its default limits. Exits 1 unless every game is played
out within five minutes and the export verifies.
"""

import argparse
import json
import sys
import time
from contextlib import ExitStack, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from tests.support.client import Client
from tests.support.programs import ROOT, Program, wait_for
from tests.support.site import FAIRWATER, Site, environment, fairwater

EXAMPLE = ROOT / "docs" / "examples" / "hunter.py"
TARGET_SECONDS = 300
PATIENCE_SECONDS = 1800


def run(site, folder, programs):
    teacher = Client.guest(site.url)
    made = teacher.post("tournaments/", name="Benchmark", system="round_robin")
    path, link = f"tournaments/{made['id']}/", f"{site.url}/t/{made['id']}"
    with ExitStack() as stack:
        students = [
            stack.enter_context(_student(link, folder, number)) for number in range(programs)
        ]
        with teacher.socket(path) as socket:
            _follow(socket, lambda shown: len(shown["standings"]) == programs)
            server_before, clients_before = _cpu_seconds([site]), _cpu_seconds(students)
            start = time.monotonic()
            teacher.post(path + "start/")
            _follow(socket, lambda shown: shown["status"] == "finished")
            seconds = time.monotonic() - start
        server = _cpu_seconds([site]) - server_before
        clients = _cpu_seconds(students) - clients_before
        wait_for(lambda: all(each.process.poll() is not None for each in students))

    export = folder / "export.ndjson"
    export.write_text(teacher.request("GET", f"games/export/?tournament={made['id']}").text)
    records = [json.loads(line) for line in export.read_text().splitlines()]
    return {
        "programs": programs,
        "games": len(records),
        "shots": sum(len(record["shots"]) for record in records),
        "seconds": round(seconds, 1),
        "server_cpu_seconds": round(server, 1),
        "client_cpu_seconds": round(clients, 1),  # of `play` and of the programs
        "forfeits": sum(record["ending"] != "sunk" for record in records),
        "all_sealed": all(seat["sealed"] for record in records for seat in record["seats"]),
        "checked_by_players": sum(each.output().count(". Verified.") for each in students),
        "failed_players": [each.output() for each in students if each.process.returncode],
        "export_verifies": fairwater("verify", export, "--site", site.url).returncode == 0,
    }


def is_complete(figures):
    games = figures["programs"] * (figures["programs"] - 1) // 2
    return (
        (figures["games"], figures["checked_by_players"]) == (games, 2 * games)
        and not (figures["forfeits"] or figures["failed_players"])
        and figures["all_sealed"]
        and figures["export_verifies"]
    )


def _student(link, folder, number):
    command = [*FAIRWATER, "play", link, "--program", EXAMPLE, "--name", f"Student {number + 1}"]
    settings = environment(FAIRWATER_DATA_DIR=folder / "students")
    return Program(command, folder / f"student-{number + 1}.log", env=settings)


def _follow(socket, holds):
    while not holds(shown := socket.next("tournament", seconds=PATIENCE_SECONDS)["tournament"]):
        entrants, left = len(shown["standings"]), shown["games_to_start"] or 0
        line = f"{entrants} entrants, {shown['games_running']} games running, {left} to start"
        print(f"{line:<60}", end="\r", file=sys.stderr)


def _cpu_seconds(programs):
    """With their children. A process that has exited counts until it is waited for."""
    total = 0
    for program in programs:
        process = psutil.Process(program.process.pid)
        for each in (process, *process.children(recursive=True)):
            with suppress(psutil.NoSuchProcess):
                total += sum(each.cpu_times()[:4])
    return total


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--programs", type=int, default=30, choices=range(2, 33), metavar="N")
    programs = parser.parse_args().programs
    with TemporaryDirectory() as folder, Site(Path(folder), FAIRWATER_RATE_LIMITS=None) as site:
        figures = run(site, Path(folder), programs)
    print(file=sys.stderr)
    print(json.dumps(figures, indent=2))
    sys.exit(not (is_complete(figures) and figures["seconds"] < TARGET_SECONDS))


if __name__ == "__main__":
    main()
