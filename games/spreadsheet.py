"""Text for a cell of CSV."""

import unicodedata


def as_text(name: str) -> str:
    """An apostrophe keeps a spreadsheet from running a name as a formula."""
    # Where the list separator is a semicolon, one would begin a new cell.
    return ";".join(
        f"'{part}" if unicodedata.normalize("NFKC", part).lstrip(' "')[:1] in {*"=+-@"} else part
        for part in name.split(";")
    )
