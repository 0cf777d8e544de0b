import json
import subprocess
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def root():
    return Path(__file__).parents[2]


@pytest.fixture(scope="session")
def same(root):
    """Whether two results agree within the tolerance of the test vectors."""

    def agree(a, b, name=""):
        if isinstance(a, dict) and isinstance(b, dict):
            return a.keys() == b.keys() and all(agree(a[key], b[key], key) for key in a)
        if isinstance(a, list) and isinstance(b, list):
            return len(a) == len(b) and all(map(agree, a, b))
        if isinstance(a, float) and isinstance(b, int | float):
            return abs(a - b) <= 1e-12 * abs(a) + (0 if name.startswith("p_") else 1e-14)
        return a == b

    return agree


@pytest.fixture(scope="session")
def cli(root):
    def run(*args):
        command = ["node", root / "dist/noisefloor.cjs", *args, "--json"]
        return json.loads(subprocess.run(command, capture_output=True, check=False).stdout)

    return run
