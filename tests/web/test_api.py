import asyncio
import socket
from concurrent.futures import ThreadPoolExecutor

import httpx2
import pytest
from fastapi import HTTPException, Request
from fastapi.testclient import TestClient

from rollbook import machine
from rollbook.web import api, lanes
from rollbook.web.app import create_app
from rollbook.web.server import addresses, listen
from tests.support import ROOT, ask, cli

pytestmark = [pytest.mark.usefixtures("data"), pytest.mark.every_game]


@pytest.fixture
def client(server):
    with httpx2.Client(base_url=server, timeout=60, trust_env=False) as opened:
        yield opened


@pytest.mark.parametrize(
    ("route", "command"),
    [
        ("value?card=ones=3,fh=25", "value --card ones=3,fh=25"),
        ("value?game=upper&open=ones&upper=60&need=30", "value --game upper --open ones --upper 60 --need 30"),
        ("advise?dice=11666&rerolls=1&game=yatzy&explain=true", "advise 11666 --rerolls 1 --game yatzy --explain"),
        ("adversary?dice=12345&scores=1,2,3,4", "adversary 12345 --scores 1,2,3,4"),
        ("odds?box=ls&dice=12346", "odds ls 12346"),
        ("stats?game=upper", "stats --game upper"),
        ("games?_=1", "games"),
        (
            "advise?dice=11112&roll=3&open=yahtzee,chance&against_open=none&lead=-40",
            "advise 11112 --roll 3 --open yahtzee,chance --against-open none --lead -40",
        ),
        ("value?open=ones&open=twos&yahtzee-scored=true", "value --open ones,twos --yahtzee-scored"),
        ("odds?box=ls&dice=12346&roll=2", "odds ls 12346 --roll 2"),
    ],
)
def test_answers_have_the_clis_shapes(client, route, command):
    answer, expected = client.get(f"api/{route}").json(), ask(*command.split())
    assert {key: answer[key] for key in expected} == expected


@pytest.mark.parametrize(
    ("route", "status", "words"),
    [
        ("advise?dice=12347", 400, "not 7"),
        ("advise", 400, "dice"),
        ("advise?dice=12345&reroll=1", 400, "unknown parameter 'reroll'. Did you mean rerolls?"),
        ("value?game=upper&game=yatzy", 400, "given 2 times"),
        ("stats?lead=3", 400, "takes no need, target or opponent"),
        ("advise?dice=12345&rerolls=x", 400, "rerolls"),
        ("advise?dice=12345&rerolls=" + "9" * 30, 400, "too large"),
        ("advise?dice=12345&open=');drop table x;--", 400, "no box"),
        ("advise?dice=%00%ff", 400, "a die shows"),
        ("value?game=../..", 400, "unknown game"),
        ("value?game=_shared", 400, "unknown game"),
        ("value?need=200", 409, "--max-target 400"),
        ("card?card=ones=9", 400, "cannot hold"),
        ("card?rerolls=7", 400, "rerolls"),
        ("card?action=score+ones", 400, "not been thrown"),
        ("play?seed=1&action=score+x", 400, "no box"),
        ("sql?query=select+1", 404, "Not Found"),
    ],
)
def test_bad_input_gets_4xx_and_the_cause(client, route, status, words):
    response = client.get(f"api/{route}")
    assert response.status_code == status and words in response.json()["detail"]


def test_uploads(client):
    log = ROOT / "docs/example-log.csv"
    assert client.post("api/review", content=log.read_bytes()).json() == ask("review", log)
    assert client.post("api/review", content=b"dice,action\n1,keep").json()["detail"].startswith("line 2")
    assert client.post("api/review", content=(b"x" * 100_000 for _ in range(22))).status_code == 413


def test_the_api_is_described_and_the_page_may_load_nothing_from_elsewhere(client):
    assert {"/api/advise", "/api/review"} <= set(client.get("openapi.json").json()["paths"])
    assert "default-src 'self'" in client.get("").headers["content-security-policy"]
    assert client.get("docs").status_code == 404


@pytest.mark.parametrize(("host", "status"), [("localhost:1", 200), ("[::1]:1", 200), ("rebound.example", 400)])
def test_on_loopback_it_answers_only_to_its_own_names(client, host, status):
    assert client.get("api/games", headers={"Host": host}).status_code == status


def test_connections_do_not_delay_small_answers():
    with listen("127.0.0.1", 0) as listener, socket.create_connection(listener.getsockname()):
        accepted, _ = listener.accept()
        with accepted:
            assert accepted.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)


