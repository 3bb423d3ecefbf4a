"""wordlesim serve."""

import click

from wordlesim._base.errors import WordleSimError, import_extra
from wordlesim._base.interrupts import deferred_interrupt
from wordlesim._cli import games, options, output


@click.command()
@click.option("--host", default="127.0.0.1", help="The address to listen on.")
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=5000,
    metavar="N",
    help="The port to listen on.",
)
@click.option(
    "--daily-url", metavar="URL", help="Fetch the current Waffle boards from this address."
)
@games.past
@options.column
def serve(
    host: str, port: int, daily_url: str | None, past: str | None, column: str | None
) -> None:
    """Get advice on Wordle and play Waffle, in the browser. Port 0 takes any free one.

    \b
    Example:
      wordlesim serve --port 0
    """
    with deferred_interrupt():
        import ipaddress
        import socket

        from wordlesim.web import create_app

    if past is None:
        options.refuse("--column", because="can be used only with --past")
    used = () if past is None else games.load_past(past)
    try:  # bound here, since the server would print its own advice and exit
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family)
    except OSError as error:
        raise WordleSimError(f"cannot listen on {host} port {port}: {error.strerror}") from None
    with listener:
        serving = import_extra("werkzeug.serving", "web")
        app = create_app(daily_url=daily_url, past=used)
        # Else a page elsewhere could reach this server under a name that it controls. Werkzeug
        # cuts each trusted host at its first colon, so no IPv6 address can be one.
        if family == socket.AF_INET and ipaddress.ip_address(listener.getsockname()[0]).is_loopback:
            app.config["TRUSTED_HOSTS"] = ["localhost", "127.0.0.1", host]
        server = serving.make_server(host, port, app, threaded=True, fd=listener.fileno())
        bound, port = listener.getsockname()[:2]
        is_everywhere = ipaddress.ip_address(bound).is_unspecified
        loopback = "127.0.0.1" if family == socket.AF_INET else "::1"
        others = _network_addresses(family) if is_everywhere else []
        output.note(f"{_pages_at(loopback if is_everywhere else host, port)} until Ctrl-C")
        for address in others:
            output.note(f"From another device, {_pages_at(address, port)}")
        if is_everywhere and not others:
            output.note("This computer has no network address that another device could open.")
        server.serve_forever()  # which returns only on Ctrl-C
    raise KeyboardInterrupt


def _pages_at(host: str, port: int) -> str:
    url = f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"
    return f"Wordle is at {url}wordle and Waffle at {url}"


def _network_addresses(family: int) -> list[str]:
    """This computer's addresses on its networks, read from its interfaces with nothing sent."""
    with deferred_interrupt():
        import ipaddress

    psutil = import_extra("psutil", "web")
    down = {name for name, status in psutil.net_if_stats().items() if not status.isup}
    addresses = [
        ipaddress.ip_address(entry.address)
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if entry.family == family and name not in down
    ]
    return [str(one) for one in addresses if not (one.is_loopback or one.is_link_local)]
