import re
import sys

text = sys.stdin.buffer.read()
if not re.fullmatch(rb"[1-9][0-9]{0,9}\n", text) or int(text) > 10**9:
    sys.exit("expected one number from 1 to 10^9")
