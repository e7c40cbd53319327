"""Holds a Python at the end of its start-up, and forks it for each case. `server.rs` is the other side.

Python was started on the script `SCRIPT`, and imports this file before it opens that. A fork puts the case's script
in its place and returns. Python itself then runs it, so frames, tracebacks and exit codes are its own.
"""

import sys

LOADED = set(sys.modules)

import _socket
import atexit
import gc
import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import FrameType
    from typing import Any

SCRIPT, CONTROL, *IMPORTS = sys.argv
IS_PYPY = sys.implementation.name == "pypy"
LANDLOCK_RESTRICT_SELF, PR_SET_PDEATHSIG, SIGKILL = 446, 1, 9
RETURN = compile("", "", "exec").co_code[-2]


def c_function(name: str, arguments: int) -> "Any":
    """`ctypes` itself is slow to import."""
    ffi = __import__("_cffi_backend" if IS_PYPY else "_ctypes")
    if IS_PYPY:
        long = ffi.new_primitive_type("long")
        return ffi.load_library(None).load_function(ffi.new_function_type((long,) * arguments, long), name)
    address = ffi.dlsym(ffi.dlopen(None), name)
    return lambda *values: ffi.call_function(address, values)


syscall, prctl, fflush = c_function("syscall", 3), c_function("prctl", 2), c_function("fflush", 1)


def receive(socket: "Any", length: int) -> "tuple[bytes, list[int]]":
    data, extras, _, _ = socket.recvmsg(length, 64, _socket.MSG_WAITALL)
    return data, [file for _, _, files in extras for file in memoryview(files).cast("i")]


def serve() -> str:
    """Returns only in a case's process, with its script. The server never learns what a case is, or how it ended."""
    for name in IMPORTS:
        __import__(name)
    sys.stdout.flush()
    # A fork would lose a thread, and share an open file with every other case. The listing opens one itself.
    if len(os.listdir("/proc/self/task")) > 1 or len(os.listdir("/proc/self/fd")) > 5:
        os._exit(1)
    control = _socket.socket(fileno=int(CONTROL))
    if not IS_PYPY:
        # The collector would touch, and so copy, every page.
        gc.freeze()
    control.send(b"ready")
    while True:
        _, files = receive(control, 1)
        if not files:
            os._exit(0)
        # The middle process ends at once, so that the case becomes the keeper's child.
        middle = os.fork()
        if not middle:
            if os.fork():
                os._exit(0)
            control.close()
            return become_case(files[0])
        os.waitpid(middle, 0)
        os.write(files[0], bytes(4))
        os.close(files[0])


def become_case(keeper: int) -> str:
    socket = _socket.socket(_socket.AF_UNIX, _socket.SOCK_STREAM, 0, keeper)
    socket.send(os.getpid().to_bytes(4, "little"))
    length, (*streams, rules) = receive(socket, 4)
    words, _ = receive(socket, int.from_bytes(length, "little"))
    if syscall(LANDLOCK_RESTRICT_SELF, rules, 0) or prctl(PR_SET_PDEATHSIG, SIGKILL):
        os._exit(1)
    for number, stream in enumerate(streams):
        os.dup2(stream, number)
        os.close(stream)
    os.close(rules)
    sys.argv = [os.fsdecode(word) for word in words.split(b"\0")]
    getattr(sys, "orig_argv", [])[1:] = sys.argv
    socket.send(b".")
    socket.close()
    return sys.argv[0]


def serve_or_end() -> str:
    """After any failure here, Python must not go on to a script."""
    try:
        return serve()
    except BaseException:  # noqa: BLE001
        os._exit(1)


class PyPyArguments(list):  # type: ignore[type-arg]
    """PyPy looks up the script's name in `sys.argv`. That is the last step of its start-up."""

    def __getitem__(self, index: "Any") -> "Any":
        serve_or_end()
        return sys.argv[index]


def before_script(path: str) -> "Any":
    """CPython asks each path hook whether the script is an archive. That is the last step of its start-up."""
    if path != SCRIPT:
        raise ImportError
    sys.path_hooks.remove(before_script)
    del sys.path_importer_cache[SCRIPT]
    script, number = serve_or_end(), int(os.path.basename(SCRIPT))
    opened = os.open(script, os.O_RDONLY)
    os.dup2(opened, number)
    os.close(opened)

    def rename_script(frame: "FrameType", _event: str, _value: object) -> None:
        """Gives the script its real name, just before its first line."""
        if frame.f_code.co_filename == SCRIPT:
            sys.setprofile(None)
            os.close(number)
            sys.modules["_imp"]._fix_co_filename(frame.f_code, script)
            frame.f_globals["__file__"] = frame.f_globals["__loader__"].path = script
            # `atexit` lets go of its arguments when every handler has run.
            atexit.register(id, QuickEnd(frame))

    sys.setprofile(rename_script)


class QuickEnd:
    """CPython's freeing of every object takes longer than most cases do. This skips it, if it would have no effect."""

    def __init__(self, script: "FrameType") -> None:
        self.script, self.streams = script, (sys.stdout, sys.stderr)

    def __del__(self) -> None:
        # With a caller, this is no end: a program has cleared its exit handlers.
        if sys._getframe().f_back or not self.finish_output():
            gc.unfreeze()
        elif self.script.f_code.co_code[self.script.f_lasti] == RETURN:
            fflush(None)
            os._exit(0)
        else:
            # Only CPython knows the exit code. It never frees a cycle that is frozen.
            modules: list[object] = [*sys.modules.values()]
            modules.append(modules)
            gc.freeze()
            sys.modules.clear()

    def finish_output(self) -> bool:
        """False if freeing an object could still write something."""
        try:
            # This lists what the case made, unless it froze that. An open file has a `__del__` too.
            kinds = {kind for kind in set(map(type, gc.get_objects())) if hasattr(kind, "__del__")}
            if kinds != {QuickEnd} or (sys.stdout, sys.stderr) != self.streams:
                return False
            for stream in self.streams:
                stream.flush()
        except Exception:  # noqa: BLE001
            return False
        return True


def leave_no_trace() -> None:
    """A case may have modules of its own by these names. It cannot shadow the two that stay, which are built in."""
    for name in set(sys.modules) - LOADED - {"atexit", "gc"} | {__name__}:
        del sys.modules[name]
    folder, _, others = os.environ["PYTHONPATH"].partition(":")
    sys.path.remove(folder)
    del sys.path_importer_cache[folder]
    os.environ["PYTHONPATH"] = others


leave_no_trace()
if IS_PYPY:
    sys.argv = PyPyArguments(sys.argv)
else:
    sys.path_hooks.insert(0, before_script)
# The machine's own, if it has one.
__import__(__name__)
