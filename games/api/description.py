"""What the OpenAPI document says about the API as a whole."""

_INTRODUCTION = """\
Play Battleship and query every finished game. Reading needs no token. To play, call
`POST guests/` and send its token as `Authorization: Bearer TOKEN`.

Squares, positions, ids and query strings may come in either letter case. Every error is JSON with
a `code` and a `detail`, and a refused command changes nothing.

For live updates, open a WebSocket on `/ws/games/ID/` with the same header. It sends
`{"type": "state", "game": …}` first, then a `shot` or `state` frame for each change. It takes
`draft`, `fleet`, `seal`, `shot`, `answer`, `resign`, `rematch` and `withdraw_rematch` frames, with
the bodies below."""

SPECTACULAR_SETTINGS = {
    "TITLE": "Fairwater",
    "VERSION": "1",
    "OAS_VERSION": "3.1.0",
    "DESCRIPTION": _INTRODUCTION,
    "TAGS": [
        {"name": "Players", "description": "Get a token and a name."},
        {"name": "Play", "description": "Each command answers with your view of the game."},
        {"name": "Daily fleet", "description": "One hidden fleet a day, the same for everyone."},
        {"name": "Tournaments", "description": "Round robins and arenas."},
        {"name": "History", "description": "Finished games, statistics and ratings."},
        {"name": "Account", "description": "Never required."},
    ],
    "SCHEMA_PATH_PREFIX": "/api/v1/",
    "SORT_OPERATIONS": False,
    "SORT_OPERATION_PARAMETERS": False,
    "COMPONENT_SPLIT_PATCH": False,
    "ENUM_GENERATE_CHOICE_DESCRIPTION": False,
    "AUTHENTICATION_WHITELIST": [],
    "APPEND_COMPONENTS": {"securitySchemes": {"token": {"type": "http", "scheme": "bearer"}}},
    "POSTPROCESSING_HOOKS": [
        "drf_spectacular.hooks.postprocess_schema_enum_id_removal",
        "games.api.document.add_errors",
        "games.api.document.add_example_game",
    ],
}
