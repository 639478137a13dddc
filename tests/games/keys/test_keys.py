from bots.replay import verify
from frontend.admin.site import site as admin_site
from games.keys.models import SigningKey
from tests.support.client import Client, started
from tests.support.site import Site, fairwater


def keys_of(url):
    return [entry["key"] for entry in Client(url).get("keys/")["results"]]


def resigned(*urls):
    players, path, _ = started(*urls)
    return players[0].post(path + "resign/"), path


def test_every_process_signs_with_the_one_listed_key(urls):
    record, path = resigned(*urls)
    for url in urls:
        assert keys_of(url) == [record["signature"]["key"]]
        assert Client(url).get(path)["signature"] == record["signature"]
    assert verify(record, keys_of(urls[1])).ok


def test_a_key_is_rotated_under_a_running_site_and_survives_a_restore(tmp_path):
    for name in ("old", "new"):
        (tmp_path / name).mkdir()
    with Site(tmp_path / "old") as site:
        record, path = resigned(site.url)
        first = record["signature"]["key"]
        said = site.manage("rotatekey")
        # Listing the keys would reload them, so this waits for the process to do so by itself.
        again = Client(site.url).until(path, lambda game: game["signature"]["key"] != first)
        second = again["signature"]["key"]
        assert second in said
        assert keys_of(site.url) == [second, first]
        assert verify(record, keys_of(site.url)).ok
        assert verify(again, [second]).ok

        site.manage("rotatekey", "--revoke")
        third, *earlier = keys_of(site.url)
        assert earlier == [first]
        site.manage("backup", tmp_path / "backup")

    restored = Site(tmp_path / "new", SECRET_KEY="another " * 8)
    restored.manage("restore", tmp_path / "backup")
    with restored:
        assert keys_of(restored.url) == [third, first]
        assert verify(Client(restored.url).get(path), [third]).ok


def test_any_key_can_be_revoked_and_a_restore_brings_none_back(tmp_path):
    with Site(tmp_path) as site:
        keys_of(site.url)
        site.manage("rotatekey")
        site.manage("backup", tmp_path / "backup")
        site.manage("rotatekey")
        third, second, first = keys_of(site.url)
        refused = fairwater("rotatekey", "--revoke", "0" * 64, **site.settings)
        assert (refused.returncode, "has no key" in refused.stderr) == (1, True)
        site.manage("rotatekey", "--revoke", first.upper(), "--revoke", second)
        fourth, *earlier = keys_of(site.url)
        assert earlier == [third]
    for _ in range(2):
        site.manage("restore", tmp_path / "backup", "--replace")
    with site:
        assert keys_of(site.url) == [fourth, third]
        assert resigned(site.url)[0]["signature"]["key"] == fourth


def test_a_restore_keeps_no_key_of_another_site(db):
    ours = SigningKey.objects.in_use()
    SigningKey.objects.merge([{"number": 1, "public": "a" * 64, "secret": "b" * 64}])
    assert SigningKey.objects.listed() == [ours]


def test_rotation_erases_the_old_secret(db):
    old = SigningKey.objects.in_use()
    new = SigningKey.objects.rotate()
    assert list(SigningKey.objects.values_list("public", "secret")) == [
        (new.public, new.secret),
        (old.public, ""),
    ]


def test_the_admin_has_no_page_for_keys():
    assert not admin_site.is_registered(SigningKey)
