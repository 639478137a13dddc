"""A command line, read as a shell reads it, though none is run."""

import glob
import os
import re
import shlex
import shutil
import sys
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

_NAME = r"[A-Za-z_][A-Za-z0-9_]*"
_QUOTED = r"""'[^']*'|"(?:\\.|[^"\\])*"|\\."""
_WORD = re.compile(rf"""(?:\s|\\\n)*(?:#.*?$|((?:{_QUOTED}|[^\s'"\\])+|.)|\Z)""", re.S | re.M)
_PIECE = re.compile(rf"{_QUOTED}|\$(?:{_NAME}|\{{{_NAME}\}})|.", re.S)
_EXPANDED_IN_QUOTES = re.compile(rf"""\\[$`"\\\n]|\$(?:{_NAME}|\{{{_NAME}\}})""")
_NEEDS_A_SHELL = re.compile(r"""[|&;<>()`]|\$[{('"0-9@*#?$!-]|\{[^{}]*(?:,|\.\.)[^{}]*\}""")
_NEEDS_A_SHELL_IN_QUOTES = re.compile(r"`|\$[{(0-9@*#?$!-]")


class Command(NamedTuple):
    words: list[str]
    variables: Mapping[str, str] = {}  # set for this command alone


def parse_command(line: str) -> Command:
    """Raises ValueError if there is nothing there to run, or only a shell could run it."""
    line = line.strip()
    if _is_file(line):
        words, variables = Command([line])
    else:
        words, variables = _read(line) if os.name == "posix" else _read_for_windows(line)
    if not words:
        raise ValueError('give a command, such as bot.py or "node bot.js"')
    first, *arguments = words
    if _is_file(first) and first.lower().endswith(".py"):
        return Command([sys.executable, first, *arguments], variables)
    found = shutil.which(first, path=variables.get("PATH"))
    if found := found or shutil.which(str(Path(first).absolute())):
        return Command([found, *arguments], variables)
    if _is_file(first):
        raise ValueError(f'{first} is not executable. Say what runs it, as in "node bot.js"')
    raise ValueError(f"there is no file or command {first}")


def _is_file(name: str) -> bool:
    with suppress(OSError):  # a long command is no file's name
        return Path(name).is_file()
    return False


def _read_for_windows(line: str) -> Command:
    """There a backslash is part of a path, and a variable is written %NAME%."""
    words = shlex.split(os.path.expandvars(line), posix=False)
    for word in words:
        if not word.startswith('"'):
            _refuse(re.search("[|&<>]", word))
    return Command([_home(word.strip('"')) for word in words])


def _read(line: str) -> Command:
    words: list[str] = []
    variables: dict[str, str] = {}
    for word in _words_in(line):
        if not words and (assigned := re.fullmatch(f"({_NAME})=(.*)", word, re.S)):
            pieces = _expanded(assigned[2], {**os.environ, **variables}, tilde_after=":")
            variables[assigned[1]] = "".join(text for text, _ in pieces)
        else:
            words += _fields(_expanded(word, os.environ))
    return Command(words, variables)


def _words_in(line: str) -> Iterator[str]:
    """Each with its quotes still on."""
    has_begun = has_ended = False
    for found in _WORD.finditer(line):
        has_ended |= has_begun and bool(re.match(r"(?:[^\S\n]|\\\n)*\n", found[0]))
        if found[1] in ("'", '"', "\\"):
            raise ValueError(f"No closing quotation in {line!r}")
        if found[1]:
            _refuse(["a second line"] if has_ended else None)
            has_begun = True
            yield found[1]


def _expanded(
    word: str, variables: Mapping[str, str], tilde_after: str = ""
) -> Iterator[tuple[str, bool]]:
    """A word's pieces, each with whether it is to be taken as it stands."""

    def value(piece: str) -> str:
        if piece.startswith("$"):
            return variables.get(piece.strip("${}"), "")
        return piece[1].strip("\n")

    tilde = re.compile(rf"~[\w.-]*(?=[/{tilde_after}]|\Z)")
    end, may_be_home = 0, True
    while found := (may_be_home and tilde.match(word, end)) or _PIECE.match(word, end):
        piece, end = found[0], found.end()
        may_be_home = piece == tilde_after
        if found.re is tilde:
            yield _home(piece), True
        elif piece[0] == "'":
            yield piece[1:-1], True
        elif piece[0] == '"':
            _refuse(_NEEDS_A_SHELL_IN_QUOTES.search(_EXPANDED_IN_QUOTES.sub(" ", piece)))
            yield _EXPANDED_IN_QUOTES.sub(lambda each: value(each[0]), piece[1:-1]), True
        elif len(piece) > 1:
            yield value(piece), piece[0] == "\\"
        else:
            _refuse(_NEEDS_A_SHELL.match(word, found.start()))
            yield piece, False


def _fields(pieces: Iterator[tuple[str, bool]]) -> Iterator[str]:
    """Outside quotes, a variable's spaces part words, and a pattern stands for its files."""
    fields: list[list[tuple[str, str]]] = [[]]
    for text, is_literal in pieces:
        if is_literal:
            fields[-1].append((text, glob.escape(text)))
            continue
        for character in text:
            if character.isspace():
                fields.append([])
            else:
                fields[-1].append((character, character))
    for field in filter(None, fields):
        text, pattern = map("".join, zip(*field, strict=True))
        yield from sorted(glob.glob(pattern)) or [text]  # noqa: PTH207


def _home(path: str) -> str:
    return os.path.expanduser(path)  # noqa: PTH111, which leaves an unknown ~name as it is


def _refuse(found: re.Match[str] | list[str] | None) -> None:
    if found:
        raise ValueError(
            f"{found[0]} needs a shell, and the command is run without one. "
            "Put the command in a script, or write sh -c '…'"
        )
