"""One file for every kind of site. docs/hosting.md lists the variables that it reads."""

from datetime import timedelta
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from bots.channel_layer import channel_prefix, layer_settings
from config import environment
from config.logs import LOGGING as LOGGING
from frontend.static_files import BUNDLES, static_url
from games.api.description import SPECTACULAR_SETTINGS as SPECTACULAR_SETTINGS

DEBUG = False
SECRET_KEY = environment.secret_key()
SECRET_KEY_FILE = environment.key_file()
DATABASES = {"default": environment.database()}
REDIS_URL = environment.redis_url()
PUBLIC_URL = environment.public_url()
TRUSTED_PROXIES = environment.trusted_proxies()
RATE_LIMITS = environment.switch("FAIRWATER_RATE_LIMITS", default=True)
PUSH = environment.switch("FAIRWATER_PUSH", default=True)
PUSH_ORIGINS = environment.push_origins()
METRICS_TOKEN = environment.metrics_token()

INSTALLED_APPS = [
    "config",
    "frontend",
    "rooms",
    "rooms.challenges",
    "rooms.notices",
    "rooms.push",
    "rooms.daily",
    "rooms.outages",
    "rooms.moderation",
    "rooms.tournaments",
    "bots",
    "games",
    "games.history",
    "games.hosting",
    "games.keys",
    "games.memory",
    "games.players",
    "games.reviews",
    "games.storage",
    "django.contrib.admin.apps.SimpleAdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "drf_spectacular",
    "drf_spectacular_sidecar",
    "rest_framework",
]
MIDDLEWARE = [
    "config.server.health.health_checks",
    "config.server.hosts.readable_only",
    "config.server.hosts.own_host_only",
    "django.middleware.security.SecurityMiddleware",
    "frontend.middleware.refusable_gzip",
    "frontend.static_files.static_files",
    "frontend.middleware.embeds_get_no_cookies",
    "django.middleware.locale.LocaleMiddleware",
    "games.api.middleware.api_cors_and_errors",
    "games.players.cookies.cookies_by_port",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "frontend.middleware.own_scripts_need_no_token",
    "django.middleware.csrf.CsrfViewMiddleware",
    "games.players.sign_ins.PlayerMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "frontend.middleware.PagePolicy",
]
ROOT_URLCONF = "config.urls"
TEMPLATES: list[dict[str, Any]] = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ]
        },
    }
]
STATIC_URL = static_url()
STATICFILES_DIRS = [BUNDLES]
TIME_ZONE = "UTC"
LANGUAGE_CODE = "en"
LANGUAGES = [
    ("en", "English"),
    ("de", "Deutsch"),
    ("es", "Español"),
    ("fr", "Français"),
    ("ru", "Русский"),
]
LANGUAGE_COOKIE_AGE = int(timedelta(days=365).total_seconds())
LANGUAGE_COOKIE_SAMESITE = "Lax"
LOCALE_PATHS = [Path(__file__).parent.parent / "frontend" / "locale"]
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
# Holds the rate limits' counts where there is no Redis.
CACHES = {
    "default": {
        "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
        "OPTIONS": {"MAX_ENTRIES": 50_000},
    },
    # For `{% cache %}`, round the parts of a page that differ by language alone.
    "template_fragments": {
        "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
        "LOCATION": "fragments",
    },
    # Of finished games, whose boards never change.
    "pictures": {
        "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
        "LOCATION": "pictures",
        "TIMEOUT": None,
        "OPTIONS": {"MAX_ENTRIES": 300},
    },
}

CHANNEL_LAYERS = {"bots": layer_settings(REDIS_URL)}
if REDIS_URL:
    _host = {"address": REDIS_URL, "socket_timeout": 4, "socket_connect_timeout": 2}
    CHANNEL_LAYERS["default"] = {
        "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
        "CONFIG": {"hosts": [_host], "prefix": channel_prefix(REDIS_URL)},
    }

AUTH_USER_MODEL = "players.Player"
LOGIN_URL = "/account"
PASSWORD_HASHERS = ["django.contrib.auth.hashers.Argon2PasswordHasher"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]
SESSION_ENGINE = "games.players.sessions"
# A guest's cookie is their only key to their games.
SESSION_COOKIE_AGE = int(timedelta(days=365).total_seconds())

# With no public address the site answers to any name, so that a phone on the network can play.
ALLOWED_HOSTS = [urlsplit(PUBLIC_URL).hostname or "*"]
if ":" in ALLOWED_HOSTS[0]:
    ALLOWED_HOSTS = [f"[{ALLOWED_HOSTS[0]}]"]
CSRF_TRUSTED_ORIGINS = [PUBLIC_URL] if PUBLIC_URL else []
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = PUBLIC_URL.startswith("https")
LANGUAGE_COOKIE_SECURE = SESSION_COOKIE_SECURE
if SESSION_COOKIE_SECURE:
    SECURE_HSTS_SECONDS = int(timedelta(days=180).total_seconds())
else:
    SECURE_CROSS_ORIGIN_OPENER_POLICY = None  # browsers complain of it on plain HTTP
# HSTS for subdomains and preloading would bind a host's other sites, which is not ours to do.
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "games.players.auth.BearerAuthentication",
        "games.players.auth.CookieAuthentication",
    ],
    "DEFAULT_CONTENT_NEGOTIATION_CLASS": "games.api.parsing.AlwaysJson",
    "DEFAULT_METADATA_CLASS": None,
    "DEFAULT_PARSER_CLASSES": ["games.api.parsing.ObjectParser"],
    "DEFAULT_RENDERER_CLASSES": ["games.api.parsing.JsonRenderer"],
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "EXCEPTION_HANDLER": "games.api.errors.handle_exception",
    "URL_FORMAT_OVERRIDE": None,
}
