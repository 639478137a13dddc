"""Real Redis, PostgreSQL and PgBouncer servers on free loopback ports."""

import os
import secrets
import shutil
import signal
import subprocess
import tempfile
from contextlib import suppress
from pathlib import Path

import psutil
import psycopg
import redis

from tests.support.programs import Program, free_port, require


class Redis(Program):
    def __init__(self, folder):
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}"
        command = [require("redis-server"), "--port", self.port, "--bind", "127.0.0.1"]
        super().__init__([*command, "--save", ""], folder / "redis.log", cwd=folder)

    def ready(self):
        with suppress(redis.RedisError), redis.Redis.from_url(self.url) as client:
            return client.ping()


class Postgres(Program):
    stop_signal = signal.SIGINT  # does not wait for clients to leave

    def __init__(self, folder):
        initdb = Path(require("initdb"))
        self.port = free_port()
        self.url = f"postgres://postgres@127.0.0.1:{self.port}/postgres"
        # PostgreSQL will not run as root, and its user cannot enter pytest's folders.
        self.data = Path(tempfile.mkdtemp(prefix="fairwater-postgres-"))
        owner = {"user": "postgres"} if os.geteuid() == 0 else {}
        if owner:
            shutil.chown(self.data, "postgres")
        create = [initdb, "-D", self.data, "-U", "postgres", "-A", "trust", "-E", "UTF8", "-N"]
        subprocess.run(create, check=True, capture_output=True, cwd=self.data, **owner)
        command = [initdb.with_name("postgres"), "-D", self.data, "-k", self.data, "-p", self.port]
        log = folder / "postgres.log"
        super().__init__([*command, "-h", "127.0.0.1"], log, cwd=self.data, **owner)

    def ready(self):
        with suppress(psycopg.OperationalError), psycopg.connect(self.url):
            return True

    def new_database(self):
        """The address of an empty database on this server."""
        name = f"site_{secrets.token_hex(4)}"
        with psycopg.connect(self.url, autocommit=True) as server:
            server.execute(f"CREATE DATABASE {name}")
        return f"{self.url.rpartition('/')[0]}/{name}"

    def kill(self):
        # Each backend leads a process group of its own.
        self.process.send_signal(signal.SIGSTOP)
        children = psutil.Process(self.process.pid).children()
        for child in children:
            with suppress(psutil.NoSuchProcess):
                child.kill()
        super().kill()
        psutil.wait_procs(children, timeout=1)

    def __exit__(self, *error):
        super().__exit__(*error)
        shutil.rmtree(self.data)


class PgBouncer(Program):
    """In transaction mode, in front of every database of one server."""

    def __init__(self, postgres):
        self.postgres, self.port = postgres, free_port()
        users, config = postgres.data / "users.txt", postgres.data / "pgbouncer.ini"
        users.write_text('"postgres" ""\n')
        config.write_text(
            f"[databases]\n* = host=127.0.0.1 port={postgres.port}\n"
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {self.port}\nunix_socket_dir =\n"
            f"auth_type = trust\nauth_file = {users}\npool_mode = transaction\n"
        )
        program = shutil.which("pgbouncer", path="/usr/sbin") or require("pgbouncer")
        owner = {"user": "postgres"} if os.geteuid() == 0 else {}
        log = postgres.log.with_name("pgbouncer.log")
        super().__init__([program, config], log, cwd=postgres.data, **owner)

    def in_front_of(self, url):
        return url.replace(f":{self.postgres.port}/", f":{self.port}/")

    def ready(self):
        with (
            suppress(psycopg.OperationalError),
            psycopg.connect(self.in_front_of(self.postgres.url)),
        ):
            return True

    def stop(self):
        if self.process and self.process.poll() is None:
            self.kill()  # its versions differ in which signal waits for clients
