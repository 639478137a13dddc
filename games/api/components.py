"""The replies of account calls."""

from games.api.shapes import TEXT, TIME, Shape, list_of, record, ref

COMPONENTS: dict[str, Shape] = {
    "Me": record(player=ref("Player")),
    "Credentials": record(player=ref("Player"), token=TEXT),
    "Token": record(id=TEXT, label=TEXT, created_at=TIME),
    "Tokens": record(results=list_of(ref("Token"))),
}
