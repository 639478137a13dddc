"""What the host sets in the admin reaches every page, with no restart and no query."""

import re

import pytest
from django.template.loader import render_to_string
from django.test.client import BOUNDARY, encode_multipart

from games import limits
from games.hosting.current import current_site
from games.hosting.models import MAX_PAGE_LENGTH, Page, SiteSettings
from games.players import accounts
from games.players.models import Player
from games.players.sign_ins import account_closed
from games.rules.refusal import Refusal
from tests.support.client import Client, started

SETTINGS, PAGES = "/admin/hosting/sitesettings/", "/admin/hosting/page/"


@pytest.fixture
def save(db, client, django_capture_on_commit_callbacks):
    """Sends one of the admin's forms, as the host."""

    def post(address, **form):
        client.force_login(host)
        client.get(SETTINGS)
        with django_capture_on_commit_callbacks(execute=True):
            page = client.post(address, form)
        client.logout()
        return page

    host = Player.objects.create_superuser("Ann")
    yield post
    current_site.use(SiteSettings(), [])


def test_the_name_and_contact_reach_pages_that_were_cached(save, client, django_assert_num_queries):
    assert "mailto:" not in client.get("/").text
    save(f"{SETTINGS}1/change/", name="Tom & <Co>", contact="tom@example.org", announcement="<b>Hi")
    with django_assert_num_queries(0):
        pages = [client.get(path).text for path in ("/learn", "/nowhere", "/account")]
        pages += [render_to_string(name) for name in ("500.html", "busy.html")]
        assert client.get("/manifest.webmanifest").json()["name"] == "Tom & <Co>"
    for page in pages:
        assert "· Tom &amp; &lt;Co&gt;</title>" in page
        assert "<Co>" not in page
    for page in pages[:-1]:
        assert '<a href="mailto:tom@example.org">Contact</a>' in page
        assert "&lt;b&gt;Hi" in page
    assert re.search(r"set a new password\. Contact: <a href=\"mailto:tom@", pages[2])
    assert 'og:site_name" content="Tom &amp; &lt;Co&gt;"' in client.get("/").text
    banned = account_closed(Player(name="Bob", is_active=False))
    assert banned.detail.endswith("Contact: tom@example.org")
    with pytest.raises(Refusal, match="a label of the site's"):
        accounts.chosen_name("tom & <co>")


@pytest.mark.parametrize("contact", ["javascript:alert(1)", "ftp://example.org", "Tom"])
def test_a_contact_is_an_email_or_web_address(save, contact):
    page = save(f"{SETTINGS}1/change/", name="Harbour", contact=contact)
    assert "Give an email address, or a web address" in page.text


def test_our_pages_stand_in_until_the_host_writes_theirs(save, client):
    paths = ["/about", "/privacy", "/robots.txt", "/terms", "/imprint"]
    assert [client.get(path).status_code for path in paths] == [200, 200, 200, 404, 404]
    assert 'href="/terms"' not in client.get("/").text
    for kind in Page.Kind.values:
        save(f"{PAGES}add/", kind=kind, language="de", text=f"Unser **{kind}**")
        assert f'<div lang="de"><p>Unser <strong>{kind}</strong>' in client.get(f"/{kind}").text
    assert 'href="/terms"' in client.get("/").text
    save(f"{PAGES}add/", kind="terms", language="en", text="# House rules")
    assert re.findall("<h1>(.*)</h1>", client.get("/terms").text) == ["House rules"]
    assert "Unser" in client.get("/terms", headers={"Accept-Language": "fr"}).text
    save(f"{PAGES}{Page.objects.get(kind='imprint').pk}/delete/", post="yes")
    assert client.get("/imprint").status_code == 404
    assert 'href="/imprint"' not in client.get("/").text


def test_the_hosts_text_cannot_run_a_script(save, client):
    text = """<script>alert(1)</script> <img src=x onerror=alert(1)>

[a](javascript:alert(1)) [b](JaVaScRiPt&#58;alert(1)) <javascript:alert(1)>
[c](data:text/html,x) [d](https://example.org "x\\" onclick=\\"alert(1)")"""
    save(f"{PAGES}add/", kind="about", language="en", text=text)
    written = re.search('<div lang="en">(.*?)</div>', client.get("/about").text, re.DOTALL)[1]
    assert re.findall("<[a-z][^>]*>", written) == [
        "<p>",
        "<p>",
        '<a href="https://example.org" title="x&quot; onclick=&quot;alert(1)">',
    ]


def test_the_longest_page_fits_in_a_request(db, client):
    client.force_login(Player.objects.create_superuser("Ann"))
    assert 'enctype="multipart/form-data"' in client.get(f"{PAGES}add/").text
    form = {"kind": "terms", "language": "ru", "text": "ж" * MAX_PAGE_LENGTH}
    assert len(encode_multipart(BOUNDARY, form)) < limits.REQUEST_BYTES - 1000


def test_an_announcement_and_a_pause_reach_another_process(public, admin):
    def save(**form):
        admin.get(SETTINGS)
        saved = admin.as_page(f"{SETTINGS}1/change/", data={"name": "Fairwater", **form})
        assert saved.status_code == 302

    players, path, first = started(public.urls[1])
    with players[0].socket(f"{path}?announcement=") as page, players[1].socket(path) as program:
        try:
            save(announcement="Back at six.", paused="on")
            assert players[0].refusal("games/", opponent="easy") == (503, "paused")
            told = page.next("announcement")["text"]
            assert told == "Back at six. New games are paused for now. Games under way go on."
            assert told in Client(public.urls[1]).request("GET", "/learn").text
            players[first].post(path + "shots/", square="A1")
            assert program.next("announcement", "shot")["type"] == "shot"
        finally:
            save()
        assert page.next("announcement") == {"type": "announcement", "version": "", "text": ""}
    assert players[0].post("games/", opponent="easy")
