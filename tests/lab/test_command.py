import socket

import pytest
from streamlit import net_util
from streamlit.web import cli
from streamlit.web.server.server_util import is_url_from_allowed_origins

from sgd_lab import command, server


@pytest.fixture
def started(monkeypatch):
    """The arguments that Streamlit would be started with. Nothing listens anywhere."""
    arguments = []
    monkeypatch.setattr(cli, "main", arguments.extend)
    monkeypatch.setattr(command, "_require_free_port", lambda *_: None)
    return arguments


def test_a_taken_port_is_named():
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        with pytest.raises(SystemExit, match=f"Port {port} is taken.*--port"):
            command.main(["--port", str(port), "--no-browser"])


def test_only_the_classroom_option_serves_the_network(started, monkeypatch, capsys):
    monkeypatch.setattr(command, "_network_addresses", lambda: ["127.0.0.9"])
    command.main(["--no-browser"])
    assert not [argument for argument in started if "address" in argument]
    command.main(["--classroom", "--no-browser", "--port", "9000"])
    assert {"--server.address=0.0.0.0", "--server.allowedHosts=127.0.0.9"} <= set(started)
    assert "http://127.0.0.9:9000" in capsys.readouterr().out


def test_a_request_from_another_site_looks_up_no_address(monkeypatch):
    for name in ("get_external_ip", "get_internal_ip"):
        monkeypatch.setattr(net_util, name, lambda: pytest.fail("an address was looked up"))
    monkeypatch.setattr(server.MultiPartParser, "spool_max_size", 1)
    server._keep_to_this_machine()
    assert not is_url_from_allowed_origins("http://elsewhere.example")
