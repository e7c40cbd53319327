#!/usr/bin/env python3
"""An input validator, made by `judge export` from the problem's input description. To change what it
accepts, change that description and export again. It exits with 42 on a valid input, and else with 43."""

from __future__ import annotations

import json
import math
import operator
import re
import sys
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from typing import Any

DESCRIPTION = "<description>"

# Arithmetic saturates at 128 bits.
MOST = 2**127 - 1
INT, LONG, SIGNED = (-(2**31), 2**31 - 1), (-(2**63), 2**63 - 1), (-MOST, MOST)
MOST_IDLE_ROUNDS = 1_000_000

WORD = re.compile(r"[^ \t\r\n]*")
LINE = re.compile(r"[^\n]*")
# Python also takes the four separators from \x1c for spaces.
UNSPACED = re.compile(r"[\S\x1c-\x1f]+")
INTEGER = re.compile(r"0|-?[1-9][0-9]*")
DECIMAL = re.compile(r"(-?)(0|[1-9][0-9]*)(?:\.([0-9]+))?")
FLOAT = re.compile(r"[+-]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][+-]?[0-9]+)?")


class Invalid(Exception):
    """Says what was expected."""


class OutsideList(Exception):
    """An index of a rule lies outside its list."""


def variant(tagged: Any) -> tuple[str, Any]:
    """The name of one of several forms, and what it holds."""
    return (tagged, None) if isinstance(tagged, str) else next(iter(tagged.items()))


def saturated(number: int) -> int:
    return max(-MOST - 1, min(number, MOST))


def divide(left: int, right: int) -> int:
    quotient = abs(left) // max(right, 1)
    return -quotient if left < 0 else quotient


def power(base: int, exponent: int) -> int:
    exponent = max(0, min(exponent, 2**32 - 1))
    # Past 128 only the sign still changes.
    return int(base ** min(exponent, 128 + exponent % 2))


OPERATORS: dict[str, Callable[[int, int], int]] = {
    "Add": operator.add,
    "Subtract": operator.sub,
    "Multiply": operator.mul,
    "Divide": divide,
    "Remainder": lambda left, right: left % abs(right) if right else left,
    "Power": power,
    "Min": min,
    "Max": max,
    "Distance": lambda left, right: abs(left - right),
}
COMPARISONS: dict[str, Callable[[int, int], bool]] = {
    "Less": operator.lt,
    "AtMost": operator.le,
    "Equal": operator.eq,
    "Unequal": operator.ne,
    "AtLeast": operator.ge,
    "Greater": operator.gt,
}


def number_of(value: Any) -> Any:
    """What a rule sees of a value. A text is a tuple of its characters' numbers."""
    return len(value) if isinstance(value, tuple) else value


def cells(value: Any, dimensions: int) -> Iterable[Any]:
    if dimensions == 2:
        return (cell for row in value for cell in row)
    return value if dimensions else (value,)


def big_order(digits: list[int]) -> tuple[int, list[int]]:
    """A key that sorts integers of any length. The digit 10 is a minus."""
    if digits[0] == 10:
        return -len(digits), [-digit for digit in digits]
    return len(digits), digits


def is_acyclic(edges: list[tuple[Any, ...]]) -> bool:
    targets: dict[int, list[int]] = defaultdict(list)
    incoming: dict[int, int] = defaultdict(int)
    for source, target in edges:
        targets[source].append(target)
        incoming[target] += 1
    free = [vertex for vertex in targets if vertex not in incoming]
    while free:
        for target in targets[free.pop()]:
            incoming[target] -= 1
            if not incoming[target]:
                free.append(target)
    return not any(incoming.values())


def count_joins(edges: list[tuple[Any, ...]]) -> int:
    """How many edges join two parts of the graph, and so close no cycle."""
    leaders: dict[int, int] = {}

    def leader(vertex: int) -> int:
        while vertex in leaders:
            leaders[vertex] = leaders.get(leaders[vertex], leaders[vertex])
            vertex = leaders[vertex]
        return vertex

    for source, target in edges:
        source, target = leader(source), leader(target)
        if source != target:
            leaders[source] = target
    return len(leaders)


