"""What the server must know of a view before it runs it."""

from collections.abc import Callable
from typing import Any, TypeVar

View = TypeVar("View", bound=Callable[..., Any])


def for_play(view: View) -> View:
    """Marks a view that a game under way needs, and whose URL has a `game_id`.

    It goes ahead of other requests, and those that write to one game go one at a time.
    """
    view.is_for_play = True  # type: ignore[attr-defined]
    return view
