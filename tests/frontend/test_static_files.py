import re

import httpx
import pytest
from django.conf import settings

from frontend.static_files import BUNDLES, OUR_FILES
from tests.support.client import Client, finish, started


def get(site, path, accepted="gzip"):
    return Client(site.url).request("GET", path, {"Accept-Encoding": accepted})


@pytest.mark.parametrize(
    ("name", "source"), [("js/learn.js", "js/learn.js"), ("css/site.css", "css/base.css")]
)
def test_a_bundle_is_served_in_place_of_its_source_and_maps_to_it(site, name, source):
    address = f"{settings.STATIC_URL}fairwater/{name}"
    assert get(site, address).content == (BUNDLES / "fairwater" / name).read_bytes()
    sources = get(site, f"{address}.map").json()["sourcesContent"]
    assert (OUR_FILES / "fairwater" / source).read_text("utf-8") in sources


def test_no_style_is_served_nested():
    styles = [file.read_text("utf-8") for file in BUNDLES.rglob("*.css")]
    assert styles
    assert not any("&" in style for style in styles)


def test_a_file_is_not_served_under_another_releases_hash(site):
    current = f"{settings.STATIC_URL}fairwater/js/learn.js"
    assert "immutable" in get(site, current).headers["Cache-Control"]
    assert get(site, re.sub(r"/static/\w+/", "/static/0123456789/", current)).status_code == 404


@pytest.mark.parametrize(
    ("accepted", "encoding"),
    [
        ("gzip, br", "gzip"),
        ("br;q=0, gzip;q=0.05", "gzip"),
        ("identity", None),
        ("gzip;q=0", None),
        ("br, gzip ; Q=0.000", None),
    ],
)
def test_gzip_is_sent_only_to_those_who_take_it(site, accepted, encoding):
    game_id = finish(*started(site.url)[:2])["id"]
    for path in (f"{settings.STATIC_URL}fairwater/css/site.css", f"/g/{game_id}"):
        assert get(site, path, accepted).headers.get("Content-Encoding") == encoding


def test_a_compressed_file_is_never_kept_as_the_plain_one(site):
    name = "fairwater/img/icon.svg"
    twice = [("Accept-Encoding", "gzip"), ("Accept-Encoding", "br")]
    assert httpx.get(
        site.url + settings.STATIC_URL + name, headers=twice, trust_env=False
    ).is_success
    for accepted in ("identity", "gzip", "identity"):
        reply = get(site, settings.STATIC_URL + name, accepted)
        assert reply.headers.get("Content-Encoding", "identity") == accepted
        assert reply.content == (OUR_FILES / name).read_bytes()
