"""The bodies of account calls, as the OpenAPI document describes them."""

from games.api.shapes import TEXT, record, said, shown
from games.players.names import MAX_NAME

_NAME = shown(TEXT | {"minLength": 1, "maxLength": MAX_NAME}, "Ada")
_USERNAME = shown(_NAME, "Captain Ada")
_PASSWORD = shown(TEXT | {"format": "password"}, "tugboats at dawn")

NAME = record({"name": _NAME})
SIGN_UP = record(username=_USERNAME, password=_PASSWORD)
NEW_PASSWORD = record(password=_PASSWORD, new_password=shown(_PASSWORD, "frigates at dusk"))
LEAVE = record({"password": said(_PASSWORD, "A guest has none.")})
NEW_TOKEN = record({"label": shown(_NAME, "My bot"), "username": _USERNAME, "password": _PASSWORD})
