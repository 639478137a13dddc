"""A closed socket is freed at once. The collector would come for it thousands of games later."""

import signal
from contextlib import ExitStack

from tests.support.client import started
from tests.support.programs import wait_for
from tests.support.site import Site, after
from tests.support.wire import open_socket, read_until

NO_COLLECTOR = """
import gc, signal

def report(*_):
    kinds = [type(each).__name__ for each in gc.get_objects()]
    print(kinds.count("BoundedSocket"), kinds.count("BoundedChannel"), flush=True)

gc.disable()
signal.signal(signal.SIGUSR1, report)
"""


def held_by(site):
    """How many sockets, and how many HTTP connections, the server has in memory."""
    seen = len(site.output())
    site.process.send_signal(signal.SIGUSR1)
    wait_for(lambda: site.output()[seen:].endswith("\n"))
    return [int(count) for count in site.output()[seen:].split()]


def test_nothing_is_kept_of_a_socket_that_was_closed_dropped_or_refused(tmp_path):
    with Site(tmp_path, after(NO_COLLECTOR)) as site:
        players, path, _ = started(site.url)
        _, connections_before = held_by(site)
        with ExitStack() as sockets:
            for player in players * 5:
                socket = sockets.enter_context(player.socket(path))
                socket.send("shot", square="A1")  # most of these are refused
                socket.next("shot", "error")
                read_until(sockets.enter_context(open_socket(site.port, path)), b'"state"')
            assert held_by(site)[0] == 20
        with players[0].socket("games/nosuchgame00/") as refused:
            assert refused.close_code() == 4404
        wait_for(lambda: held_by(site)[0] == 0, 20)
        assert held_by(site)[1] <= connections_before
