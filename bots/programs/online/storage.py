"""What is kept between runs: a token for each site and name, and a file for each game."""

import hashlib
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

import orjson
from django.core.files import locks

from bots.programs.online.links import ID
from bots.programs.online.site import SiteError
from games.rules.view import Json


class InUse(Exception):
    """Another process has this game's journal."""


def file_name(text: str) -> str:
    """Readable, safe on any file system, and different for each text."""
    digest = hashlib.sha256(text.encode(errors="replace")).hexdigest()[:12]
    return f"{re.sub('[^a-z0-9]+', '-', text.lower())[:40]}-{digest}".lstrip("-")


def checked_id(text: object) -> str:
    """The site chooses ids, and they become paths."""
    if not (isinstance(text, str) and re.fullmatch(ID, text)):
        raise SiteError(f"The site gave {text!r:.80} as an id.")
    return text


def open_private(path: Path) -> BinaryIO:
    """To read from the start, and to append."""
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    file = open(path, "a+b", opener=lambda name, flags: os.open(name, flags, 0o600))  # noqa: SIM115
    file.seek(0)
    return file


class Journal:
    """All that was seen and sent in one game, a line each, so that another run can go on."""

    def __init__(self, file: BinaryIO) -> None:
        self._file = file
        whole = _whole_lines(file.read())
        file.truncate(len(whole))
        self.earlier: list[Json] = [orjson.loads(line) for line in whole.splitlines()]

    def add(self, entry: Json) -> None:
        self._file.write(orjson.dumps(entry, option=orjson.OPT_APPEND_NEWLINE))

    def flush(self, *, to_disk: bool = False) -> None:
        """What is flushed outlives this process. What is on the disk outlives a power cut."""
        self._file.flush()
        if to_disk:
            os.fsync(self._file.fileno())


class GameFolder:
    """One player's games on one site: a journal while each lasts, then its record."""

    def __init__(self, path: Path) -> None:
        self.path = path

    def journal_path(self, game_id: str) -> Path:
        return self.path / f"{checked_id(game_id)}.journal"

    def record_path(self, game_id: str) -> Path:
        return self.path / f"{checked_id(game_id)}.json"

    @contextmanager
    def journal(self, game_id: str) -> Iterator[Journal]:
        # Two processes with one fleet could be made to answer two squares for one shot.
        with open_private(self.journal_path(game_id)) as file:
            if not locks.lock(file, locks.LOCK_EX | locks.LOCK_NB):
                raise InUse
            yield Journal(file)
        if self.record_path(game_id).exists():
            self.journal_path(game_id).unlink(missing_ok=True)

    def set_aside(self, game_id: str) -> None:
        """No longer resume a game. Its journal stays, since it may be evidence."""
        if self.journal_path(game_id).exists():
            with suppress(InUse), self.journal(game_id) as journal:
                journal.add({"stopped": "showed a game that could not be played"})

    def record(self, game_id: str) -> Json | None:
        path = self.record_path(game_id)
        return orjson.loads(path.read_bytes()) if path.exists() else None

    def save_record(self, game_id: str, record: Json) -> None:
        partial = self.record_path(game_id).with_suffix(".partial")
        partial.write_bytes(orjson.dumps(record, option=orjson.OPT_APPEND_NEWLINE))
        partial.replace(self.record_path(game_id))

    def interrupted(self) -> list[Json]:
        """The last view of each game that an earlier run was still playing."""
        return [view for view in self._unfinished() if not only_waits(view)]

    def awaiting_proof(self) -> list[str]:
        return [view["id"] for view in self._unfinished() if only_waits(view)]

    def _unfinished(self) -> Iterator[Json]:
        for path in sorted(self.path.glob("*.journal")):
            try:
                with self.journal(path.stem) as journal:
                    entries = journal.earlier
            except InUse:
                continue
            views = [each["saw"]["game"] for each in entries if "game" in each.get("saw", {})]
            if views and not any("stopped" in entry for entry in entries):
                yield views[-1] | {"id": path.stem}


def only_waits(view: Json) -> bool:
    """Whether the game is decided, and the site has this seat's fleet."""
    is_decided = view["status"] == "playing" and view["decision"]
    return bool(is_decided and view["seats"][view["you"]]["fleet"])


def _whole_lines(text: bytes) -> bytes:
    """A killed process may leave half a line, which it had not acted on."""
    return text[: text.rfind(b"\n") + 1]