class Field:
    """A named value, list or grid."""

    def __init__(self, written: dict[str, Any]) -> None:
        self.expected = f"`{written['name']}` ({written['written']})"
        self.role: str = written["role"]
        self.dims: list[Any] = written["dims"]
        self.slot: int = written["slot"]
        self.ends_line: bool = written["ends_line"]
        self.adds_to: list[int] = written["adds_to"]
        self.kind, self.type = variant(written["kind"])
        self.is_line: bool = self.kind == "Text" and self.type["line"]
        self.is_packed = self.kind == "Char" and bool(self.dims)
        symbols = self.type["alphabet"] if self.kind == "Text" else self.type
        # Choices and characters are numbered in the order in which they are listed.
        self.numbers: dict[str, int] | None = None
        if isinstance(symbols, list):
            self.numbers = {symbol: place for place, symbol in reversed(list(enumerate(symbols)))}

    def symbol(self, token: str) -> int | None:
        if self.numbers is not None:
            return self.numbers.get(token)
        return ord(token) if len(token) == 1 else None


class Values:
    """The latest value of each field, and each running sum."""

    def __init__(self, fields: list[Field], terms: list[Any]) -> None:
        self.fields = fields
        self.terms = terms
        self.latest = [0] * len(fields)
        self.sums = [0] * len(terms)

    def set(self, field: int, number: int) -> None:
        self.latest[field] = number
        for total in self.fields[field].adds_to:
            self.sums[total] = saturated(self.sums[total] + self.of(self.terms[total], []))

    def of(self, expression: Any, record: list[Any]) -> int:
        """`record` holds the values of the rule's block."""
        ((form, parts),) = expression.items()
        if form == "Number":
            return int(parts)
        if form == "Field":
            return self.latest[int(parts)]
        if form == "Sum":
            return self.sums[int(parts)]
        if form == "Binary":
            left, sign, right = parts
            return saturated(OPERATORS[sign](self.of(left, record), self.of(right, record)))
        if form == "Compare":
            return int(self.holds(parts, record))
        field = self.fields[parts[0]]
        value = record[field.slot]
        if form == "Count":
            return sum(number_of(cell) == parts[1] for cell in cells(value, len(field.dims)))
        for part in parts[1]:
            index = self.of(part, record)
            if not 0 <= index < len(value):
                raise OutsideList
            value = value[index]
        return int(number_of(value))

    def holds(self, comparison: Any, record: list[Any]) -> bool:
        left, sign, right = comparison
        try:
            return COMPARISONS[sign](self.of(left, record), self.of(right, record))
        except OutsideList:
            return False

    def within(self, bounds: Any, widest: tuple[int, int]) -> tuple[int, int]:
        if bounds is None:
            return widest
        low, high = self.of(bounds["low"], []), self.of(bounds["high"], [])
        return max(low, widest[0]), min(high, widest[1])

    def range(self, field: Field) -> tuple[int, int]:
        """That of a number, in units of its last decimal; or of a text's length."""
        if field.kind == "Int":
            is_long = field.type["long"] or field.type["bounds"]
            return self.within(field.type["bounds"], LONG if is_long else INT)
        if field.kind == "Float":
            return self.within(field.type["bounds"], SIGNED)
        if field.kind == "Text":
            return self.within(field.type["length"], (0 if field.is_line else 1, MOST))
        return SIGNED

    def passes(self, test: Any, record: list[Any]) -> bool:
        form, parts = variant(test)
        if form == "Compare":
            return self.holds(parts, record)
        if form == "Either":
            return self.of(parts, record) != 0
        return self.has_property(parts, record)

    def has_property(self, rule: Any, record: list[Any]) -> bool:
        """Whether a list, or some values of all rounds, are distinct, sorted, a tree or the like."""
        rounds = [record]
        for slot in rule["path"]:
            rounds = [inner for outer in rounds for inner in outer[slot]]
        fields = [self.fields[field] for field in rule["fields"]]
        values = [
            cell
            for one_round in rounds
            for field in fields
            for cell in cells(one_round[field.slot], len(field.dims))
        ]
        if rule["property"] == "Sorted":
            return all(map(operator.le, values, values[1:]))
        rows = list(zip(*[iter(values)] * len(fields)))
        if rule["property"] == "Distinct":
            return len(set(rows)) == len(rows)
        if rule["property"] == "Simple":
            return len({(min(row), max(row)) for row in rows if row[0] != row[1]}) == len(rows)
        if rule["property"] == "Acyclic":
            return is_acyclic(rows)
        low, high = self.within(rule["graph"]["vertices"], (-MOST - 1, MOST))
        joins = count_joins(rows)
        return high - low <= joins and (rule["property"] == "Connected" or joins == len(rows))


