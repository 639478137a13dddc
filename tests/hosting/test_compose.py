import json
import re
import subprocess
from contextlib import ExitStack, suppress

import httpx
import psutil
import psycopg
import pytest
from django.core.exceptions import ImproperlyConfigured

from bots.replay import verify
from config import environment
from games import limits
from games.rules.board import SQUARE_NAMES
from tests.hosting.compose import WEB_ADDRESSES, Stack, compose_config
from tests.support.client import FLEETS
from tests.support.host import PASSWORD, Browser, frozen, killed
from tests.support.programs import ROOT, require, wait_for


@pytest.fixture(scope="module")
def config():
    return compose_config()


def test_only_caddy_can_be_reached_from_outside(config):
    outward = {name for name, network in config["networks"].items() if not network.get("internal")}
    for name, service in config["services"].items():
        assert ("ports" in service) == (name == "caddy")
        assert bool(outward & set(service.get("networks", []))) == (name == "caddy")
        assert service.get("network_mode", "none") == "none"


def test_the_bot_has_no_way_to_the_database(config):
    services = config["services"]
    bot = services["bot"]
    assert list(bot["environment"]) == ["REDIS_URL"]
    assert "volumes" not in bot
    networks = set(bot["networks"])
    neighbours = {name for name, it in services.items() if networks & set(it.get("networks", []))}
    assert neighbours == {"bot", "redis"}
    assert services["postgres"]["network_mode"] == "none"


def test_every_lasting_service_is_checked_and_restarted(config):
    lasting = dict(config["services"])
    assert lasting.pop("migrate")["restart"] == "no"
    assert lasting["web"]["depends_on"]["migrate"]["condition"] == "service_completed_successfully"
    assert all(it["restart"] == "unless-stopped" and it["healthcheck"] for it in lasting.values())
    assert "postgres-data" in [volume["source"] for volume in lasting["postgres"]["volumes"]]


def test_no_secret_has_a_default(config):
    for service in config["services"].values():
        for name, value in service.get("environment", {}).items():
            assert not (re.search("KEY|PASSWORD|TOKEN", name) and value)
            assert not re.search(r"://[^/@]*:[^/@]*@", value)


def test_the_image_does_not_run_as_root():
    assert re.findall(r"^USER (.+)", (ROOT / "Dockerfile").read_text(), re.M) == ["fairwater"]


@pytest.mark.parametrize(
    ("url", "host", "port"),
    [(None, "localhost", ":80"), ("https://example.org", "example.org", ":443")],
)
def test_caddy_serves_the_address_that_is_set(tmp_path, url, host, port):
    config = compose_config(**({"FAIRWATER_URL": url} if url else {}))
    (tmp_path / "Caddyfile").write_text(config["services"]["caddy"]["environment"]["CADDYFILE"])
    site = config["services"]["caddy"]["environment"]["FAIRWATER_URL"]
    settings = {"SITE": site, "HOME": str(tmp_path)}
    adapted = subprocess.check_output([require("caddy"), "adapt"], cwd=tmp_path, env=settings)
    servers = json.loads(adapted)["apps"]["http"]["servers"].values()
    (server,) = [each for each in servers if each["listen"] == [port]]
    assert server["routes"][0]["match"] == [{"host": [host]}]


@pytest.mark.parametrize("scheme", ["http", "https"])
def test_an_address_with_a_port_is_published_or_does_not_start(monkeypatch, scheme):
    def start(**variables):
        services = compose_config(FAIRWATER_URL=f"{scheme}://a.example:8443", **variables)[
            "services"
        ]
        for name, value in services["migrate"]["environment"].items():
            monkeypatch.setenv(name, value)
        environment.public_url()
        return {(port["published"], port["target"]) for port in services["caddy"]["ports"]}

    variable = f"FAIRWATER_{scheme.upper()}_PORT"
    with pytest.raises(ImproperlyConfigured, match=f"Put {variable}=8443 in .env"):
        start()
    assert ("8443", 8443) in start(**{variable: "8443"})


def test_an_upgrade_applies_a_changed_caddyfile():
    """`docker compose up` replaces a container only when this hash changes."""

    def hash_of(text):
        command = [require("docker-compose"), "--file", "-", "config", "--hash", "caddy"]
        return subprocess.check_output(command, cwd=ROOT, input=text, text=True)

    text = (ROOT / "docker-compose.yml").read_text()
    assert hash_of(text) == hash_of(text + "# a comment")
    assert hash_of(text) != hash_of(text.replace("lb_try_duration 20s", "lb_try_duration 21s"))


