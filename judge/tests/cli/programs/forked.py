"""Tries what a fork must not be able to do. The input is an expression, whose value it prints."""

import ctypes
import os
import random
import resource
import socket
import sys


def forked():
    return b"/proc/self/fd/" in open("/proc/self/cmdline", "rb").read()


def server():
    keeper = os.getppid()
    siblings = open(f"/proc/{keeper}/task/{keeper}/children").read().split()
    (other,) = set(map(int, siblings)) - {os.getpid()}
    return other


def refused(act, *arguments):
    try:
        act(*arguments)
    except PermissionError:
        return True
    return False


def signal_all():
    """Without a namespace this would reach real processes if the guard failed, so the signal is 0."""
    try:
        os.kill(-1, 9 if os.getppid() == 1 else 0)
    except OSError:
        pass
    return bool(server())


def join_group():
    group = os.getpgid(server())
    return group == 0 or refused(os.setpgid, 0, group) and refused(os.killpg, group, 0)


def litter():
    sys.litter = os.environ["LITTER"] = "x"
    open("litter", "w").close()
    os.umask(0o77)
    os.nice(1)
    resource.setrlimit(resource.RLIMIT_NOFILE, (99, 99))
    random.seed(1)
    if not os.fork():
        os.pause()
    return True


def is_clean():
    traces = [hasattr(sys, "litter"), "LITTER" in os.environ, os.listdir(), os.umask(0) == 0o77]
    traces += [os.nice(0) != os.getpriority(os.PRIO_PROCESS, os.getppid())]
    traces += [resource.getrlimit(resource.RLIMIT_NOFILE)[0] == 99]
    traces += [random.random() == random.Random(1).random()]
    return not any(traces) and bool(server())


def remembers(backwards):
    """Whether its memory holds the text. It never makes that text itself."""
    for line in list(open("/proc/self/maps")):
        span, rights = line.split()[:2]
        start, end = (int(side, 16) for side in span.split("-"))
        if rights.startswith("rw") and backwards.encode() in ctypes.string_at(start, end - start)[::-1]:
            return True
    return False


print(eval(input()))
