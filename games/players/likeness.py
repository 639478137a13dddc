"""A key that is the same for any two names that a reader could take for each other."""

import unicodedata
from pathlib import Path

import regex

_LOOKALIKES = {
    int(code_point, 16): line[0]
    for line in Path(__file__).with_name("lookalikes.txt").read_text("utf-8").splitlines()
    if not line.startswith("#")
    for code_point in line.split()[1:]
}
# Capital I is small l in many typefaces, and case must not matter, so i goes the same way.
_ASCII_LOOKALIKES = str.maketrans("i1|0", "lllo")
# Only on Latin letters is a mark an ornament. In other scripts it makes a different word.
_ORNAMENTS = regex.compile(r"[\p{Z}\p{P}\uFE0F]|(?<=\p{ASCII}\p{M}*)\p{M}")


def likeness(name: str) -> str:
    # Before and after folding case, since either form of a letter may be the misleading one.
    latin = unicodedata.normalize("NFKD", name).translate(_LOOKALIKES).casefold()
    plain = _ORNAMENTS.sub("", latin.translate(_LOOKALIKES)).translate(_ASCII_LOOKALIKES)
    return plain.replace("rn", "m").replace("vv", "w")