def test_the_files_own_services_make_a_site(tmp_path):
    """One test, since the stack is costly to start."""
    with Stack(tmp_path).up() as stack:
        wait_for(lambda: has_a_certificate(stack))
        checked = stack.webs[0].run(["fairwater", "check", "--deploy", "--fail-level", "DEBUG"])
        assert checked.returncode == 0, checked.stderr
        browser = sign_up_then_in(stack)
        game_id = browser.call("games/", opponent="hard")["id"]
        browser.call(f"games/{game_id}/fleet/", fleet=FLEETS[0])
        assert not is_compressed(browser, f"/g/{game_id}")
        assert not is_compressed(browser, f"/api/v1/games/{game_id}/")
        sockets_reach_every_container(stack, browser, f"games/{game_id}/")
        for web in stack.webs:  # one is the game's own, and no other socket is open
            with killed(web), browser.socket(f"games/{game_id}/", ssl=stack.trust) as socket:
                assert socket.state()["you"] == 0
        with killed(stack.webs[0]):
            assert verify(play_out(stack, browser, f"games/{game_id}/"), any_key=True).ok
        assert is_compressed(browser, "/api/v1/games/export/")
        limits_hold_behind_the_proxy(browser)
        postgresql_logs_no_values(stack)


def test_while_the_site_is_down_a_page_retries_and_the_api_says_so(tmp_path):
    require("caddy")
    stack = Stack(tmp_path)
    stack.swaps["lb_try_duration 20s"] = "lb_try_duration 1ms"

    def get(path):
        with suppress(httpx.TransportError):
            return httpx.get(stack.url + path, verify=False, trust_env=False)

    with ExitStack() as running:
        running.enter_context(stack.caddy(running))
        page, call = wait_for(lambda: get("/g/aaaaaaaaaaaa")), get("/api/v1/me/")
    assert (page.status_code, page.headers["Refresh"]) == (503, "5")
    assert page.headers["Content-Type"] == "text/html; charset=utf-8"
    assert "<h1>Back in a moment</h1>" in page.text
    assert (call.status_code, call.headers["Retry-After"]) == (503, "5")
    assert call.json()["code"] == "unavailable"


def has_a_certificate(stack):
    with suppress(httpx.TransportError):
        return httpx.get(f"{stack.url}/healthz", verify=stack.trust, trust_env=False).is_success


def is_compressed(browser, path):
    reply = browser.get(path).raise_for_status()
    assert len(reply.content) > 512  # below which Caddy compresses nothing
    return "Content-Encoding" in reply.headers


def sign_up_then_in(stack):
    first, second = (Browser(stack.url, verify=stack.trust) for _ in range(2))
    player = first.call("session/")["player"]
    first.call("me/sign-up/", username="Grace", password=PASSWORD)
    reply = second.sign_in("Grace")
    assert "max-age" in reply.headers["Strict-Transport-Security"]
    assert all(cookie.secure for cookie in second.cookies.jar)
    assert second.get("/api/v1/me/").json()["player"]["id"] == player["id"]
    return second


def sockets_reach_every_container(stack, browser, path):
    def has_a_socket(web):
        connections = psutil.Process(web.process.pid).net_connections("tcp")
        return [each.laddr.ip for each in connections if each.raddr]

    with ExitStack() as sockets:
        for _ in range(24):
            assert sockets.enter_context(browser.socket(path, ssl=stack.trust)).state()["you"] == 0
        for web, address in zip(stack.webs, WEB_ADDRESSES, strict=True):
            assert address in has_a_socket(web)
        a_game_keeps_to_one_container_until_that_freezes(stack, browser, path)


def a_game_keeps_to_one_container_until_that_freezes(stack, browser, path):
    """Its system still accepts connections, so only its silence can give it away."""

    def connections(number):
        address = (WEB_ADDRESSES[number], stack.swaps["8000"])
        return {each.raddr for each in psutil.net_connections("tcp") if each.laddr == address}

    before = [connections(0), connections(1)]
    with ExitStack() as held:
        for _ in range(8):
            held.enter_context(browser.socket(path, ssl=stack.trust)).state()
        gained = [len(connections(number) - before[number]) for number in (0, 1)]
    assert min(gained) == 0
    chosen = gained.index(max(gained))
    before = connections(chosen)
    with frozen(stack.webs[chosen]):
        for _ in range(16):
            with browser.socket(path, ssl=stack.trust) as socket:
                assert socket.state()["you"] == 0
        assert len(connections(chosen) - before) <= 3


def play_out(stack, browser, path):
    squares = iter(SQUARE_NAMES)
    with browser.socket(path, ssl=stack.trust) as socket:
        while True:
            frame = socket.next("state", "shot")
            game = frame.get("game", frame)
            if game.get("status") == "finished":
                return game
            if game["turn"] == 0:
                socket.send("shot", square=next(squares))


def limits_hold_behind_the_proxy(browser):
    too_large = browser.post("/api/v1/guests/", content=b" " * 4 * limits.REQUEST_BYTES)
    assert too_large.json()["code"] == "too_large"
    for number in range(limits.EXPORTS.most + 1):
        forged = {"X-Forwarded-For": f"203.0.113.{number}"}
        reply = browser.get("/api/v1/games/export/", headers=forged)
    assert reply.status_code == 429


def postgresql_logs_no_values(stack):
    with psycopg.connect(stack.postgres.url) as database:
        database.execute("CREATE TEMPORARY TABLE fleets (fleet text CHECK (fleet = ''))")
        with pytest.raises(psycopg.errors.CheckViolation):
            database.execute("INSERT INTO fleets VALUES ('A1H,J1V')")
    assert "violates check constraint" in stack.postgres.output()
    assert "A1H,J1V" not in stack.postgres.output()
