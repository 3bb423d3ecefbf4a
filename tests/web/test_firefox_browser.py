"""A short game on each page in the system's Firefox, which Playwright cannot drive.

Firefox takes WebDriver's commands over its own Marionette protocol, so it needs no other program.
"""

import json
import shutil
import socket
import subprocess
import time

import pytest

from tests.plain_waffle import LETTERS, SOLUTION
from tests.web.waffle_page import LINK_1, PATH

pytestmark = pytest.mark.exhaustive

WAIT_SECONDS = 60
# Port 0 is any free one. With no names resolved and no proxy, Firefox's services reach nothing.
PREFERENCES = """
user_pref("marionette.port", 0);
user_pref("network.dns.disabled", true);
user_pref("network.proxy.type", 0);
"""


def wait_for(read, is_ready):
    deadline = time.monotonic() + WAIT_SECONDS
    while not is_ready(value := read()):
        assert time.monotonic() < deadline, f"gave up waiting, with {value!r}"
        time.sleep(0.05)
    return value


class Firefox:
    """Each message is its length, a colon and JSON."""

    def __init__(self, stream):
        self.stream = stream
        self.receive()
        self.send("NewSession")

    def receive(self):
        length = b"".join(iter(lambda: self.stream.read(1) or b":", b":"))
        return json.loads(self.stream.read(int(length)))

    def send(self, command, **parameters):
        message = json.dumps([0, 1, f"WebDriver:{command}", parameters]).encode()
        self.stream.write(b"%d:%s" % (len(message), message))
        self.stream.flush()
        _, _, error, result = self.receive()
        assert error is None
        return result.get("value")

    def find(self, selector):
        return next(iter(self.send("FindElement", using="css selector", value=selector).values()))

    def click(self, selector):
        self.send("ElementClick", id=self.find(selector))

    def type(self, text):
        keys = [{"type": kind, "value": key} for key in text for kind in ("keyDown", "keyUp")]
        self.send("PerformActions", actions=[{"type": "key", "id": "keys", "actions": keys}])

    def expect(self, selector, text):
        """Waits until an element shows the text, or a field holds it."""
        script = """const found = document.querySelector(arguments[0]);
            return found.checkVisibility() ? found.value || found.textContent : null;"""
        wait_for(
            lambda: self.send("ExecuteScript", script=script, args=[selector]),
            lambda shown: shown == text,
        )


@pytest.fixture(scope="module")
def firefox(tmp_path_factory):
    path = shutil.which("firefox-esr") or shutil.which("firefox")
    if not path:
        pytest.skip("neither firefox-esr nor firefox is on the PATH")
    profile = tmp_path_factory.mktemp("firefox")
    (profile / "user.js").write_text(PREFERENCES, encoding="utf-8")
    announced = profile / "MarionetteActivePort"
    command = [path, "--headless", "--marionette", "--no-remote", "--profile", profile]
    with subprocess.Popen(command) as process:
        try:
            port = int(wait_for(lambda: announced.exists() and announced.read_bytes(), bool))
            with (
                socket.create_connection(("127.0.0.1", port), WAIT_SECONDS) as connection,
                connection.makefile("rwb") as stream,
            ):
                yield Firefox(stream)
        finally:
            process.terminate()


def test_a_waffle_is_won_and_typing_is_kept(firefox, address):
    firefox.send("Navigate", url=address + LINK_1)
    firefox.expect("#name", "5×5 #1")
    firefox.click("#understood")
    for pair in PATH:
        for index in pair:
            firefox.click(f"#board .tile:nth-child({index + 1})")
        firefox.send("ExecuteScript", script="document.getAnimations().forEach((x) => x.finish())")
    firefox.expect("#verdict", "Solved with 5 stars")
    firefox.click("summary")
    firefox.click("#entry input")
    firefox.type(LETTERS)
    firefox.send("Refresh")
    firefox.expect("#board", SOLUTION)
    firefox.expect("[name=letters]", LETTERS)


def test_a_wordle_is_advised_won_and_reviewed(firefox, address):
    firefox.send("Navigate", url=address + "wordle")
    firefox.expect("#count", "3,158 words left")
    firefox.type("crane255")
    firefox.click("#confirm")
    firefox.expect("#count", "47 words left")
    firefox.type("horse")
    firefox.click("#won")
    firefox.click("#review-view")
    firefox.expect("#brag", "Copy without spoilers")
    firefox.click("#brag")
    firefox.expect("#copied", "Your result is copied.")
