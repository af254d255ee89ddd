"""Debian's Firefox, driven through Marionette: Playwright drives only a build of its own."""

import json
import socket
import subprocess
import time
from contextlib import contextmanager

KEYS = {"ArrowRight": "\ue014", "ArrowDown": "\ue015", "Escape": "\ue00c"}


@contextmanager
def firefox(program, profile):
    (profile / "user.js").write_text('user_pref("marionette.port", 0);')
    command = [program, "--headless", "--marionette", "--no-remote", "--profile", profile]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        try:
            port = profile / "MarionetteActivePort"
            deadline = time.monotonic() + 90
            while not (port.exists() and port.read_text()):
                assert process.poll() is None and time.monotonic() < deadline, (
                    "Firefox didn't start"
                )
                time.sleep(0.1)
            with (
                socket.create_connection(("127.0.0.1", int(port.read_text())), 90) as connection,
                connection.makefile("rwb") as stream,
            ):
                yield Firefox(stream)
        finally:
            process.terminate()


class Firefox:
    def __init__(self, stream):
        self.stream = stream
        self._receive()
        self.send("NewSession")

    def _receive(self):
        length = b""
        while (byte := self.stream.read(1)) not in (b":", b""):
            length += byte
        return json.loads(self.stream.read(int(length)))

    def send(self, command, **parameters):
        message = json.dumps([0, 1, f"WebDriver:{command}", parameters]).encode()
        self.stream.write(b"%d:%s" % (len(message), message))
        self.stream.flush()
        _, _, error, result = self._receive()
        assert error is None, error
        return result

    def open(self, address):
        for url in ("about:blank", address):
            self.send("Navigate", url=url)

    def evaluate(self, function, argument=None):
        script = f"return ({function})(arguments[0])"
        return self.send("ExecuteScript", script=script, args=[argument])["value"]

    def press(self, keys):
        values = [KEYS.get(key, key) for key in keys.split()]
        actions = [{"type": way, "value": key} for key in values for way in ("keyDown", "keyUp")]
        self.send("PerformActions", actions=[{"type": "key", "id": "keys", "actions": actions}])

    def drag(self, *selectors):
        """From the middle of one element to the next; with one, a click."""
        first, *rest = (
            {"type": "pointerMove", "x": 0, "y": 0, "origin": self._find(own)} for own in selectors
        )
        down, up = ({"type": way, "button": 0} for way in ("pointerDown", "pointerUp"))
        mouse = {"type": "pointer", "id": "mouse", "actions": [first, down, *rest, up]}
        self.send("PerformActions", actions=[mouse])

    def _find(self, selector):
        return self.send("FindElement", using="css selector", value=selector)["value"]