def test_an_upload_is_of_the_game_that_it_names(client):
    named, unnamed = b"dice,action,game\n11666,sixes,upper", b"dice,action\n11666,sixes"
    assert client.post("api/review?default=yatzy", content=named).json()["game"] == "upper"
    assert client.post("api/review?default=yatzy", content=unnamed).json()["game"] == "yatzy"
    assert client.post("api/review?game=yatzy", content=named).status_code == 400


def test_twenty_clients_at_once_get_their_own_answers(client, book):
    asked = [(f"{i % 6 + 1}{i % 5 + 1}346", i % 3, ["upper", "yahtzee", "yatzy", "kniffel"][i % 4]) for i in range(60)]
    with ThreadPoolExecutor(20) as pool:
        answers = pool.map(lambda a: client.get("api/advise?dice={}&rerolls={}&game={}".format(*a)).json(), asked)
    assert [answer["options"] for answer in answers] == [list(map(vars, book.advise(*each))) for each in asked]


def test_it_listens_on_loopback_and_names_an_address_for_a_phone_only_when_asked(server):
    assert server.startswith("http://127.0.0.1:")
    cli("serve", "--port", server.strip("/").rpartition(":")[2]).fails(2, "cannot listen")
    with socket.socket() as everywhere:  # bound, but never listening
        everywhere.bind(("0.0.0.0", 0))
        here, *others = addresses(everywhere)
    assert here.startswith("http://127.0.0.1:") and others and not any("127.0.0.1" in other for other in others)


def test_the_rules_name_boxes_as_players_do(client):
    titles = [box["title"] for box in client.get("api/rules?game=kniffel").json()["boxes"]]
    assert titles[-3:] == ["Large straight", "Kniffel", "Chance"]


@pytest.mark.parametrize("route", ["value?game=maxi-yatzy", "value?need=200"])
def test_an_error_shows_a_path_only_in_its_command_and_only_on_this_machine(client, book, data, route):
    cause, command = client.get(f"api/{route}").json()["detail"].split("Run: ")
    assert data.name not in cause and command.endswith(f"--data {data}")
    with TestClient(create_app(book, None), base_url="http://127.0.0.1", client=("a phone", 1)) as in_process:
        detail = in_process.get(f"/api/{route}").json()["detail"]
    assert "rollbook build" in detail and data.name not in detail


def test_a_lane_lets_one_in_at_a_time_and_turns_away_those_that_wait_too_long(monkeypatch):
    monkeypatch.setattr(lanes, "LONGEST_WAIT", 0.01)

    async def two_requests():
        lane = lanes.Lane(1)
        async with lane.turn():
            with pytest.raises(lanes.BusyError):
                async with lane.turn():
                    pass
        async with lane.turn():
            return "answered"

    with ThreadPoolExecutor(1) as own_thread:  # the page's tests leave an event loop running in this one
        assert own_thread.submit(asyncio.run, two_requests()).result() == "answered"


def test_a_lack_of_memory_is_a_503(book, monkeypatch):
    monkeypatch.setattr(machine, "free_memory", lambda: 1e6)
    with TestClient(create_app(book, None), base_url="http://127.0.0.1") as in_process:
        response = in_process.get("/api/stats?card=ones=3")
    assert (response.status_code, response.headers["retry-after"]) == (503, "10")
    assert "of memory" in response.json()["detail"]


def test_half_an_upload_holds_nobody_up(server, client):
    with socket.create_connection(("127.0.0.1", httpx2.URL(server).port)) as stalled:
        stalled.sendall(b"POST /api/review HTTP/1.1\r\nHost: localhost\r\nContent-Length: 100\r\n\r\ndice,")
        assert client.get("/api/games").status_code == 200  # by now the server has the other request
        assert client.post("/api/review", content="dice,action\n11666,fh\n", timeout=20).status_code == 200


def test_an_upload_has_limits_on_its_time_and_its_rows(book, monkeypatch):
    async def stall():
        await asyncio.sleep(60)

    monkeypatch.setattr(api, "LONGEST_UPLOAD", 0.01)
    with pytest.raises(HTTPException, match="408"):
        asyncio.run(api.read_upload(Request({"type": "http"}, stall)))
    monkeypatch.undo()
    monkeypatch.setattr(api, "MOST_UPLOADED_ROWS", 1)
    with TestClient(create_app(book, None), base_url="http://127.0.0.1") as own:
        refused = own.post("/api/review", content="dice,action\n11666,fh\n12345,ls\n")
    assert refused.status_code == 400 and "limit of 1 rows" in refused.text
