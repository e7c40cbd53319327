# @section never
# Starter code has no annotations, which would be in a beginner's way.
# mypy: allow-untyped-defs, allow-untyped-calls
# @always
import sys
from collections import deque  # @if at_end

# @section at_end
lines = deque(line.rstrip("\n") for line in sys.stdin)

# @always

def read_line():
    return lines.popleft()  # @if at_end
    # @else return sys.stdin.readline().rstrip("\n")
# @section at_end


def at_end():
    return not lines
# @section skip_line


def skip_line(wanted):
    """Steps over the next line if it is the wanted one."""
    return lines[0] == wanted and read_line() == wanted
# @always


def main():
    pass  # @insert body


# @insert output
main()
