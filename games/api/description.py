"""What the OpenAPI document says about the API as a whole."""

SPECTACULAR_SETTINGS = {"TITLE": "Fairwater", "VERSION": "1"}
