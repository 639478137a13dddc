"""Two sites on one host, seen through one jar, which like a browser's ignores ports."""

import httpx
import pytest

from tests.support.client import Client
from tests.support.people import PASSWORD, fresh_name


@pytest.fixture
def sites(site, cluster):
    return site, cluster.sites[0]


@pytest.fixture
def jar():
    with httpx.Client(trust_env=False, timeout=60) as client:
        yield client


def post(jar, site, path, token=None, **body):
    token = token or jar.cookies[f"csrftoken_{site.port}"]
    response = jar.post(f"{site.url}/api/v1/{path}", json=body, headers={"X-CSRFToken": token})
    return response.raise_for_status().json()


def become_guest(jar, site):
    jar.get(f"{site.url}/account")
    return post(jar, site, "session/")["player"]["id"]


def who(jar, site):
    return jar.get(f"{site.url}/api/v1/me/").json().get("player", {}).get("id")


def as_release_1_left_it(jar, site):
    for name in ("sessionid", "csrftoken"):
        jar.cookies.set(name, jar.cookies.pop(f"{name}_{site.port}"), "127.0.0.1")


def test_a_guest_keeps_their_seat_on_each_site(jar, sites):
    guests = [become_guest(jar, site) for site in sites]
    for site, guest in zip(sites, guests, strict=True):
        assert who(jar, site) == guest
        path = f"games/{post(jar, site, 'games/', opponent='friend')['id']}/"
        cookie = "; ".join(f"{name}={value}" for name, value in jar.cookies.items())
        with Client(site.url).socket(path, {"Cookie": cookie}, origin=site.url) as socket:
            assert socket.state()["you"] == 0


def test_an_open_form_survives_a_sign_in_on_the_other_site(jar, sites):
    guest = become_guest(jar, sites[0])
    token = jar.cookies[f"csrftoken_{sites[0].port}"]
    become_guest(jar, sites[1])
    assert post(jar, sites[0], "session/", token)["player"]["id"] == guest


def test_an_old_cookie_is_left_alone_by_the_other_site_and_renamed_by_its_own(jar, sites):
    own, other = sites
    guest = become_guest(jar, own)
    as_release_1_left_it(jar, own)
    assert who(jar, other) is None
    become_guest(jar, other)
    assert who(jar, own) == guest
    jar.cookies.delete("sessionid")
    jar.cookies.set("sessionid", "another-program-took-this", "127.0.0.1")
    assert who(jar, own) == guest


def test_no_cookie_is_set_under_its_plain_name(jar, site):
    become_guest(jar, site)
    assert set(jar.cookies) == {f"sessionid_{site.port}", f"csrftoken_{site.port}"}


def test_a_browser_with_plain_cookies_can_sign_up_and_out(jar, site):
    guest = become_guest(jar, site)
    as_release_1_left_it(jar, site)
    account = {"username": fresh_name(), "password": PASSWORD}
    post(jar, site, "me/sign-up/", jar.cookies["csrftoken"], **account)
    assert who(jar, site) == guest
    jar.post(f"{site.url}/account/sign-out", headers={"X-CSRFToken": jar.cookies["csrftoken"]})
    assert who(jar, site) is None


def test_a_response_that_is_the_same_for_all_sets_no_cookie(jar, site):
    become_guest(jar, site)
    as_release_1_left_it(jar, site)
    assert "Set-Cookie" not in jar.get(f"{site.url}/api/v1/schema/").headers


def test_a_message_is_shown_by_the_site_that_left_it(jar, sites):
    own, other = sites
    become_guest(jar, own)
    token = {"X-CSRFToken": jar.cookies[f"csrftoken_{own.port}"]}
    jar.post(f"{own.url}/account/rename", data={"name": fresh_name()}, headers=token)
    jar.get(f"{other.url}/account")
    assert "Your name is changed" in jar.get(f"{own.url}/account").text
    assert "Your name is changed" not in jar.get(f"{own.url}/account").text
