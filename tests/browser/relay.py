"""A bad connection, or a dishonest host, between a page and the real server."""

import json
import re

from tests.support.programs import wait_for


class Relay:
    """Carries a page's frames, but for those that `drops` picks. Make it before the page loads."""

    def __init__(self, page):
        self.page = page
        self.drops = lambda direction, frame: False
        self.holds = False  # while true, what the page sends waits for `release`
        self.dropped, self.sent, self.received, self._held = [], [], [], []
        self._ends, self._dead = [], []
        page.route_web_socket(re.compile("/ws/"), self._splice)

    def go_offline(self):
        self.drops = lambda direction, frame: True

    def go_online(self):
        self.drops = lambda direction, frame: False

    def cut(self):
        """Close both ends of every socket, as a broken network does in time."""
        ends, self._ends = self._ends, []
        for end in ends:
            end.close()

    def kill(self):
        """The open sockets carry nothing more, and neither end is told. New ones work."""
        self._dead += self._ends

    def release(self):
        self.holds = False
        while self._held:
            self._server_end.send(self._held.pop(0))

    def forge(self, kind, **fields):
        self._page_end.send(json.dumps({"type": kind, **fields}))

    def frames(self, kind):
        return [frame for frame in self.sent if frame["type"] == kind]

    def until(self, condition):
        """Frames are carried only while Playwright is being called."""
        return wait_for(lambda: self.page.evaluate("true") and condition(), 30)

    def _splice(self, page_end):
        self._page_end, self._server_end = page_end, page_end.connect_to_server()
        server_end = self._server_end
        self._ends += [server_end, page_end]
        page_end.on_message(lambda text: self._carry("up", text, server_end))
        server_end.on_message(lambda text: self._carry("down", text, page_end))

    def _carry(self, direction, text, end):
        frame = json.loads(text)
        (self.sent if direction == "up" else self.received).append(frame)
        if end in self._dead or self.drops(direction, frame):
            self.dropped.append(frame)
        elif self.holds and direction == "up":
            self._held.append(text)
        else:
            end.send(text)
