import sys
from pathlib import Path

n, output, largest = (Path(name).read_bytes().strip() for name in sys.argv[1:4])
if output == largest:
    sys.exit(0)
if output in (b"%d" % d for d in range(2, int(n)) if int(n) % d == 0):
    print("partially correct (50) not the largest", file=sys.stderr)
    sys.exit(50)
sys.exit("wrong answer no divisor")