def parse(token: str, field: Field, low: int, high: int) -> Any:
    """One value, or None if it does not fit its type."""
    if field.kind == "Int":
        is_integer = len(token) <= 20 and INTEGER.fullmatch(token)
        return int(token) if is_integer and low <= int(token) <= high else None
    if field.kind == "Float":
        return parse_float(token, field, low, high)
    if field.kind != "Text":
        return field.symbol(token)
    characters: Any = tuple(map(ord if field.numbers is None else field.numbers.get, token))
    if None in characters:
        return None
    if big := field.type["big"]:
        is_inside = big_order(big["low"]) <= big_order(list(characters)) <= big_order(big["high"])
        return characters if is_inside and INTEGER.fullmatch(token) else None
    return characters if low <= len(characters) <= high else None


def parse_float(token: str, field: Field, low: int, high: int) -> Any:
    scale, is_fixed = field.type["scale"], field.type["fixed"]
    if field.type["bounds"] is None and not is_fixed:
        return float(token) if FLOAT.fullmatch(token) and math.isfinite(float(token)) else None
    if not (parts := DECIMAL.fullmatch(token)):
        return None
    minus, whole, fraction = parts.groups("")
    if is_fixed and len(fraction) > scale:
        return None
    units = saturated(int(whole[:50] + fraction[:scale].ljust(scale, "0")))
    rounded_up = saturated(units + bool(fraction[scale:].strip("0")))
    floor, ceiling = (-rounded_up, -units) if minus else (units, rounded_up)
    is_signed_zero = minus and not rounded_up
    return floor if low <= floor and ceiling <= high and not is_signed_zero else None


