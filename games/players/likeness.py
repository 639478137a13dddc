"""Whether a reader could take one name for another."""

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
_ORNAMENTS = regex.compile(r"[\p{Z}\p{P}\uFE0F\u200C\u200D]|(?<=\p{ASCII}\p{M}*)\p{M}")
# These share a key, yet are neither the same letter nor the same shape.
_DISTINCT = ({"i", "l"}, {"i", "L"}, {"I", "L"})


def likeness(name: str) -> str:
    """A key that alike names share. It is stored, so changing it takes a migration."""
    # Before and after folding case, since either form of a letter may be the misleading one.
    latin = unicodedata.normalize("NFKD", name).translate(_LOOKALIKES).casefold()
    plain = _ORNAMENTS.sub("", latin.translate(_LOOKALIKES)).translate(_ASCII_LOOKALIKES)
    return plain.replace("rn", "m").replace("vv", "w")


def alike(one: str, other: str) -> bool:
    """No key alone can say: `BiII` is like both `Bill` and `Biii`, which are unlike each other."""
    pairs = zip(_upright_letters(one), _upright_letters(other), strict=False)
    return likeness(one) == likeness(other) and not any({*pair} in _DISTINCT for pair in pairs)


def _upright_letters(name: str) -> list[str]:
    """The characters that the key writes as l. Lookalikes of i become i."""
    letters = (each for each in unicodedata.normalize("NFKD", name) if likeness(each) == "l")
    return ["i" if each.translate(_LOOKALIKES) == "i" else each for each in letters]
