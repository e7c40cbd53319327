import sys
from pathlib import Path

secret = int(Path(sys.argv[1]).read_text())
for turn in range(1, 41):
    guess = sys.stdin.buffer.readline().strip()
    if not guess.isdigit() or len(guess) > 3:
        break
    if int(guess) == secret:
        print("correct", flush=True)
        if turn > 7:
            Path(sys.argv[3], "score.txt").write_text("10\n")
        # BAPCtools wants an interactor to see that nothing more is said.
        sys.exit(43 if sys.stdin.buffer.read().strip() else 42)
    print("higher" if int(guess) < secret else "lower", flush=True)
sys.exit(43)
