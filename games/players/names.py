"""What a name may be, so that it shows as what it is wherever it is shown."""

import secrets
import unicodedata

import regex

from games.levels import LEVELS
from games.players.likeness import likeness
from games.rules.refusal import Refusal

MAX_NAME = 24
# Normalising a long run of accents takes seconds, so longer text is never normalised.
MAX_TYPED = 200

_SPACES = regex.compile(r"\p{Zs}+")
_HIDDEN = regex.compile(
    r"(?!(?<=\p{Emoji}(?<![0-9#*]))\uFE0F)"  # this one only asks for an emoji in colour
    r"[\p{C}\p{Zl}\p{Zp}\p{Default_Ignorable_Code_Point}\N{BRAILLE PATTERN BLANK}]"
)


def _like(*words: str) -> str:
    return f"(?:{'|'.join(map(likeness, words))})"


_LABELS = ("Fairwater", "admin", "a former player", "deleted player", "nobody", "you")
_NUMBER = "[2-9lo]*"  # 1 and 0 have become letters
_BOT, _SITE = _like("bot", "computer", "AI"), _like("the", "Fairwater")
_RESERVED = regex.compile(
    f"{_SITE}*(?:{_BOT}?{_like(*LEVELS)}{_BOT}?[2-9l]?|{_like('bot', 'computer')})"
    f"|{_like(*_LABELS)}"
)
_GUEST = regex.compile(_like("guest") + _NUMBER)


def parse_name(text: object, field: str = "name") -> str:
    if not isinstance(text, str) or len(text) > MAX_TYPED:
        raise Refusal("invalid", f"A {field} is text of 1 to {MAX_NAME} characters.", field)
    name = unicodedata.normalize("NFC", _SPACES.sub(" ", text).strip(" \t\r\n"))
    if hidden := _HIDDEN.search(name):
        detail = (
            f"A {field} cannot hold control, invisible or direction-changing characters. "
            f"Remove U+{ord(hidden[0]):04X}."
        )
        raise Refusal("invalid", detail, field)
    if not 1 <= len(name) <= MAX_NAME:
        raise Refusal("invalid", f"A {field} has 1 to {MAX_NAME} characters.", field)
    if unicodedata.category(name[0]).startswith("M"):
        raise Refusal("invalid", f"A {field} cannot begin with a combining mark.", field)
    return name


def require_unreserved(name: str, field: str) -> None:
    """Refuse what the site itself calls a bot, a deleted player or, for a username, a guest."""
    key = likeness(name)
    if _RESERVED.fullmatch(key) or (field == "username" and _GUEST.fullmatch(key)):
        detail = f"That {field} could be taken for a bot or a label of the site's. Choose another."
        raise Refusal("invalid", detail, field)


def guest_name() -> str:
    return f"Guest {1000 + secrets.randbelow(9000)}"
