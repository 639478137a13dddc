"""The files in the data folder stay the service's, even if root runs a command, and reach the disk.

Settings use this module, so it needs no Django.
"""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO


def make_folder(folder: Path) -> None:
    """Like `mkdir -p`. Each new folder belongs to the owner of the one that it is in."""
    for each in reversed([folder, *folder.parents]):
        if not each.exists():
            each.mkdir(0o700 if each == folder else 0o777, exist_ok=True)
            _give_to_owner_of(each.parent, each)
            sync_folder(each.parent)


def make_file(file: Path) -> None:
    """An empty one, unless it is there. SQLite gives journals to the owner of their database."""
    with suppress(FileExistsError):
        file.touch(0o644, exist_ok=False)
        _give_to_owner_of(file.parent, file)


@contextmanager
def saving_secret(file: Path, *, replace: bool) -> Iterator[Callable[[str], None]]:
    """Gives a function that writes a draft to disk, which becomes `file` if the block ends well.

    Without `replace`, a file that is there by then is kept, so processes that race agree on one.
    """
    with TemporaryDirectory(dir=file.parent) as folder:
        draft = Path(folder, file.name)
        with open(draft, "x", encoding="utf-8", opener=partial(os.open, mode=0o600)) as stream:
            if not file.exists():
                _give_to_owner_of(file.parent, draft)
            elif (old := file.stat()).st_uid != draft.stat().st_uid:
                os.fchown(stream.fileno(), old.st_uid, old.st_gid)  # only root may go on
            yield partial(_write_and_sync, stream)
        if replace:
            draft.replace(file)
        else:
            with suppress(FileExistsError):
                file.hardlink_to(draft)
    sync_folder(file.parent)


def _write_and_sync(stream: IO[str], text: str) -> None:
    stream.write(text)
    stream.flush()
    os.fsync(stream)


def _give_to_owner_of(folder: Path, made: Path) -> None:
    """Only root can. Anyone else who may write in another's folder is taken to be the service."""
    if (owner := folder.stat()).st_uid != made.lstat().st_uid:
        with suppress(PermissionError):
            os.lchown(made, owner.st_uid, owner.st_gid)


def sync_folder(folder: Path) -> None:
    with suppress(PermissionError):  # Windows opens no folder, and needs no such step
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
