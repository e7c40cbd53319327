"""Reads the exported input validator, then descriptions with their inputs, as JSON. Says which it accepts."""

import json
import sys
from typing import Any

program, trials = json.load(sys.stdin.buffer)
names: dict[str, Any] = {"__name__": "validator"}
exec(program, names)  # noqa: S102
answers = []
for settings, inputs in trials:
    description = json.loads(settings)
    answers.append([not names["fault"](description, text.encode()) for text in inputs])
print(json.dumps(answers))
