"""The one way to say no, with the code that callers see."""

from typing import Literal

Code = Literal[
    "invalid",
    "illegal_fleet",
    "unauthenticated",
    "not_seated",
    "forbidden",
    "not_found",
    "method_not_allowed",
    "game_full",
    "fleet_locked",
    "wrong_status",
    "stale_shot",
    "not_your_turn",
    "already_fired",
    "too_large",
    "rate_limited",
    "server_error",
    "unavailable",
    "paused",
]


class Refusal(Exception):
    """A command was refused and changed nothing. `detail` is a sentence a person can act on."""

    def __init__(
        self, code: Code, detail: str, field: str | None = None, retry_after: int | None = None
    ) -> None:
        super().__init__(code, detail, field, retry_after)
        self.code = code
        self.detail = detail
        self.field = field
        self.retry_after = retry_after

    def __str__(self) -> str:
        return self.detail

    def as_json(self) -> dict[str, str]:
        body = {"code": self.code, "detail": self.detail}
        return body | {"field": self.field} if self.field else body
