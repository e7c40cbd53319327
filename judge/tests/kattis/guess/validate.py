import sys

sys.exit(sys.stdin.buffer.read() not in (b"%d\n" % n for n in range(1, 101)))
