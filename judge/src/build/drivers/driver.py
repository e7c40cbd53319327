"""Calls an author's function. `function/wire.rs` describes the bytes."""

from __future__ import annotations

import sys

# The author's file may have the name of a module that is imported here.
HERE = sys.path.pop(0)

import builtins
import os
import struct
from array import array

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType, TracebackType
    from typing import Any

# The sites import all of these, and all that is in them. Of two with one name, the later wins.
USUAL = "string re collections heapq bisect math itertools functools operator sys typing"
# These are slow to import, so a source gets one only if it has one of these names.
SELDOM = {
    "copy": "deepcopy",
    "datetime": "date timedelta",
    "fractions": "Fraction",
    "json": "dumps loads",
    "random": "choice choices randint randrange sample seed shuffle uniform",
    "sortedcontainers": "SortedDict SortedList SortedSet",
    "statistics": "mean median",
}
MOST_DEPTH = 32


class ListNode:
    def __init__(self, val: Any = 0, next: Any = None) -> None:
        self.val, self.next = val, next


class TreeNode:
    def __init__(self, val: Any = 0, left: Any = None, right: Any = None) -> None:
        self.val, self.left, self.right = val, left, right


class Request:
    def __init__(self, data: bytes, names: dict[str, Any]) -> None:
        self.data, self.at, self.names = memoryview(data), 0, names

    def take(self, count: int) -> memoryview:
        self.at += count
        return self.data[self.at - count : self.at]

    def count(self) -> int:
        return int.from_bytes(self.take(4), "little")

    def value(self) -> Any:
        tag = chr(self.data[self.at])
        self.at += 1
        if tag == "I":
            return self.take(8 * self.count()).cast("q").tolist()
        if tag == "s":
            return str(self.take(self.count()), "utf-8")
        if tag == "l":
            return [self.value() for _ in range(self.count())]
        if tag in "id":
            return struct.unpack("<q" if tag == "i" else "<d", self.take(8))[0]
        if tag == "L":
            return self.linked_list()
        if tag == "T":
            return self.tree()
        return None if tag == "n" else tag == "t"

    def linked_list(self) -> Any:
        head = None
        for number in reversed(self.value()):
            node = self.names["ListNode"](number)
            node.next, head = head, node
        return head

    def tree(self) -> Any:
        make = self.names["TreeNode"]
        nodes = [None if number is None else make(number) for number in self.value()]
        children = iter(nodes[1:])
        for node in nodes:
            if node is not None:
                node.left, node.right = next(children, None), next(children, None)
        return nodes[0] if nodes else None


def list_values(node: Any) -> list[Any] | None:
    """None if the list has a cycle."""
    values, slow = [], node
    while node is not None:
        values.append(node.val)
        node = node.next
        slow = slow if len(values) % 2 else slow.next
        if node is slow:
            return None
    return values


def tree_values(root: Any) -> list[Any] | None:
    """In level order. Two parents may share a child, but only a cycle gives more levels than nodes."""
    values: list[Any] = []
    seen: set[int] = set()
    level, depth = [root], 0
    while any(node is not None for node in level):
        values += [None if node is None else node.val for node in level]
        nodes = [node for node in level if node is not None]
        seen.update(map(id, nodes))
        depth += 1
        if depth > len(seen):
            return None
        level = [child for node in nodes for child in (node.left, node.right)]
    return values


def encode(value: Any, depth: int = 0) -> bytes:
    if value is None or value is True or value is False:
        return b"n" if value is None else b"t" if value else b"f"
    if isinstance(value, str):
        text = value.encode("utf-8", "replace")
        return struct.pack("<cI", b"s", len(text)) + text
    if isinstance(value, int):
        return struct.pack("<cq", b"i", value) if -(2**63) <= value < 2**63 else b"?" + encode("huge int")
    if isinstance(value, float):
        return struct.pack("<cd", b"d", value)
    if hasattr(value, "val") and (hasattr(value, "next") or hasattr(value, "left")):
        values = tree_values(value) if hasattr(value, "left") else list_values(value)
        return b"c" if values is None else encode(values, depth + 1)
    if hasattr(value, "tolist"):
        return encode(value.tolist(), depth + 1)
    if isinstance(value, dict) or not hasattr(value, "__iter__"):
        return b"?" + encode(type(value).__name__)
    if depth > MOST_DEPTH:
        return b"c"
    items = value if isinstance(value, list) else list(value)
    if set(map(type, items)) == {int} and -(2**63) <= min(items) and max(items) < 2**63:
        return struct.pack("<cI", b"I", len(items)) + array("q", items).tobytes()
    parts = [struct.pack("<cI", b"l", len(items))]
    for item in items:
        parts.append(encode(item, depth + 1))
        if parts[-1] == b"c":
            return b"c"
    return b"".join(parts)


def words_of(code: CodeType) -> set[str]:
    inner = [words_of(part) for part in code.co_consts if isinstance(part, type(code))]
    return set(code.co_names).union(*inner)


def given_names(words: set[str]) -> dict[str, Any]:
    names: dict[str, Any] = {}
    seldom = [name for name, signs in SELDOM.items() if words & {name, *signs.split()}]
    modules = {}
    for name in seldom + USUAL.split():
        try:
            module = modules[name] = __import__(name)
        except ImportError:
            continue
        public = getattr(module, "__all__", [word for word in vars(module) if word[0] != "_"])
        names.update((word, getattr(module, word)) for word in words.intersection(public))
        # `Counter` and its like are the real ones, and not those of `typing`.
        if name == "typing":
            names.update((word, getattr(modules["collections"], word)) for word in ("Counter", "OrderedDict", "ChainMap"))
    names = {word: value for word, value in names.items() if not hasattr(builtins, word)}
    return {**names, **modules, "ListNode": ListNode, "TreeNode": TreeNode, "__name__": "solution"}


def report(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
    """Prints a traceback that starts in the author's code."""
    while trace and trace.tb_frame.f_code.co_filename == __file__:
        trace = trace.tb_next
    sys.stdout.flush()
    sys.__excepthook__(kind, error.with_traceback(trace), trace)


def load() -> tuple[dict[str, Any], BaseException | None]:
    """What the author's file defines, and what ended it early: a self-test may fail, or ask for input."""
    with open(os.path.join(HERE, "judge_driver.txt"), "rb") as name:
        path = os.path.join(HERE, os.fsdecode(name.read()))
    with open(path, "rb") as source:
        code = compile(source.read(), path, "exec", dont_inherit=True)
    module = sys.modules["solution"] = type(sys)("solution")
    names = vars(module)
    names.update(given_names(words_of(code)), __file__=path)
    sys.path[:0] = os.path.dirname(path), HERE
    try:
        exec(code, names)  # noqa: S102
    except (EOFError, AssertionError, SystemExit) as ending:
        return names, ending
    return names, None


def main() -> None:
    sys.excepthook = report
    sys.setrecursionlimit(10**6)
    getattr(sys, "set_int_max_str_digits", int)(0)
    data = sys.stdin.buffer.read()
    with open("result", "wb", buffering=0) as results:
        names, ending = load()
        request, own = Request(data, names), None
        for _ in range(request.count()):
            target, name, changed, arguments = (request.value() for _ in range(4))
            if target == "function":
                own = names["Solution"]() if hasattr(names.get("Solution"), name) else None
            if own is None and name not in names:
                raise ending or NameError(f"`{name}` must stand alone, or be a method of `Solution`")
            result = (names[name] if own is None else getattr(own, name))(*arguments)
            if target == "new":
                own, result = result, None
            results.write(encode(result) + (encode(arguments[changed]) if changed >= 0 else b""))


main()
