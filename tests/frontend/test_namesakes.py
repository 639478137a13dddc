from tests.support.client import Client
from tests.support.people import under_way


def test_opponents_who_share_a_name_can_be_told_apart(site):
    player = Client.guest(site.url)
    rivals = [Client.guest(site.url, name=name) for name in ("Ada", "ada", "Grace")]
    for rival in rivals:
        rival.post(under_way([player, rival], "friend") + "resign/")
    for page in ("", "/games"):
        text = player.request("GET", f"/players/{player.player['id']}{page}").text
        for rival in rivals[:2]:
            tag = f'<span translate="no">#{rival.player["id"][:4]}</span>'
            assert f"{rival.player['name']}</bdi> {tag}</a>" in text
        assert "Grace</bdi></a>" in text
