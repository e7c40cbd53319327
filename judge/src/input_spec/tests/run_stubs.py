"""Reads pairs of a stub and an input as JSON. Gives what each stub printed, or what went wrong."""

import io
import json
import sys
from collections import deque
from collections.abc import Iterator
from contextlib import redirect_stdout


class Input:
    """Standard input, on which reading a line past the end is an error."""

    def __init__(self, text: str) -> None:
        self.unread = io.StringIO(text)

    def __iter__(self) -> Iterator[str]:
        return self.unread

    def readline(self) -> str:
        if line := self.unread.readline():
            return line
        raise EOFError


def ending(stub: str, text: str) -> str:
    sys.stdin = given = Input(text)
    names: dict[str, object] = {"__name__": "__main__"}
    try:
        with redirect_stdout(io.StringIO()) as printed:
            exec(stub, names)  # noqa: S102
    except (EOFError, LookupError, NameError, StopIteration, SyntaxError, ValueError) as error:
        return repr(error)
    # A stub that looks ahead holds the unread lines in a queue.
    is_queued = any(isinstance(value, deque) and value for value in names.values())
    return "input is left" if is_queued or given.unread.read() else printed.getvalue()


print(json.dumps([ending(stub, text) for stub, text in json.load(sys.stdin.buffer)]))
