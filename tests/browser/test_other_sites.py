"""A page on another port gets the player's cookie sent, even under SameSite, and nothing for it."""

import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from tests.support.host import Browser

ATTEMPT = """async ([site, path]) => {
    const options = { method: "POST", credentials: "include", mode: "no-cors" };
    await fetch(`${site}/api/v1/${path}resign/`, options);
    const reading = fetch(`${site}/api/v1/${path}`, { credentials: "include" });
    const read = await reading.then(() => true, () => false);
    const socket = new WebSocket(`${site.replace("http", "ws")}/ws/${path}`);
    const { code } = await new Promise((resolve) => {
        socket.onclose = resolve;
        socket.onmessage = ({ data }) => JSON.parse(data).type === "state" && resolve({});
    });
    return { read, code };
}"""


@pytest.fixture
def other_site(tmp_path):
    pages = partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with ThreadingHTTPServer(("127.0.0.1", 0), pages) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def test_another_sites_page_cannot_act_as_a_player(browser, site, other_site):
    player = Browser(site.url)
    player.call("session/")
    path = f"games/{player.call('games/', opponent='easy')['id']}/"
    with browser.new_context() as context:
        context.add_cookies(
            [{"name": n, "value": v, "url": site.url} for n, v in player.cookies.items()]
        )
        page = context.new_page()
        page.goto(other_site)
        assert page.evaluate(ATTEMPT, [site.url, path]) == {"read": False, "code": 4403}
    assert player.get(f"/api/v1/{path}").json()["status"] == "placing"
