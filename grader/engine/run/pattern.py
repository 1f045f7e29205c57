"""Sums up which of a check's cases a function gets wrong, so that mistakes can be told apart.

A report shows only the smallest failure, and different mistakes often share that one.
"""

import zlib

from grader.engine.demands.returns import Returns
from grader.engine.demands.same_value import same
from grader.engine.model.key import Check
from grader.engine.model.record import replace
from grader.engine.model.values import decode
from grader.engine.run.verdict import Verdict


def with_pattern(check: Check, verdict: Verdict) -> Verdict:
    """Note a failure's pattern in its verdict, which must still have the values of its runs."""
    return replace(verdict, pattern=_pattern(check, verdict)) if verdict.failure else verdict


def _pattern(check: Check, verdict: Verdict) -> str:
    """Count the cases whose result is wrong, and say which by a checksum: "2 of 9 #1c291ca3".

    It is empty where that could depend on luck or on the machine's speed, or no result counts.
    """
    returns, runs = Returns.of(check), [each[0] for each in verdict.results]
    if not (runs and returns and returns.compared) or check.chance or check.reference_draws:
        return ""
    if any(seen.stop for seen in runs):
        return ""
    is_right = [
        seen.finished
        and same(decode(case.result), seen.value, returns.tolerance, returns.any_order)
        for case, seen in zip(check.cases, runs, strict=False)
    ]
    return f"{is_right.count(False)} of {len(is_right)} #{zlib.crc32(bytes(is_right)):08x}"
