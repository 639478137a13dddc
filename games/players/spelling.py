"""Text that a person takes to be the same, however their keyboard encodes it."""

import unicodedata

# Normalising a long run of accents takes seconds, so a longer password is taken as it is.
_MAX_NORMALIZED = 1000
_ARABIC = "\N{ARABIC LETTER YEH}\N{ARABIC LETTER KAF}"
_PERSIAN = "\N{ARABIC LETTER FARSI YEH}\N{ARABIC LETTER KEHEH}"
_KEYBOARD_VARIANTS = str.maketrans(
    "\N{LATIN SMALL LETTER DOTLESS I}\N{LEFT SINGLE QUOTATION MARK}\N{RIGHT SINGLE QUOTATION MARK}"
    + _PERSIAN,
    "i''" + _ARABIC,
    "\N{ZERO WIDTH NON-JOINER}\N{ZERO WIDTH JOINER}\N{VARIATION SELECTOR-16}",
)


def username_key(name: str) -> str:
    """The same for every way of typing one username, in any letter case."""
    folded = unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", name).casefold())
    dotless = folded.replace("i\N{COMBINING DOT ABOVE}", "i")  # what Turkish İ folds to
    return " ".join(dotless.translate(_KEYBOARD_VARIANTS).split())


def username_spellings(name: str) -> set[str]:
    """The ways in which its owner may have written this username."""
    key = username_key(name)
    return {name, key, key.translate(str.maketrans(_ARABIC, _PERSIAN))}


def normalize_password(password: str) -> str:
    """The form that is hashed."""
    return password_forms(password)[0]


def password_forms(password: str) -> list[str]:
    """The form that is hashed, then those that release 1.0, which hashed as typed, may hold."""
    if len(password) > _MAX_NORMALIZED:
        return [password]
    forms = [unicodedata.normalize(form, password) for form in ("NFKC", "NFC", "NFD")]
    return list(dict.fromkeys([*forms, password]))
