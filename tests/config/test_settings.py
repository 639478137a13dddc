import pytest
from django.core.exceptions import ImproperlyConfigured
from django.db import ConnectionHandler

from config import environment
from tests.support.client import Client
from tests.support.programs import free_port
from tests.support.site import Site, fairwater

READERS = {
    "DATABASE_URL": environment.database,
    "FAIRWATER_DATA_DIR": environment.data_dir,
    "FAIRWATER_METRICS_TOKEN": environment.metrics_token,
    "FAIRWATER_PUSH_ORIGINS": environment.push_origins,
    "FAIRWATER_RATE_LIMITS": lambda: environment.switch("FAIRWATER_RATE_LIMITS", default=True),
    "FAIRWATER_TRUSTED_PROXIES": environment.trusted_proxies,
    "FAIRWATER_URL": environment.public_url,
    "REDIS_URL": environment.redis_url,
    "SECRET_KEY": environment.secret_key,
}
WRONG = {
    "DATABASE_URL": [
        "mysql://db/site",
        "postgres://db",
        "postgres://db:port/site",
        "site.db",
        "postgres://db/site?schema=public",
    ],
    "FAIRWATER_DATA_DIR": [__file__, f"{__file__}/inside", "~nobody-at-all/site"],
    "FAIRWATER_METRICS_TOKEN": ["short"],
    "FAIRWATER_PUSH_ORIGINS": ["push.example", "https://push.example/send"],
    "FAIRWATER_RATE_LIMITS": ["sometimes"],
    "FAIRWATER_TRUSTED_PROXIES": ["caddy", "10.0.0.0/99"],
    "FAIRWATER_URL": [
        "example.org",
        "https://",
        "https://example.org/play",
        "https://a:b",
        "https://a..org",
        "https://*.example.org",
        "https://a.org,https://b.org",
    ],
    "REDIS_URL": [
        "localhost:6379",
        "redis://localhost:port",
        "redis://localhost?socket_timeout=x",
        "redis://localhost?colour=blue",
        "redis://localhost/one",
        "rediss://localhost?ssl_cert_reqs=maybe",
    ],
    "SECRET_KEY": ["changeme", "a" * 64, "django-insecure-" + "0123456789" * 5],
}


@pytest.mark.parametrize(("name", "value"), [(n, v) for n, values in WRONG.items() for v in values])
def test_a_wrong_setting_is_named(monkeypatch, name, value):
    monkeypatch.setenv("FAIRWATER_URL", "https://example.org")
    monkeypatch.setenv(name, value)
    with pytest.raises(ImproperlyConfigured, match=f"[Ss]et {name} to|{name} .* Set it to"):
        READERS[name]()


@pytest.mark.parametrize(
    ("name", "typed", "clean"),
    [
        ("FAIRWATER_URL", " HTTPS://Example.org:443/\r", "https://example.org"),
        ("FAIRWATER_URL", "https://bücher.example", "https://xn--bcher-kva.example"),
        ("FAIRWATER_URL", "https://Straße.example", "https://xn--strae-oqa.example"),
        ("FAIRWATER_URL", "https://βόλος.example", "https://xn--nxasmm1c.example"),
        ("FAIRWATER_URL", "https://⚓.example", "https://xn--r7h.example"),
        ("FAIRWATER_URL", '"https://example.org"', "https://example.org"),
        ("FAIRWATER_RATE_LIMITS", "False ", "off"),
        ("REDIS_URL", "'redis://cache:6379/2?family=0'", "redis://cache:6379/2"),
        ("REDIS_URL", "VALKEY://cache?decode_responses=true&db=2", "redis://cache?db=2"),
        ("DATABASE_URL", "postgres://db/x?conn_max_age=600&pgbouncer=true", "postgres://db/x"),
        ("FAIRWATER_TRUSTED_PROXIES", "10.0.0.1/8, ::1,", "10.0.0.0/8,::1"),
    ],
)
def test_ordinary_variation_is_the_same_setting(monkeypatch, name, typed, clean):
    monkeypatch.setenv(name, clean)
    expected = READERS[name]()
    monkeypatch.setenv(name, typed)
    assert READERS[name]() == expected


@pytest.mark.parametrize(
    ("url", "expected"),
    [
        ("postgres://me@%2Fvar%2FRun/x", {"host": "/var/Run", "user": "me"}),
        ("postgres://me@/x?host=%2Fvar%2FRun", {"host": "/var/Run"}),
        ("postgres://db/x?password=007&sslmode=require", {"password": "007", "sslmode": "require"}),
        ("postgres://me:007@db:6432/x", {"password": "007", "port": 6432}),
        ("postgres://me:p%40ss+word@db/x", {"password": "p@ss+word", "host": "db"}),
    ],
)
def test_postgresql_is_given_what_the_address_says(monkeypatch, url, expected):
    monkeypatch.setenv("DATABASE_URL", url)
    given = ConnectionHandler({"default": environment.database()})[
        "default"
    ].get_connection_params()
    assert {name: given[name] for name in expected} == expected


def test_each_site_makes_a_key_of_its_own_and_keeps_it(monkeypatch, tmp_path):
    keys = []
    for folder in ("one", "one", "two"):
        monkeypatch.setenv("FAIRWATER_DATA_DIR", str(tmp_path / folder))
        keys.append(environment.secret_key())
    assert keys[0] == keys[1] != keys[2]
    assert environment.key_file().stat().st_mode & 0o077 == 0


def test_start_up_stops_with_a_sentence(tmp_path, site):
    closed = f"127.0.0.1:{free_port()}"
    cluster = {
        "DATABASE_URL": f"postgres://me:hunter2@{closed}/x",
        "REDIS_URL": f"redis://{closed}",
    }
    (tmp_path / "broken").mkdir()
    (tmp_path / "broken" / "fairwater.sqlite3").write_text("not a database")
    cases = [
        ("serve", {"FAIRWATER_URL": "example.org"}, "Set FAIRWATER_URL"),
        ("serve", cluster | {"FAIRWATER_DATA_DIR": None}, "Set SECRET_KEY"),
        ("migrate", cluster, "Connection refused. Check DATABASE_URL"),
        ("serve", {"FAIRWATER_DATA_DIR": tmp_path / "broken"}, "Check FAIRWATER_DATA_DIR"),
        ("serve", {"REDIS_URL": cluster["REDIS_URL"]}, "Run `fairwater migrate`"),
        (f"serve --port {site.port}", {}, "Try another --port"),
        ("bot", {}, "Set REDIS_URL"),
    ]
    for command, settings, advice in cases:
        done = fairwater(*command.split(), **{"FAIRWATER_DATA_DIR": tmp_path} | settings)
        (sentence,) = done.stderr.splitlines()
        assert done.returncode == 1
        assert advice in sentence
        assert "hunter2" not in sentence


def test_a_public_site_answers_to_its_own_name_alone_but_to_any_probe(tmp_path):
    with Site(tmp_path, FAIRWATER_URL="https://example.org") as site:
        visitor = Client(site.url)
        assert visitor.request("GET", "/", {"Host": "example.org"}).status_code == 200
        for path in ("/", "games/"):
            refusal = visitor.request("GET", path)
            assert refusal.status_code == 400
            assert "FAIRWATER_URL" in refusal.text
        assert visitor.get("/healthz/live") == {"status": "alive"}
