#!/usr/bin/env python3
"""A Kattis output validator. With the flag `lines`, lines must be equal apart from blanks at their
ends and blank lines at the end. Otherwise it takes the flags of the default validator."""

import math
import re
import sys
from pathlib import Path

NUMBER = re.compile(rb"[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?")


def pieces(text: bytes, flags: list[str]) -> list[bytes]:
    if "lines" in flags:
        return [line.rstrip(b" \t\r") for line in text.rstrip(b" \t\r\n").split(b"\n")]
    if "case_sensitive" not in flags:
        text = text.lower()
    return re.split(rb"(\s+)", text) if "space_change_sensitive" in flags else text.split()


def close(expected: bytes, actual: bytes, flags: list[str]) -> bool:
    if not (NUMBER.fullmatch(expected) and NUMBER.fullmatch(actual)):
        return False
    wanted, given = float(expected), float(actual)
    scales = {"float_absolute_tolerance": 1.0, "float_relative_tolerance": abs(wanted)}
    return math.isfinite(wanted) and any(
        abs(wanted - given) <= float(flags[flags.index(flag) + 1]) * scale
        for flag, scale in scales.items()
        if flag in flags
    )


def difference(answer: bytes, output: bytes, flags: list[str]) -> str:
    wanted, given = pieces(answer, flags), pieces(output, flags)
    unit = "line" if "lines" in flags else "token"
    for number, (expected, actual) in enumerate(zip(wanted, given), 1):
        if expected != actual and not close(expected, actual, flags):
            return f"{unit} {number}: expected {expected[:80]!r}, got {actual[:80]!r}"
    if len(wanted) != len(given):
        return f"expected {len(wanted)} {unit}s, got {len(given)}"
    return ""


def main() -> int:
    _, _, answer, feedback, *flags = sys.argv
    message = difference(Path(answer).read_bytes(), sys.stdin.buffer.read(), flags)
    if message:
        Path(feedback, "judgemessage.txt").write_text(message + "\n")
    return 43 if message else 42


if __name__ == "__main__":
    sys.exit(main())
