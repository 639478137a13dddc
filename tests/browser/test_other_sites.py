"""A page on another port gets the player's cookie sent, even under SameSite, and nothing for it."""

import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

from tests.browser.playing import button
from tests.support.client import finish, started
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


def test_a_result_is_shared_and_its_replay_embedded(
    browser, new_context, site, other_site, tmp_path
):
    players, path, _ = started(site.url)
    page = new_context(permissions=["clipboard-read", "clipboard-write"]).new_page()
    page.add_init_script("delete Navigator.prototype.share")
    page.goto(f"/g/{finish(players, path)['id']}")
    button(page, "Share").click()
    expect(page.locator("#share-result")).to_have_text("Copied")
    assert page.evaluate("navigator.clipboard.readText()") == page.url
    page.evaluate("() => { navigator.share = async ({ url }) => { window.shared = url } }")
    page.locator("#share-result").click()
    assert page.evaluate("shared") == page.url

    page.get_by_text("Embed this replay").click()
    button(page, "Copy the code").click()
    expect(page.locator("#embed button")).to_have_text("Copied")
    (tmp_path / "index.html").write_text(page.evaluate("navigator.clipboard.readText()"))
    with browser.new_context() as context:
        blog = context.new_page()
        blog.goto(other_site)
        frame = blog.frame_locator("iframe")
        expect(frame.locator("#detail")).to_contain_text("sank the whole fleet in 17 shots")
        button(frame, "Previous shot").click()
        expect(frame.locator(".burst")).to_have_count(32)
        for width in (1280, 320):
            blog.set_viewport_size({"width": width, "height": 640})
            assert frame.locator("html").evaluate(
                "page => page.scrollHeight <= innerHeight && page.scrollWidth <= innerWidth"
            )
        assert not context.cookies()
