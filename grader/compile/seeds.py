"""Seeds made from the grading seed, which cannot be traced back to it.

Student code sees generated values and the seeds of its own draws, and could try small numbers until
one of them gave the same.
"""

import hashlib
from collections.abc import Iterable
from functools import cache


@cache
def case_seed(seed: int) -> str:
    """Return the seed of generated cases. Each guess at it costs 16 MB and tens of milliseconds."""
    return hashlib.scrypt(str(seed).encode(), salt=b"cases", n=2**14, r=8, p=1, dklen=16).hex()


def draw_seed(seed: int, reference: Iterable[str]) -> str:
    """Return the seed of students' draws. A guess at it also needs the reference's texts."""
    return hashlib.sha256("\0".join([case_seed(seed), *sorted(reference)]).encode()).hexdigest()
