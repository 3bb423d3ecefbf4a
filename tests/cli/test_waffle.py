import json
import re
import socket
from types import SimpleNamespace

import pytest

from tests.plain_waffle import COLORS, LETTERS, SOLUTION, daily_file


def test_solve_gives_the_solution_and_the_swaps(cli):
    document = json.loads(cli("waffle", "solve", LETTERS, COLORS, "--json").out)
    assert (document["solutions"], len(document["swaps"])) == ([SOLUTION], 10)


def test_either_board_may_come_as_rows(cli):
    rows = ["fboue", "g.i.u", "lsoom", "gel", "oemna"]
    whole = cli("waffle", "solve", LETTERS, COLORS)
    assert cli("waffle", "solve", *rows, COLORS) == whole
    assert cli("waffle", "solve", LETTERS, *COLORS) == whole


def test_with_a_word_missing_it_shows_what_it_can_and_exits_1(cli, tmp_path):
    (tmp_path / "words").write_text("fugue\nloose\nomega\nfolio\nenema\ncat\n")
    status, out, _ = cli("waffle", "solve", LETTERS, COLORS, "--words", tmp_path / "words")
    assert (status, "this much can be told:\nF U G U E\n" in out) == (1, True)


def test_import_fetches_a_board(cli, site):
    site.files["/daily1.txt"] = daily_file()
    assert f"solution  {SOLUTION}" in cli("waffle", "import", "--url", site.url).out


def test_a_port_in_use_is_one_line(cli, site):
    status, _, err = cli("serve", "--port", site.server_port)
    assert (status, err.count("\n"), "cannot listen" in err) == (2, 1, True)


def test_on_loopback_only_its_names_are_served(cli, monkeypatch):
    statuses = []

    def ask_by_name(server):
        for name in "localhost", "127.0.0.1:5000", "other.example":
            with server.app.test_client().get("/", headers={"Host": name}) as response:
                statuses.append(response.status_code)

    monkeypatch.setattr("werkzeug.serving.BaseWSGIServer.serve_forever", ask_by_name)
    cli("serve", "--port", 0)
    assert statuses == [200, 200, 400]


@pytest.mark.parametrize("host", ["0.0.0.0", "0", ""])
@pytest.mark.parametrize("is_up", [True, False])
def test_serving_everywhere_prints_addresses_that_can_be_opened(cli, monkeypatch, host, is_up):
    def interface(*addresses):
        families = [socket.AF_INET6 if ":" in address else socket.AF_INET for address in addresses]
        return [
            SimpleNamespace(family=family, address=address)
            for family, address in zip(families, addresses, strict=True)
        ]

    interfaces = {
        "lo": interface("127.0.0.1", "::1"),
        "eth0": interface("169.254.3.4"),
        "wlan0": interface("192.168.1.23", "fe80::1%wlan0"),
    }
    monkeypatch.setattr("psutil.net_if_addrs", lambda: interfaces)
    monkeypatch.setattr("psutil.net_if_stats", lambda: {"wlan0": SimpleNamespace(isup=is_up)})
    monkeypatch.setattr("werkzeug.serving.BaseWSGIServer.serve_forever", lambda server: None)
    said = cli("serve", "--host", host, "--port", 0).err
    shown = re.findall(r"http://([^/]*):\d+/wordle", said)
    assert shown == (["127.0.0.1", "192.168.1.23"] if is_up else ["127.0.0.1"])
    assert ("no network address" in said) != is_up
