import importlib.util
import os
import shutil
import threading

import pytest
from werkzeug.serving import make_server

from wordlesim import web

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]

if not (importlib.util.find_spec("playwright") or os.environ.get("WORDLESIM_REQUIRE_BROWSER")):
    collect_ignore_glob = ["*_browser.py"]


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if not chromium and not os.environ.get("WORDLESIM_REQUIRE_BROWSER"):
        pytest.skip("chromium is not on the PATH")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=QUIET)


@pytest.fixture
def app(site):
    return web.create_app(daily_url=site.url)


@pytest.fixture
def address(app):
    server = make_server("127.0.0.1", 0, app, threaded=True)
    threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
    yield f"http://127.0.0.1:{server.port}/"
    server.shutdown()


@pytest.fixture
def blank_page(browser, address):
    """A phone-sized page, which must raise no error and stay on its host."""
    faults = []
    size = {"width": 360, "height": 740}
    with browser.new_context(viewport=size, has_touch=True, base_url=address) as context:
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(error))
        page.on("request", lambda sent: sent.url.startswith(address) or faults.append(sent.url))
        yield page
    assert faults == []
