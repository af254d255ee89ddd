"""A running studio in an empty folder, a client for its routes, and its page in Chromium."""

import threading

import pytest
from flask.testing import FlaskClient

from bookmaker.studio.app import create_app
from bookmaker.studio.server import Server
from bookmaker.studio.workspace import Workspace


@pytest.fixture
def home(tmp_path):
    """The studio's folder. Its parent is outside."""
    (tmp_path / "home").mkdir()
    return tmp_path / "home"


class AdmittedClient(FlaskClient):
    def open(self, path, **keywords):
        return super().open(f"/token/{path}", **keywords)


@pytest.fixture
def client(home):
    """Calls routes with no socket, as in client.post("make/edit", json={...})."""
    app = create_app(Workspace(home), "token")
    app.testing, app.test_client_class = True, AdmittedClient
    return app.test_client()


class Studio:
    def __init__(self, folder):
        self.folder = folder
        self.start()

    def start(self, spec=None):
        self.server = Server(Workspace(self.folder, spec))
        self.address, self.port = self.server.address, self.server.port
        self.thread = threading.Thread(target=self.server.run)
        self.thread.start()

    def stop(self):
        if self.thread.is_alive():
            self.server.close()
            self.thread.join()

    def restart(self, spec=None):
        """With another token, so go to `address` again."""
        self.stop()
        self.start(spec)


@pytest.fixture
def studio(home):
    running = Studio(home)
    yield running
    running.stop()


@pytest.fixture
def page(browser, studio):
    """Not yet at `studio.address`. A script error, a blocked load or a request elsewhere fails."""
    context = browser.new_context(viewport={"width": 1280, "height": 800})
    page, faults = context.new_page(), []

    def on_console(message):
        if message.type == "error" and "Failed to load resource" not in message.text:
            faults.append(message.text)

    def on_request(request):
        if not request.url.startswith(("http://127.0.0.1:", "data:", "blob:")):
            faults.append(request.url)

    page.on("pageerror", lambda error: faults.append(str(error)))
    page.on("console", on_console)
    page.on("request", on_request)
    yield page
    context.close()
    assert faults == []
