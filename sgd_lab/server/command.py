"""The `sgd-lab` command."""

import argparse
import os
import socket
import sys
import threading
import time
import webbrowser

import psutil

from sgd_lab import APP_FOLDER

LOOPBACK = "127.0.0.1"
EVERYWHERE = "0.0.0.0"


def _port(text: str) -> int:
    if not text.isdecimal() or not 0 < int(text) < 65536:
        raise argparse.ArgumentTypeError(f"a port is a number from 1 to 65535, not {text!r}")
    return int(text)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="sgd-lab", description="Start SGD Lab and open it in the browser.")
    parser.add_argument("--port", type=_port, default=8501, help="the port to listen on (default: 8501)")
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser")
    parser.add_argument("--classroom", action="store_true", help="serve the local network, and show the address")
    commands = parser.add_subparsers(dest="command")
    commands.add_parser("fetch-rcv1", help="download the real Reuters RCV1 corpus, for the app to offer")
    return parser


def _fetch_rcv1() -> None:
    from sgd_core import DataError
    from sgd_core.data import rcv1

    if not rcv1.is_fetched():
        print(
            f"Downloading RCV1 to {rcv1.folder()}. It takes {rcv1.SIZE} there, and some minutes to unpack.", flush=True
        )
        finished = threading.Event()

        def show_work() -> None:
            started = time.monotonic()
            while not finished.wait(2):
                print(f"\rWorking: {time.monotonic() - started:.0f} s so far", end="", flush=True)

        threading.Thread(target=show_work, daemon=True).start()
        try:
            rcv1.fetch()
        except DataError as error:
            sys.exit(f"\n{error}")
        finally:
            finished.set()
    print("\nRCV1 is ready. The PEGASOS and Compare pages offer it, and studies 3 and 4 use it.")


def _require_free_port(address: str, port: int) -> None:
    try:
        socket.create_server((address, port)).close()
    except OSError as error:
        sys.exit(f"Port {port} is taken or not allowed ({os.strerror(error.errno or 0)}). Choose another with --port.")


def _network_addresses() -> list[str]:
    interfaces = (address for addresses in psutil.net_if_addrs().values() for address in addresses)
    return [
        a.address for a in interfaces if a.family == socket.AF_INET and not a.address.startswith(("127.", "169.254."))
    ]


def _classroom_options(port: int) -> list[str]:
    """Listen on every interface, but answer only to this machine's own names."""
    addresses, name = _network_addresses(), socket.gethostname().lower()
    if not addresses:
        sys.exit("This computer is not on a network, so there is no address to give to students.")
    print(f"Students on this network can open: {' or '.join(f'http://{address}:{port}' for address in addresses)}")
    print("Anyone who can reach that address can use the app. There is no password.", flush=True)
    hosts = ["localhost", LOOPBACK, name, f"{name}.local", *addresses]
    return [f"--server.address={EVERYWHERE}", *(f"--server.allowedHosts={host}" for host in hosts)]


def _open_when_ready(port: int) -> None:
    while True:
        try:
            socket.create_connection((LOOPBACK, port)).close()
            break
        except OSError:
            time.sleep(0.2)
    webbrowser.open(f"http://localhost:{port}")


def main(arguments: list[str] | None = None) -> None:
    options = _parser().parse_args(arguments)
    if options.command == "fetch-rcv1":
        _fetch_rcv1()
        return
    _require_free_port(EVERYWHERE if options.classroom else LOOPBACK, options.port)
    sharing = _classroom_options(options.port) if options.classroom else []
    if not options.no_browser:
        threading.Thread(target=_open_when_ready, args=(options.port,), daemon=True).start()

    from streamlit.web import cli  # slow to import, so not before the arguments are known to be good

    cli.main(["run", str(APP_FOLDER / "app.py"), f"--server.port={options.port}", "--server.headless=true", *sharing])
