"""docker-compose.yml without Docker: its commands, settings and proxy, run as plain processes.

Only what a container would give is swapped: host names, ports and mounted folders.
"""

import json
import os
import re
import socket
import socketserver
import ssl
import struct
import subprocess
import sys
import threading
from contextlib import ExitStack, contextmanager
from pathlib import Path

import psycopg

from tests.support.programs import ROOT, Program, free_port, require
from tests.support.site import FAIRWATER
from tests.support.stores import Postgres, Redis

WEB_ADDRESSES = ["127.0.0.2", "127.0.0.3"]


def compose_config(**variables):
    """The file as Compose itself validates and resolves it."""
    command = [require("docker-compose"), "--env-file", os.devnull, "config", "--format", "json"]
    done = subprocess.run(command, cwd=ROOT, env=variables, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    return json.loads(done.stdout.replace("$$", "$"))


class WebNames(socketserver.BaseRequestHandler):
    """Docker's DNS, which answers for a service with the address of each container."""

    def handle(self):
        query, connection = self.request
        question = query[12 : query.index(b"\0", 12) + 5]
        addresses = WEB_ADDRESSES if question == b"\3web\0\0\1\0\1" else []
        head = query[:2] + struct.pack(">5H", 0x8580, 1, len(addresses), 0, 0)
        record = struct.pack(">3HIH", 0xC00C, 1, 1, 0, 4)
        answers = b"".join(record + socket.inet_aton(address) for address in addresses)
        connection.sendto(head + question + answers, self.client_address)


class Service(Program):
    """Ready when the file's own health check passes."""

    def __init__(self, definition, swaps, log):
        self.swaps = swaps
        self.check = definition.get("healthcheck", {}).get("test", [])[1:]
        settings = {name: self.swap(value) for name, value in definition["environment"].items()}
        folders = [Path(sys.executable).parent, Path(require("initdb")).parent, os.environ["PATH"]]
        settings |= {"PATH": os.pathsep.join(map(str, folders)), "HOME": str(log.parent)}
        super().__init__(self.localised(definition["command"]), log, env=settings)

    def swap(self, text):
        pattern = "|".join(map(re.escape, self.swaps))
        return re.sub(pattern, lambda found: str(self.swaps[found[0]]), text)

    def localised(self, command):
        program = FAIRWATER if command[0] == "fairwater" else command[:1]
        return [*program, *map(self.swap, command[1:])]

    def run(self, command):
        return subprocess.run(self.localised(command), capture_output=True, text=True, **self.popen)

    def ready(self):
        return self.run(self.check).returncode == 0


class Stack:
    def __init__(self, folder):
        self.folder, self.port = folder, free_port()
        self.url = f"https://localhost:{self.port}"
        # With a slash, as when pasted.
        self.config = compose_config(
            FAIRWATER_URL=f"{self.url}/", FAIRWATER_HTTPS_PORT=str(self.port)
        )
        self.swaps = {"/data": folder / "data", "10.0.0.0/8": "127.0.0.1", "8000": free_port()}

    def service(self, name, swaps=None):
        definition = {"environment": {}} | self.config["services"][name]
        log = self.folder / f"{name}-{len(list(self.folder.glob('*.log')))}.log"
        log.touch()
        return Service(definition, (swaps or {}) | self.swaps, log)

    @contextmanager
    def up(self):
        require("caddy")
        with ExitStack() as running:
            self._start_stores(running)
            migration = self.service("migrate").launch()
            assert migration.process.wait() == 0, migration.output()
            self.webs = [
                self.service("web", {"0.0.0.0": at, "127.0.0.1:": f"{at}:"}) for at in WEB_ADDRESSES
            ]
            programs = [*self.webs, self.service("bot"), self.caddy(running)]
            for program in programs:
                running.callback(program.launch().stop)
            for program in programs:
                program.wait_until_ready()
            authority = next(self.folder.rglob("authorities/local/root.crt"))
            self.trust = ssl.create_default_context(cafile=authority)
            # Our client reads and writes in two threads, and TLS 1.3's late tickets race with that.
            self.trust.maximum_version = ssl.TLSVersion.TLSv1_2
            yield self

    def _start_stores(self, running):
        self.postgres, redis = Postgres(self.folder), Redis(self.folder)
        self.swaps |= {
            "/var/run/postgresql": f"{self.postgres.data}&port={self.postgres.port}",
            "5432": self.postgres.port,
            "redis:6379": f"127.0.0.1:{redis.port}",
            "6379": redis.port,
        }
        for name, store in {"postgres": self.postgres, "redis": redis}.items():
            store.command += self.config["services"][name]["command"][1:]
            running.enter_context(store)
            assert self.service(name).ready()
        # What the image's entry point does on its first start.
        user = self.config["services"]["postgres"]["environment"]["POSTGRES_USER"]
        with psycopg.connect(self.postgres.url, autocommit=True) as database:
            database.execute(f"CREATE USER {user} SUPERUSER")
            database.execute(f"CREATE DATABASE {user}")

    def caddy(self, running):
        names = running.enter_context(socketserver.UDPServer(("127.0.0.1", 0), WebNames))
        threading.Thread(target=names.serve_forever, daemon=True).start()
        running.callback(names.shutdown)
        local = f"local_certs\ndefault_bind 127.0.0.1\nhttp_port {free_port()}"
        swaps = {
            "/config/Caddyfile": self.folder / "Caddyfile",
            "2020": free_port(),
            "admin off": f"admin off\n{local}",
            "refresh": f"resolvers udp/127.0.0.1:{names.server_address[1]}\nrefresh",
        }
        return self.service("caddy", swaps)
