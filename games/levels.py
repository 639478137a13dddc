"""The bots' levels, as stored games know them. A test checks them against the roster."""

LEVELS = ("easy", "medium", "hard", "expert")


def level_of(version: str) -> str:
    return version.partition("/")[0]
