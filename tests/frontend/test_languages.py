"""The catalogues are complete and compiled, and each request is answered in its own language."""

import json
import re
import shutil
import subprocess
import sys
from collections import Counter

import polib
import pytest

from frontend.script_translations import with_translations
from frontend.static_files import BUNDLES
from tests.support.client import Client, seated, started
from tests.support.languages import DOMAINS, LANGUAGES, LOCALE, PARAMETER, TAG, catalogue
from tests.support.programs import ROOT, require
from tests.support.site import environment

every_catalogue = pytest.mark.parametrize(
    ("language", "domain"), [(language, domain) for language in LANGUAGES for domain in DOMAINS]
)


def key(entry):
    return entry.msgctxt, entry.msgid, entry.msgid_plural


def forms(entry):
    return [form for _, form in sorted(entry.msgstr_plural.items())] or [entry.msgstr]


@pytest.fixture(scope="module")
def extracted(tmp_path_factory):
    """The catalogues as `make translations` would leave them, made in a copy of the source."""
    require("xgettext")
    copy = tmp_path_factory.mktemp("source")
    for package in ("bots", "config", "frontend", "games", "rooms"):
        shutil.copytree(ROOT / package, copy / package, ignore=shutil.ignore_patterns("*.pyc"))
    shutil.copy(ROOT / "manage.py", copy)
    settings = environment(FAIRWATER_DATA_DIR=tmp_path_factory.mktemp("data"))
    subprocess.run([sys.executable, copy / "manage.py", "translations"], env=settings, check=True)
    return copy / "frontend" / "locale"


@every_catalogue
def test_a_catalogue_holds_the_messages_of_the_source_and_no_others(extracted, language, domain):
    in_source = {key(entry) for entry in catalogue(language, domain, extracted)}
    assert {key(entry) for entry in catalogue(language, domain)} == in_source, "make translations"


@every_catalogue
def test_every_message_is_translated_with_its_parameters_and_tags(language, domain):
    messages = catalogue(language, domain)
    plurals = int(re.search(r"nplurals=(\d)", messages.metadata["Plural-Forms"])[1])
    for entry in messages:
        assert entry.translated(), entry.msgid  # nor fuzzy, nor obsolete
        assert len(forms(entry)) == (plurals if entry.msgid_plural else 1), entry.msgid
        english = entry.msgid_plural or entry.msgid
        for form in forms(entry):
            # The first form needs the number too: in Russian it also serves 21.
            assert set(PARAMETER.findall(form)) == set(PARAMETER.findall(english)), form
            assert Counter(TAG.findall(form)) == Counter(TAG.findall(english)), form
            if PARAMETER.search(english):
                assert "%" not in PARAMETER.sub("", form.replace("%%", "")), form


@every_catalogue
def test_the_compiled_catalogue_says_what_its_source_does(language, domain):
    compiled = polib.mofile(str(LOCALE / language / "LC_MESSAGES" / f"{domain}.mo"))
    written = {key(entry): forms(entry) for entry in catalogue(language, domain)}
    assert {key(entry): forms(entry) for entry in compiled} == written, "make translations"


def test_the_bundles_are_served_with_every_message_that_the_scripts_use(extracted):
    scripts = [file.read_text(encoding="utf-8") for file in BUNDLES.rglob("*.js")]
    served = "".join(with_translations(script, "ru").partition("\n")[0] for script in scripts)
    for entry in catalogue("ru", "djangojs", extracted):
        name = f"{entry.msgctxt}\x04{entry.msgid}" if entry.msgctxt else entry.msgid
        assert json.dumps(name, ensure_ascii=False) + ":" in served, entry.occurrences


def get(site, path, **headers):
    named = {name.replace("_", "-"): value for name, value in headers.items()}
    return Client(site.url).request("GET", path, named)


def test_a_script_carries_only_its_own_translations_and_is_kept_for_good(site):
    page = get(site, "/learn", accept_language="ru").text
    address = re.search(r'/static/\w+/ru/fairwater/js/learn\.js(?=")', page)[0]
    script = get(site, address, accept_language="de")
    assert "авианосец" in script.text
    assert "Ваш ход" not in script.text
    assert "immutable" in script.headers["Cache-Control"]
    assert script.headers["Vary"] == "Accept-Encoding"
    english = get(site, address.replace("/ru/", "/"), accept_language="ru").text
    assert "globalThis.translations" not in english
    assert english.count("\n") == script.text.count("\n")
    assert "/en/" not in get(site, "/learn").text
    for missing in (address.replace("/ru/", "/xx/"), address.split("js/")[0] + "img/preview.png"):
        assert get(site, missing).status_code == 404


@pytest.mark.parametrize(
    ("headers", "language"),
    [
        ({}, "en-GB"),
        ({"accept_language": "ja, fr-CA;q=0.8, en;q=0.5"}, "fr"),
        ({"accept_language": "ja"}, "en-GB"),
        ({"accept_language": "de", "cookie": "django_language=es"}, "es"),
        ({"accept_language": "de", "cookie": "django_language=../x"}, "de"),
    ],
)
def test_a_page_follows_the_switch_and_then_the_browser(site, headers, language):
    page = get(site, "/learn", **headers)
    assert f'<html lang="{language}">' in page.text
    assert {"Accept-Language", "Cookie"} <= set(page.headers["Vary"].split(", "))


def test_a_translated_live_page_is_not_compressed(site):
    address = f"/g/{started(site.url)[1].split('/')[1]}"
    page = get(site, address, accept_language="ru", accept_encoding="gzip").raise_for_status()
    assert "Content-Encoding" not in page.headers


def test_numbers_are_written_as_the_language_writes_them(site):
    assert re.search(r"\d\d,\d Schüsse", get(site, "/learn", accept_language="de").text)


def test_the_switch_serves_only_this_site(site):
    def choose(**headers):
        return Client(site.url).request("POST", "/language", headers, data={"language": "fr"})

    chosen = choose(Origin=site.url, Referer=f"{site.url}/learn")
    assert chosen.headers["Location"] == f"{site.url}/learn"
    assert re.match("django_language=fr;.*Max-Age=31536000", chosen.headers["Set-Cookie"])
    assert choose(Referer="https://elsewhere.example/").headers["Location"] == "/"
    assert "Set-Cookie" not in choose(Origin="https://elsewhere.example").headers


def test_a_refusal_is_translated_but_for_its_code_and_only_on_request(site):
    german = get(site, "games/aaaaaaaaaaaa/", accept_language="de").json()
    english = get(site, "games/aaaaaaaaaaaa/").json()
    assert german == english | {"detail": "Es gibt kein Spiel mit dieser ID. Prüfe den Link."}
    assert english["detail"] == "There is no game with that id. Check the link."


def test_a_language_does_not_outlive_its_request(site):
    for _ in range(5):
        get(site, "/learn", accept_language="ru")
        assert get(site, "/ws/").json()["detail"].startswith("Only a WebSocket")


def test_a_socket_refuses_in_its_own_language(site):
    players, path = seated(site.url)
    with players[0].socket(path, {"Accept-Language": "es"}) as socket:
        socket.send("shot", square="A1")
        assert socket.next("error")["detail"] == "Aún se están colocando los barcos."
