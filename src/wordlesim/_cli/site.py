"""wordlesim serve."""

import click

from wordlesim._base.errors import WordleSimError, import_extra
from wordlesim._base.interrupts import deferred_interrupt
from wordlesim._cli import games, options, output


@click.command()
@click.option("--host", default="127.0.0.1", help="The address to listen on.")
@click.option("--port", type=click.IntRange(0, 65535), default=5000, metavar="N")
@click.option("--daily-url", metavar="URL", help="Fetch the current boards from here.")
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
        options.refuse("--column", because="goes with --past")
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
        shown = f"[{host}]" if ":" in host else host
        url = f"http://{shown}:{listener.getsockname()[1]}/"
        output.note(f"Wordle is at {url}wordle and Waffle at {url} until Ctrl-C")
        server.serve_forever()  # which returns only on Ctrl-C
    raise KeyboardInterrupt
