import httpx2

from tests.support import SMALL_FILES, ask, serving


def test_the_server_follows_a_rebuild(fresh, tmp_path):
    rules = tmp_path / "rules.toml"
    rules.write_text(SMALL_FILES["one-die"].read_text("utf-8"))
    (before,) = ask("build", "--rules", rules)["games"]
    with serving(fresh, "--game", "one-die") as address, httpx2.Client(base_url=address, trust_env=False) as client:
        assert client.get("api/value").json()["value"] == before["value"]
        assert client.get("api/value?game=upper").status_code == 409

        rules.write_text(rules.read_text("utf-8").replace("points = 10", "points = 20"))
        after, upper = ask("build", "--rules", rules, "--game", "upper")["games"]
        assert client.get("api/value").json()["value"] == after["value"] > before["value"]
        assert client.get("api/value?game=upper").json()["value"] == upper["value"]
