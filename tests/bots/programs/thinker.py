"""A program that thinks for ever, with children that are hard to find."""

import psutil

SOURCE = """
import os, signal, subprocess, sys, time
signal.signal(signal.SIGTERM, signal.SIG_IGN)
input()
apart = subprocess.Popen(["sleep", "120"], start_new_session=True).pid
orphan = int(subprocess.check_output("sleep 120 >/dev/null & echo $!", shell=True))
print("thinking", os.getpid(), apart, orphan, "now", file=sys.stderr, flush=True)
time.sleep(120)
"""
THINKING = r"thinking (\d+) (\d+) (\d+) now"


def has_ended(pid):
    try:
        return psutil.Process(int(pid)).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True