class Reader:
    """Reads strictly: one space between values, none at the ends of a line, and nothing extra."""

    def __init__(self, text: str, values: Values) -> None:
        self.text = text
        self.at = 0
        self.values = values
        self.fields = values.fields
        self.idle_rounds = 0

    def ahead(self, pattern: re.Pattern[str]) -> str:
        found = pattern.match(self.text, self.at)
        return found.group() if found else ""

    def at_line_start(self) -> bool:
        return self.at == 0 or self.text[self.at - 1] == "\n"

    def at_end(self) -> bool:
        return self.at == len(self.text)

    def block(self, block: Any, keep: bool) -> list[Any]:
        """A value for each item. Rounds are kept only for a rule that looks across them."""
        for total in block["sums"]:
            self.values.sums[total] = 0
        record: list[Any] = []
        for item in block["items"]:
            ((form, parts),) = item.items()
            if form == "Field":
                record.append(self.field(parts))
            elif form == "Repeat":
                record.append(self.repeat(parts, keep or bool(parts["rules"])))
            elif self.values.passes(parts["test"], record):
                record.append(None)
            else:
                raise Invalid(f"`{parts['written']}` to hold")
        return record

    def count(self, expression: Any) -> int:
        if (count := self.values.of(expression, [])) < 0:
            raise Invalid("a count of 0 or more")
        return count

    def field(self, place: int) -> Any:
        field = self.fields[place]
        value: Any
        if field.role == "Rounds":
            return None
        if field.role == "Length":
            value = self.length_ahead(field, self.fields[place + 1])
        elif len(field.dims) == 2:
            rows = self.count(field.dims[0])
            columns = self.count(field.dims[1]) if rows else 0
            value = tuple(self.row(field, columns) for _ in range(rows))
        else:
            value = self.row(field, self.count(field.dims[0]) if field.dims else None)
        if not field.dims or field.adds_to:
            for cell in cells(value, len(field.dims)):
                self.values.set(place, number_of(cell))
        return value

    def length_ahead(self, length: Field, listed: Field) -> int:
        line = self.ahead(LINE)
        if line.startswith(" ") and not self.at_line_start():
            line = line[1:]
        count = len(line) if listed.is_packed else len(UNSPACED.findall(line))
        low, high = self.values.range(length)
        if not low <= count <= high:
            raise Invalid(f"{low} to {high} values of {listed.expected}")
        return count

    def row(self, field: Field, length: int | None) -> Any:
        low, high = self.values.range(field)
        if length is None:
            row = self.cell(field, low, high, False)
        else:
            row = tuple(self.cell(field, low, high, index > 0) for index in range(length))
        if field.ends_line:
            self.line_end()
        return row

    def cell(self, field: Field, low: int, high: int, is_later: bool) -> Any:
        following = self.text[self.at : self.at + 1]
        is_joined = field.is_packed and is_later or field.is_line and following in ("", "\n")
        if not is_joined and not self.at_line_start():
            if following != " ":
                raise Invalid(field.expected)
            self.at += 1
        if field.is_packed:
            token = self.text[self.at : self.at + 1].strip("\n" if field.numbers else " \n")
        else:
            token = self.ahead(LINE if field.is_line else WORD)
        value = parse(token, field, low, high) if token or field.is_line else None
        if value is None:
            raise Invalid(field.expected)
        self.at += len(token)
        return value

    def line_end(self) -> None:
        if self.text.startswith("\n", self.at):
            self.at += 1
        elif not self.at_end() or self.at_line_start():
            raise Invalid("the end of a line")

    def repeat(self, repeat: Any, keep: bool) -> list[Any]:
        form, parts = variant(repeat["form"])
        numbers = self.until(parts) if form == "Until" else range(self.count(repeat["count"]))
        body, rounds, done = repeat["body"], [], 0
        for number in numbers:
            if repeat["index"] is not None:
                self.values.set(repeat["index"], number)
            start, done = self.at, number + 1
            record = self.block(body, keep)
            self.idle_rounds += self.at == start
            if self.idle_rounds > MOST_IDLE_ROUNDS:
                raise Invalid(f"at most {MOST_IDLE_ROUNDS} rounds that read nothing")
            if keep:
                rounds.append(record)
        has_no_field = body["fields"]["start"] == body["fields"]["end"]
        if form == "Inline" or form == "Alternative" and has_no_field and done:
            self.line_end()
        if form == "Until":
            self.values.latest[parts["rounds"]] = done
        return rounds

    def until(self, ending: Any) -> Iterator[int]:
        """The numbers of the rounds before a sentinel, or before the end of the input."""
        low, high = self.values.range(self.fields[ending["rounds"]])
        sentinel, done = ending["sentinel"], 0
        expected = "the end of the input" if sentinel is None else f"`{sentinel}`"
        while not (self.at_end() if sentinel is None else self.ahead(LINE) == sentinel):
            if done >= high or self.at_end():
                raise Invalid(expected)
            yield done
            done += 1
        if done < low:
            raise Invalid(f"at least {low} rounds")
        self.at = min(self.at + len(sentinel or "") + 1, len(self.text))


def fault(description: Any, data: bytes) -> str:
    """Why the input is not valid, or nothing."""
    text = data.decode(errors="replace")
    if not description["raw"]:
        if text.encode() != data or text.startswith("\ufeff") or "\0" in text or "\r" in text:
            return "expected UTF-8 text with LF line ends"
        if text and not text.endswith("\n"):
            return "expected a newline at the end"
    fields = [Field(field) for field in description["fields"]]
    reader = Reader(text, Values(fields, description["sums"]))
    try:
        reader.block(description["root"], False)
        if not reader.at_end():
            raise Invalid("the end of the input")
    except Invalid as expected:
        line = text.count("\n", 0, reader.at) + 1
        return f"line {line}: expected {expected}"
    return ""


if __name__ == "__main__":
    message = fault(json.loads(DESCRIPTION), sys.stdin.buffer.read())
    sys.stderr.buffer.write(f"{message}\n".encode() if message else b"")
    sys.exit(43 if message else 42)
