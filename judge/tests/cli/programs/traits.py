"""Shows one thing about how it was started, or ends in one way. The input names which."""

import os
import sys

here = os.path.dirname(__file__)


def local(text):
    return str(text).replace(here, "HERE")


def names():
    print(__name__, __package__, __spec__, __cached__, __doc__, sorted(globals()))
    print(local([__file__, sys.argv, sys.path, getattr(sys, "orig_argv", "")[-1:]]))
    print(local([getattr(__loader__, "path", None), names.__code__.co_filename]))
    print(sys.modules["__main__"].names is names, sys.getprofile(), sys.gettrace(), len(sys.path_hooks))


def modules():
    print(sorted(set(sys.modules) - {"atexit", "gc"}))


def surroundings():
    print(sorted(os.environ), os.environ["PYTHONPATH"], os.getcwd() == os.environ["HOME"], os.listdir())
    print(os.getpgrp() == os.getpid(), os.umask(0), os.nice(0), os.sched_getaffinity(0))
    print(open("/proc/self/limits").read())
    print([line for line in open("/proc/self/status") if line.startswith(("SigB", "SigI", "SigC", "Cap", "No"))])


def descriptors():
    print(sorted(os.listdir("/proc/self/fd")), [os.get_inheritable(number) for number in range(3)])
    for stream in sys.stdin, sys.stdout, sys.stderr:
        print(stream, stream.seekable(), stream.isatty(), stream.line_buffering, stream.errors)
    sys.stdin.seek(0)
    print(sys.stdin.read(), open("/dev/stdin").read(), os.fstat(0).st_size)


def depth():
    def deepest(level):
        try:
            return deepest(level + 1)
        except RecursionError:
            return level

    # PyPy's limit is one of bytes, and moves from run to run.
    if sys.implementation.name == "cpython":
        print(sys.getrecursionlimit(), deepest(0))
    sys.setrecursionlimit(10**6)
    down = lambda level: level and 1 + down(level - 1)
    print(down(100_000))


def stack():
    import inspect
    import traceback

    traceback.print_stack()
    print(len(inspect.stack()), inspect.getsource(stack)[:12])


def threads():
    import threading
    import time

    threading.stack_size(64 << 20)
    threading.Thread(target=lambda: (time.sleep(0.02), print("late"))).start()
    threading.Thread(target=time.sleep, args=[100], daemon=True).start()
    print(threading.current_thread().name, threading.main_thread().is_alive())


def handlers():
    import atexit

    atexit.register(print, "second")
    atexit.register(print, "first")


def no_handlers():
    import atexit

    atexit._clear()
    print("os" in sys.modules)
    unclosed()


def finalisers():
    class Loud:
        def __del__(self):
            print("gone")

    globals()["loud"] = Loud()


def unclosed():
    globals()["out"] = open(1, "w")
    out.write("kept")


def frozen():
    import gc

    unclosed()
    gc.freeze()


def exits_unclosed():
    unclosed()
    sys.exit(4)


def replaced():
    import io

    print("before", flush=True)
    sys.stdout = io.TextIOWrapper(open(1, "wb", closefd=False))
    print("after")


def c_output():
    import ctypes
    import socket

    ctypes.CDLL(None).puts(socket.AF_UNIX.name.encode())


def shadowing():
    import _socket
    import random
    import sitecustomize

    print(local([getattr(module, "OWN", None) for module in (_socket, random, sitecustomize)]))


def square(number):
    return number * number


def pools():
    import multiprocessing

    for method in "fork", "spawn":
        with multiprocessing.get_context(method).Pool(1) as pool:
            print(pool.map(square, range(4)))
            pool.close()
            pool.join()


def children():
    print("twice")
    if os.fork():
        print(os.wait()[1])
        try:
            os.wait()
        except ChildProcessError:
            print("no more")


def warning():
    print(square is 1)


def exception():
    print("so far")
    try:
        [][0]
    finally:
        print("finally")


def interrupt():
    raise KeyboardInterrupt


def cleared():
    stop = sys.exit
    globals().clear()
    stop(3)


def unwritable():
    print("lost")
    os.close(1)


if __name__ == "__main__":
    eval(input())
