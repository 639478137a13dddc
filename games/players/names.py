"""What a name may be, so that it shows as what it is wherever it is shown."""

import secrets
import unicodedata

import regex
from django.utils.translation import gettext as _

from games.hosting.current import current_site
from games.levels import LEVELS
from games.players.likeness import likeness
from games.rules.refusal import Refusal

MAX_NAME = 24
# Normalising a long run of accents takes seconds, so longer text is never normalised.
MAX_TYPED = 200

_SPACES = regex.compile(r"\p{Zs}+")
_HIDDEN = regex.compile(
    r"[\p{C}\p{Zl}\p{Zp}\p{Default_Ignorable_Code_Point}\N{BRAILLE PATTERN BLANK}]"
)
# The places where a hidden character changes what is drawn. The rules for letters extend RFC 5892.
_NEEDED = regex.compile(
    r"""
      (?<=\p{Emoji}(?<![0-9\#*])) \uFE0F                      # an emoji in colour
    | (?<=[0-9\#*]) \uFE0F (?=\u20E3)                         # a keycap
    | (?<=\p{ExtPict}[\uFE0F\p{EMod}]?) \u200D (?=\p{ExtPict})  # emoji drawn as one
    | (?<=\U0001F3F4) \U000E0067\U000E0062                    # England, Scotland and Wales
      (?:\U000E0065\U000E006E\U000E0067 | \U000E0073\U000E0063\U000E0074
        | \U000E0077\U000E006C\U000E0073) \U000E007F
    | (?<=[\p{jt=D}\p{jt=L}]\p{Mn}*) \u200C (?=[\p{jt=D}\p{jt=R}])  # letters kept apart: Persian
    | (?<=\p{jt=D}\p{Mn}*) \u200D (?![\p{jt=D}\p{jt=R}])      # a joined form that stands alone
    | (?<=\p{L}\p{M}*\p{ccc=Virama}) [\u200C\u200D]           # the conjuncts of Indic scripts
    | (?<=\p{L}(?<!\p{Latin})) \u200D (?=\p{ccc=Virama})
    """,
    regex.VERBOSE,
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
_MADE_UP = regex.compile("Guest ([0-9]{4})")
_GUEST = regex.compile(_like("guest") + _NUMBER)


def parse_name(text: object, field: str = "name", max_length: int = MAX_NAME) -> str:
    """A name, a username or any other short label."""
    if not isinstance(text, str) or len(text) > MAX_TYPED:
        raise _wrong_length(field, max_length)
    name = unicodedata.normalize("NFC", _SPACES.sub(" ", text).strip(" \t\r\n"))
    if hidden := _HIDDEN.search(_NEEDED.sub("", name)):
        detail = _(
            "Control, invisible and direction-changing characters are not allowed. "
            "Remove %(character)s."
        )
        raise Refusal("invalid", detail % {"character": f"U+{ord(hidden[0]):04X}"}, field)
    if not 1 <= len(name) <= max_length:
        raise _wrong_length(field, max_length)
    if unicodedata.category(name[0]).startswith("M"):
        raise Refusal("invalid", _("The first character cannot be a combining mark."), field)
    return name


def _wrong_length(field: str, most: int) -> Refusal:
    return Refusal("invalid", _("Use text of 1 to %(most)d characters.") % {"most": most}, field)


def require_unreserved(name: str, field: str, *, account: bool) -> None:
    """Refuse what the site itself calls a bot, a deleted player or, for an account, a guest."""
    key = likeness(name)
    is_the_sites = key and key == likeness(current_site.name)
    if is_the_sites or _RESERVED.fullmatch(key) or (account and _GUEST.fullmatch(key)):
        detail = _("That name could be taken for a bot or a label of the site's. Choose another.")
        raise Refusal("invalid", detail, field)


def guest_name() -> str:
    """Stored and signed in English, and translated by `shown_name`."""
    return f"Guest {1000 + secrets.randbelow(9000)}"


def is_made_up(name: str | None) -> bool:
    return bool(_MADE_UP.fullmatch(name or ""))


def shown_name(name: str | None) -> str:
    """A player's name on a page. The twin of `playerName` in js/lib/words.js."""
    if made_up := _MADE_UP.fullmatch(name or ""):
        return _("Guest %(number)s") % {"number": made_up[1]}
    return name or _("A former player")
