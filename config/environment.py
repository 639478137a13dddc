"""Reads the host's settings. One that is wrong stops start-up with a sentence on what to set."""

import os
import re
import secrets
from contextlib import suppress
from ipaddress import IPv4Network, IPv6Network, ip_network
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import idna
from django.core.exceptions import ImproperlyConfigured
from platformdirs import user_data_path

from config.store_urls import clean_redis_url, postgresql_settings
from games.storage import files


def text(name: str) -> str:
    """Without the quotes that `docker run --env-file` leaves on."""
    return re.sub(r"""^(["'])(.*)\1$""", r"\2", os.environ.get(name, "").strip())


def switch(name: str, *, default: bool) -> bool:
    value = text(name).lower()
    if value not in ("", "on", "true", "1", "yes", "off", "false", "0", "no"):
        raise ImproperlyConfigured(f"Set {name} to on or off.")
    return value in ("on", "true", "1", "yes") if value else default


def data_dir() -> Path:
    folder = Path(text("FAIRWATER_DATA_DIR") or user_data_path("fairwater"))
    with suppress(OSError, RuntimeError):  # the latter for the home of an unknown user
        folder = folder.expanduser()
        files.make_folder(folder)
    if not (folder.is_dir() and os.access(folder, os.W_OK)):
        raise ImproperlyConfigured(
            f"Cannot write to {folder}. Set FAIRWATER_DATA_DIR to a folder that you can write to."
        )
    return folder.resolve()


def public_url() -> str:
    """FAIRWATER_URL, in the form in which a browser sends an Origin."""
    if not (value := text("FAIRWATER_URL")):
        return ""
    with suppress(ValueError):
        url = urlsplit(value.lower())
        usual_port = {"http": 80, "https": 443}.get(url.scheme)
        extras = url.path.strip("/") or url.query or url.fragment or url.username
        host = _in_ascii(url.hostname or "")
        if usual_port and re.fullmatch(r"([a-z0-9:-]++\.?)+", host) and not extras:
            _check_published(url.scheme, url.port or usual_port)
            port = "" if url.port in (None, usual_port) else f":{url.port}"
            return f"{url.scheme}://{f'[{host}]' if ':' in host else host}{port}"
    raise ImproperlyConfigured(
        "Set FAIRWATER_URL to the site's public address with no path, such as https://example.org."
    )


def _in_ascii(host: str) -> str:
    """As browsers spell it. Python's own codec follows an older standard, which makes ss of ß."""
    labels = idna.uts46_remap(host, std3_rules=False).split(".")
    return ".".join(
        it if it.isascii() else f"xn--{it.encode('punycode').decode()}" for it in labels
    )


def _check_published(scheme: str, port: int) -> None:
    """Compose cannot take a port out of an address, so it says here which ones it publishes."""
    published = {"http": text("FAIRWATER_HTTP_PORT"), "https": text("FAIRWATER_HTTPS_PORT")}
    if published[scheme] not in ("", str(port)):
        raise ImproperlyConfigured(
            f"FAIRWATER_URL is on port {port}, but Compose publishes {published[scheme]}. "
            f"Put FAIRWATER_{scheme.upper()}_PORT={port} in .env."
        )


def redis_url() -> str:
    value = text("REDIS_URL")
    return value and clean_redis_url(value)


def trusted_proxies() -> list[IPv4Network | IPv6Network]:
    try:
        entries = text("FAIRWATER_TRUSTED_PROXIES").replace(",", " ").split()
        return [ip_network(entry, strict=False) for entry in entries]
    except ValueError:
        raise ImproperlyConfigured(
            "Set FAIRWATER_TRUSTED_PROXIES to addresses or networks, such as 127.0.0.1,10.0.0.0/8."
        ) from None


def push_origins() -> list[str]:
    entries = text("FAIRWATER_PUSH_ORIGINS").lower().replace(",", " ").split()
    origins = [entry.removesuffix("/") for entry in entries]
    if not all(re.fullmatch(r"https?://[a-z0-9.-]+(:[0-9]{1,5})?", each) for each in origins):
        raise ImproperlyConfigured(
            "Set FAIRWATER_PUSH_ORIGINS to addresses with no path, such as https://push.example.org."
        )
    return origins


def database() -> dict[str, Any]:
    if url := text("DATABASE_URL"):
        return postgresql_settings(url)
    file = data_dir() / "fairwater.sqlite3"
    files.make_file(file)
    if not os.access(file, os.W_OK):
        # Even to read it, SQLite would leave journals beside it that its owner cannot write to.
        raise ImproperlyConfigured(
            f"Cannot write to {file}. Run this as the user who owns that file, or as root."
        )
    return {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": file,
        "OPTIONS": {
            # A reader that turns writer fails at once when another writes; this one waits.
            "transaction_mode": "IMMEDIATE",
            "timeout": 8,
            # What is committed gets signed, so it must outlast a power cut, on a Mac too.
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA fullfsync=ON",
        },
    }


def metrics_token() -> str:
    token = text("FAIRWATER_METRICS_TOKEN")
    if token and (len(token) < 16 or not token.isascii()):
        raise ImproperlyConfigured(
            "Set FAIRWATER_METRICS_TOKEN to 16 or more random letters and digits, "
            "such as the output of `openssl rand -hex 32`."
        )
    return token


def key_file() -> Path | None:
    """Where the generated secret key is kept, unless the host gives one."""
    return None if text("SECRET_KEY") else data_dir() / "secret_key"


def secret_key() -> str:
    if key := text("SECRET_KEY"):
        weak = len(key) < 50 or len(set(key)) < 5 or key.startswith("django-insecure-")
        if weak and public_url().startswith("https"):
            raise ImproperlyConfigured(
                "SECRET_KEY is too weak for a public site. Set it to 50 or more random "
                "characters, such as the output of `openssl rand -hex 32`."
            )
        return key
    if text("DATABASE_URL") and text("REDIS_URL") and not text("FAIRWATER_DATA_DIR"):
        raise ImproperlyConfigured(
            "Set SECRET_KEY to the same random text for every web process, such as the output "
            "of `openssl rand -hex 32`, or FAIRWATER_DATA_DIR to a folder that they share."
        )
    file = key_file()
    assert file
    if not file.exists():
        with files.saving_secret(file, replace=False) as write:
            write(secrets.token_hex(32))
    try:
        key = file.read_text("utf-8-sig").strip()
    except UnicodeError:
        raise ImproperlyConfigured(f"{file} is not UTF-8 text. Save it as that.") from None
    if not key:
        raise ImproperlyConfigured(f"{file} is empty. Delete it to get a new key.")
    return key
