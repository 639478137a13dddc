"""The old name of ChildProcess, until rooms/service.py has moved to the new one."""

from bots.child_process import ChildProcess


class Thinker(ChildProcess):
    think = ChildProcess.run
