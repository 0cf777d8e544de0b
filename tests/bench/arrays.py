"""Times the installed wheel on two arrays of a million scores."""

from statistics import median
from timeit import repeat

import noisefloor
import numpy as np

random = np.random.default_rng(0)
ease = random.random(1_000_000)
graded = [(ease + random.random(ease.size)) / 2 for _ in range(2)]
for name, runs in {"pass/fail": [it > 0.4 for it in graded], "graded": graded}.items():
    times = repeat(lambda runs=runs: noisefloor.compare(*runs).p_value, number=1, repeat=9)
    print(f"two arrays of a million {name} scores: {1000 * median(times):.0f} ms")
