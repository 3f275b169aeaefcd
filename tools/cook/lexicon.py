"""The words that times and shares are read with."""

import re

from tools.base.data import load_toml

WORDS = load_toml(__file__, "steps.toml")
PATTERNS = {name: re.compile(pattern, re.I) for name, pattern in WORDS["patterns"].items()}
