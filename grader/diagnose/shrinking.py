"""Shrinks a failure with Hypothesis, with the reference as its oracle. Slow to import."""

import os
from collections.abc import Callable
from pathlib import Path
from random import Random

from grader.compile.cases import scripts_of
from grader.compile.compiler import oracle_for
from grader.compile.generating import Values
from grader.compile.places import cache_folder
from grader.engine.demands.demand import Subject
from grader.engine.errors import GraderError
from grader.engine.model.key import Case, Check
from grader.engine.sandbox.launcher import Sandbox
from grader.spec.course import find_course

EXAMPLES = 60  # to find a failure in
MOST_TRIED = 200  # with those for shrinking it; each takes two processes


def smallest_failing(
    spec: Path | None,
    sandbox: Sandbox,
    subject: Subject,
    check: Check,
    fails: Callable[[Case], bool],
) -> Case | None:
    """Return the smallest case of the check's `generate` that Hypothesis finds to fail."""
    os.environ.setdefault("HYPOTHESIS_STORAGE_DIRECTORY", str(cache_folder() / "hypothesis"))
    from hypothesis import HealthCheck, Phase, find, settings, strategies
    from hypothesis.errors import HypothesisException

    from grader.compile.strategies import hypothesis_strategy

    try:
        oracle = oracle_for(find_course(spec), subject, check, sandbox)
    except GraderError:  # a cluster's worker has the key, but may not have the course
        return None
    scripts = scripts_of(oracle.spec, oracle.target)
    each = {
        name: hypothesis_strategy(strategy, oracle.folder, name in scripts)
        for name, strategy in oracle.spec.generate.items()
    }
    failing: dict[str, Case | None] = {}  # by row

    def is_failing(row: Values) -> bool:
        if repr(row) not in failing and len(failing) < MOST_TRIED:
            failing[repr(row)] = next(filter(fails, oracle.cases(oracle.drafts([row]))), None)
        return failing.get(repr(row)) is not None

    limits = settings(
        max_examples=EXAMPLES,
        phases=[Phase.generate, Phase.shrink],
        database=None,
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )
    try:
        rows = strategies.fixed_dictionaries(each)
        return failing[repr(find(rows, is_failing, settings=limits, random=Random(0)))]
    except HypothesisException:
        return None
