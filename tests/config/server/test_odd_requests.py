"""A request that is odd or garbled gets a proper answer, with a date, and is no failure of ours."""

from email.utils import parsedate_to_datetime
from http.client import HTTPResponse

import pytest
from django.conf import settings

from tests.support.wire import connect, open_socket, read_until, request

MANY = "&".join(f"a{number}=1" for number in range(1_001))
FORM, PARTS = "application/x-www-form-urlencoded", "multipart/form-data; boundary=b"
PART = "--b\r\nContent-Disposition: form-data; {}\r\n\r\nx\r\n"
BODIES = {
    "fields": (FORM, MANY),
    "charset": (f"{FORM}; charset=latin1", "a=b"),
    "files": (PARTS, PART.format('name="f"; filename="f"') * 101 + "--b--"),
    "boundary": ("multipart/form-data", "x"),
}


def answer(site, asking):
    with connect(site.port) as connection:
        connection.sendall(asking)
        response = HTTPResponse(connection)
        response.begin()
        assert parsedate_to_datetime(response.headers["Date"])
        return response.status, response.read()


def post(path, content_type, body):
    token = "a" * 32
    headers = {"Cookie": f"csrftoken_80={token}", "X-CSRFToken": token}
    headers |= {"Content-Type": content_type, "Content-Length": len(body)}
    return request(f"POST {path}", headers) + body.encode()


@pytest.mark.parametrize(
    ("line", "headers", "status"),
    [
        ("OPTIONS *", {}, 204),
        ("GET *", {}, 400),
        ("GET ?a", {}, 400),
        ("CONNECT localhost:443", {}, 400),
        ("GET /verify", {"Content-Type": "a/b; a*=unknown'x'%ff"}, 400),
        ("GET /verify", {"Daphne-Root-Path": "é"}, 200),
        ("POST /api/v1/guests/", {"Content-Length": 2**40}, 413),
        ("GET /ws/lobby/", {"Upgrade": "websocket"}, 400),
    ],
)
def test_an_odd_request(site, line, headers, status):
    assert answer(site, request(line, headers))[0] == status


@pytest.mark.parametrize("path", ["/leaderboard", "/admin/login/", "/api/v1/games/"])
def test_too_many_parameters_are_named(site, path):
    status, body = answer(site, request(f"GET {path}?{MANY}"))
    assert status == 400
    assert b"at most 1000 parameters" in body


@pytest.mark.parametrize("path", ["/language", "/admin/login/", "/api/v1/session/"])
@pytest.mark.parametrize("fault", BODIES)
def test_a_form_that_cannot_be_read(site, path, fault):
    assert answer(site, post(path, *BODIES[fault]))[0] == 400


def test_a_part_with_a_garbled_name_is_answered(site):
    assert answer(site, post("/language", PARTS, PART.format("name*=a'b'%ff") + "--b--"))[0] < 500


def test_a_static_file_has_a_date(site):
    asking = request(f"GET {settings.STATIC_URL}fairwater/img/icon.svg")
    assert answer(site, asking)[0] == 200


@pytest.mark.parametrize(
    ("query", "headers"),
    [(MANY, {}), ("a=%ff", {"Sec-WebSocket-Protocol": "é"})],
    ids=["many", "odd"],
)
def test_a_socket_overlooks_what_it_does_not_use(site, query, headers):
    with open_socket(site.port, f"games/aaaaaaaaaaaa/?{query}", headers) as connection:
        assert b"\r\nDate: " in read_until(connection, b"not_found")
