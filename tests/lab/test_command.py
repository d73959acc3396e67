import socket

import pytest
from streamlit.web import cli

from sgd_lab.server import command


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
